//! Collision queries: overlap tests, raycasts, box sweeps and surface normals.
//!
//! Queries never allocate, except to grow a buffer that you pass in.

mod bulk;
mod cover;
mod fluids;
mod line;
mod normal;
mod overlap;
mod ray;
mod sweep;

pub(crate) use line::line_pixels;
pub use ray::{Cast, RayHit};
pub(crate) use sweep::free_distance;
pub use sweep::{Contact, Sweep};
