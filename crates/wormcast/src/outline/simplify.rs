//! Douglas–Peucker simplification that never makes outlines cross.
//!
//! A chain of vertices is replaced by a straight shortcut only if no corner of any exact outline
//! lies between the two. Two such shortcuts cannot cross, so each can be tested independently.

use crate::geometry::Rect;

type Point = [i32; 2];

/// A chain longer than `LONG_CHAIN` is split in the middle once it is `MAX_DEPTH` splits deep, and
/// gets no shortcut if over `MAX_NEIGHBOURS` corners lie near that line. Either case would
/// otherwise take quadratic time, as on a sawtooth.
const LONG_CHAIN: usize = 256;
const MAX_DEPTH: u32 = 32;
const MAX_NEIGHBOURS: usize = 64;

struct Simplifier<'a> {
    /// The corners of all exact outlines, in row-major order.
    corners: &'a [Point],
    /// The index in `corners` at which each row starts, from the top of `area`.
    row_starts: Vec<usize>,
    area: Rect,
    tolerance: f64,
}

pub fn simplify(
    loops: Vec<Vec<Point>>,
    corners: &[Point],
    area: Rect,
    tolerance: f64,
) -> Vec<Vec<Point>> {
    let row_starts =
        (area.y..=area.bottom() + 1).map(|y| corners.partition_point(|p| p[1] < y)).collect();
    let simplifier = Simplifier { corners, row_starts, area, tolerance };
    loops.into_iter().map(|points| simplifier.simplify_loop(&points)).collect()
}

impl Simplifier<'_> {
    fn simplify_loop(&self, points: &[Point]) -> Vec<Point> {
        let mut keep: Vec<bool> =
            points.iter().map(|&p| self.borders(p) != 0 || self.is_shared(p)).collect();
        if !keep.contains(&true) {
            keep[0] = true;
        }
        // Repeating the loop makes every chain a contiguous slice, even one that wraps around.
        let twice = [points, points].concat();
        let anchors: Vec<usize> = (0..points.len()).filter(|&i| keep[i]).collect();
        let ends = anchors.iter().skip(1).copied().chain([anchors[0] + points.len()]);
        let mut pending: Vec<_> =
            anchors.iter().zip(ends).map(|(&first, last)| (first, last, 0)).collect();
        let count = points.len();
        while let Some((first, last, depth)) = pending.pop() {
            let chain = &twice[first..=last];
            let Some((farthest, distance)) = farthest(chain) else { continue };
            // A shortcut straight back to the previous kept vertex would collapse the loop to a
            // line.
            let kept = |i: usize| keep[i % count].then(|| points[i % count]);
            let doubles_back = || {
                (first..first + count).rev().find_map(kept) == Some(twice[last])
                    || (last + 1..).find_map(kept) == Some(twice[first])
            };
            if distance > self.tolerance * self.tolerance
                || doubles_back()
                || !self.may_cut(chain, distance.sqrt())
            {
                let is_lopsided = depth >= MAX_DEPTH && chain.len() > LONG_CHAIN;
                let split = first + if is_lopsided { chain.len() / 2 } else { farthest };
                keep[split % count] = true;
                pending.extend([(first, split, depth + 1), (split, last, depth + 1)]);
            }
        }
        points.iter().zip(keep).filter_map(|(&point, keep)| keep.then_some(point)).collect()
    }

    /// Returns a mask with one bit set for each side of the area that the point lies on.
    fn borders(&self, [x, y]: Point) -> u8 {
        let on =
            [x == self.area.x, x == self.area.right(), y == self.area.y, y == self.area.bottom()];
        on.iter().fold(0, |bits, &on| bits << 1 | u8::from(on))
    }

    /// Returns the corners in row `y` from column `left` to `right`, both included.
    fn row(&self, y: i32, left: i32, right: i32) -> impl Iterator<Item = Point> {
        let row = (y - self.area.y) as usize;
        let row = &self.corners[self.row_starts[row]..self.row_starts[row + 1]];
        row[row.partition_point(|p| p[0] < left)..]
            .iter()
            .copied()
            .take_while(move |p| p[0] <= right)
    }

    /// Returns whether outlines pass through this point twice.
    fn is_shared(&self, [x, y]: Point) -> bool {
        self.row(y, x, x).count() > 1
    }

    /// Returns whether `chain` can be replaced by a straight line, from which it deviates by up to
    /// `reach`.
    fn may_cut(&self, chain: &[Point], reach: f64) -> bool {
        let (a, b) = (chain[0], chain[chain.len() - 1]);
        // Such a line could lie on the area's edge, or on another line between the same points.
        if a == b
            || self.borders(a) & self.borders(b) != 0
            || (self.is_shared(a) && self.is_shared(b))
        {
            return false;
        }
        let mut own = chain.to_vec();
        own.sort_unstable_by_key(|p| [p[1], p[0]]);
        let (top, bottom) = (own[0][1], own[own.len() - 1][1]);
        let [left, right] =
            own.iter().fold([a[0]; 2], |[left, right], p| [left.min(p[0]), right.max(p[0])]);
        let [dx, dy] = [b[0] - a[0], b[1] - a[1]].map(f64::from);
        let half_width = reach * (dx * dx + dy * dy).sqrt() / dy.abs() + 1.0;
        let mut neighbours = 0;
        (top..=bottom).all(|y| {
            // Only corners within `reach` of the line can be in the way.
            let middle = f64::from(a[0]) + f64::from(y - a[1]) * dx / dy;
            let band = if dy == 0.0 {
                [left, right]
            } else {
                [middle - half_width, middle + half_width].map(|x| x as i32)
            };
            self.row(y, band[0].max(left), band[1].min(right)).all(|point| {
                if own.binary_search_by_key(&[point[1], point[0]], |p| [p[1], p[0]]).is_ok() {
                    return true;
                }
                neighbours += 1;
                (chain.len() <= LONG_CHAIN || neighbours <= MAX_NEIGHBOURS)
                    && !encloses(chain, point)
            })
        })
    }
}

