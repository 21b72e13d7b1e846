//! Asking a terrain what is solid. No query allocates, apart from growing a buffer that you pass in.

mod bulk;
mod cover;
mod line;
mod normal;
mod overlap;
mod ray;
mod sweep;

pub(crate) use line::line_pixels;
pub use ray::{Cast, RayHit};
pub use sweep::{Contact, Sweep};
