//! How pixels are kept: a grid of blocks, of tiles, of bit planes, all copied on write.

mod block;
mod grid;
mod memo;
mod paint;
pub mod plane;
mod tile;

pub use block::{BLOCK, Block};
pub use grid::{Grid, Window, windows};
#[cfg(feature = "save")]
pub use paint::Paint;
pub use plane::{Cover, Plane, TILE};
pub use tile::Tile;
