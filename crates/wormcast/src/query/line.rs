//! Rasterising the line between two pixel centres.
//!
//! The line is 4-connected: it steps along one axis at a time, so it cannot slip between pixels
//! that touch diagonally. Where it passes exactly through a corner, it always steps in x first, so
//! a mirrored line visits mirrored pixels. Positions are counted in steps from the start.

/// The number of fractional bits in a fixed-point slope.
const PLACES: u32 = 40;
const HALF: u64 = 1 << (PLACES - 1);

/// The longest line, in steps per axis, for which fixed point is exact. Up to this length, the
/// accumulated rounding error is less than the closest that a line can pass to a corner without
/// hitting it.
pub const SHORT: u64 = 1 << 18;

pub trait Line {
    /// Returns the number of x steps taken before the line leaves `row`, which must not be the last
    /// row.
    fn column_leaving(&self, row: i64) -> i64;

    /// Returns the number of y steps taken before the line leaves `column`, which must not be the
    /// last column.
    fn row_leaving(&self, column: i64) -> i64;
}

/// A fixed-point line. Each field is half a slope, rounded so that x steps first at a corner.
pub struct ShortLine {
    x_per_y: u64,
    y_per_x: u64,
}

impl ShortLine {
    #[inline(always)]
    pub fn new([dx, dy]: [u64; 2]) -> Self {
        Self { x_per_y: (dx * HALF).div_ceil(dy.max(1)), y_per_x: dy * HALF / dx.max(1) }
    }
}

impl Line for ShortLine {
    #[inline(always)]
    fn column_leaving(&self, row: i64) -> i64 {
        (((2 * row as u64 + 1) * self.x_per_y + HALF) >> PLACES) as i64
    }

    #[inline(always)]
    fn row_leaving(&self, column: i64) -> i64 {
        (((2 * column as u64 + 1) * self.y_per_x + HALF - 1) >> PLACES) as i64
    }
}

/// A line of any length. It uses division instead of fixed point.
pub struct LongLine(pub [u64; 2]);

impl Line for LongLine {
    fn column_leaving(&self, row: i64) -> i64 {
        let [dx, dy] = self.0.map(u128::from);
        (((2 * row as u128 + 1) * dx + dy) / (2 * dy).max(1)) as i64
    }

    fn row_leaving(&self, column: i64) -> i64 {
        let [dx, dy] = self.0.map(u128::from);
        (((2 * column as u128 + 1) * dy + dx - 1) / (2 * dx).max(1)) as i64
    }
}

/// Iterates over the pixels of the line, including both ends.
pub fn line_pixels(from: [i32; 2], to: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    let line = LongLine([from[0].abs_diff(to[0]).into(), from[1].abs_diff(to[1]).into()]);
    std::iter::successors(Some(from), move |&[x, y]| {
        let steps_in_x = y == to[1]
            || i64::from(x.abs_diff(from[0])) < line.column_leaving(y.abs_diff(from[1]).into());
        let toward = |at: i32, end: i32| at + end.cmp(&at) as i32;
        ([x, y] != to)
            .then(|| if steps_in_x { [toward(x, to[0]), y] } else { [x, toward(y, to[1])] })
    })
}
