//! Collision queries: overlap tests, raycasts, box sweeps, surface normals and sight.
//!
//! Queries never allocate, except for a sight or to grow a buffer that you pass in.

mod bulk;
mod cover;
mod fluids;
mod line;
mod normal;
mod overlap;
mod ray;
mod sight;
mod sweep;

pub(crate) use line::line_pixels;
pub use ray::{Cast, RayHit};
pub use sight::Sight;
pub(crate) use sweep::free_distance;
pub use sweep::{Contact, Sweep};
