//! Ground that falls, carries bodies and crumbles. A [`Breaker`] owns all of it.

mod bodies;
mod breaker;
mod chunk;
mod crumbling;
mod debris;
mod dynamics;
mod engine;
mod event;
mod falling;
mod footprint;
mod hull;
mod landing;
mod liquids;
mod read_back;
mod shear;
mod state;
#[cfg(feature = "serde")]
mod stored;
mod tick;

pub use breaker::Breaker;
pub use chunk::{Chunk, Mass};
pub use event::FallEvent;
