//! Pixel storage: materials in bit planes, separate trees for paint and fluids, and a log of edits.
//!
//! All data is shared between clones and copied on write. The rest of the library reads through
//! `read`, `probe` and `TileView`. It changes a store only through `write`, `wet` and `moves`,
//! which keep the caches, the paint and the log consistent.

mod block;
mod fluids;
mod grid;
mod hash_cache;
mod log;
mod looks;
#[cfg(any(feature = "flow", feature = "physics"))]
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
mod wear;
mod wet;
mod window;
mod worn;
mod write;

pub use fluids::Fluids;
pub use log::{Effect, Log};
#[cfg(feature = "save")]
pub use looks::Looks;
pub use looks::{CELL, Mark};
#[cfg(feature = "save")]
pub use plane::Coverage;
pub use plane::{Plane, TILE, Word};
pub use probe::{Node, PROFILE_ROWS, Profile};
pub use quadtree::Leaf;
pub use stencil::{Stencil, Strip};
pub use storage::Storage;
#[cfg(feature = "save")]
pub use tile::Tile;
pub use view::TileView;
#[cfg(feature = "save")]
pub use wear::Wear;
pub use window::{Window, strips, windows};
pub use write::{FillOptions, PaintSource};

use crate::geometry::Rect;
use crate::material::{Material, MaterialSet};
use grid::Grid;
use log::Logs;
use sparse::Sparse;

/// The pixel data of a terrain. Every pixel or tile origin (a tile's top left pixel) passed to a
/// method must lie inside the map.
#[derive(Clone)]
pub struct Store {
    grid: Grid,
    looks: Sparse<looks::Looks>,
    fluids: Sparse<Fluids>,
    wear: Sparse<wear::Wear>,
    log: Logs,
}

impl Store {
    /// Creates a store that is all air. `solid_sets` lists the solid materials of each layer.
    pub fn of_air(width: u32, height: u32, solid_sets: [MaterialSet; 2]) -> Self {
        let grid = Grid::of_air(width, height, solid_sets);
        let map = grid.bounds();
        Self {
            grid,
            looks: Sparse::new(map),
            fluids: Sparse::new(map),
            wear: Sparse::new(map),
            log: Logs::new(map),
        }
    }

    /// Creates a store by calling `fill_row` once for each row.
    pub fn from_rows(
        width: u32,
        height: u32,
        solid_sets: [MaterialSet; 2],
        fill_row: &mut dyn FnMut(i32, &mut [Material]),
    ) -> Self {
        let mut store = Self::of_air(width, height, solid_sets);
        store.grid.populate(fill_row);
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

    /// Returns a log that has the edits whose effect is at least `least`, and perhaps others.
    #[inline]
    pub fn log(&self, least: Effect) -> &Log {
        self.log.having(least)
    }

    /// Starts a new log, so that the edits which made a map do not count as play.
    pub fn forget_edits(&mut self) {
        self.log = Logs::new(self.bounds());
    }

    pub fn ground_only(&self) -> Self {
        let map = self.bounds();
        let (looks, fluids, wear) = (Sparse::new(map), Sparse::new(map), Sparse::new(map));
        Self { grid: self.grid.clone(), looks, fluids, wear, log: Logs::new(map) }
    }
}
