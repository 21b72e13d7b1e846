//! Exact shadow casting: all that a ray from one pixel reaches.
//!
//! Each quarter is swept row by row, with the ranges of slopes that no ground has blocked yet. A slope
//! is columns over rows. The ray to a pixel is that of `cast_ray`, which in row `r` covers the columns
//! from its slope times `r - ½` to its slope times `r + ½`.

use std::f32::consts::TAU;

use super::ray::Cast;
use crate::geometry::Rect;
use crate::geometry::bits::{first, runs};
use crate::material::Layer;
use crate::maths::{Vector, sin_cos};
use crate::picture::mask::Mask;
use crate::terrain::Terrain;

/// The limit on the radius, in pixels, at which a mask is about as large as one may be.
const MAX_RADIUS: u32 = 8000;

/// A polygon has a corner for about every this many pixels of the circle, and at most this many.
const CORNER_SPACING: f32 = 2.0;
const MAX_CORNERS: u32 = 4096;

/// The pixels that can be seen from one pixel, for a fog of war or a torch. [`Terrain::sight`] returns it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sight {
    area: Rect,
    mask: Mask,
}

/// Returns a bit for each solid one of the 64 pixels from a pixel rightward.
type SolidRow<'a> = &'a dyn Fn([i32; 2]) -> u64;

impl Sight {
    /// Returns the pixels of `area` within `radius` of `eye` that can be seen from it.
    pub(crate) fn within(area: Rect, eye: [i32; 2], radius: u32, solid_row: SolidRow) -> Self {
        let per_row = area.width.div_ceil(64).max(1) as usize;
        let mut words = vec![0; per_row * area.height.max(1) as usize];
        let quarters = if area.is_empty() || solid_row(eye) & 1 != 0 { 0 } else { 4 };
        for signs in [[1, 1], [-1, 1], [1, -1], [-1, -1]].into_iter().take(quarters) {
            let reach = |axis: usize, start: i32, end: i32| {
                if signs[axis] > 0 { end - 1 - eye[axis] } else { eye[axis] - start }
            };
            let last =
                [reach(0, area.x, area.right()), reach(1, area.y, area.bottom())].map(i64::from);
            let quarter = Quarter { solid_row, eye, signs, last, radius: radius.into() };
            quarter.sweep(|row, from, to| {
                let y = eye[1] + row as i32 * signs[1];
                let [from, to] = [from, to].map(|column| eye[0] + column as i32 * signs[0]);
                let seen =
                    Rect::between([from.min(to), y], [from.max(to) + 1, y + 1]).intersection(area);
                let [start, end] = [seen.x, seen.right()].map(|x| x.abs_diff(area.x));
                for word in (start / 64..end.div_ceil(64)).filter(|_| !seen.is_empty()) {
                    let bits = first(end - word * 64) & !first(start.saturating_sub(word * 64));
                    words[(y - area.y) as usize * per_row + word as usize] |= bits;
                }
            });
        }
        let word = |x: i32, y: i32| words[y as usize * per_row + x as usize / 64];
        Self { area, mask: Mask::of_words(area.width.max(1), area.height.max(1), word) }
    }

    /// Returns whether a pixel of the map is seen.
    #[inline]
    pub fn contains(&self, [x, y]: [i32; 2]) -> bool {
        self.area.contains([x, y]) && self.mask.contains([x - self.area.x, y - self.area.y])
    }

    /// Returns the part of the map that the [mask](Self::mask) covers.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Returns the seen pixels as a mask, whose top left pixel is that of the [area](Self::area).
    pub fn mask(&self) -> &Mask {
        &self.mask
    }
}

/// A fraction whose denominator is not negative. With zero there, it is infinite.
#[derive(Clone, Copy)]
struct Slope(i64, i64);

impl Slope {
    fn is_below(self, other: Self) -> bool {
        self.0 * other.1 < other.0 * self.1
    }

    /// Returns the first column of `row` whose slope is not below this one.
    fn column(self, row: i64) -> i64 {
        if self.1 == 0 {
            i64::from(MAX_RADIUS) + 1
        } else {
            (self.0 * row + self.1 - 1).div_euclid(self.1)
        }
    }
}

impl Terrain {
    /// Returns the pixels of the map within `radius` of `eye` that can be seen from it. The radius is
    /// clamped to 8,000.
    ///
    /// A pixel is seen if [`cast_ray`](Self::cast_ray) from `eye` to it is clear or hits that very
    /// pixel, so the faces of walls are seen too. From inside the ground nothing is.
    ///
    /// ```
    /// use wormcast::{Layer, Material, Terrain};
    ///
    /// let land = Terrain::from_fn(200, 100, |x, y| if x == 120 && y > 30 { Material::ROCK } else { Material::AIR })?;
    /// let sight = land.sight([100, 50], 80, Layer::Shots);
    /// assert!(sight.contains([120, 50]) && !sight.contains([130, 50]) && sight.contains([130, 10]));
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn sight(&self, eye: [i32; 2], radius: u32, layer: Layer) -> Sight {
        let radius = radius.min(MAX_RADIUS);
        let area = Rect::of_pixel(eye).grown(radius).intersection(self.bounds());
        Sight::within(area, eye, radius, &|start| self.solid_row(start, layer))
    }

