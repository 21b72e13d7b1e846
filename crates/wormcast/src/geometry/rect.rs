//! Rectangles of pixels.

use super::side::{Side, Sides};

/// An axis-aligned rectangle: the pixels with `x <= px < x + width` and `y <= py < y + height`. `y`
/// points down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
}

impl Rect {
    /// Creates a rectangle whose top left pixel is at `x`, `y`.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// Returns the column just past the right edge, saturating at `i32::MAX`.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// Returns the row just below the bottom edge, saturating at `i32::MAX`.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    /// Returns the number of pixels.
    pub const fn pixel_count(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Returns whether the width or the height is zero.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Returns whether `pixel` lies inside the rectangle.
    #[inline]
    pub const fn contains(self, [x, y]: [i32; 2]) -> bool {
        x >= self.x
            && y >= self.y
            && x.abs_diff(self.x) < self.width
            && y.abs_diff(self.y) < self.height
    }

    /// Returns the centre pixel. For an even width or height, rounds to the right or down.
    pub const fn centre(self) -> [i32; 2] {
        [
            self.x.saturating_add_unsigned(self.width / 2),
            self.y.saturating_add_unsigned(self.height / 2),
        ]
    }

    /// Returns whether the two rectangles have any pixel in common.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// Returns the overlap of the two rectangles, which may be empty.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self::between(
            [self.x.max(other.x), self.y.max(other.y)],
            [self.right().min(other.right()), self.bottom().min(other.bottom())],
        )
    }

    /// Returns the smallest rectangle that contains the pixels of both rectangles.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::between(
                [self.x.min(other.x), self.y.min(other.y)],
                [self.right().max(other.right()), self.bottom().max(other.bottom())],
            ),
        }
    }

    /// Returns the rectangle expanded by `margin` pixels on every side.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: u32) -> Self {
        Self::between(
            [self.x, self.y].map(|v| v.saturating_sub_unsigned(margin)),
            [self.right(), self.bottom()].map(|v| v.saturating_add_unsigned(margin)),
        )
    }

    /// Returns the rectangle translated by `[dx, dy]`.
    #[inline]
    #[must_use]
    pub fn shifted(self, [dx, dy]: [i32; 2]) -> Self {
        Self { x: self.x.saturating_add(dx), y: self.y.saturating_add(dy), ..self }
    }

    /// Iterates over every pixel, row by row.
    pub fn pixels(self) -> impl Iterator<Item = [i32; 2]> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| [x, y]))
    }

    /// Returns a mask of its pixels among the 64 from `x`, `y` to the right.
    #[cfg(feature = "physics")]
    pub(crate) fn row_mask(self, [x, y]: [i32; 2]) -> u64 {
        let before = |column: i32| super::bits::first(column.saturating_sub(x).max(0) as u32);
        if (self.y..self.bottom()).contains(&y) {
            before(self.right()) & !before(self.x)
        } else {
            0
        }
    }

    /// Returns whether `other`, which must not be empty, lies entirely inside this rectangle.
    #[inline]
    pub(crate) fn encloses(self, other: Self) -> bool {
        (self.x <= other.x)
            & (self.y <= other.y)
            & (other.right() <= self.right())
            & (other.bottom() <= self.bottom())
    }

    /// Splits the rectangle along a grid of `side`×`side` cells, in row-major order. The rectangle
    /// must lie inside a map.
    pub(crate) fn split_by_grid(self, side: u32) -> impl Iterator<Item = Self> {
        let starts =
            move |from: i32, to: i32| (from - from % side as i32..to).step_by(side as usize);
        let bottom = if self.is_empty() { i32::MIN } else { self.bottom() };
        starts(self.y, bottom).flat_map(move |y| {
            starts(self.x, self.right())
                .map(move |x| Self::new(x, y, side, side).intersection(self))
        })
    }

    /// Creates the rectangle from `start` (inclusive) to `end` (exclusive).
    #[inline]
    pub(crate) fn between(start: [i32; 2], end: [i32; 2]) -> Self {
        if end[0] <= start[0] || end[1] <= start[1] {
            return Self::default();
        }
        Self::new(start[0], start[1], end[0].abs_diff(start[0]), end[1].abs_diff(start[1]))
    }

    #[inline]
    pub(crate) fn of_pixel([x, y]: [i32; 2]) -> Self {
        Self::new(x, y, 1, 1)
    }

    /// Returns the rectangle moved by `distance` in the direction of `side`.
    #[inline]
    pub(crate) fn advanced(self, side: Side, distance: u32) -> Self {
        match side {
            Side::Left => Self { x: self.x.saturating_sub_unsigned(distance), ..self },
            Side::Right => Self { x: self.x.saturating_add_unsigned(distance), ..self },
            Side::Top => Self { y: self.y.saturating_sub_unsigned(distance), ..self },
            Side::Bottom => Self { y: self.y.saturating_add_unsigned(distance), ..self },
        }
    }

    /// Returns the strip, `depth` pixels thick, that lies just outside `side`.
    #[inline]
    pub(crate) fn beside(self, side: Side, depth: u32) -> Self {
        let Self { x, y, .. } = self.advanced(side, depth);
        match side {
            Side::Left => Self { x, width: x.abs_diff(self.x), ..self },
            Side::Right => Self { x: self.right(), width: depth, ..self },
            Side::Top => Self { y, height: y.abs_diff(self.y), ..self },
            Side::Bottom => Self { y: self.bottom(), height: depth, ..self },
        }
    }

    /// Returns the side of `map` that this rectangle is entirely beyond, if any. The bottom has
    /// priority and the top comes last, because an object above the map usually falls back.
    pub(crate) fn beyond(self, map: Self) -> Option<Side> {
        let sides = [
            (Side::Bottom, self.y >= map.bottom()),
            (Side::Left, self.right() <= map.x),
            (Side::Right, self.x >= map.right()),
            (Side::Top, self.bottom() <= map.y),
        ];
        sides.into_iter().find_map(|(side, is_beyond)| is_beyond.then_some(side))
    }
}

impl Sides {
    /// Returns whether `area` extends past any of these sides of `map`.
    pub(crate) fn crossed_by(self, area: Rect, map: Rect) -> bool {
        !area.is_empty()
            && ((self.left && area.x < map.x)
                || (self.right && area.right() > map.right())
                || (self.top && area.y < map.y)
                || (self.bottom && area.bottom() > map.bottom()))
    }
}
