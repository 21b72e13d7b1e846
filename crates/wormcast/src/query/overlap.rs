//! Whether some pixels are solid.

use crate::geometry::Rect;
use crate::mask::Mask;
use crate::material::{Layer, Material, MaterialSet};
use crate::store::{TILE, Window, windows};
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
    #[inline]
    pub fn overlaps(&self, area: Rect, layer: Layer) -> bool {
        let [x, y] = [area.x as u32 % 64, area.y as u32 % 64];
        let in_one_tile =
            area.width.wrapping_sub(1) < 64 - x && area.height.wrapping_sub(1) < 64 - y;
        let last = [
            area.x.wrapping_add_unsigned(area.width).wrapping_sub(1),
            area.y.wrapping_add_unsigned(area.height).wrapping_sub(1),
        ];
        if in_one_tile && self.grid.contains(last) {
            let rows = &self.grid.solid(last, layer)[y as usize..][..area.height as usize];
            return any_row(rows) & crate::bits::span(x, last[0] as u32) != 0;
        }
        self.overlaps_tiles(area, layer)
    }

    fn overlaps_tiles(&self, area: Rect, layer: Layer) -> bool {
        let inside = area.intersection(self.bounds());
        (inside != area && self.crosses_wall(area))
            || windows(inside).any(|Window { origin, rows, columns }| {
                let block = self.grid.block(origin);
                let index = crate::store::Block::index(origin);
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
        let mut best = (limit * limit + 1, i32::MIN, i32::MIN);
        for ring in 0..=limit {
            if ring * ring > best.0 {
                break;
            }
            for along in -ring..=ring {
                for [dx, dy] in [[along, -ring], [-ring, along], [ring, along], [along, ring]] {
                    let candidate = (dx * dx + dy * dy, dy, dx);
                    if candidate < best && !self.overlaps(area.shifted([dx, dy]), layer) {
                        best = candidate;
                    }
                }
            }
        }
        let found = area.shifted([best.2, best.1]);
        (best.0 <= limit * limit).then_some([found.x, found.y])
    }

    /// The solid material in `area` that grips best, if any. Ties go to the lower number, so that
    /// left and right are treated alike.
    #[inline]
    pub(crate) fn surface(&self, area: Rect, layer: Layer) -> Option<Material> {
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
        let solid = |i: i32| self.is_solid([x.saturating_add(i), y], layer);
        (0..TILE).fold(0, |word, i| word | u64::from(solid(i)) << i)
    }
}

#[inline(always)]
fn any_row(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |any, row| any | row)
}
