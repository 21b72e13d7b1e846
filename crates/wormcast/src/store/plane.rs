//! Bit planes: one bit for each pixel of a 64×64 tile.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::geometry::Rect;

/// A tile's side, in pixels.
pub const TILE: i32 = 64;

pub const PIXELS: u32 = 64 * 64;

/// The number of rows in a band. Edits process a band at a time, which the compiler vectorises.
pub const BAND: usize = 8;

/// A 64×64 bitmap, with one word per row.
pub type Plane = [u64; 64];

pub static EMPTY: Plane = [0; 64];
pub static FULL: Plane = [!0; 64];

#[inline(always)]
pub fn is_empty(plane: &Plane) -> bool {
    columns(|y| plane[y]) == 0
}

#[inline(always)]
pub fn count(words: &[u64]) -> u32 {
    let mut count = 0;
    for word in words {
        count += u64::from(word.count_ones());
    }
    count as u32
}

#[inline(always)]
pub fn combine(a: &Plane, b: &Plane, operation: impl Fn(u64, u64) -> u64) -> Plane {
    let mut plane = EMPTY;
    for y in 0..64 {
        plane[y] = operation(a[y], b[y]);
    }
    plane
}

#[inline(always)]
pub fn and(a: &Plane, b: &Plane) -> Plane {
    combine(a, b, |a, b| a & b)
}

#[inline(always)]
pub fn or(a: &Plane, b: &Plane) -> Plane {
    combine(a, b, |a, b| a | b)
}

#[inline(always)]
pub fn xor(a: &Plane, b: &Plane) -> Plane {
    combine(a, b, |a, b| a ^ b)
}

/// Copies a plane in parts that are too small for the compiler to call `memcpy`, which is slower at this size.
#[cfg(feature = "flow")]
#[inline(always)]
pub fn copy(to: &mut Plane, from: &Plane) {
    let (to, from) = (to.as_chunks_mut::<16>().0, from.as_chunks::<16>().0);
    (to[0], to[2]) = (from[0], from[2]);
    (to[1], to[3]) = (from[1], from[3]);
}

#[inline(always)]
pub fn flip(plane: &mut Plane, pixels: &Plane) {
    for y in 0..64 {
        plane[y] ^= pixels[y];
    }
}

#[cfg(feature = "flow")]
#[inline(always)]
pub fn and_not(a: &Plane, b: &Plane) -> Plane {
    combine(a, b, |a, b| a & !b)
}

/// Returns the columns in which any row has a pixel.
#[inline(always)]
pub fn columns(row: impl Fn(usize) -> u64) -> u64 {
    let mut columns = 0;
    for y in 0..64 {
        columns |= row(y);
    }
    columns
}

/// Returns the plane moved down by one row, or up if `dy` is negative. `edge` fills the row that is left.
#[cfg(feature = "flow")]
#[inline(always)]
pub fn lowered(plane: &Plane, dy: i32, edge: u64) -> Plane {
    let mut moved = [edge; 64];
    match dy > 0 {
        true => moved[1..].copy_from_slice(&plane[..63]),
        false => moved[..63].copy_from_slice(&plane[1..]),
    }
    moved
}

/// Returns the pixels of the tile at `origin` that lie in `area`.
#[cfg(feature = "flow")]
#[inline]
pub fn of_area(origin: [i32; 2], area: Rect) -> Plane {
    let part = area.intersection(area_of(origin));
    let mut plane = EMPTY;
    if !part.is_empty() {
        let columns = crate::geometry::bits::span(part.x as u32, (part.right() - 1) as u32);
        plane[(part.y - origin[1]) as usize..][..part.height as usize].fill(columns);
    }
    plane
}

/// Returns the word for map row `y`, which must lie in the plane's tile.
#[inline(always)]
pub fn row_at(plane: &Plane, y: i32) -> u64 {
    plane[y as usize % 64]
}

/// Returns the band that contains map row `y`, and the index of that row within the band.
#[inline(always)]
pub fn band_at(plane: &Plane, y: i32) -> (&[u64; BAND], usize) {
    (&plane.as_chunks().0[y as usize % 64 / BAND], y as usize % BAND)
}

/// Returns the rectangle of the tile whose top left pixel is `[x, y]`.
#[inline(always)]
pub fn area_of([x, y]: [i32; 2]) -> Rect {
    Rect::new(x, y, TILE as u32, TILE as u32)
}

/// Returns a mask with one bit set for each non-empty row.
#[inline(always)]
pub fn rows_in_use(plane: &Plane) -> u64 {
    let mut rows = 0;
    for (y, &row) in plane.iter().enumerate() {
        rows |= u64::from(row != 0) << y;
    }
    rows
}

/// Returns the bounding box of the set bits, or `None` if the plane is empty.
#[inline(always)]
pub fn extent(plane: &Plane) -> Option<Rect> {
    let columns = columns(|y| plane[y]);
    let rows = rows_in_use(plane);
    let start = [columns.trailing_zeros() as i32, rows.trailing_zeros() as i32];
    let end = [64 - columns.leading_zeros() as i32, 64 - rows.leading_zeros() as i32];
    (columns != 0).then(|| Rect::between(start, end))
}

pub fn hash(plane: &Plane, seed: u64) -> u64 {
    xxh3_64_with_seed(plane.map(u64::to_le_bytes).as_flattened(), seed)
}

/// A set of pixels within one row of one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    /// The leftmost pixel of that row.
    pub start: [i32; 2],
    pub bits: u64,
}

impl Word {
    pub fn of([x, y]: [i32; 2]) -> Self {
        Self { start: [x & -TILE, y], bits: 1 << (x & (TILE - 1)) }
    }

