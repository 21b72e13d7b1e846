//! Columns of pixels that fall together, across tiles.

use std::collections::VecDeque;

use crate::store::{Plane, TILE};

/// Visits tiles in reverse row-major order. When a column falls through a tile's top row, the tile
/// above is visited too.
pub struct BottomUpTiles<'a> {
    tiles: &'a [[i32; 2]],
    carried: VecDeque<([i32; 2], [u64; 2])>,
}

impl<'a> BottomUpTiles<'a> {
    pub fn new(tiles: &'a [[i32; 2]]) -> Self {
        Self { tiles, carried: VecDeque::new() }
    }

    /// Returns the next tile's origin, and the column masks that the tile below passed to
    /// `carry_up`.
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

/// Returns the `grains` that can fall: those with a gap below them and only other grains in
/// between. `gaps` includes the first row of the tile below, and `from_below` is the result for
/// that row.
#[inline(always)]
pub fn over_gaps(grains: &Plane, gaps: &[u64; 65], from_below: u64) -> Plane {
    let mut found: Plane = std::array::from_fn(
        #[inline(always)]
        |y| grains[y] & gaps[y + 1],
    );
    found[63] |= grains[63] & from_below;
    // The row-by-row scan is slow, so start it at the lowest stack of two grains.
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

/// Returns a tile's 64 rows and the first row of the tile below, each transformed by `row`.
#[inline(always)]
pub fn with_row_below(own: &Plane, below: &Plane, row: impl Fn(u64) -> u64) -> [u64; 65] {
    let mut rows = [row(below[0]); 65];
    for y in 0..64 {
        rows[y] = row(own[y]);
    }
    rows
}
