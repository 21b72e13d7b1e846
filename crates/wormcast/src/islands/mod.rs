//! Finding ground that has been cut loose, and lifting it out.

mod anchors;
mod flood;
mod island;
mod loosened;
mod piece;
mod search;
mod sprite;
#[cfg(feature = "serde")]
mod stored;

pub use anchors::Anchors;
pub use island::Island;
pub use piece::Piece;
pub use search::IslandSearch;
#[cfg(feature = "physics")]
pub(crate) use {
    loosened::{connected_sets, joints},
    sprite::Sprite,
};
