//! A word as a row of 64 pixels. Bit 0 is the leftmost.

use std::ops::Range;

/// The bits from `first` to `last`, both included and both below 64.
#[inline(always)]
pub fn span(first: u32, last: u32) -> u64 {
    (!0 << (first % 64)) & (!0 >> (63 - last % 64))
}

/// The positions of the set bits, from the left.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        (word != 0).then(|| {
            let position = word.trailing_zeros() as usize;
            word &= word - 1;
            position
        })
    })
}

/// The unbroken runs of set bits, from the left.
#[inline(always)]
pub fn runs(mut word: u64) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        (word != 0).then(|| {
            // Adding the lowest set bit carries through its run and lands just past it.
            let carried = word.wrapping_add(word & word.wrapping_neg());
            let run = word.trailing_zeros() as usize..carried.trailing_zeros() as usize;
            word &= carried;
            run
        })
    })
}

/// The whole runs of `word` that hold a bit of `seeds`.
#[inline]
pub fn runs_holding(word: u64, seeds: u64) -> u64 {
    // Adding a seed carries to the right end of its run, flipping every bit on the way.
    let spread = |word: u64, seeds: u64| ((word.wrapping_add(seeds) ^ word) | seeds) & word;
    let seeds = seeds & word;
    spread(word, seeds) | spread(word.reverse_bits(), seeds.reverse_bits()).reverse_bits()
}
