//! Support for rigid-body physics engines: surfaces for static ground, and chunks for falling
//! ground.

mod breaker;
mod chains;
mod chunk;
mod convex;
mod surface;

pub use breaker::Breaker;
pub use chains::Chain;
pub use chunk::{Chunk, Mass};
pub use surface::Surface;
