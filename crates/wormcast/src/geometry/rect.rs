//! Rectangles of pixels.

use super::side::{Side, Sides};

/// The pixels with `x <= px < x + width` and `y <= py < y + height`. `y` points down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Rect {
    /// The rectangle with its top left pixel at `x`, `y`.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The column just past the right edge, or `i32::MAX` if that is nearer.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The row just below the bottom edge, or `i32::MAX` if that is nearer.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    /// The number of pixels.
    pub const fn pixel_count(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Whether it has no pixels.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// Whether `pixel` lies inside.
    #[inline]
    pub const fn contains(self, [x, y]: [i32; 2]) -> bool {
        x >= self.x
            && y >= self.y
            && x.abs_diff(self.x) < self.width
            && y.abs_diff(self.y) < self.height
    }

    /// Its middle pixel. Of two, it is the one to the right, or below.
    pub const fn centre(self) -> [i32; 2] {
        [
            self.x.saturating_add_unsigned(self.width / 2),
            self.y.saturating_add_unsigned(self.height / 2),
        ]
    }

    /// Whether any pixel lies in both.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The pixels that lie in both.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self::between(
            [self.x.max(other.x), self.y.max(other.y)],
            [self.right().min(other.right()), self.bottom().min(other.bottom())],
        )
    }

    /// The smallest rectangle that holds the pixels of both.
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

    /// This with `margin` more pixels on every side.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: u32) -> Self {
        Self::between(
            [self.x, self.y].map(|v| v.saturating_sub_unsigned(margin)),
            [self.right(), self.bottom()].map(|v| v.saturating_add_unsigned(margin)),
        )
    }

    /// This, moved.
    #[inline]
    #[must_use]
    pub fn shifted(self, [dx, dy]: [i32; 2]) -> Self {
        Self { x: self.x.saturating_add(dx), y: self.y.saturating_add(dy), ..self }
    }

    /// Every pixel, row by row.
    pub fn pixels(self) -> impl Iterator<Item = [i32; 2]> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| [x, y]))
    }

    /// Whether every pixel of `other`, which is not empty, lies inside.
    #[inline]
    pub(crate) fn encloses(self, other: Self) -> bool {
        (self.x <= other.x)
            & (self.y <= other.y)
            & (other.right() <= self.right())
            & (other.bottom() <= self.bottom())
    }

    /// Its parts in each square of a grid with this `side`, in reading order. It lies in a map.
    pub(crate) fn cut(self, side: u32) -> impl Iterator<Item = Self> {
        let starts =
            move |from: i32, to: i32| (from - from % side as i32..to).step_by(side as usize);
        let bottom = if self.is_empty() { i32::MIN } else { self.bottom() };
        starts(self.y, bottom).flat_map(move |y| {
            starts(self.x, self.right())
                .map(move |x| Self::new(x, y, side, side).intersection(self))
        })
    }

    /// From the pixel `start` up to but not including `end`.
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

    /// This, moved `distance` toward its `side`.
    #[inline]
    pub(crate) fn advanced(self, side: Side, distance: u32) -> Self {
        match side {
            Side::Left => Self { x: self.x.saturating_sub_unsigned(distance), ..self },
            Side::Right => Self { x: self.x.saturating_add_unsigned(distance), ..self },
            Side::Top => Self { y: self.y.saturating_sub_unsigned(distance), ..self },
            Side::Bottom => Self { y: self.y.saturating_add_unsigned(distance), ..self },
        }
    }

    /// The strip, `depth` pixels deep, that lies against the outside of a `side`.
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

    /// The side of `map` that this lies wholly beyond, if any. Below counts before beside, and
    /// beside before above, since what is above usually comes back.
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
    /// Whether `area` reaches past one of these sides of `map`.
    pub(crate) fn crossed_by(self, area: Rect, map: Rect) -> bool {
        !area.is_empty()
            && ((self.left && area.x < map.x)
                || (self.right && area.right() > map.right())
                || (self.top && area.y < map.y)
                || (self.bottom && area.bottom() > map.bottom()))
    }
}
