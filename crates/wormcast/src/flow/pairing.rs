//! Dividing the map into pairs of pixels, so that no pixel is in two reactions at once.
//!
//! There are four ways, which take turns: side by side or one above the other, from even or odd places.

use super::sheet::Sheet;
use crate::store::plane::{self, EMPTY, Plane};

/// The number of ways.
pub const PAIRINGS: f32 = 4.0;

const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

/// How the map is divided into pairs in one tick.
#[derive(Clone, Copy)]
pub struct Pairing {
    /// The offset from the first pixel of each pair to the second.
    pub forward: [i32; 2],
    /// The first pixels, in even and in odd rows.
    pub firsts: [u64; 2],
}

impl Pairing {
    pub fn of(clock: u32) -> Self {
        match clock % 4 {
            0 => Self { forward: [1, 0], firsts: [EVEN_COLUMNS; 2] },
            1 => Self { forward: [0, 1], firsts: [!0, 0] },
            2 => Self { forward: [1, 0], firsts: [!EVEN_COLUMNS; 2] },
            _ => Self { forward: [0, 1], firsts: [0, !0] },
        }
    }

    /// Calls `each` with the partners of some pixels of a tile: those in that tile, and then those in others.
    #[inline(always)]
    pub fn partners(
        self,
        sheet: &mut Sheet,
        tile: usize,
        pixels: &Plane,
        mut each: impl FnMut(&mut Sheet, usize, &Plane),
    ) {
        let (firsts, [dx, dy]) = (self.firsts[0], self.forward);
        let crosses_edge = firsts & 1 == 0;
        let own = match (dx, crosses_edge) {
            (1, _) => plane::build(|y| (pixels[y] & firsts) << 1 | (pixels[y] & !firsts) >> 1),
            (_, false) => plane::build(|y| pixels[y ^ 1]),
            (_, true) => plane::build(|y| {
                pixels.get((y.wrapping_sub(1) ^ 1).wrapping_add(1)).map_or(0, |&row| row)
            }),
        };
        each(sheet, tile, &own);
        for side in [1, -1].into_iter().filter(|_| crosses_edge) {
            let [from, to] = if side > 0 { [63, 0] } else { [0, 63] };
            let mut across = EMPTY;
            match dx {
                1 => (0..64).for_each(|y| across[y] = (pixels[y] >> from & 1) << to),
                _ => across[to] = pixels[from],
            }
            let next = sheet.neighbour(tile, [dx * side, dy * side]);
            each(sheet, next, &across);
        }
    }
}
