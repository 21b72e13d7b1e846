//! The shapes that edits take.

use super::report::Edit;
use super::spans;
use crate::geometry::Rect;
use crate::picture::mask::{MAX_CACHED_RADIUS, Mask};
use crate::store::{Stencil, Strip, Word};

/// Keeps a capsule's arithmetic within 128 bits.
const MAX_CAPSULE_RADIUS: u32 = 1 << 31;

/// A region to carve, fill or paint. It may lie partly or entirely outside the map.
///
/// A [`Rect`] converts into a `Shape`, so edits accept rectangles directly.
#[derive(Clone, Copy, Debug)]
pub struct Shape<'a>(Kind<'a>);

#[derive(Clone, Copy, Debug)]
enum Kind<'a> {
    Mask(&'a Mask, [i32; 2]),
    Rect(Rect),
    Circle([i32; 2], u32),
    Capsule([i32; 2], [i32; 2], u32),
    Polygon(&'a [[i32; 2]]),
    /// Words sorted by tile, and their bounding box.
    Words(&'a [Word], Rect),
}

impl From<Rect> for Shape<'_> {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self(Kind::Rect(rect))
    }
}

impl<'a> Shape<'a> {
    /// Creates a filled circle: the pixels whose offset from `centre` has `dx² + dy² <= radius²`.
    #[inline]
    pub fn circle(centre: [i32; 2], radius: u32) -> Self {
        match radius {
            ..=MAX_CACHED_RADIUS => {
                Self::mask(Mask::disc(radius), centre.map(|v| v.saturating_sub_unsigned(radius)))
            }
            _ => Self(Kind::Circle(centre, radius)),
        }
    }

    /// Creates a capsule (a swept circle): the pixels within `radius` of the line segment between
    /// two pixels. `radius` is clamped to 2³¹.
    pub fn capsule(from: [i32; 2], to: [i32; 2], radius: u32) -> Self {
        Self(Kind::Capsule(from, to, radius.min(MAX_CAPSULE_RADIUS)))
    }

    /// Creates a filled polygon: the pixels whose centres are inside it by the even-odd rule.
    ///
    /// A vertex `[x, y]` is the top left corner of that pixel, as in
    /// [outlines](crate::Terrain::outlines).
    pub fn polygon(corners: &'a [[i32; 2]]) -> Self {
        Self(Kind::Polygon(corners))
    }

    /// Creates a shape from the set pixels of `mask`, with the mask's top left pixel placed at
    /// `at`.
    #[inline]
    pub fn mask(mask: &'a Mask, at: [i32; 2]) -> Self {
        Self(Kind::Mask(mask, at))
    }

    /// Creates a shape from words inside the map, which must be [sorted](Word::sort_and_merge).
    pub(crate) fn words(words: &'a [Word], bounds: Rect) -> Self {
        Self(Kind::Words(words, bounds))
    }

    /// Returns the shape's bounding box, clipped to `map`.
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
            Kind::Rect(rect) | Kind::Words(_, rect) => rect,
            Kind::Circle(centre, radius) => round(&[centre], radius),
            Kind::Capsule(from, to, radius) => round(&[from, to], radius),
            Kind::Polygon(corners) => Rect::between(around(corners).0, around(corners).1),
        })
    }

    /// Calls `apply` with this shape's stencil and an `Edit` whose `reach` is set, and returns that
    /// edit.
    #[inline(always)]
    pub(super) fn edit(&self, map: Rect, apply: impl FnOnce(Stencil, &mut Edit)) -> Edit {
        let mut edit = Edit { reach: self.reach(map), ..Edit::default() };
        let draw = |strip: &mut Strip| self.draw(strip);
        let stencil = match self.0 {
            Kind::Rect(_) => Stencil::Full,
            Kind::Mask(mask, at) => Stencil::Mask(mask, at),
            Kind::Words(words, _) => Stencil::Words(words),
            _ => Stencil::Drawn(&draw),
        };
        apply(stencil, &mut edit);
        edit
    }

    fn draw(&self, strip: &mut Strip) {
        match self.0 {
            Kind::Polygon(corners) => {
                for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    spans::crossings(a, b, strip.rows(), |y, x| strip.flip_from(x.into(), y));
                }
            }
            Kind::Circle(centre, radius) => draw_spans(strip, |y| spans::circle(centre, radius, y)),
            Kind::Capsule(a, b, radius) => draw_spans(strip, spans::capsule(a, b, radius)),
            _ => {}
        }
    }
}

fn draw_spans(strip: &mut Strip, span_in: impl Fn(i32) -> Option<spans::Span>) {
    for y in strip.rows() {
        if let Some([first, last]) = span_in(y) {
            strip.flip_from(first, y);
            strip.flip_from(last + 1, y);
        }
    }
}
