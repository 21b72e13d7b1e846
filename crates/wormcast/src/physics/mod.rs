//! What a rigid-body engine needs: surfaces for ground that stands, and chunks for ground that falls.

mod breaker;
mod chains;
mod chunk;
mod convex;
mod surface;

pub use breaker::Breaker;
pub use chains::Chain;
pub use chunk::{Chunk, Mass};
pub use surface::Surface;
