//! Whether some pixels are solid.

use crate::bits::span;
use crate::geometry::{Rect, Side};
use crate::mask::Mask;
use crate::material::{Layer, Material, MaterialSet};
use crate::store::{BLOCK, Block, TILE, Window, windows};
use crate::terrain::Terrain;

/// Bounds the work of `nearest_free`, which grows with the square of the distance.
const MAX_SEARCH_DISTANCE: u32 = 1024;

impl Terrain {
    /// Whether a pixel is solid.
    #[inline]
    pub fn is_solid(&self, pixel: [i32; 2], layer: Layer) -> bool {
        if self.grid.contains(pixel) {
            self.grid.solid(pixel, layer)[pixel[1] as usize % 64] >> (pixel[0] & 63) & 1 != 0
        } else {
            self.crosses_wall(Rect::of_pixel(pixel))
        }
    }

    /// Whether any pixel of `area` is solid.
    #[inline(always)]
    pub fn overlaps(&self, area: Rect, layer: Layer) -> bool {
        let Some(last) = self.last_pixel_if_small(area) else {
            return self.overlaps_tiles(area, layer);
        };
        let top = area.y as usize % 64;
        if (area.x ^ last[0]) | (area.y ^ last[1]) < TILE {
            let rows = &self.grid.solid(last, layer)[top..][..area.height as usize];
            return any_row(rows) & span(area.x as u32, last[0] as u32) != 0;
        }
        self.overlaps_four_tiles([area.x, area.y], last, layer)
    }

    /// Where a small box falls among its tiles cannot be predicted, so this does not branch on it.
    #[inline]
    fn overlaps_four_tiles(&self, first: [i32; 2], last: [i32; 2], layer: Layer) -> bool {
        let pair =
            |y: i32| [self.grid.solid([first[0], y], layer), self.grid.solid([last[0], y], layer)];
        let (pairs, mut any) = ([pair(first[1]), pair(last[1])], [0, 0]);
        let top = first[1] as usize % 64;
        for y in top..top + (last[1] - first[1]) as usize + 1 {
            let [left, right] = pairs[y / 64 % 2];
            any = [any[0] | left[y % 64], any[1] | right[y % 64]];
        }
        let (left_end, right_start) = (last[0].min(first[0] | 63), first[0].max(last[0] & !63));
        any[0] & span(first[0] as u32, left_end as u32)
            | any[1] & span(right_start as u32, last[0] as u32)
            != 0
    }

    /// The bottom right pixel of an area that lies in the map and is no larger than a tile.
    #[inline(always)]
    fn last_pixel_if_small(&self, area: Rect) -> Option<[i32; 2]> {
        let reach = [area.width, area.height].map(|side| side.wrapping_sub(1));
        let last = [area.x.wrapping_add_unsigned(reach[0]), area.y.wrapping_add_unsigned(reach[1])];
        ((reach[0] | reach[1]) < TILE as u32 && area.x | area.y >= 0 && self.grid.contains(last))
            .then_some(last)
    }

    /// Whether the rectangle with these opposite corners is known, from its tiles alone, to be empty.
    #[inline(always)]
    pub(crate) fn is_open_air(&self, a: [i32; 2], b: [i32; 2], layer: Layer) -> bool {
        let corners = [a, b, [a[0], b[1]], [b[0], a[1]]];
        let is_small = a[0].abs_diff(b[0]) | a[1].abs_diff(b[1]) < TILE as u32;
        if !(is_small && self.grid.contains(a) && self.grid.contains(b)) {
            return false;
        }
        if (a[0] ^ b[0]) | (a[1] ^ b[1]) < BLOCK {
            let tiles = corners.iter().fold(0, |tiles, &pixel| tiles | 1 << Block::index(pixel));
            return self.grid.block(a).occupied(layer) & tiles == 0;
        }
        corners
            .iter()
            .all(|&pixel| self.grid.block(pixel).occupied(layer) >> Block::index(pixel) & 1 == 0)
    }

    fn overlaps_tiles(&self, area: Rect, layer: Layer) -> bool {
        let inside = area.intersection(self.bounds());
        (inside != area && self.crosses_wall(area))
            || windows(inside).any(|Window { origin, rows, columns }| {
                let block = self.grid.block(origin);
                let index = Block::index(origin);
                block.occupied(layer) >> index & 1 != 0
                    && any_row(&block.solid(index, layer)[rows]) & columns != 0
            })
    }

