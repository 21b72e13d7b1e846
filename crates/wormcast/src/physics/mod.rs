//! Shapes for rigid-body physics engines: chains for static ground, and convex parts for chunks.

mod chains;
mod convex;
mod surface;

pub use chains::Chain;
pub use surface::Surface;
