//! Dividing the map into pairs of pixels, so that no pixel is in two reactions at once.
//!
//! There are four ways, which take turns: side by side or one above the other, from even or odd places.

use multiversion::multiversion;

use super::aligned::{Aligned, EMPTY, build};
use super::reading::select;
use super::selection::Selection;
use super::sheet::Sheet;
use crate::store::plane::Plane;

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

    /// Returns the offsets of the tiles that hold some partners of a tile's pixels, and for each the
    /// column or row on this side of the edge.
    pub fn crossings(self) -> impl Iterator<Item = ([i32; 2], usize)> {
        let [dx, dy] = self.forward;
        [([dx, dy], 63), ([-dx, -dy], 0)].into_iter().filter(move |_| self.firsts[0] & 1 == 0)
    }

    /// Returns the pixels of the tile beyond an edge whose partners are among `pixels`, which lie along `edge`.
    #[inline(always)]
    pub fn across(self, pixels: &Plane, edge: usize) -> Aligned {
        if self.forward[0] == 1 {
            return build(|y| (pixels[y] >> edge & 1) << (63 - edge));
        }
        let mut across = EMPTY;
        across[63 - edge] = pixels[edge];
        across
    }
}

/// Sets `partners` to the partners of `pixels` that are in the same tile.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn exchange(pairing: Pairing, pixels: &Plane, partners: &mut Plane) {
    let firsts = pairing.firsts[0];
    if pairing.forward[0] == 1 {
        for y in 0..64 {
            partners[y] = (pixels[y] & firsts) << 1 | (pixels[y] & !firsts) >> 1;
        }
    } else if firsts != 0 {
        for y in (0..32).map(|pair| 2 * pair) {
            (partners[y], partners[y + 1]) = (pixels[y + 1], pixels[y]);
        }
    } else {
        for y in (0..31).map(|pair| 2 * pair + 1) {
            (partners[y], partners[y + 1]) = (pixels[y + 1], pixels[y]);
        }
        (partners[0], partners[63]) = (0, 0);
    }
}

/// Sets `pixels` to those of a tile whose partners are selected. `others` is scratch space.
#[inline(always)]
pub fn partnered(
    sheet: &mut Sheet,
    tile: usize,
    pairing: Pairing,
    selection: Selection,
    [pixels, others]: [&mut Plane; 2],
) {
    select(sheet, tile, &selection, others);
    exchange(pairing, others, pixels);
    for (offset, edge) in pairing.crossings() {
        let next = sheet.neighbour(tile, offset);
        if pairing.forward[1] == 1 {
            pixels[edge] = sheet.select_row(next, &selection, 63 - edge);
        } else if sheet.may_have(next, &selection) {
            select(sheet, next, &selection, others);
            for y in 0..64 {
                pixels[y] |= (others[y] >> (63 - edge) & 1) << edge;
            }
        }
    }
}
