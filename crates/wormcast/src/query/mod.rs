//! Asking a terrain what is solid. Nothing here allocates.

mod line;
mod normal;
mod overlap;
mod ray;
mod sweep;

pub use ray::{Cast, RayHit};
pub use sweep::{Contact, Sweep};
