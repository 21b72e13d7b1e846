//! Moving a box along one axis and then the other.

use crate::geometry::{Rect, Side};
use crate::material::{Layer, Material};
use crate::terrain::Terrain;

/// Where a swept box ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sweep {
    /// The box after the move.
    pub area: Rect,
    /// What stopped it along x.
    pub x: Option<Contact>,
    /// What stopped it along y.
    pub y: Option<Contact>,
    /// Whether it began overlapping something solid, in which case it did not move.
    pub inside: bool,
}

/// A box touching the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contact {
    /// The side of the box that touches.
    pub side: Side,
    /// What it touches. Of several materials, the one with most friction.
    pub material: Material,
}

impl Terrain {
    /// Moves `area` through every pixel of `by` along x, and then along y, stopping each move at
    /// the first thing in its way. For a point, pass a 1×1 rectangle.
    pub fn sweep(&self, area: Rect, by: [i32; 2], layer: Layer) -> Sweep {
        let mut sweep = Sweep { area, x: None, y: None, inside: self.overlaps(area, layer) };
        if !sweep.inside {
            [sweep.x, sweep.y] = [0, 1].map(|axis| {
                let side = Side::leading(axis, by[axis] > 0);
                let wanted = by[axis].unsigned_abs();
                let free = self.room(sweep.area, side, wanted, layer);
                sweep.area = sweep.area.advanced(side, free);
                let material =
                    self.surface(sweep.area.beside(side, u32::from(free < wanted)), layer)?;
                Some(Contact { side, material })
            });
        }
        sweep
    }

    /// How far, up to `wanted`, `area` can move toward its `side`.
    #[inline]
    pub(crate) fn room(&self, area: Rect, side: Side, wanted: u32, layer: Layer) -> u32 {
        if wanted == 0 || !self.overlaps(area.beside(side, wanted), layer) {
            return wanted;
        }
        let mut free = 0;
        let mut blocked = wanted;
        while blocked - free > 1 {
            let half = (blocked - free) / 2;
            if self.overlaps(area.advanced(side, free).beside(side, half), layer) {
                blocked = free + half;
            } else {
                free += half;
            }
        }
        free
    }
}
