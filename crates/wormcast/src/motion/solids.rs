//! What is solid to a walker: the materials of its layer, with one-way platforms set apart.

use super::walker::Walker;
use crate::geometry::bits::first;
use crate::geometry::{Rect, Side};
use crate::material::{Material, MaterialSet};
use crate::query::free_distance;
use crate::terrain::Terrain;

impl Walker {
    fn platforms(&self) -> MaterialSet {
        self.one_way.map(MaterialSet::of).unwrap_or_default().with_twins()
    }

    /// Returns whether `area` overlaps anything that is solid from every side.
    #[inline(always)]
    pub(crate) fn is_blocked(&self, terrain: &Terrain, area: Rect) -> bool {
        terrain.overlaps(area, self.layer)
            && (self.one_way.is_none() || self.surface_without_platforms(terrain, area).is_some())
    }

    /// Returns the material that blocks `area`, if any.
    #[inline(always)]
    pub(super) fn surface(&self, terrain: &Terrain, area: Rect) -> Option<Material> {
        match self.one_way {
            None => terrain.surface(area, self.layer),
            Some(_) => self.surface_without_platforms(terrain, area),
        }
    }

    #[inline(never)]
    fn surface_without_platforms(&self, terrain: &Terrain, area: Rect) -> Option<Material> {
        terrain.surface_among(area, terrain.table.solid(self.layer).without(self.platforms()))
    }

    /// Returns a mask of the one-way pixels among the 64 from `start` to the right.
    pub(super) fn platform_row(&self, terrain: &Terrain, start: [i32; 2]) -> u64 {
        self.one_way.map_or(0, |_| terrain.store.materials_row(start, self.platforms()))
    }

    /// Like `platform_row`, for the pixels that are the top of a platform.
    pub(super) fn ledge_row(&self, terrain: &Terrain, [x, y]: [i32; 2]) -> u64 {
        self.platform_row(terrain, [x, y]) & !self.platform_row(terrain, [x, y.saturating_sub(1)])
    }

    pub(super) fn has_ledge(&self, terrain: &Terrain, row: Rect) -> bool {
        let mut starts = (row.x..row.right()).step_by(64);
        starts.any(|x| self.ledge_row(terrain, [x, row.y]) & first(row.right().abs_diff(x)) != 0)
    }

    /// Returns how far `area` can move toward `side`, up to `wanted` pixels. One-way platforms block a
    /// move down.
    #[inline]
    pub(crate) fn free_distance(
        &self,
        terrain: &Terrain,
        area: Rect,
        side: Side,
        wanted: u32,
    ) -> u32 {
        let free = free_distance(area, side, wanted, |way| self.is_blocked(terrain, way));
        if self.one_way.is_none() || side != Side::Bottom {
            return free;
        }
        let way = area.beside(side, free).intersection(terrain.bounds());
        if terrain.store.materials_in(way, self.platforms()).is_empty() {
            return free;
        }
        let mut rows = way.y..way.bottom();
        let ledge = rows.find(|&y| self.has_ledge(terrain, Rect { y, height: 1, ..way }));
        ledge.map_or(free, |y| y.abs_diff(area.bottom()))
    }
}
