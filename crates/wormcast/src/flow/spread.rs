//! A flood within one tile.

use crate::geometry::bits::runs_holding;
use crate::store::plane::{EMPTY, Plane};

pub struct Spread {
    pub found: Plane,
    /// A row, seeds in it, and which way to go on from there.
    pending: Vec<(usize, u64, isize)>,
}

impl Spread {
    pub fn new() -> Self {
        Self { found: EMPTY, pending: Vec::new() }
    }

    /// Moves all that is joined to `seeds` from `unseen` to `found`. Gives the rows that it is in.
    #[inline(always)]
    pub fn fill(&mut self, unseen: &mut Plane, y: usize, seeds: u64) -> u64 {
        let mut rows = 0;
        self.pending.push((y, seeds, -1));
        while let Some((mut y, mut seeds, step)) = self.pending.pop() {
            while let Some(&row) = unseen.get(y).filter(|&&row| row & seeds != 0) {
                let is_whole = row & !seeds == 0 || row == !0;
                seeds = if is_whole { row } else { runs_holding(row, row & seeds) };
                unseen[y] ^= seeds;
                self.found[y] |= seeds;
                rows |= 1 << y;
                let behind = y.wrapping_add_signed(-step);
                if unseen.get(behind).is_some_and(|row| row & seeds != 0) {
                    self.pending.push((behind, seeds, -step));
                }
                y = y.wrapping_add_signed(step);
            }
        }
        rows
    }
}
