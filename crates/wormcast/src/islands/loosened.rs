//! Distinguishing ground that an edit cut loose from ground that was already floating.

use super::anchors::Anchors;
use super::flood::Flood;
use super::island::Island;
use crate::geometry::Rect;
use crate::terrain::Terrain;

impl Terrain {
    /// Returns the islands in or touching `area` that have been cut loose since `before`, an older
    /// clone of this terrain.
    ///
    /// Unlike [`islands`](Self::islands), this ignores scenery that was already floating. If
    /// floating scenery is cut into pieces, the largest piece stays and the others are returned.
    ///
    /// ```
    /// use wormcast::{Anchors, Material, Rect, Replace, Terrain};
    ///
    /// // A cloud, with its tip cut off.
    /// let mut land = Terrain::new(100, 50)?;
    /// land.fill(Rect::new(20, 10, 60, 9), Material::DIRT, Replace::Air);
    /// let before = land.clone();
    /// let edit = land.carve(Rect::new(30, 0, 5, 50));
    ///
    /// let loose = land.cut_loose(&before, edit.bounds(), Anchors::default());
    /// assert_eq!((loose.len(), loose[0].area()), (1, Rect::new(20, 10, 10, 9)));
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn cut_loose(&self, before: &Self, area: Rect, anchors: Anchors) -> Vec<Island> {
        let mut islands = self.islands_free_of(area, anchors);
        if islands.is_empty() {
            return islands;
        }
        // Before the edit, the scenery may also have included the removed pixels and its other
        // pieces.
        let taken = area.intersection(self.bounds()).pixel_count();
        let found: u64 = islands.iter().map(|island| u64::from(island.pixel_count)).sum();
        let most = (u64::from(anchors.max_pixels).max(found) + taken).min(u32::MAX.into()) as u32;
        let mut earlier = Flood::new(before, anchors.with_max_pixels(most));
        let wholes: Vec<Island> =
            islands.iter().filter_map(|island| earlier.island_containing(island)).collect();
        for whole in wholes {
            let parts = || islands.iter().filter(|island| island.meets(&whole));
            let standing = whole
                .words
                .iter()
                .map(|&word| self.store.filled_in(word).count_ones())
                .sum::<u32>();
            let rest = standing.saturating_sub(parts().map(Island::pixel_count).sum());
            let largest = parts().map(Island::pixel_count).max().unwrap_or(0).max(rest);
            islands.retain(|island| island.pixel_count < largest || !island.meets(&whole));
        }
        islands
    }
}
