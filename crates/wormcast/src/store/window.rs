//! Splitting rectangles along tile boundaries.

use std::ops::Range;

use super::plane::{Plane, TILE, Word};
use crate::geometry::Rect;
use crate::geometry::bits::span;

/// The part of a rectangle that lies in one tile.
#[derive(Clone)]
pub struct Window {
    /// The tile's top left pixel.
    pub origin: [i32; 2],
    pub rows: Range<usize>,
    pub columns: u64,
}

impl Window {
    /// Returns `columns` as a range, counted from the tile's left edge.
    #[inline(always)]
    pub fn across(&self) -> Range<usize> {
        self.columns.trailing_zeros() as usize..64 - self.columns.leading_zeros() as usize
    }

    #[inline(always)]
    pub fn area(&self) -> Rect {
        let [x, y] = self.pixel(self.across().start, self.rows.start);
        Rect::new(x, y, self.across().len() as u32, self.rows.len() as u32)
    }

    /// Returns the window's pixels.
    pub fn plane(&self) -> Plane {
        std::array::from_fn(|y| if self.rows.contains(&y) { self.columns } else { 0 })
    }

    /// Converts tile coordinates to map coordinates.
    #[inline(always)]
    pub fn pixel(&self, x: usize, y: usize) -> [i32; 2] {
        [self.origin[0] + x as i32, self.origin[1] + y as i32]
    }

    /// Returns `bits`, clipped to the window's columns, as a word in the tile's row `y`.
    #[inline(always)]
    pub fn word(&self, y: usize, bits: u64) -> Word {
        Word { start: self.pixel(0, y), bits: bits & self.columns }
    }
}

/// Splits `area`, which must lie inside the map, into one window per tile, in row-major order.
#[inline(always)]
pub fn windows(area: Rect) -> impl Iterator<Item = Window> {
    let right = area.x + area.width as i32;
    let bottom = area.y + area.height as i32;
    let mut next = [area.x, if area.width == 0 { bottom } else { area.y }];
    std::iter::from_fn(
        // A closure that is not inlined is compiled separately, without the SIMD features that
        // `multiversion` chose for its caller. So every closure on a hot path is `inline(always)`.
        #[inline(always)]
        move || {
            let [x, y] = next;
            if y >= bottom {
                return None;
            }
            let origin = [x & -TILE, y & -TILE];
            let end = [right.min(origin[0] + TILE), bottom.min(origin[1] + TILE)];
            next = if end[0] < right { [end[0], y] } else { [area.x, end[1]] };
            let rows = (y & (TILE - 1)) as usize..((end[1] - 1) & (TILE - 1)) as usize + 1;
            Some(Window { origin, rows, columns: span(x as u32, (end[0] - 1) as u32) })
        },
    )
}

/// Splits `area`, which must lie inside the map, into one strip per row of tiles.
pub fn strips(area: Rect) -> impl Iterator<Item = Rect> {
    let strip = move |y: i32| Rect { y, height: TILE as u32, ..area }.intersection(area);
    (area.y & -TILE..area.bottom()).step_by(TILE as usize).map(strip)
}
