//! What a tick of flow did.

use crate::geometry::Rect;

/// What moved in one tick of [`Terrain::flow`](crate::Terrain::flow). The numbers count pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flow {
    /// Of sand, or any other powder.
    pub sand: u64,
    /// Of water, but not what sand pushed aside.
    pub water: u64,
    /// That of the sand which left the map by an open side.
    pub drained_sand: u64,
    /// That of the water which did.
    pub drained_water: u64,
    /// A rectangle that holds every pixel that changed. A [`Watcher`](crate::Watcher) gives smaller ones.
    pub bounds: Rect,
}

impl Flow {
    /// Whether nothing moved. Nothing then will until an edit, and a tick costs next to nothing.
    pub fn at_rest(&self) -> bool {
        self.sand + self.water == 0
    }
}
