//! Collision queries on a store. The store has no walls: everything outside the map is air.

use std::array::from_fn;

use super::Store;
use super::block::{BLOCK, Block};
use super::plane::{BAND, Plane, TILE};
use super::window::{Window, windows};
use crate::geometry::Rect;
use crate::geometry::bits::span;
use crate::material::{Layer, Material, MaterialSet};
use crate::picture::mask::Mask;

/// The maximum height for `profile`: eight bands (64 rows), minus up to seven rows lost to
/// alignment.
pub const PROFILE_ROWS: u32 = 57;

/// Masks of the tiles in a quadtree node of 128 or 256 pixels, relative to the node's first tile.
/// They are tested against a block's masks, which have one bit per tile:
///
/// ```text
/// 2 2 4 4 . . . .
/// 2 2 4 4 . . . .
/// 4 4 4 4 . . . .
/// 4 4 4 4 . . . .
/// ```
const TWO_BY_TWO: u64 = 0x0303;
const FOUR_BY_FOUR: u64 = 0x0f0f_0f0f;

/// A tile's index is its row and column as two octal digits. These masks round an index down to the
/// first tile of its 2×2 or 4×4 node.
const FIRST_OF_TWO: usize = 0o66;
const FIRST_OF_FOUR: usize = 0o44;

/// The largest quadtree node around a pixel that is known to be empty, or else the pixel's tile.
pub struct Node<'a> {
    /// The side in pixels: a power of two. The node's corner is aligned to a multiple of it.
    pub side: i32,
    pub solid: Option<&'a Plane>,
}

/// Masks of the rows of an area that contain a solid pixel. Bit 0 is the top row, and bits past the
/// area's height are unspecified.
#[derive(Clone, Copy)]
pub struct Profile {
    /// The mask for the area without its last column.
    pub left: u64,
    /// The mask for the area without its first column.
    pub right: u64,
    /// The only non-air material in the area's tiles, if there is exactly one.
    pub only: Option<Material>,
}

#[inline(always)]
fn any_row(rows: &[u64]) -> u64 {
    rows.iter().fold(0, |any, row| any | row)
}

impl Store {
    #[inline(always)]
    pub fn is_solid(&self, [x, y]: [i32; 2], layer: Layer) -> bool {
        self.grid.solid([x, y], layer)[y as usize % 64] >> (x & 63) & 1 != 0
    }

    /// Returns the bottom right pixel of `area` if the area is inside the map and at most 64×64
    /// pixels.
    #[inline(always)]
    pub fn last_pixel_if_small(&self, area: Rect) -> Option<[i32; 2]> {
        let across = area.width.wrapping_sub(1);
        let down = area.height.wrapping_sub(1);
        let last = [area.x.wrapping_add_unsigned(across), area.y.wrapping_add_unsigned(down)];
        ((across | down) < TILE as u32 && area.x | area.y >= 0 && self.contains(last))
            .then_some(last)
    }

    /// Returns whether any pixel from `first` to `last` is solid. The area must be at most 64×64
    /// pixels.
    #[inline(always)]
    pub fn overlaps_small(&self, first: [i32; 2], last: [i32; 2], layer: Layer) -> bool {
        if (first[0] ^ last[0]) | (first[1] ^ last[1]) < TILE {
            let rows =
                &self.grid.solid(last, layer)[first[1] as usize % 64..=last[1] as usize % 64];
            return any_row(rows) & span(first[0] as u32, last[0] as u32) != 0;
        }
        self.overlaps_four_tiles(first, last, layer)
    }

    /// Returns the solid planes at the four corners of a small area, indexed by row and then
    /// column. Several corners may share a plane.
    #[inline(always)]
    fn corner_planes(&self, first: [i32; 2], last: [i32; 2], layer: Layer) -> [[&Plane; 2]; 2] {
        let plane = |x: i32, y: i32| self.grid.solid([x, y], layer);
        [
            [plane(first[0], first[1]), plane(last[0], first[1])],
            [plane(first[0], last[1]), plane(last[0], last[1])],
        ]
    }

    /// Tests a small area that may span up to four tiles. It does not branch on which tiles the
    /// area spans, because that branch would be mispredicted.
    #[inline]
    fn overlaps_four_tiles(&self, first: [i32; 2], last: [i32; 2], layer: Layer) -> bool {
        let planes = self.corner_planes(first, last, layer);
        let top = first[1] as usize % 64;
        let mut any = [0, 0];
        for y in top..top + (last[1] - first[1]) as usize + 1 {
            let [left, right] = planes[y / 64 % 2];
            any = [any[0] | left[y % 64], any[1] | right[y % 64]];
        }
        let [left, right] = columns_in_each(first[0], last[0]);
        any[0] & left | any[1] & right != 0
    }

    /// Returns the profile of the area from `first` to `last`, which must be at most 64 pixels wide
    /// and `PROFILE_ROWS` high.
    #[inline(always)]
    pub fn profile(&self, first: [i32; 2], last: [i32; 2], layer: Layer) -> Profile {
        let tile = |x: i32, y: i32| self.grid.tile([x, y]);
        let tiles = [
            [tile(first[0], first[1]), tile(last[0], first[1])],
            [tile(first[0], last[1]), tile(last[0], last[1])],
        ];
        let [[a, b], [c, d]] = tiles;
        let only = a
            .materials()
            .or(b.materials())
            .or(c.materials())
            .or(d.materials())
            .only()
            .map(Material::firm);
        let planes = [[a.solid(layer), b.solid(layer)], [c.solid(layer), d.solid(layer)]];
        // The number of bands depends only on the height, not the position, so the branch is
        // predictable.
        let [left, right] = match (last[1] - first[1]) as usize + BAND {
            ..=24 => solid_rows::<3>(planes, first, last),
            25..=32 => solid_rows::<4>(planes, first, last),
            _ => solid_rows::<8>(planes, first, last),
        };
        Profile { left, right, only }
    }

