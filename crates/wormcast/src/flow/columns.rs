//! Columns of pixels that fall together, across tiles.

use std::collections::VecDeque;

use crate::store::{Plane, TILE};

/// Tiles against reading order. A column that falls through a tile's top row brings in the tile above.
pub struct Ascent<'a> {
    tiles: &'a [[i32; 2]],
    carried: VecDeque<([i32; 2], [u64; 2])>,
}

impl<'a> Ascent<'a> {
    pub fn new(tiles: &'a [[i32; 2]]) -> Self {
        Self { tiles, carried: VecDeque::new() }
    }

    /// A tile's top left pixel, and what the tile below carried up to it.
    #[inline(always)]
    pub fn next(&mut self) -> Option<([i32; 2], [u64; 2])> {
        let listed = self.tiles.last().map(|&[x, y]| (y, x));
        let brought = self.carried.front().map(|&([x, y], _)| (y, x));
        let own = if listed >= brought { self.tiles.split_off_last() } else { None };
        if brought >= listed { self.carried.pop_front() } else { Some((*own?, [0, 0])) }
    }

    #[inline(always)]
    pub fn carry_up(&mut self, [x, y]: [i32; 2], carried: [u64; 2]) {
        if carried[0] != 0 && y > 0 {
            self.carried.push_back(([x, y - TILE], carried));
        }
    }
}

/// Those of `grains` that have a gap under them, with nothing but grains between. `gaps` has a row
/// more than a tile, and `from_below` is the answer for that row.
#[inline(always)]
pub fn over_gaps(grains: &Plane, gaps: &[u64; 65], from_below: u64) -> Plane {
    let mut found: Plane = std::array::from_fn(
        #[inline(always)]
        |y| grains[y] & gaps[y + 1],
    );
    found[63] |= grains[63] & from_below;
    // Going up row by row is slow, and needed only from the lowest stack of two.
    let stacks = (1..64).fold(0, |rows, y| rows | u64::from(found[y] & grains[y - 1] != 0) << y);
    if let Some(lowest) = stacks.checked_ilog2() {
        let mut below = found[lowest as usize];
        for y in (0..lowest as usize).rev() {
            below = found[y] | grains[y] & below;
            found[y] = below;
        }
    }
    found
}

/// A tile's rows and the first of the tile below, each as `row` makes it.
#[inline(always)]
pub fn with_row_below(own: &Plane, below: &Plane, row: impl Fn(u64) -> u64) -> [u64; 65] {
    let mut rows = [row(below[0]); 65];
    for y in 0..64 {
        rows[y] = row(own[y]);
    }
    rows
}
