//! Chance as a pure function of place and tick, so that it rolls back.

use multiversion::multiversion;

use super::aligned::Aligned;
use crate::store::{Plane, plane};

/// Each use of chance has its own salt. A reaction's is `REACTION` plus its index.
pub mod salt {
    pub const ORDER: u32 = 0;
    pub const SPLASH: u32 = 1;
    pub const SPREAD: u32 = 2;
    pub const SINK: u32 = 3;
    pub const SINK_ASIDE: u32 = 4;
    pub const WAFT: u32 = 5;
    pub const COLUMN: u32 = 6;
    pub const LEAD: u32 = 7;
    pub const REACTION: u32 = 16;
}

/// The finaliser of SplitMix64.
pub const fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// Any 64 rows in a row are a plane in which each bit is set with a chance of a half.
static ROWS: [u64; 1024 + 63] = {
    let mut rows = [0; 1024 + 63];
    let mut index = 0;
    while index < rows.len() {
        rows[index] = mix(index as u64);
        index += 1;
    }
    rows
};

#[inline(always)]
pub fn roll([x, y]: [i32; 2], clock: u32, salt: u32) -> u64 {
    let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    mix(mix(pair(clock, salt)) ^ pair(x.cast_unsigned(), y.cast_unsigned()))
}

/// Clears each bit of `pixels`, unless it wins the given chance. That is rounded down to its three leading
/// binary digits, and is at least 1 in 65,536.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn thin(pixels: &mut Plane, chance: f32, mut seed: u64) {
    let odds = ((chance * 65_536.0) as u32).max(1);
    if odds >= 1 << 16 {
        return;
    }
    let odds = odds & !0 << odds.ilog2().saturating_sub(2);
    let mut draw = || {
        seed = seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        ROWS[(seed >> 54) as usize..].first_chunk().unwrap_or(&plane::EMPTY)
    };
    // From the last binary digit to the first: a one adds half of what is left, and a zero halves it.
    let last = draw();
    match odds >> odds.trailing_zeros() {
        0b1 => keep(pixels, |y| last[y]),
        0b11 => {
            let first = draw();
            keep(pixels, |y| last[y] | first[y]);
        }
        digits => {
            let (middle, first) = (draw(), draw());
            match digits {
                0b101 => keep(pixels, |y| last[y] & middle[y] | first[y]),
                _ => keep(pixels, |y| last[y] | middle[y] | first[y]),
            }
        }
    }
    for _ in odds.ilog2()..15 {
        let half = draw();
        keep(pixels, |y| half[y]);
    }
}

#[inline(always)]
fn keep(pixels: &mut Plane, winners: impl Fn(usize) -> u64) {
    for (y, row) in pixels.iter_mut().enumerate() {
        *row &= winners(y);
    }
}

/// Returns the seven eighths of a tile's pixels whose grains start to slide in this tick, if they have room.
#[inline(always)]
pub fn eager_grains(origin: [i32; 2], clock: u32) -> Aligned {
    let mut eager = Aligned([!0; 64]);
    thin(&mut eager, 0.875, roll(origin, clock, salt::LEAD));
    eager
}