    /// Returns what can be seen from `eye` as a polygon, clockwise on screen. Draw it as a fan of
    /// triangles round the eye. From inside the ground it has no corners.
    ///
    /// Each corner is the centre of the pixel at which a ray ends. At `radius` the rays are about two
    /// pixels apart, so the polygon can miss a narrower gap that [`sight`](Self::sight) finds.
    pub fn sight_polygon(&self, eye: [i32; 2], radius: u32, layer: Layer) -> Vec<[f32; 2]> {
        let radius = radius.min(MAX_RADIUS) as f32;
        let rays = ((radius * TAU / CORNER_SPACING) as u32).clamp(8, MAX_CORNERS);
        let mut corners: Vec<[i32; 2]> = Vec::new();
        for ray in 0..rays {
            let (sin, cos) = sin_cos(ray as f32 * TAU / rays as f32);
            let end = Vector::new(cos * radius, sin * radius).beyond(eye);
            let corner = match self.cast_ray(eye, end, layer) {
                Cast::Clear => end,
                Cast::Hit(hit) => hit.pixel,
                Cast::Inside(_) => return Vec::new(),
            };
            // Corners along a level floor or an upright wall are left out.
            if let [.., before, last] = corners[..]
                && (0..2).any(|axis| before[axis] == last[axis] && last[axis] == corner[axis])
            {
                corners.pop();
            }
            corners.push(corner);
        }
        corners.dedup();
        corners.into_iter().map(|pixel| pixel.map(|v| v as f32 + 0.5)).collect()
    }
}

/// One quarter round the eye, in which columns and rows count away from it.
struct Quarter<'a> {
    solid_row: SolidRow<'a>,
    eye: [i32; 2],
    signs: [i32; 2],
    /// The last column and row that are in the map and within the radius.
    last: [i64; 2],
    radius: i64,
}

impl Quarter<'_> {
    /// Calls `found` with the first and last column of each run of solid pixels in a part of `row`, in order.
    fn solid_runs(&self, row: i64, from: i64, to: i64, mut found: impl FnMut(i64, i64)) {
        let y = self.eye[1] + row as i32 * self.signs[1];
        for start in (from..=to).step_by(64) {
            let bits = match self.signs[0] {
                1 => (self.solid_row)([self.eye[0] + start as i32, y]),
                _ => (self.solid_row)([self.eye[0] - start as i32 - 63, y]).reverse_bits(),
            };
            for run in runs(bits & first((to - start + 1) as u32)) {
                found(start + run.start as i64, start + run.end as i64 - 1);
            }
        }
    }

    /// Calls `seen` with a row, and the first and last column of each seen run in it.
    fn sweep(&self, mut seen: impl FnMut(i64, i64, i64)) {
        let mut wall = None;
        self.solid_runs(0, 0, self.last[0], |start, _| _ = wall.get_or_insert(start));
        if self.last[0].min(self.last[1]) < 0 {
            return;
        }
        seen(0, 0, wall.unwrap_or(self.last[0]));
        let mut open =
            vec![(Slope(0, 1), wall.map_or(Slope(1, 0), |column| Slope(2 * column - 1, 1)))];
        let mut next = Vec::new();
        for row in 1..=self.last[1] {
            let rim = (self.radius * self.radius - row * row).isqrt().min(self.last[0]);
            for (mut low, high) in open.drain(..) {
                let [mut unseen, end] = [low.column(row), (high.column(row) - 1).min(rim)];
                let from = (Slope(low.0, 2 * low.1).column(2 * row - 1) - 1).max(0);
                let to = Slope(high.0, 2 * high.1).column(2 * row + 1).min(self.last[0]);
                self.solid_runs(row, from, to, |start, last| {
                    let [begins, ends] =
                        [Slope(2 * start - 1, 2 * row + 1), Slope(2 * last + 1, 2 * row - 1)];
                    // A ray that is flatter than the diagonal runs along the row before it reaches its pixel.
                    let hidden = start.max(row) + 1..ends.column(row);
                    if !hidden.is_empty() {
                        if unseen < hidden.start.min(end + 1) {
                            seen(row, unseen, (hidden.start - 1).min(end));
                        }
                        unseen = unseen.max(hidden.end);
                    }
                    let stop = if begins.is_below(high) { begins } else { high };
                    if low.is_below(stop) {
                        next.push((low, stop));
                    }
                    low = if low.is_below(ends) { ends } else { low };
                });
                if unseen <= end {
                    seen(row, unseen, end);
                }
                if low.is_below(high) {
                    next.push((low, high));
                }
            }
            std::mem::swap(&mut open, &mut next);
        }
    }
}
