//! Ground queries for bodies: support, slope and standing places.

use super::walker::Walker;
use crate::geometry::bits::{first, ones};
use crate::geometry::{Rect, Side};
use crate::material::Material;
use crate::maths::dot;
use crate::terrain::Terrain;

/// A slope is measured over this many columns on each side of where a body touches it.
const SLOPE_RUN: i32 = 5;

/// A cliff is measured for at most this many rows, which is enough to count as vertical.
const SLOPE_DEPTH: i32 = 64;

/// The radius around a contact pixel in which the surface normal is sampled.
const FIT_RADIUS: u32 = 5;

impl Walker {
    /// Returns the material that `area` stands on, if any.
    #[inline]
    pub(crate) fn ground_under(&self, terrain: &Terrain, area: Rect) -> Option<Material> {
        let row = area.beside(Side::Bottom, 1);
        self.surface(terrain, row).or_else(|| self.one_way.filter(|_| self.has_ledge(terrain, row)))
    }

    fn is_ground(&self, terrain: &Terrain, pixel: [i32; 2]) -> bool {
        terrain.is_solid(pixel, self.layer) || Some(terrain.material_at(pixel)) == self.one_way
    }

    /// Returns the gradient of the ground under `area` if it is too steep to stand on. The gradient
    /// is positive where the ground descends to the right.
    #[inline]
    pub(super) fn steep_slope(&self, terrain: &Terrain, area: Rect) -> Option<f32> {
        let steepest = self.max_slope?;
        let mut feet =
            (area.x..area.right()).filter(|&x| self.is_ground(terrain, [x, area.bottom()]));
        let left = feet.next()?;
        let right = feet.next_back().unwrap_or(left);
        let slope = self.descent(terrain, area, right, 1) - self.descent(terrain, area, left, -1);
        let downhill = Side::leading(0, slope > 0.0);
        let is_wedged = || self.is_blocked(terrain, area.beside(downhill, 1));
        (slope.abs() > steepest.max(0.0) && !is_wedged()).then_some(slope)
    }

    /// Returns the gradient at which the ground descends from column `x` in direction `toward`. The
    /// ground must also rise on the other side, so that a cliff edge does not count as a slope.
    fn descent(&self, terrain: &Terrain, area: Rect, x: i32, toward: i32) -> f32 {
        let floor = area.bottom();
        let run = |holds: bool, x: i32, start: i32, step: i32| {
            (0..SLOPE_DEPTH)
                .take_while(|i| self.is_ground(terrain, [x, start + i * step]) == holds)
                .count()
        };
        let down = run(false, x + toward * SLOPE_RUN, floor, 1);
        let up = run(true, x - toward * SLOPE_RUN, floor - 1, -1);
        (up + down).min(2 * up + 1).min(3 * down) as f32 / (2 * SLOPE_RUN) as f32
    }

    /// Returns the unit normal of the surface that `area` touches on `side`, averaged over both
    /// ends of the contact.
    pub(super) fn normal(&self, terrain: &Terrain, area: Rect, side: Side) -> [f32; 2] {
        let [dx, dy] = side.outward();
        let face = [-dx as f32, -dy as f32];
        let touched = || {
            area.beside(side, 1)
                .pixels()
                .filter(|&pixel| self.is_blocked(terrain, Rect::of_pixel(pixel)))
        };
        let mut sum = [0.0; 2];
        for [x, y] in touched().next().into_iter().chain(touched().last()) {
            let normal = terrain.normal([x - dx, y - dy], FIT_RADIUS, self.layer).unwrap_or(face);
            sum = [sum[0] + normal[0], sum[1] + normal[1]];
        }
        if dot(sum, face) > 0.0 { sum.map(|v| v / dot(sum, sum).sqrt()) } else { face }
    }

    /// Iterates over the positions in `area` at which a body of this `size` can stand, including in
    /// caves. Use it to choose spawn points.
    ///
    /// Each position is the body's top left pixel. There, the body is entirely inside the map, has
    /// `headroom` free rows above it, and stands on ground no steeper than
    /// [`max_slope`](Self::max_slope). Positions come in strips of 64 columns, and in row-major
    /// order within each strip.
    ///
    /// ```
    /// use wormcast::{Style, Terrain, Walker};
    ///
    /// let land = Terrain::generate(640, 360, Style::Islands, 7)?;
    /// let walker = Walker::default().with_max_slope(0.5);
    /// let places: Vec<_> = walker.standing_places(&land, land.bounds(), [5, 9], 10).collect();
    /// assert!(places.len() > 100);
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn standing_places<'a>(
        &self,
        terrain: &'a Terrain,
        area: Rect,
        size: [u32; 2],
        headroom: u32,
    ) -> impl Iterator<Item = [i32; 2]> + use<'a> {
        let walker = *self;
        let Rect { width, height, .. } = super::Body::new([0, 0], size).area();
        let fitting = [
            (terrain.width() + 1).saturating_sub(width),
            (terrain.height() + 1).saturating_sub(height),
        ];
        let corners = area.intersection(Rect::new(0, 0, fitting[0], fitting[1]));
        let headroom = headroom.min(terrain.height());
        let body = move |[x, y]: [i32; 2]| Rect::new(x, y, width, height);
        (corners.x..corners.right())
            .step_by(64)
            .flat_map(move |left| {
                let solid = move |at| {
                    terrain.solid_row(at, walker.layer) & !walker.platform_row(terrain, at)
                };
                let ledges = move |at| walker.ledge_row(terrain, at);
                (corners.y..corners.bottom()).flat_map(move |y| {
                    // Few positions have ground below the feet and none at the feet, so only those
                    // get the full test.
                    let floor = y + height as i32;
                    let under = any_within(solid, [left, floor], width)
                        | any_within(ledges, [left, floor], width);
                    let feet = under & !any_within(solid, [left, floor - 1], width);
                    ones(feet & first(corners.right().abs_diff(left)))
                        .map(move |x| [left + x as i32, y])
                })
            })
            .filter(move |&corner| {
                let with_head = Rect {
                    y: corner[1] - headroom as i32,
                    height: height + headroom,
                    ..body(corner)
                };
                !walker.is_blocked(terrain, with_head)
                    && walker.steep_slope(terrain, body(corner)).is_none()
            })
    }
}

/// Returns a mask in which bit `i` is set if `row` has any of the `width` pixels that start at
/// column `x + i`.
fn any_within(row: impl Fn([i32; 2]) -> u64, [x, y]: [i32; 2], width: u32) -> u64 {
    let mut any = 0;
    for done in (0..width).step_by(64) {
        let left = x + done as i32;
        let mut bits = u128::from(row([left, y])) | u128::from(row([left + 64, y])) << 64;
        let mut spread = 1;
        while spread < (width - done).min(64) {
            let step = spread.min((width - done).min(64) - spread);
            bits |= bits >> step;
            spread += step;
        }
        any |= bits as u64;
    }
    any
}
