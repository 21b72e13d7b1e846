//! The shapes that edits take.

use super::spans::{self, Span};
use crate::bits::span;
use crate::geometry::Rect;
use crate::mask::{MAX_KEPT_RADIUS, Mask};
use crate::store::plane::EMPTY;
use crate::store::{Cover, TILE, windows};

/// Keeps a capsule's arithmetic within 128 bits.
const MAX_CAPSULE_RADIUS: u32 = 1 << 31;

/// Some pixels to carve, fill or paint. It may lie partly or wholly outside the map.
///
/// A [`Rect`] converts into one.
#[derive(Clone, Copy, Debug)]
pub struct Shape<'a>(Kind<'a>);

#[derive(Clone, Copy, Debug)]
enum Kind<'a> {
    Mask(&'a Mask, [i32; 2]),
    Rect(Rect),
    Circle([i32; 2], u32),
    Capsule([i32; 2], [i32; 2], u32),
    Polygon(&'a [[i32; 2]]),
}

impl From<Rect> for Shape<'_> {
    fn from(rect: Rect) -> Self {
        Self(Kind::Rect(rect))
    }
}

impl<'a> Shape<'a> {
    /// The pixels with `dx² + dy² <= radius²`.
    #[inline]
    pub fn circle(centre: [i32; 2], radius: u32) -> Self {
        match radius {
            ..=MAX_KEPT_RADIUS => {
                Self::mask(Mask::disc(radius), centre.map(|v| v.saturating_sub_unsigned(radius)))
            }
            _ => Self(Kind::Circle(centre, radius)),
        }
    }

    /// The pixels within `radius` (at most 2³¹) of the line between two pixels: a circle, dragged.
    pub fn capsule(from: [i32; 2], to: [i32; 2], radius: u32) -> Self {
        Self(Kind::Capsule(from, to, radius.min(MAX_CAPSULE_RADIUS)))
    }

    /// The pixels whose centres are inside a polygon, by the even-odd rule.
    ///
    /// The point `[x, y]` is the top left corner of that pixel, as in
    /// [outlines](crate::Terrain::outlines).
    pub fn polygon(corners: &'a [[i32; 2]]) -> Self {
        Self(Kind::Polygon(corners))
    }

    /// The set pixels of `mask`, with its top left pixel on `at`.
    #[inline]
    pub fn mask(mask: &'a Mask, at: [i32; 2]) -> Self {
        Self(Kind::Mask(mask, at))
    }

    /// A rectangle in `map` that holds all of the shape that is in it.
    #[inline(always)]
    pub(super) fn reach(&self, map: Rect) -> Rect {
        let around = |points: &[[i32; 2]]| {
            let low = points.iter().fold([i32::MAX; 2], |a, b| [a[0].min(b[0]), a[1].min(b[1])]);
            let high = points.iter().fold([i32::MIN; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
            (low, high)
        };
        let round = |points: &[[i32; 2]], radius: u32| {
            let (low, high) = around(points);
            let high = high.map(|v| v.saturating_add_unsigned(radius).saturating_add(1));
            Rect::between(low.map(|v| v.saturating_sub_unsigned(radius)), high)
        };
        map.intersection(match self.0 {
            Kind::Mask(mask, at) => mask.extent_at(at),
            Kind::Rect(rect) => rect,
            Kind::Circle(centre, radius) => round(&[centre], radius),
            Kind::Capsule(from, to, radius) => round(&[from, to], radius),
            Kind::Polygon(corners) => Rect::between(around(corners).0, around(corners).1),
        })
    }

    /// Calls `visit` with the top left pixel of each tile that the shape may touch, and the
    /// pixels of that tile that it covers. `wanted` can turn a tile down before those are worked out.
    #[inline(always)]
    pub(super) fn for_each_tile<T>(
        &self,
        map: Rect,
        target: &mut T,
        wanted: impl Fn(&T, [i32; 2]) -> bool,
        mut visit: impl FnMut(&mut T, [i32; 2], &mut Cover),
    ) {
        let reach = self.reach(map);
        let mut cover = Cover::whole(EMPTY);
        if let Kind::Mask(mask, at) = self.0 {
            for window in windows(reach) {
                if wanted(target, window.origin) {
                    mask.cover(at, &window, map.height, &mut cover);
                    visit(target, window.origin, &mut cover);
                }
            }
            return;
        }
        for top in (reach.y & -TILE..reach.bottom()).step_by(TILE as usize) {
            let strip = reach.intersection(Rect::new(0, top, map.width, TILE as u32));
            let runs = self.runs(strip);
            for window in windows(runs.iter().fold(Rect::default(), |all, &run| all.union(run))) {
                if wanted(target, window.origin) {
                    cover.select(&window.rows);
                    cover.bits = rasterise(&runs, window.origin[0]);
                    visit(target, window.origin, &mut cover);
                }
            }
        }
    }

    /// The shape's pixels in `strip`, as rectangles one pixel high.
    fn runs(&self, strip: Rect) -> Vec<Rect> {
        let mut runs = Vec::with_capacity(strip.height as usize);
        for y in strip.y..strip.bottom() {
            let mut add = |[first, last]: Span| {
                let clip = |x: i128| x.clamp(strip.x.into(), strip.right().into()) as i32;
                runs.push(Rect::between([clip(first), y], [clip(last + 1), y + 1]));
            };
            match self.0 {
                Kind::Rect(_) | Kind::Mask(..) => add([strip.x.into(), strip.right().into()]),
                Kind::Circle(centre, radius) => {
                    spans::circle(centre, radius, y).into_iter().for_each(add)
                }
                Kind::Capsule(a, b, radius) => {
                    spans::capsule(a, b, radius, y).into_iter().for_each(add)
                }
                Kind::Polygon(corners) => spans::polygon(corners, y, add),
            }
        }
        runs
    }
}

fn rasterise(runs: &[Rect], left: i32) -> [u64; 64] {
    let mut bits = EMPTY;
    for run in runs {
        let (first, last) = ((run.x - left).max(0), (run.right() - 1 - left).min(TILE - 1));
        if first <= last {
            bits[run.y as usize % 64] |= span(first as u32, last as u32);
        }
    }
    bits
}
