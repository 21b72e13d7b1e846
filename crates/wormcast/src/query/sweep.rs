//! Swept box collision, one axis at a time.

use crate::geometry::{Rect, Side};
use crate::material::{Layer, Material};
use crate::terrain::Terrain;

/// The result of a box sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sweep {
    /// The box after the move.
    pub area: Rect,
    /// The contact that stopped the move along x, if any.
    pub x: Option<Contact>,
    /// The contact that stopped the move along y, if any.
    pub y: Option<Contact>,
    /// Whether the box started out overlapping solid terrain. If so, it did not move.
    pub inside: bool,
}

/// A contact between a box and the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contact {
    /// The side of the box that touches.
    pub side: Side,
    /// The material that the box touches. If it touches several, this is the one with the highest
    /// friction.
    pub material: Material,
}

impl Terrain {
    /// Moves the box `area` by the offset `by`, first along x and then along y. Each move stops at
    /// the first solid pixel, so the box never tunnels. To sweep a point, pass a 1×1 rectangle.
    pub fn sweep(&self, area: Rect, by: [i32; 2], layer: Layer) -> Sweep {
        let mut sweep = Sweep { area, x: None, y: None, inside: self.overlaps(area, layer) };
        if !sweep.inside {
            [sweep.x, sweep.y] = [0, 1].map(|axis| {
                let side = Side::leading(axis, by[axis] > 0);
                let wanted = by[axis].unsigned_abs();
                let free = self.free_distance(sweep.area, side, wanted, layer);
                sweep.area = sweep.area.advanced(side, free);
                let material =
                    self.surface(sweep.area.beside(side, u32::from(free < wanted)), layer)?;
                Some(Contact { side, material })
            });
        }
        sweep
    }

    /// Returns how far `area` can move toward `side`, up to `wanted` pixels.
    #[inline]
    pub(crate) fn free_distance(&self, area: Rect, side: Side, wanted: u32, layer: Layer) -> u32 {
        free_distance(area, side, wanted, |way| self.overlaps(way, layer))
    }
}

/// Returns how far `area` can move toward `side`, up to `wanted` pixels, through what is not blocked.
#[inline(always)]
pub fn free_distance(
    area: Rect,
    side: Side,
    wanted: u32,
    is_blocked: impl Fn(Rect) -> bool,
) -> u32 {
    if wanted == 0 || !is_blocked(area.beside(side, wanted)) {
        return wanted;
    }
    let mut free = 0;
    let mut blocked = wanted;
    while blocked - free > 1 {
        let half = (blocked - free) / 2;
        if is_blocked(area.advanced(side, free).beside(side, half)) {
            blocked = free + half;
        } else {
            free += half;
        }
    }
    free
}
