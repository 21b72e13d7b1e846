//! Watertight rays.

use multiversion::multiversion;

use super::line::{Line, LongLine, SHORT, ShortLine};
use crate::bits::span;
use crate::geometry::{Rect, Side};
use crate::material::{Layer, Material};
use crate::store::plane::{BAND, FULL};
use crate::store::{BLOCK, Block, Plane, TILE};
use crate::terrain::Terrain;

/// For a ray shorter than this, testing its bounding box first costs less than it saves.
const BOXED: u64 = 32;

/// What a ray met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cast {
    /// Nothing, all the way to its end.
    Clear,
    /// It began in a solid pixel of this material.
    Inside(Material),
    /// A solid pixel.
    Hit(RayHit),
}

/// Where a ray met the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RayHit {
    /// The first solid pixel.
    pub pixel: [i32; 2],
    /// The last free pixel, which shares a side with it.
    pub free: [i32; 2],
    /// The solid pixel's material.
    pub material: Material,
    /// The side of the solid pixel that the ray came in through.
    pub face: Side,
}

impl Cast {
    /// Whether it met nothing: the test for a line of sight.
    pub fn is_clear(self) -> bool {
        self == Self::Clear
    }

    /// The hit, if it is one. A ray that began inside has none, and yet is not clear.
    pub fn hit(self) -> Option<RayHit> {
        match self {
            Self::Hit(hit) => Some(hit),
            _ => None,
        }
    }
}

/// A ray, measured in steps from its start.
struct Ray<L> {
    from: [i64; 2],
    sign: [i64; 2],
    steps: [i64; 2],
    line: L,
}

/// A rectangle that a ray can cross in one go.
struct Cell<'a> {
    first: [i64; 2],
    last: [i64; 2],
    solid: Option<&'a Plane>,
}

impl Terrain {
    /// Finds the first solid pixel on the line from the centre of `from` to that of `to`, both
    /// included. It cannot pass between pixels that touch at a corner.
    ///
    /// ```
    /// use wormcast::{Layer, Material, Side, Terrain};
    ///
    /// let land = Terrain::from_fn(100, 100, |_, y| if y < 60 { Material::AIR } else { Material::DIRT })?;
    /// let hit = land.cast_ray([10, 0], [10, 99], Layer::Shots).hit().unwrap();
    /// assert_eq!((hit.pixel, hit.free, hit.face), ([10, 60], [10, 59], Side::Top));
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    #[inline]
    pub fn cast_ray(&self, from: [i32; 2], to: [i32; 2], layer: Layer) -> Cast {
        if self.is_open_air(from, to, layer) {
            return Cast::Clear;
        }
        walk(self, from, to, layer)
    }

    #[inline(always)]
    fn walk(&self, from: [i32; 2], to: [i32; 2], layer: Layer) -> Cast {
        let lengths = [0, 1].map(|axis| u64::from(from[axis].abs_diff(to[axis])));
        if lengths[0].max(lengths[1]) < BOXED {
            let [width, height] = lengths.map(|length| length as u32 + 1);
            let bounds = Rect::new(from[0].min(to[0]), from[1].min(to[1]), width, height);
            if !self.overlaps(bounds, layer) {
                return Cast::Clear;
            }
        }
        let sign = [0, 1].map(|axis| if to[axis] < from[axis] { -1 } else { 1 });
        let (from, steps) = (from.map(i64::from), lengths.map(|length| length as i64));
        if lengths[0].max(lengths[1]) <= SHORT {
            let line = ShortLine::new(lengths);
            // Constant signs take the mirroring out of the loops.
            match sign {
                [1, 1] => Ray { from, sign: [1, 1], steps, line }.cast(self, layer),
                [1, _] => Ray { from, sign: [1, -1], steps, line }.cast(self, layer),
                [_, 1] => Ray { from, sign: [-1, 1], steps, line }.cast(self, layer),
                _ => Ray { from, sign: [-1, -1], steps, line }.cast(self, layer),
            }
        } else {
            Ray { from, sign, steps, line: LongLine(lengths) }.cast(self, layer)
        }
    }