    /// Returns a sort key: by tile in row-major order, then by row.
    pub fn order(&self) -> [i32; 3] {
        [self.tile()[1], self.start[0], self.start[1]]
    }

    /// Returns the tile's top left pixel.
    pub fn tile(&self) -> [i32; 2] {
        [self.start[0], self.start[1] & -TILE]
    }

    /// Returns the index of the word's row within its tile.
    pub fn row(&self) -> usize {
        self.start[1] as usize % 64
    }

    /// Returns the bounding box of the word's pixels. The word must not be empty.
    #[inline]
    pub fn area(&self) -> Rect {
        let [x, y] = self.start;
        Rect::between(
            [x + self.bits.trailing_zeros() as i32, y],
            [x + self.bits.ilog2() as i32 + 1, y + 1],
        )
    }

    /// Sorts words by `order`, and merges words that belong to the same row of the same tile.
    pub fn sort_and_merge(words: &mut Vec<Self>) {
        words.sort_unstable_by_key(Self::order);
        words.dedup_by(|next, last| {
            let is_same_row = next.start == last.start;
            last.bits |= if is_same_row { next.bits } else { 0 };
            is_same_row
        });
    }

    pub fn pixels(self) -> impl Iterator<Item = [i32; 2]> {
        crate::geometry::bits::ones(self.bits)
            .map(move |x| [self.start[0] + x as i32, self.start[1]])
    }
}

/// A coverage mask: the pixels of one tile that an edit touches.
///
/// Only the rows in `bands` are valid, so that a small edit need not clear or read the other rows.
#[derive(Clone)]
pub struct Coverage {
    pub bits: Plane,
    pub bands: Range<usize>,
}

impl Coverage {
    #[inline(always)]
    pub fn whole(bits: Plane) -> Self {
        Self { bits, bands: 0..64 / BAND }
    }

    #[cfg(feature = "physics")]
    pub fn of_word(word: Word) -> Self {
        let mut coverage = Self::whole(EMPTY);
        coverage.select(&(word.row()..word.row() + 1));
        coverage.bits[word.row()] = word.bits;
        coverage
    }

    /// Selects the bands that contain `rows`.
    #[inline(always)]
    pub fn select(&mut self, rows: &Range<usize>) {
        self.bands = rows.start / BAND..rows.end.div_ceil(BAND);
    }

    #[inline(always)]
    pub fn rows(&self) -> Range<usize> {
        self.bands.start * BAND..self.bands.end * BAND
    }

    #[inline(always)]
    pub fn band(&self, band: usize) -> &[u64; BAND] {
        &self.bits.as_chunks().0[band % 8]
    }

    /// Sets each selected band to `band(first_row)`.
    #[inline(always)]
    pub fn fill_with(&mut self, band: impl Fn(usize) -> [u64; BAND]) {
        for index in self.bands.clone() {
            self.bits.as_chunks_mut().0[index % 8] = band(index * BAND);
        }
    }

    /// Returns the covered pixels as a whole plane.
    pub fn plane(&self) -> Plane {
        let mut plane = EMPTY;
        self.set(&mut plane);
        plane
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        count(&self.bits[self.rows()])
    }

    /// Replaces each selected row with `operation(row, same row of plane)`.
    #[inline(always)]
    pub fn update(&mut self, plane: &Plane, operation: impl Fn(u64, u64) -> u64) {
        let own = &mut self.bits.as_chunks_mut::<BAND>().0[self.bands.clone()];
        for (own, other) in own.iter_mut().zip(&plane.as_chunks::<BAND>().0[self.bands.clone()]) {
            *own = std::array::from_fn(|i| operation(own[i], other[i]));
        }
    }

    /// Intersects the coverage with `plane`, and returns the number of pixels that remain.
    #[inline(always)]
    pub fn restrict(&mut self, plane: &Plane) -> u32 {
        let mut counts = [0; BAND];
        let own = &mut self.bits.as_chunks_mut::<BAND>().0[self.bands.clone()];
        for (own, other) in own.iter_mut().zip(&plane.as_chunks::<BAND>().0[self.bands.clone()]) {
            *own = std::array::from_fn(|i| own[i] & other[i]);
            counts = std::array::from_fn(|i| counts[i] + u64::from(own[i].count_ones()));
        }
        counts.iter().sum::<u64>() as u32
    }

    /// Flips the covered bits of `plane`.
    #[inline(always)]
    pub fn flip(&self, plane: &mut Plane) {
        let other = &mut plane.as_chunks_mut::<BAND>().0[self.bands.clone()];
        for (other, own) in
            other.iter_mut().zip(&self.bits.as_chunks::<BAND>().0[self.bands.clone()])
        {
            *other = std::array::from_fn(|i| other[i] ^ own[i]);
        }
    }

    /// Clears the covered bits of `plane`, and returns how many of them were set.
    #[inline(always)]
    pub fn clear(&self, plane: &mut Plane) -> u32 {
        let mut counts = [0; BAND];
        for band in self.bands.clone() {
            let words = &mut plane.as_chunks_mut::<BAND>().0[band % 8];
            let gone: [u64; BAND] = std::array::from_fn(|i| words[i] & self.band(band)[i]);
            counts = std::array::from_fn(|i| counts[i] + u64::from(gone[i].count_ones()));
            *words = std::array::from_fn(|i| words[i] ^ gone[i]);
        }
        counts.iter().sum::<u64>() as u32
    }

    #[inline(always)]
    pub fn set(&self, plane: &mut Plane) {
        for y in self.rows() {
            plane[y] |= self.bits[y];
        }
    }
}