    /// Returns the only non-air material in the tiles of two pixels, if there is exactly one.
    #[inline(always)]
    pub fn only_material(&self, a: [i32; 2], b: [i32; 2]) -> Option<Material> {
        self.grid.tile(a).materials().or(self.grid.tile(b).materials()).only().map(Material::firm)
    }

    /// Returns true if the tile masks alone show that the rectangle with corners `a` and `b` has no
    /// solid pixel. The corners may lie outside the map.
    #[inline(always)]
    pub fn is_open_air(&self, a: [i32; 2], b: [i32; 2], layer: Layer) -> bool {
        let corners = [a, b, [a[0], b[1]], [b[0], a[1]]];
        let is_small = a[0].abs_diff(b[0]) | a[1].abs_diff(b[1]) < TILE as u32;
        if !(is_small && self.contains(a) && self.contains(b)) {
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

    /// Returns whether any pixel of `area` is solid. The area may have any size and position.
    pub fn overlaps(&self, area: Rect, layer: Layer) -> bool {
        windows(area.intersection(self.bounds())).any(|Window { origin, rows, columns }| {
            let block = self.grid.block(origin);
            let index = Block::index(origin);
            block.occupied(layer) >> index & 1 != 0
                && any_row(&block.solid(index, layer)[rows]) & columns != 0
        })
    }

    pub fn overlaps_mask(&self, mask: &Mask, at: [i32; 2], layer: Layer) -> bool {
        windows(mask.extent_at(at).intersection(self.bounds())).any(
            |Window { origin, rows, .. }| {
                let words = mask.over(at, origin).words(rows.clone());
                let solid = &self.grid.solid(origin, layer)[rows];
                words.zip(solid).fold(0, |any, (word, solid)| any | (word & solid)) != 0
            },
        )
    }

    /// Returns a mask of the solid pixels among the 64 from `x`, `y` to the right. They may lie
    /// outside the map.
    #[inline]
    pub fn solid_row(&self, [x, y]: [i32; 2], layer: Layer) -> u64 {
        self.row_from([x, y], |pixel| self.grid.solid(pixel, layer)[y as usize % 64])
    }

    /// Like `solid_row`, but returns the pixels that are of `materials`. Air is never included.
    pub fn materials_row(&self, [x, y]: [i32; 2], materials: MaterialSet) -> u64 {
        self.row_from([x, y], |pixel| self.grid.tile(pixel).row_among(materials, y as usize % 64))
    }

    /// Reads 64 bits from `[x, y]` to the right. `word(pixel)` returns that row of the tile
    /// containing `pixel`.
    #[inline(always)]
    fn row_from(&self, [x, y]: [i32; 2], word: impl Fn([i32; 2]) -> u64) -> u64 {
        // A tile contains air past the map's edge, so it is enough to check that the tile exists.
        let word = |x: i32| if self.contains([x & -TILE, y]) { word([x, y]) } else { 0 };
        word(x) >> (x & 63) | word(x.saturating_add(TILE - 1)) << (x.wrapping_neg() & 63)
    }

    #[inline(always)]
    pub fn node(&self, pixel: [i32; 2], layer: Layer) -> Node<'_> {
        let block = self.grid.block(pixel);
        let index = Block::index(pixel);
        let occupied = block.occupied(layer);
        let is_empty = |tiles: u64, first: usize| occupied >> (index & first) & tiles == 0;
        let levels = u32::from(is_empty(TWO_BY_TWO, FIRST_OF_TWO))
            + u32::from(is_empty(FOUR_BY_FOUR, FIRST_OF_FOUR))
            + u32::from(occupied == 0);
        let solid = (occupied >> index & 1 != 0).then(|| block.solid(index, layer));
        Node { side: TILE << levels, solid }
    }
}

/// Returns the columns from `first` to `last` as one mask for the tile of each. If both are in the
/// same tile, the two masks are equal.
#[inline(always)]
fn columns_in_each(first: i32, last: i32) -> [u64; 2] {
    [
        span(first as u32, last.min(first | 63) as u32),
        span(first.max(last & !63) as u32, last as u32),
    ]
}

/// Returns the `left` and `right` masks of a `Profile`.
#[inline(always)]
fn solid_rows<const BANDS: usize>(
    planes: [[&Plane; 2]; 2],
    first: [i32; 2],
    last: [i32; 2],
) -> [u64; 2] {
    let shift = first[0] as u32 % 64;
    let all_but_last = !(!0 << ((last[0] - first[0]) % 64));
    let top = first[1] as usize % 64;
    let mut found = [0, 0];
    let mut words = [[0; BAND]; BANDS];
    for (step, words) in words.iter_mut().enumerate() {
        let band = top / BAND + step;
        let [left, right] = planes[band / 8 % 2];
        let left = &left.as_chunks::<BAND>().0[band % 8];
        let right = &right.as_chunks::<BAND>().0[band % 8];
        // If the area lies in one column of tiles, the bits shifted in from the right fall outside
        // the area.
        *words = from_fn(|row| left[row] >> shift | right[row] << 1 << (63 - shift));
    }
    // Hiding the length makes the compiler vectorise this loop instead of unrolling it.
    let words = std::hint::black_box(words.as_flattened());
    for (row, word) in words.iter().enumerate() {
        found[0] |= u64::from(word & all_but_last != 0) << row;
        found[1] |= u64::from(word & all_but_last << 1 != 0) << row;
    }
    found.map(|rows| rows >> (top % BAND))
}