    /// Whether any set pixel of `mask` is solid, with its top left pixel on `at`.
    pub fn overlaps_mask(&self, mask: &Mask, at: [i32; 2], layer: Layer) -> bool {
        let area = mask.extent_at(at);
        self.crosses_wall(area)
            || windows(area.intersection(self.bounds())).any(|Window { origin, rows, .. }| {
                let words = mask.rows(at, origin, rows.start, rows.len());
                let solid = &self.grid.solid(origin, layer)[rows];
                words.zip(solid).fold(0, |any, (word, solid)| any | (word & solid)) != 0
            })
    }

    /// Where to move `area` by the shortest way so that it overlaps nothing: its new top left
    /// pixel. Looks up to `max_distance` away, and never more than 1,024 pixels.
    ///
    /// Of places equally near, it takes the highest, and then the leftmost.
    pub fn nearest_free(&self, area: Rect, max_distance: u32, layer: Layer) -> Option<[i32; 2]> {
        let limit = max_distance.min(MAX_SEARCH_DISTANCE) as i32;
        // Most answers are near, and a row is searched as far as the reach allows.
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
        // The squared distance, and then `dy` and `dx` to settle ties.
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
                    // It must leave behind the solid pixel that is nearest to its leading side.
                    let clear = self.room(moved.beside(ahead, 0), behind, area.width, layer);
                    dx += sign * (area.width - clear).clamp(1, reach as u32 + 1) as i32;
                }
            }
        }
        (best.0 <= reach * reach).then_some([best.2, best.1])
    }

    /// The solid material in `area` that grips best, if any. Ties go to the lower number, so that
    /// left and right are treated alike.
    #[inline(always)]
    pub(crate) fn surface(&self, area: Rect, layer: Layer) -> Option<Material> {
        // Most ground is one row of a tile, or two, with one material and air.
        if let (Some(last), 1) = (self.last_pixel_if_small(area), area.height) {
            let tiles = [self.grid.tile([area.x, area.y]), self.grid.tile(last)];
            if let Some(material) = tiles[0].materials().or(tiles[1].materials()).only() {
                return self.overlaps(area, layer).then_some(material);
            }
        }
        self.mixed_surface(area, layer)
    }

    fn mixed_surface(&self, area: Rect, layer: Layer) -> Option<Material> {
        let inside = area.intersection(self.bounds());
        let mut found = MaterialSet::default();
        if inside != area && self.crosses_wall(area) {
            found = MaterialSet::of(Material::ROCK);
        }
        for Window { origin, rows, columns } in windows(inside) {
            let tile = self.grid.tile(origin);
            for material in tile.materials().and(self.catalogue.solid(layer)).iter() {
                if rows.clone().any(|y| tile.row_of(material, y) & columns != 0) {
                    found = found.or(MaterialSet::of(material));
                }
            }
        }
        found
            .iter()
            .reduce(|a, b| if self.spec(b).friction > self.spec(a).friction { b } else { a })
    }

    /// Which of the 64 pixels from `x`, `y` rightward are solid, walls included.
    #[inline]
    pub(crate) fn solid_row(&self, [x, y]: [i32; 2], layer: Layer) -> u64 {
        let last = [x.saturating_add(TILE - 1), y];
        if self.grid.contains([x, y]) && self.grid.contains(last) {
            let word = |pixel: [i32; 2]| self.grid.solid(pixel, layer)[y as usize % 64];
            return word([x, y]) >> (x & 63) | word(last) << (-x & 63);
        }
        // Between a map's edges, what lies beyond it is all alike.
        let beyond = |x: i32| 0u64.wrapping_sub(self.is_solid([x, y], layer).into());
        let from = |edge: i32| (!0u64).unbounded_shl(edge.saturating_sub(x).max(0) as u32);
        let inside = from(0) & !from(self.width() as i32);
        let mut row =
            beyond(-1) & !from(0) | beyond(self.width() as i32) & from(self.width() as i32);
        if !self.grid.contains([0, y]) {
            return row | beyond(0) & inside;
        }
        for window in windows(Rect::new(x, y, TILE as u32, 1).intersection(self.bounds())) {
            let word = self.grid.solid(window.origin, layer)[y as usize % 64];
            let shift = window.origin[0] - x;
            row |= if shift < 0 { word >> -shift } else { word << shift };
        }
        row
    }
}

#[inline(always)]
fn any_row(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |any, row| any | row)
}
