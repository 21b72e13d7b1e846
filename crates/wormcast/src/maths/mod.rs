//! Vectors and trigonometry that give the same bits on every platform, which `std`'s does not.
//!
//! Angles are radians from the x axis toward the y axis, and so clockwise on screen.

mod trigonometry;
mod vector;

pub use trigonometry::{atan2, distance, sin_cos};
pub use vector::Vector;
pub(crate) use vector::{add_scaled, dot};

/// Returns `value` clamped between 0 and 1. NaN and negative zero become 0.
#[inline]
pub(crate) fn fraction(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
