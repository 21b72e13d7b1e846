//! The four sides of a pixel, a body or the map.

/// A side of a pixel, a body or the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// Toward smaller `x`.
    Left,
    /// Toward larger `x`.
    Right,
    /// Toward smaller `y`.
    Top,
    /// Toward larger `y`.
    Bottom,
}

impl Side {
    /// Returns the one-pixel offset that points out through this side, such as `[-1, 0]` for
    /// `Left`.
    #[inline]
    pub const fn outward(self) -> [i32; 2] {
        match self {
            Self::Left => [-1, 0],
            Self::Right => [1, 0],
            Self::Top => [0, -1],
            Self::Bottom => [0, 1],
        }
    }

    /// Returns the side that leads when moving along `axis` (0 for x, 1 for y).
    #[inline]
    pub(crate) const fn leading(axis: usize, forward: bool) -> Self {
        match (axis, forward) {
            (0, false) => Self::Left,
            (0, true) => Self::Right,
            (_, false) => Self::Top,
            (_, true) => Self::Bottom,
        }
    }
}

/// A set of the map's four sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sides {
    /// The side at `x < 0`.
    pub left: bool,
    /// The side at `x >= width`.
    pub right: bool,
    /// The side at `y < 0`.
    pub top: bool,
    /// The side at `y >= height`.
    pub bottom: bool,
}

impl Sides {
    /// No side.
    pub const NONE: Self = Self { left: false, right: false, top: false, bottom: false };
    /// All four sides.
    pub const ALL: Self = Self { left: true, right: true, top: true, bottom: true };

    /// Returns the sides as bit flags, in the order that files store them.
    pub(crate) fn bits(self) -> u8 {
        let Self { left, right, top, bottom } = self;
        u8::from(left) | u8::from(right) << 1 | u8::from(top) << 2 | u8::from(bottom) << 3
    }
}
