//! Raycasts that cannot slip between diagonal pixels.

use multiversion::multiversion;

use super::line::{Line, LongLine, SHORT, ShortLine};
use crate::geometry::bits::span;
use crate::geometry::{Rect, Side};
use crate::material::{Layer, Material};
use crate::store::plane::{self, BAND};
use crate::store::{Node, Plane};
use crate::terrain::Terrain;

/// For a ray shorter than this many pixels, testing the bounding box first saves time.
const BOUNDS_TEST_LENGTH: u32 = 32;

/// The result of a raycast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cast {
    /// The ray reached its end without hitting anything.
    Clear,
    /// The ray started inside a solid pixel of this material.
    Inside(Material),
    /// The ray hit a solid pixel.
    Hit(RayHit),
}

/// The point at which a ray hit the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RayHit {
    /// The first solid pixel.
    pub pixel: [i32; 2],
    /// The last free pixel before the hit. It shares an edge with [`pixel`](Self::pixel).
    pub free: [i32; 2],
    /// The solid pixel's material.
    pub material: Material,
    /// The side of the solid pixel through which the ray entered.
    pub face: Side,
}

impl Cast {
    /// Returns whether the ray hit nothing. Use this as a line-of-sight test.
    pub fn is_clear(self) -> bool {
        self == Self::Clear
    }

    /// Returns the hit, if there is one. A ray that started inside solid terrain returns `None`,
    /// although it is not clear.
    pub fn hit(self) -> Option<RayHit> {
        match self {
            Self::Hit(hit) => Some(hit),
            _ => None,
        }
    }
}

/// A ray whose positions are counted in steps from its start, so both coordinates always increase.
struct Ray<L> {
    from: Steps,
    /// 1 or -1 on each axis.
    sign: Steps,
    length: Steps,
    line: L,
}

/// A pair of coordinates wide enough for the distance between any two pixels.
#[derive(Clone, Copy, PartialEq)]
struct Steps {
    x: i64,
    y: i64,
}

impl Steps {
    const ZERO: Self = Self { x: 0, y: 0 };

    #[inline(always)]
    fn of([x, y]: [i32; 2]) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

/// A rectangle that a ray crosses in one iteration: an empty node, a tile, or a region outside the
/// map.
struct Region<'a> {
    first: Steps,
    last: Steps,
    content: Content<'a>,
}

enum Content<'a> {
    Air,
    Tile(&'a Plane),
    Wall,
}

impl Terrain {
    /// Casts a ray from the centre of `from` to the centre of `to`, and reports the first solid
    /// pixel. Both end pixels are tested. The ray cannot slip between pixels that touch diagonally.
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
        if self.store.is_open_air(from, to, layer) {
            return Cast::Clear;
        }
        walk(self, from, to, layer)
    }

    #[inline(always)]
    fn region_at(&self, pixel: [i32; 2], layer: Layer) -> Region<'_> {
        let map = Steps::of([self.width() as i32, self.height() as i32]);
        let Steps { x, y } = Steps::of(pixel);
        if !self.store.contains(pixel) {
            let [left, right] = range_around(x, map.x);
            let [top, bottom] = range_around(y, map.y);
            let is_wall = self.crosses_wall(Rect::of_pixel(pixel));
            return Region {
                first: Steps { x: left, y: top },
                last: Steps { x: right, y: bottom },
                content: if is_wall { Content::Wall } else { Content::Air },
            };
        }
        let Node { side, solid } = self.store.node(pixel, layer);
        let within = i64::from(side) - 1;
        Region {
            first: Steps { x: x & !within, y: y & !within },
            last: Steps { x: (x | within).min(map.x - 1), y: (y | within).min(map.y - 1) },
            content: solid.map_or(Content::Air, Content::Tile),
        }
    }
}