    #[inline(always)]
    fn cell(&self, pixel: [i32; 2], layer: Layer) -> Cell<'_> {
        let size = [self.width(), self.height()].map(i64::from);
        if !self.grid.contains(pixel) {
            let range = |axis: usize| match i64::from(pixel[axis]) {
                ..0 => [i32::MIN.into(), -1],
                v if v >= size[axis] => [size[axis], i32::MAX.into()],
                _ => [0, size[axis] - 1],
            };
            let solid = self.crosses_wall(Rect::of_pixel(pixel)).then_some(&FULL);
            return Cell {
                first: [range(0)[0], range(1)[0]],
                last: [range(0)[1], range(1)[1]],
                solid,
            };
        }
        let (block, index) = (self.grid.block(pixel), Block::index(pixel));
        let occupied = block.occupied(layer);
        // The tiles of the quadtree's nodes of 128 and 256 pixels, from each one's first tile.
        let empty = |tiles: u64, first: usize| u32::from(occupied >> (index & first) & tiles == 0);
        let levels = empty(0x0303, 0o66) + empty(0x0f0f_0f0f, 0o44) + empty(!0, 0);
        let within = i64::from((TILE << levels).min(BLOCK)) - 1;
        let pixel = pixel.map(i64::from);
        Cell {
            first: pixel.map(|v| v & !within),
            last: [0, 1].map(|axis| (pixel[axis] | within).min(size[axis] - 1)),
            solid: (occupied >> index & 1 != 0).then(|| block.solid(index, layer)),
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn walk(terrain: &Terrain, from: [i32; 2], to: [i32; 2], layer: Layer) -> Cast {
    terrain.walk(from, to, layer)
}

impl<L: Line> Ray<L> {
    #[inline(always)]
    fn pixel(&self, at: [i64; 2]) -> [i32; 2] {
        [0, 1].map(|axis| (self.from[axis] + self.sign[axis] * at[axis]) as i32)
    }

    #[inline(always)]
    fn cast(&self, terrain: &Terrain, layer: Layer) -> Cast {
        let mut at = [0, 0];
        loop {
            let cell = terrain.cell(self.pixel(at), layer);
            let edge = [0, 1].map(|axis| {
                let ahead = if self.sign[axis] > 0 { cell.last[axis] } else { cell.first[axis] };
                ((ahead - self.from[axis]) * self.sign[axis]).min(self.steps[axis])
            });
            let beyond = |axis: usize, steps: i64| {
                if edge[axis] == self.steps[axis] { i64::MAX } else { steps }
            };
            let exit = [
                beyond(1, self.line.column_leaving(edge[1])).min(edge[0]),
                beyond(0, self.line.row_leaving(edge[0].min(self.steps[0] - 1).max(0)))
                    .min(edge[1]),
            ];
            if let Some(hit) = cell.solid.and_then(|solid| self.scan(solid, at, exit)) {
                return self.report(terrain, hit);
            }
            if exit == self.steps {
                return Cast::Clear;
            }
            let downward = exit[1] < self.steps[1] && self.line.column_leaving(exit[1]) == exit[0];
            at = [exit[0] + i64::from(!downward), exit[1] + i64::from(downward)];
        }
    }

    /// The first solid pixel from `at` to `exit` in one tile. It tests a band's rows at once, and
    /// in a band that it may hit, a row's pixels at once.
    #[inline(always)]
    fn scan(&self, solid: &Plane, mut at: [i64; 2], exit: [i64; 2]) -> Option<[i64; 2]> {
        // What lies beyond a wall is one cell, far larger than a tile.
        if std::ptr::eq(solid, &FULL) {
            return Some(at);
        }
        let leaving =
            |row: i64| if row == exit[1] { exit[0] } else { self.line.column_leaving(row) };
        let columns = |from: i64, to: i64| {
            let ([a, _], [b, _]) = (self.pixel([from, 0]), self.pixel([to, 0]));
            span(a.min(b) as u32, a.max(b) as u32)
        };
        let y_of = |row: i64| self.pixel([0, row])[1] as usize % 64;
        while at[1] <= exit[1] {
            let y = y_of(at[1]);
            let left_in_band = (if self.sign[1] > 0 { !y } else { y }) % BAND;
            let last_row = exit[1].min(at[1] + left_in_band as i64);
            let band = solid.as_chunks::<BAND>().0[y / BAND].iter().fold(0, |any, row| any | row);
            let next = [leaving(last_row), last_row + 1];
            if band & columns(at[0], next[0]) != 0 {
                for row in at[1]..next[1] {
                    let end = leaving(row);
                    let hits = solid[y_of(row)] & columns(at[0], end);
                    if hits != 0 {
                        let first =
                            if self.sign[0] > 0 { hits.trailing_zeros() } else { hits.ilog2() };
                        return Some([
                            at[0] + i64::from(first.abs_diff(self.pixel(at)[0] as u32 % 64)),
                            row,
                        ]);
                    }
                    at[0] = end;
                }
            }
            at = next;
        }
        None
    }

    #[inline(always)]
    fn report(&self, terrain: &Terrain, at: [i64; 2]) -> Cast {
        let pixel = self.pixel(at);
        let material = terrain.material_at(pixel);
        if at == [0, 0] {
            return Cast::Inside(material);
        }
        let axis = usize::from(at[1] > 0 && self.line.column_leaving(at[1] - 1) == at[0]);
        let face = Side::leading(axis, self.sign[axis] < 0);
        let free = [0, 1].map(|axis| pixel[axis] + face.outward()[axis]);
        Cast::Hit(RayHit { pixel, free, material, face })
    }
}
