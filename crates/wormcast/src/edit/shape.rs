//! The shapes that edits take.

use super::spans;
use crate::geometry::Rect;
use crate::mask::{MAX_KEPT_RADIUS, Mask};
use crate::store::plane::{EMPTY, Word, combine};
use crate::store::{Cover, Plane, TILE, Window, windows};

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
    /// In order of tile, with their bounds.
    Words(&'a [Word], Rect),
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

    /// Pixels that were found in a terrain, for an edit that only removes.
    pub(crate) fn words(words: &'a [Word], bounds: Rect) -> Self {
        Self(Kind::Words(words, bounds))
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
            Kind::Rect(rect) | Kind::Words(_, rect) => rect,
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
        match self.0 {
            Kind::Mask(mask, at) => {
                for window in windows(reach) {
                    if wanted(target, window.origin) {
                        mask.cover(at, &window, map.height, &mut cover);
                        visit(target, window.origin, &mut cover);
                    }
                }
            }
            Kind::Words(words, _) => {
                for tile in words.chunk_by(|a, b| a.tile() == b.tile()) {
                    let origin = tile[0].tile();
                    if map.contains(origin) && wanted(target, origin) {
                        cover.bits = EMPTY;
                        for word in tile {
                            cover.bits[word.start[1] as usize % 64] |= word.bits;
                        }
                        visit(target, origin, &mut cover);
                    }
                }
            }
            _ => {
                for top in (reach.y & -TILE..reach.bottom()).step_by(TILE as usize) {
                    let mut strip =
                        Strip::new(reach.intersection(Rect::new(0, top, map.width, TILE as u32)));
                    self.rasterise(&mut strip);
                    for (window, plane) in strip.tiles() {
                        if wanted(target, window.origin) {
                            cover.select(&window.rows);
                            cover.bits = plane;
                            visit(target, window.origin, &mut cover);
                        }
                    }
                }
            }
        }
    }

    fn rasterise(&self, strip: &mut Strip) {
        let rows = strip.area.y..strip.area.bottom();
        if let Kind::Polygon(corners) = self.0 {
            for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                spans::crossings(a, b, rows.clone(), |y, x| strip.flip_from(x.into(), y));
            }
            return;
        }
        for y in rows {
            let span = match self.0 {
                Kind::Circle(centre, radius) => spans::circle(centre, radius, y),
                Kind::Capsule(a, b, radius) => spans::capsule(a, b, radius, y),
                _ => Some([strip.area.x.into(), strip.area.right().into()]),
            };
            if let Some([first, last]) = span {
                strip.flip_from(first, y);
                strip.flip_from(last + 1, y);
            }
        }
    }
}

/// A shape's pixels in one row of tiles, kept as the places where a row goes in or out of it.
struct Strip {
    area: Rect,
    flips: Vec<Plane>,
}

impl Strip {
    fn new(area: Rect) -> Self {
        Self { area, flips: vec![EMPTY; windows(area).count()] }
    }

    /// Flips row `y` from column `x` rightward.
    #[inline]
    fn flip_from(&mut self, x: i128, y: i32) {
        if x < self.area.right().into() {
            let x = x.max(self.area.x.into()) as usize;
            self.flips[x / 64 - self.area.x as usize / 64][y as usize % 64] ^= !0 << (x % 64);
        }
    }

    /// The tiles that hold any of the shape, from the left.
    fn tiles(&self) -> impl Iterator<Item = (Window, Plane)> {
        let mut inside = EMPTY;
        windows(self.area).zip(&self.flips).filter_map(move |(window, flips)| {
            // A row goes on as its last pixel in the tile before was.
            inside =
                combine(&inside, flips, |before, flips| 0u64.wrapping_sub(before >> 63) ^ flips);
            let plane = inside.map(|row| row & window.columns);
            (plane != EMPTY).then_some((window, plane))
        })
    }
}
