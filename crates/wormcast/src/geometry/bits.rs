//! A word as a row of 64 pixels. Bit 0 is the leftmost.

use std::ops::Range;

/// The bits from `first` to `last`, both included and both below 64.
#[inline(always)]
pub fn span(first: u32, last: u32) -> u64 {
    (!0 << (first % 64)) & (!0 >> (63 - last % 64))
}

/// The first `count` bits, or all if that is 64 or more.
#[inline(always)]
pub fn first(count: u32) -> u64 {
    !(!0u64).unbounded_shl(count)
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

/// A bit for each byte that is not zero.
#[inline(always)]
pub fn nonzero_bytes(word: u64) -> u8 {
    const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    // Adding seven ones carries into a byte's top bit if any of the others is set.
    let carried = (word & LOW_SEVEN) + LOW_SEVEN;
    gather(((carried | word) & !LOW_SEVEN) >> 7)
}

/// Eight bytes that are each 0 or 1, as eight bits. The product gathers them in its top byte.
#[inline(always)]
pub fn gather(flags: u64) -> u8 {
    (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// Sixty-four bytes that are each 0 or 1, as a word.
#[inline(always)]
pub fn pack(flags: &[u8; 64]) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|i| gather(u64::from_le_bytes(flags.as_chunks().0[i]))))
}