/// Returns the inclusive range that contains `at` on one axis: before the map, within it, or after
/// it.
#[inline(always)]
fn range_around(at: i64, map_side: i64) -> [i64; 2] {
    match at {
        ..0 => [i32::MIN.into(), -1],
        _ if at >= map_side => [map_side, i32::MAX.into()],
        _ => [0, map_side - 1],
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn walk(terrain: &Terrain, from: [i32; 2], to: [i32; 2], layer: Layer) -> Cast {
    let across = from[0].abs_diff(to[0]);
    let down = from[1].abs_diff(to[1]);
    if across.max(down) < BOUNDS_TEST_LENGTH {
        let bounds = Rect::new(from[0].min(to[0]), from[1].min(to[1]), across + 1, down + 1);
        if !terrain.overlaps(bounds, layer) {
            return Cast::Clear;
        }
    }
    let towards = |from: i32, to: i32| if to < from { -1 } else { 1 };
    let sign = Steps { x: towards(from[0], to[0]), y: towards(from[1], to[1]) };
    let from = Steps::of(from);
    let length = Steps { x: across.into(), y: down.into() };
    let lengths = [across.into(), down.into()];
    if u64::from(across.max(down)) > SHORT {
        return Ray { from, sign, length, line: LongLine(lengths) }.cast(terrain, layer);
    }
    let line = ShortLine::new(lengths);
    // With constant signs, the compiler removes the direction tests from the loops.
    match (sign.x, sign.y) {
        (1, 1) => Ray { from, sign: Steps { x: 1, y: 1 }, length, line }.cast(terrain, layer),
        (1, _) => Ray { from, sign: Steps { x: 1, y: -1 }, length, line }.cast(terrain, layer),
        (_, 1) => Ray { from, sign: Steps { x: -1, y: 1 }, length, line }.cast(terrain, layer),
        _ => Ray { from, sign: Steps { x: -1, y: -1 }, length, line }.cast(terrain, layer),
    }
}

impl<L: Line> Ray<L> {
    #[inline(always)]
    fn column(&self, steps: i64) -> i32 {
        (self.from.x + self.sign.x * steps) as i32
    }

    #[inline(always)]
    fn row(&self, steps: i64) -> i32 {
        (self.from.y + self.sign.y * steps) as i32
    }

    #[inline(always)]
    fn pixel(&self, at: Steps) -> [i32; 2] {
        [self.column(at.x), self.row(at.y)]
    }

    #[inline(always)]
    fn cast(&self, terrain: &Terrain, layer: Layer) -> Cast {
        let mut at = Steps::ZERO;
        loop {
            let region = terrain.region_at(self.pixel(at), layer);
            let exit = self.exit(&region);
            let hit = match region.content {
                Content::Air => None,
                Content::Tile(solid) => self.scan(solid, at, exit),
                Content::Wall => Some(at),
            };
            if let Some(hit) = hit {
                return self.report(terrain, hit);
            }
            if exit == self.length {
                return Cast::Clear;
            }
            let steps_in_y = exit.y < self.length.y && self.line.column_leaving(exit.y) == exit.x;
            at = Steps { x: exit.x + i64::from(!steps_in_y), y: exit.y + i64::from(steps_in_y) };
        }
    }

    /// Returns the ray's last pixel in `region`, which is on either the far column or the far row.
    ///
    /// ```text
    ///  +---------+
    ///  o--.      |
    ///  |   `--.  |
    ///  |       `-X   far column
    ///  +---------+   far row
    /// ```
    #[inline(always)]
    fn exit(&self, region: &Region) -> Steps {
        let Self { from, sign, length, line } = self;
        let far_column = if sign.x > 0 { region.last.x - from.x } else { from.x - region.first.x };
        let far_row = if sign.y > 0 { region.last.y - from.y } else { from.y - region.first.y };
        let far = Steps { x: far_column.min(length.x), y: far_row.min(length.y) };
        // The ray never leaves its last row or its last column.
        let x = if far.y == length.y { i64::MAX } else { line.column_leaving(far.y) };
        let y = if far.x == length.x { i64::MAX } else { line.row_leaving(far.x) };
        Steps { x: x.min(far.x), y: y.min(far.y) }
    }

    /// Returns a mask of the columns between x steps `from` and `to`, which must lie in one tile.
    #[inline(always)]
    fn columns(&self, from: i64, to: i64) -> u64 {
        let [left, right] = if self.sign.x > 0 { [from, to] } else { [to, from] };
        span(self.column(left) as u32, self.column(right) as u32)
    }

    /// Returns the first solid pixel from `at` to `exit` within one tile. It tests eight rows at
    /// once, and goes row by row only where that test finds a possible hit.
    #[inline(always)]
    fn scan(&self, solid: &Plane, mut at: Steps, exit: Steps) -> Option<Steps> {
        let leaving = |row: i64| if row == exit.y { exit.x } else { self.line.column_leaving(row) };
        while at.y <= exit.y {
            let (band, above) = plane::band_at(solid, self.row(at.y));
            let rows_left = if self.sign.y > 0 { BAND - 1 - above } else { above };
            let last_row = exit.y.min(at.y + rows_left as i64);
            let next = Steps { x: leaving(last_row), y: last_row + 1 };
            if band.iter().fold(0, |any, row| any | row) & self.columns(at.x, next.x) != 0 {
                for y in at.y..next.y {
                    let end = leaving(y);
                    let hits = plane::row_at(solid, self.row(y)) & self.columns(at.x, end);
                    if hits != 0 {
                        let first =
                            if self.sign.x > 0 { hits.trailing_zeros() } else { hits.ilog2() };
                        let start = self.columns(at.x, at.x).trailing_zeros();
                        return Some(Steps { x: at.x + i64::from(first.abs_diff(start)), y });
                    }
                    at.x = end;
                }
            }
            at = next;
        }
        None
    }

    #[inline(always)]
    fn report(&self, terrain: &Terrain, at: Steps) -> Cast {
        let pixel = self.pixel(at);
        let material = terrain.material_at(pixel);
        if at == Steps::ZERO {
            return Cast::Inside(material);
        }
        let came_in_y = at.y > 0 && self.line.column_leaving(at.y - 1) == at.x;
        let face = match came_in_y {
            true => Side::leading(1, self.sign.y < 0),
            false => Side::leading(0, self.sign.x < 0),
        };
        let [dx, dy] = face.outward();
        Cast::Hit(RayHit { pixel, free: [pixel[0] + dx, pixel[1] + dy], material, face })
    }
}
