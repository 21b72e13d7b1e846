//! Dividing the map into pairs of pixels, so that no pixel is in two reactions at once.
//!
//! There are four ways, which take turns: side by side or one above the other, from even or odd places.

use multiversion::multiversion;

use super::selection::Selection;
use super::sheet::Sheet;
use crate::material::Substance;
use crate::store::plane::{self, Plane};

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

    /// Sets `partners` to those of `pixels`, which lie along `edge`, in the tile beyond that edge.
    #[inline(always)]
    pub fn across(self, pixels: &Plane, edge: usize, partners: &mut Plane) {
        *partners = plane::EMPTY;
        match self.forward[0] {
            1 => add_column(partners, 63 - edge, pixels),
            _ => partners[63 - edge] = pixels[edge],
        }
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

/// Sets `pixels` to those of a tile whose partners hold `other`. The neighbours are those of `crossings`.
/// Pixels that are not `wanted` may be left out.
#[inline(always)]
pub fn partnered(
    sheet: &Sheet,
    tile: usize,
    neighbours: [usize; 2],
    pairing: Pairing,
    other: Substance,
    wanted: &Plane,
    [pixels, scratch]: [&mut Plane; 2],
) {
    exchange(pairing, sheet.borrow_or_select(tile, other, scratch), pixels);
    let selection = Selection::holding(other);
    for (next, (_, edge)) in neighbours.into_iter().zip(pairing.crossings()) {
        if pairing.forward[1] == 1 {
            pixels[edge] = sheet.select_row(next, &selection, 63 - edge);
        } else if sheet.may_have(next, &selection) && plane::columns(|y| wanted[y]) >> edge & 1 != 0
        {
            add_column(pixels, edge, sheet.borrow_or_select(next, other, scratch));
        }
    }
}

/// Adds to column `edge` of a plane the opposite column of the plane beside it.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn add_column(pixels: &mut Plane, edge: usize, beside: &Plane) {
    for y in 0..64 {
        pixels[y] |= (beside[y] >> (63 - edge) & 1) << edge;
    }
}
