//! A bit for each pixel of a tile.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A tile's side, in pixels.
pub const TILE: i32 = 64;

/// Edits work on this many rows at once, which the compiler turns into whole vectors.
pub const BAND: usize = 8;

/// A word for each row.
pub type Plane = [u64; 64];

pub static EMPTY: Plane = [0; 64];
pub static FULL: Plane = [!0; 64];

#[inline(always)]
pub fn count(words: &[u64]) -> u32 {
    words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() as u32
}

#[inline(always)]
pub fn combine(a: &Plane, b: &Plane, operation: impl Fn(u64, u64) -> u64) -> Plane {
    std::array::from_fn(|y| operation(a[y], b[y]))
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
    /// The tile's top left pixel.
    pub fn tile(&self) -> [i32; 2] {
        [self.start[0], self.start[1] & -TILE]
    }

    pub fn pixels(self) -> impl Iterator<Item = [i32; 2]> {
        crate::bits::ones(self.bits).map(move |x| [self.start[0] + x as i32, self.start[1]])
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
        let rows = self.rows();
        let mut cleared = 0;
        for (word, covered) in plane[rows.clone()].iter_mut().zip(&self.bits[rows]) {
            cleared += u64::from((*word & covered).count_ones());
            *word &= !covered;
        }
        cleared as u32
    }

    #[inline(always)]
    pub fn set(&self, plane: &mut Plane) {
        self.rows().for_each(|y| plane[y] |= self.bits[y]);
    }
}
