//! The result of one flow tick.

use crate::geometry::Rect;
use crate::material::Reaction;

/// The result of one tick of [`Terrain::flow`](crate::Terrain::flow).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flow {
    /// The number of moves by pixels of sand, or of any other powder.
    pub sand: u64,
    /// The number of moves by pixels of water, or of any other liquid, not counting what sand displaced.
    pub water: u64,
    /// The number of reactions. [`Terrain::reacted`](crate::Terrain::reacted) says which they were, and where.
    pub reactions: u64,
    /// The number of powder pixels that left the map through an open side.
    pub drained_sand: u64,
    /// The number of liquid pixels that left the map through an open side.
    pub drained_water: u64,
    /// The number of water pixels that came in from the [sea](crate::Terrain::set_sea_level).
    pub sea_water: u64,
    /// A rectangle that contains every changed pixel. A [`Watcher`](crate::Watcher) reports tighter
    /// rectangles.
    pub bounds: Rect,
    pub(super) is_active: bool,
}

impl Flow {
    /// Returns whether nothing moved, and nothing could have. If so, nothing will move until the next
    /// edit, and further ticks cost almost nothing.
    pub fn at_rest(&self) -> bool {
        !self.is_active
    }
}

/// Where one reaction took place in a tick, within a square of 64×64 pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reacted {
    /// The reaction, as the table has it.
    pub reaction: Reaction,
    /// How many times it took place.
    pub count: u32,
    /// A rectangle that contains at least one pixel of each pair.
    pub area: Rect,
}
