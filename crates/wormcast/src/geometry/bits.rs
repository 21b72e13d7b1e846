//! Bit operations on a `u64` that represents a row of 64 pixels. Bit 0 is the leftmost pixel.

use std::ops::Range;

/// Returns a mask of the bits from `first` to `last` inclusive. Both are taken modulo 64.
#[inline(always)]
pub fn span(first: u32, last: u32) -> u64 {
    (!0 << (first % 64)) & (!0 >> (63 - last % 64))
}

/// Returns a mask of the lowest `count` bits, or of all bits if `count` is 64 or more.
#[inline(always)]
pub fn first(count: u32) -> u64 {
    !(!0u64).unbounded_shl(count)
}

/// Iterates over the positions of the set bits, from left to right.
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

/// Iterates over the runs of consecutive set bits, from left to right.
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

/// Returns the complete runs of `word` that contain a bit of `seeds`.
#[inline]
pub fn runs_containing(word: u64, seeds: u64) -> u64 {
    // Adding a seed carries to the right end of its run, flipping every bit on the way.
    let spread = |word: u64, seeds: u64| ((word.wrapping_add(seeds) ^ word) | seeds) & word;
    let seeds = seeds & word;
    spread(word, seeds) | spread(word.reverse_bits(), seeds.reverse_bits()).reverse_bits()
}

/// Returns a mask with one bit set for each non-zero byte.
#[inline(always)]
pub fn nonzero_bytes(word: u64) -> u8 {
    const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    // Adding 0x7f carries into a byte's top bit if any of its other bits is set.
    let carried = (word & LOW_SEVEN) + LOW_SEVEN;
    gather(((carried | word) & !LOW_SEVEN) >> 7)
}

/// Packs eight bytes, each 0 or 1, into eight bits. The multiplication collects them in the top
/// byte.
#[inline(always)]
pub fn gather(flags: u64) -> u8 {
    (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Packs 64 bytes, each 0 or 1, into a word.
#[inline(always)]
pub fn pack(flags: &[u8; 64]) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|i| gather(u64::from_le_bytes(flags.as_chunks().0[i]))))
}
