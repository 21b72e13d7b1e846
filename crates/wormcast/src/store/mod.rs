//! How pixels are kept: materials in bit planes, looks and water apart from them, and a log of edits.
//!
//! Everything is shared between clones and copied on write. The rest of the library reads through
//! `read`, `probe` and `TileView`, and changes a store only through `write`, `water` and `moves`, which keep what is
//! derived, the looks and the log in step.

mod block;
mod grid;
mod log;
mod looks;
mod memo;
#[cfg(feature = "flow")]
mod moves;
pub mod plane;
mod probe;
mod quadtree;
mod read;
mod sparse;
mod stencil;
mod storage;
mod tile;
mod view;
mod water;
mod water_plane;
mod window;
mod write;

pub use log::{Effect, Log};
#[cfg(feature = "save")]
pub use looks::Looks;
pub use looks::{CELL, Mark};
#[cfg(feature = "save")]
pub use plane::Cover;
pub use plane::{Plane, TILE, Word};
pub use probe::{Node, PROFILE_ROWS, Profile};
pub use quadtree::Leaf;
pub use stencil::{Stencil, Strip};
pub use storage::Storage;
#[cfg(any(feature = "save", feature = "flow"))]
pub use tile::Tile;
pub use view::TileView;
pub use window::{Window, strips, windows};
pub use write::{Filling, Ink};

use crate::geometry::Rect;
use crate::material::{Material, MaterialSet};
use grid::Grid;
use sparse::Sparse;

/// A method that takes a pixel, or a tile by its top left pixel, needs it to lie in the map.
#[derive(Clone)]
pub struct Store {
    grid: Grid,
    looks: Sparse<looks::Looks>,
    water: Sparse<water_plane::Water>,
    log: Log,
}

impl Store {
    /// `stops` is what is solid in each layer.
    pub fn of_air(width: u32, height: u32, stops: [MaterialSet; 2]) -> Self {
        let grid = Grid::of_air(width, height, stops);
        let map = grid.bounds();
        Self { grid, looks: Sparse::new(map), water: Sparse::new(map), log: Log::new(map) }
    }

    /// Asks `material` about each pixel once.
    pub fn from_fn(
        width: u32,
        height: u32,
        stops: [MaterialSet; 2],
        material: impl FnMut(i32, i32) -> Material,
    ) -> Self {
        let mut store = Self::of_air(width, height, stops);
        store.grid.populate(material);
        store
    }

    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        self.grid.bounds()
    }

    #[inline(always)]
    pub fn contains(&self, pixel: [i32; 2]) -> bool {
        self.grid.contains(pixel)
    }

    #[inline]
    pub fn log(&self) -> &Log {
        &self.log
    }
}
