//! Deterministic vectors and trigonometry. Unlike the trigonometry in `std`, the results are
//! bit-identical on every platform.
//!
//! Angles are in radians, from the x axis toward the y axis, which is clockwise on screen.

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
