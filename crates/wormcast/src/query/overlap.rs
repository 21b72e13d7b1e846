//! Overlap tests for pixels, rectangles and masks.

use crate::geometry::{Rect, Side, Sides};
use crate::material::{Layer, Material, MaterialSet};
use crate::picture::mask::Mask;
use crate::terrain::Terrain;

/// Bounds the work of `nearest_free`, which grows with the square of the distance.
const MAX_SEARCH_DISTANCE: u32 = 1024;

impl Terrain {
    /// Returns whether a pixel is solid in `layer`. Pixels beyond a wall are solid.
    #[inline]
    pub fn is_solid(&self, pixel: [i32; 2], layer: Layer) -> bool {
        if self.store.contains(pixel) {
            self.store.is_solid(pixel, layer)
        } else {
            self.crosses_wall(Rect::of_pixel(pixel))
        }
    }

    /// Returns whether any pixel of `area` is solid in `layer`.
    #[inline(always)]
    pub fn overlaps(&self, area: Rect, layer: Layer) -> bool {
        match self.store.last_pixel_if_small(area) {
            Some(last) => self.store.overlaps_small([area.x, area.y], last, layer),
            None => self.crosses_wall(area) || self.store.overlaps(area, layer),
        }
    }

    /// Returns whether any set pixel of `mask` overlaps solid terrain, with the mask's top left
    /// pixel placed at `at`.
    pub fn overlaps_mask(&self, mask: &Mask, at: [i32; 2], layer: Layer) -> bool {
        self.crosses_wall(mask.extent_at(at)) || self.store.overlaps_mask(mask, at, layer)
    }

    /// Finds the nearest position at which `area` overlaps nothing solid, and returns its new top
    /// left pixel. Use this to push a stuck box out of the ground.
    ///
    /// Returns `None` if there is no such position within `max_distance`, which is clamped to 1,024
    /// pixels. Ties go to the highest position, and then to the leftmost.
    pub fn nearest_free(&self, area: Rect, max_distance: u32, layer: Layer) -> Option<[i32; 2]> {
        let limit = max_distance.min(MAX_SEARCH_DISTANCE) as i32;
        // Start with a small radius: most answers are close, and each row is searched out to the
        // full radius.
        let mut reach = limit.min(4);
        loop {
            if let Some(by) = self.shortest_way_out(area, reach, layer) {
                let found = area.shifted(by);
                return Some([found.x, found.y]);
            }
            if reach == limit {
                return None;
            }
            reach = limit.min(reach * 4);
        }
    }

    fn shortest_way_out(&self, area: Rect, reach: i32, layer: Layer) -> Option<[i32; 2]> {
        // The squared distance, and then `dy` and `dx` to break ties.
        let mut best = (reach * reach + 1, i32::MIN, i32::MIN);
        for dy in (0..=reach).flat_map(|rows| [-rows, rows]).skip(1) {
            for (ahead, behind, sign) in
                [(Side::Left, Side::Right, -1), (Side::Right, Side::Left, 1)]
            {
                let mut dx = 0;
                while (dx * dx + dy * dy, dy, dx) < best {
                    let moved = area.shifted([dx, dy]);
                    if !self.overlaps(moved, layer) {
                        best = (dx * dx + dy * dy, dy, dx);
                        break;
                    }
                    // Skip ahead until the box has passed the solid pixel nearest to its leading
                    // side.
                    let clear =
                        self.free_distance(moved.beside(ahead, 0), behind, area.width, layer);
                    dx += sign * (area.width - clear).clamp(1, reach as u32 + 1) as i32;
                }
            }
        }
        (best.0 <= reach * reach).then_some([best.2, best.1])
    }

    /// Returns the solid material in `area` with the highest friction, if any. Ties go to the lower
    /// ID, so that left and right are treated alike.
    #[inline(always)]
    pub(crate) fn surface(&self, area: Rect, layer: Layer) -> Option<Material> {
        if area.height == 1 && self.store.last_pixel_if_small(area).is_some() {
            return self.overlaps(area, layer).then(|| self.floor(area, layer));
        }
        self.surface_among(area, self.table.solid(layer))
    }

    /// Like `surface`, for one short row inside the map that is known to contain a solid pixel.
    #[inline(always)]
    pub(crate) fn floor(&self, row: Rect, layer: Layer) -> Material {
        // Fast path: the row's one or two tiles usually contain only one material besides air.
        let only = self.store.only_material([row.x, row.y], [row.x + row.width as i32 - 1, row.y]);
        only.or_else(|| self.surface_among(row, self.table.solid(layer))).unwrap_or(Material::ROCK)
    }

    /// Like `surface`, where the walls and the materials of `solids` count as solid.
    pub(crate) fn surface_among(&self, area: Rect, solids: MaterialSet) -> Option<Material> {
        let mut found = self.store.materials_in(area.intersection(self.bounds()), solids);
        if self.crosses_wall(area) {
            found = found.or(MaterialSet::of(Material::ROCK));
        }
        found
            .iter()
            .reduce(|a, b| if self.spec(b).friction > self.spec(a).friction { b } else { a })
            .map(Material::firm)
    }

    /// Returns a mask of the solid pixels among the 64 from `x`, `y` to the right, including walls.
    #[inline]
    pub(crate) fn solid_row(&self, [x, y]: [i32; 2], layer: Layer) -> u64 {
        let mut row = self.store.solid_row([x, y], layer);
        let Sides { left, right, top, bottom } = self.walls;
        let from = |edge: u32| (!0u64).unbounded_shl((edge as i32).saturating_sub(x).max(0) as u32);
        if (top && y < 0) || (bottom && y >= self.height() as i32) {
            row = !0;
        }
        if left {
            row |= !from(0);
        }
        if right {
            row |= from(self.width());
        }
        row
    }
}
