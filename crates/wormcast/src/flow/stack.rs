//! How high the columns of liquid stand on a row.

use super::ends::Spread;
use super::sheet::Sheet;
use crate::store::plane::{BAND, TILE};

/// Unbroken columns of liquid that rise from one word. Only the highest few rows are ever drawn on,
/// so the rest is passed a band at a time.
#[derive(Default)]
pub struct Stack {
    /// The leftmost pixel of the word.
    foot: [i32; 2],
    top: i32,
    /// For each band from that of the foot upward, the columns that enter it from below.
    entering: Vec<u64>,
}

impl Stack {
    /// Follows `columns`, which must hold what spreads, up from the word at `foot`.
    #[inline(always)]
    pub fn climb(&mut self, sheet: &mut Sheet, spread: &Spread, foot: [i32; 2], mut columns: u64) {
        (self.foot, self.top) = (foot, i32::MAX);
        self.entering.clear();
        let [left, mut y] = foot;
        while columns != 0 {
            let tile = sheet.tile_at([left, y]);
            let own = spread.own(sheet, tile);
            for band in (0..=y as usize % 64 / BAND).rev() {
                self.entering.push(columns);
                let through = columns & whole_columns(own, band, [0, y as usize % BAND]);
                if through == 0 {
                    let mut height = 0;
                    for row in (0..BAND).rev() {
                        let is_above_foot = row <= y as usize % BAND;
                        columns &= if is_above_foot { own(band * BAND + row) } else { !0 };
                        height += i32::from(columns != 0);
                    }
                    self.top = (y | (BAND as i32 - 1)) + 1 - height;
                    return;
                }
                (columns, y) = (through, (y & -(BAND as i32)) - 1);
            }
        }
    }

    /// Returns the highest row that any column reaches, or `i32::MAX` if there are none.
    #[inline(always)]
    pub fn top(&self) -> i32 {
        self.top
    }

    /// Returns the columns that reach row `y`, which must not be below the foot.
    #[inline(always)]
    pub fn columns_at(&self, sheet: &mut Sheet, spread: &Spread, y: i32) -> u64 {
        if y < self.top {
            return 0;
        }
        let [left, foot] = self.foot;
        let index = (foot / BAND as i32 - y / BAND as i32) as usize;
        let rows = [y, if index == 0 { foot } else { TILE - 1 }].map(|y| y as usize % BAND);
        let tile = sheet.tile_at([left, y]);
        self.entering[index] & whole_columns(spread.own(sheet, tile), y as usize % 64 / BAND, rows)
    }
}

/// Returns the columns that have a pixel in each of some rows of a band.
#[inline(always)]
fn whole_columns(own: impl Fn(usize) -> u64, band: usize, [first, last]: [usize; 2]) -> u64 {
    // Eight words in a row of this table mask the rows before one, or after one.
    const IGNORED: [[u64; BAND]; 3] = [[!0; BAND], [0; BAND], [!0; BAND]];
    let ignored = IGNORED.as_flattened();
    let (before, after) =
        (&ignored[BAND - first..][..BAND], &ignored[2 * BAND - 1 - last..][..BAND]);
    let mut columns = !0;
    for row in 0..BAND {
        columns &= own(band % 8 * BAND + row) | before[row] | after[row];
    }
    columns
}
