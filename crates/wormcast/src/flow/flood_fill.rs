//! A scanline flood fill within one tile.

use crate::geometry::bits::runs_containing;
use crate::store::plane::{EMPTY, Plane};

pub struct TileFloodFill {
    pub found: Plane,
    /// Each entry is a row, the seeds in that row, and the vertical direction to continue in.
    pending: Vec<(usize, u64, isize)>,
}

impl TileFloodFill {
    pub fn new() -> Self {
        Self { found: EMPTY, pending: Vec::new() }
    }

    /// Moves all pixels connected to `seeds` from `unseen` to `found`. Returns a mask of the rows
    /// that they are in.
    #[inline(always)]
    pub fn fill(&mut self, unseen: &mut Plane, y: usize, seeds: u64) -> u64 {
        let mut rows = 0;
        self.pending.push((y, seeds, -1));
        while let Some((mut y, mut seeds, step)) = self.pending.pop() {
            while let Some(&row) = unseen.get(y).filter(|&&row| row & seeds != 0) {
                let is_whole = row & !seeds == 0 || row == !0;
                seeds = if is_whole { row } else { runs_containing(row, row & seeds) };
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
