//! A bit for each pixel of a tile.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::geometry::Rect;

/// A tile's side, in pixels.
pub const TILE: i32 = 64;

pub const PIXELS: u32 = 64 * 64;

/// Edits work on this many rows at once, which the compiler turns into whole vectors.
pub const BAND: usize = 8;

/// A word for each row.
pub type Plane = [u64; 64];

pub static EMPTY: Plane = [0; 64];
pub static FULL: Plane = [!0; 64];

#[inline(always)]
pub fn is_empty(plane: &Plane) -> bool {
    plane.iter().fold(0, |any, row| any | row) == 0
}

#[inline(always)]
pub fn count(words: &[u64]) -> u32 {
    words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() as u32
}

#[inline(always)]
pub fn combine(a: &Plane, b: &Plane, operation: impl Fn(u64, u64) -> u64) -> Plane {
    std::array::from_fn(|y| operation(a[y], b[y]))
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

/// The word for the map's row `y`, which lies in the plane's tile.
#[inline(always)]
pub fn row_at(plane: &Plane, y: i32) -> u64 {
    plane[y as usize % 64]
}

/// The band that holds the map's row `y`, and how many of its rows lie above that one.
#[inline(always)]
pub fn band_at(plane: &Plane, y: i32) -> (&[u64; BAND], usize) {
    (&plane.as_chunks().0[y as usize % 64 / BAND], y as usize % BAND)
}

/// The pixels of the tile with this top left pixel.
#[cfg(any(feature = "save", feature = "flow"))]
#[inline(always)]
pub fn area_of([x, y]: [i32; 2]) -> Rect {
    Rect::new(x, y, TILE as u32, TILE as u32)
}

/// A bit for each row that is not empty.
#[inline(always)]
pub fn rows_in_use(plane: &Plane) -> u64 {
    (0..64).fold(0, |rows, y| rows | u64::from(plane[y] != 0) << y)
}

/// The smallest rectangle round the set bits.
#[inline(always)]
pub fn extent(plane: &Plane) -> Option<Rect> {
    let columns = plane.iter().fold(0, |all, row| all | row);
    let rows = rows_in_use(plane);
    let start = [columns.trailing_zeros() as i32, rows.trailing_zeros() as i32];
    let end = [64 - columns.leading_zeros() as i32, 64 - rows.leading_zeros() as i32];
    (columns != 0).then(|| Rect::between(start, end))
}

pub fn hash(plane: &Plane, seed: u64) -> u64 {
    xxh3_64_with_seed(plane.map(u64::to_le_bytes).as_flattened(), seed)
}

/// Some pixels in one row of one tile.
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

    /// By tile in reading order, and then by row.
    pub fn order(&self) -> [i32; 3] {
        [self.tile()[1], self.start[0], self.start[1]]
    }

    /// The tile's top left pixel.
    pub fn tile(&self) -> [i32; 2] {
        [self.start[0], self.start[1] & -TILE]
    }

    /// Its row's place in the tile.
    pub fn row(&self) -> usize {
        self.start[1] as usize % 64
    }

    /// The smallest rectangle round its pixels, of which it has some.
    #[inline]
    pub fn area(&self) -> Rect {
        let [x, y] = self.start;
        Rect::between(
            [x + self.bits.trailing_zeros() as i32, y],
            [x + self.bits.ilog2() as i32 + 1, y + 1],
        )
    }

    /// Its pixels and those that touch them, corners included. Some of the words are empty.
    pub fn grown(self) -> impl Iterator<Item = Self> {
        let Self { start: [x, y], bits } = self;
        [y - 1, y, y + 1].into_iter().flat_map(move |y| {
            [
                Self { start: [x - TILE, y], bits: bits << 63 },
                Self { start: [x + TILE, y], bits: bits >> 63 },
                Self { start: [x, y], bits: bits | bits << 1 | bits >> 1 },
            ]
        })
    }

    /// Puts words in order, and joins those of one row.
    pub fn tidy(words: &mut Vec<Self>) {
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

/// The pixels of one tile that an edit touches.
///
/// Only the rows in `bands` mean anything, so that a small edit neither clears nor reads the rest.
#[derive(Clone)]
pub struct Cover {
    pub bits: Plane,
    pub bands: Range<usize>,
}

impl Cover {
    #[inline(always)]
    pub fn whole(bits: Plane) -> Self {
        Self { bits, bands: 0..64 / BAND }
    }

    #[cfg(feature = "flow")]
    pub fn of_word(word: Word) -> Self {
        let mut cover = Self::whole(EMPTY);
        cover.select(&(word.row()..word.row() + 1));
        cover.bits[word.row()] = word.bits;
        cover
    }

    /// Chooses the bands that hold `rows`.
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

    /// Sets each chosen band to what `band` gives for its first row.
    #[inline(always)]
    pub fn fill_with(&mut self, band: impl Fn(usize) -> [u64; BAND]) {
        for index in self.bands.clone() {
            self.bits.as_chunks_mut().0[index % 8] = band(index * BAND);
        }
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        count(&self.bits[self.rows()])
    }

    /// Replaces each row by `operation` of it and the same row of `plane`.
    #[inline(always)]
    pub fn update(&mut self, plane: &Plane, operation: impl Fn(u64, u64) -> u64) {
        let own = &mut self.bits.as_chunks_mut::<BAND>().0[self.bands.clone()];
        for (own, other) in own.iter_mut().zip(&plane.as_chunks::<BAND>().0[self.bands.clone()]) {
            *own = std::array::from_fn(|i| operation(own[i], other[i]));
        }
    }

    /// Keeps only what is set in `plane`, and counts that.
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

    /// Clears the covered bits of `plane` and counts those that were set.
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
