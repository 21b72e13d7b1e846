//! Asking a terrain what is solid. Nothing here allocates.

mod cover;
mod line;
mod normal;
mod overlap;
mod ray;
mod sweep;

pub(crate) use line::line_pixels;
pub use ray::{Cast, RayHit};
pub use sweep::{Contact, Sweep};
