//! The result of one flow tick.

use crate::geometry::Rect;

/// The result of one tick of [`Terrain::flow`](crate::Terrain::flow).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flow {
    /// The number of pixels of sand, or any other powder, that moved.
    pub sand: u64,
    /// The number of water pixels that moved, not counting water displaced by sand.
    pub water: u64,
    /// The number of powder pixels that left the map through an open side.
    pub drained_sand: u64,
    /// The number of water pixels that left the map through an open side.
    pub drained_water: u64,
    /// A rectangle that contains every changed pixel. A [`Watcher`](crate::Watcher) reports tighter
    /// rectangles.
    pub bounds: Rect,
}

impl Flow {
    /// Returns whether nothing moved. If so, nothing will move until the next edit, and further
    /// ticks cost almost nothing.
    pub fn at_rest(&self) -> bool {
        self.sand + self.water == 0
    }
}