/// Returns the cross product, which is positive if `p` is to the right of the line from `a` to `b`
/// as seen on screen.
pub fn cross(a: Point, b: Point, p: Point) -> i64 {
    i64::from(b[0] - a[0]) * i64::from(p[1] - a[1])
        - i64::from(b[1] - a[1]) * i64::from(p[0] - a[0])
}

/// Returns the index of the inner point of `chain` that is farthest from the segment between its
/// ends, and its squared distance. Ties go to the point nearest the middle, which keeps the
/// splitting shallow.
fn farthest(chain: &[Point]) -> Option<(usize, f64)> {
    let (a, b) = (chain[0], chain[chain.len() - 1]);
    let off_centre = |i: usize| i.abs_diff(chain.len() / 2);
    let distances = (1..chain.len() - 1).map(|i| (i, distance_squared(a, b, chain[i])));
    distances.max_by(|p, q| p.1.total_cmp(&q.1).then(off_centre(q.0).cmp(&off_centre(p.0))))
}

fn distance_squared(a: Point, b: Point, p: Point) -> f64 {
    let dot = |o: Point, u: Point, v: Point| {
        (0..2).map(|i| i64::from(u[i] - o[i]) * i64::from(v[i] - o[i])).sum::<i64>()
    };
    match (dot(a, b, p), dot(a, b, b)) {
        (along, _) if along <= 0 => dot(a, p, p) as f64,
        (along, length) if along >= length => dot(b, p, p) as f64,
        (_, length) => cross(a, b, p) as f64 * cross(a, b, p) as f64 / length as f64,
    }
}

/// Returns whether `point` is inside the polygon formed by closing `chain`, or on the closing edge.
/// The point must not lie on `chain`.
fn encloses(chain: &[Point], point: Point) -> bool {
    let (first, last) = (chain[0], chain[chain.len() - 1]);
    let edges = chain.windows(2).map(|pair| (pair[0], pair[1])).chain([(last, first)]);
    let winding: i32 = edges
        .filter(|(a, b)| (a[1] <= point[1]) != (b[1] <= point[1]))
        .filter(|&(a, b)| (cross(a, b, point) > 0) == (b[1] > a[1]))
        .map(|(a, b)| (b[1] - a[1]).signum())
        .sum();
    winding != 0 || distance_squared(first, last, point) == 0.0
}
