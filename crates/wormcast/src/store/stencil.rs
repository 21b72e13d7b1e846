//! Rasterising an edit's shape into one coverage mask per tile.

use super::plane::{self, Coverage, EMPTY, Plane, TILE, Word};
use super::window::{Window, windows};
use crate::geometry::Rect;
use crate::picture::mask::Mask;

#[derive(Clone, Copy)]
pub enum Stencil<'a> {
    /// Every pixel of the edit's bounding box, `reach`.
    Full,
    /// A mask, and the position of its top left pixel.
    Mask(&'a Mask, [i32; 2]),
    /// A list of words, sorted by tile and all inside the map.
    Words(&'a [Word]),
    /// A callback that rasterises the shape into each strip.
    Drawn(&'a dyn Fn(&mut Strip)),
}

impl Stencil<'_> {
    /// Calls `visit` with the origin and the coverage of each tile that the stencil may touch
    /// within `reach`. `wanted` can reject a tile before its coverage is computed.
    #[inline(always)]
    pub fn for_each_tile<T>(
        self,
        reach: Rect,
        target: &mut T,
        wanted: impl Fn(&T, [i32; 2]) -> bool,
        mut visit: impl FnMut(&mut T, [i32; 2], &mut Coverage),
    ) {
        let mut coverage = Coverage::whole(EMPTY);
        let mut strip = Strip::default();
        let mut words = if let Self::Words(words) = self { words } else { &[] };
        for window in windows(reach) {
            let is_touched = match self {
                Self::Words(_) => cover_words(&mut words, &window, &mut coverage),
                Self::Drawn(draw) => strip.compute_coverage(draw, reach, &window, &mut coverage),
                _ => true,
            };
            if !(is_touched && wanted(target, window.origin)) {
                continue;
            }
            coverage.select(&window.rows);
            match self {
                Self::Full => cover_window(&window, &mut coverage),
                Self::Mask(mask, at) => cover_mask(mask, at, &window, &mut coverage),
                _ => {}
            }
            visit(target, window.origin, &mut coverage);
        }
    }
}

#[inline(always)]
fn cover_window(window: &Window, coverage: &mut Coverage) {
    coverage.fill_with(
        #[inline(always)]
        |first| {
            std::array::from_fn(
                |i| if window.rows.contains(&(first + i)) { window.columns } else { 0 },
            )
        },
    );
}

#[inline(always)]
fn cover_mask(mask: &Mask, at: [i32; 2], window: &Window, coverage: &mut Coverage) {
    let rows = mask.over(at, window.origin);
    coverage.fill_with(
        #[inline(always)]
        |first| {
            let band = rows.band(first);
            // The map may end in the middle of a band.
            std::array::from_fn(|i| {
                if first + i < window.rows.end { band[i] & window.columns } else { 0 }
            })
        },
    );
}

/// Moves the window's words from the front of `words` into `coverage`. Returns false if there were
/// none.
#[inline(always)]
fn cover_words(words: &mut &[Word], window: &Window, coverage: &mut Coverage) -> bool {
    let order = |[x, y]: [i32; 2]| [y, x];
    let passed = words.iter().take_while(|word| order(word.tile()) <= order(window.origin)).count();
    let (own, rest) = words.split_at(passed);
    *words = rest;
    if own.is_empty() {
        return false;
    }
    coverage.bits = EMPTY;
    for word in own.iter().filter(|word| word.tile() == window.origin) {
        coverage.bits[word.row()] |= word.bits & window.columns;
    }
    coverage.bits[window.rows.end..].fill(0);
    true
}

/// A shape's pixels in one row of tiles, stored as the points where each scanline enters or leaves
/// the shape.
#[derive(Default)]
pub struct Strip {
    area: Rect,
    flips: Vec<Plane>,
}

impl Strip {
    pub fn rows(&self) -> std::ops::Range<i32> {
        self.area.y..self.area.bottom()
    }

    /// Flips row `y` from column `x` rightward.
    #[inline]
    pub fn flip_from(&mut self, x: i128, y: i32) {
        if x < self.area.right().into() {
            let x = x.max(self.area.x.into()) as usize;
            self.flips[x / 64 - self.area.x as usize / 64][y as usize % 64] ^= !0 << (x % 64);
        }
    }

    /// Computes a window's coverage, and returns whether any pixel is covered. The windows of
    /// `reach` must be passed in row-major order.
    fn compute_coverage(
        &mut self,
        draw: &dyn Fn(&mut Self),
        reach: Rect,
        window: &Window,
        coverage: &mut Coverage,
    ) -> bool {
        let column = (window.origin[0] / TILE - reach.x / TILE) as usize;
        if column == 0 {
            self.area =
                reach.intersection(Rect::new(reach.x, window.origin[1], reach.width, TILE as u32));
            self.flips.clear();
            self.flips.resize(windows(self.area).count(), EMPTY);
            draw(self);
        } else {
            // Each scanline continues in the state (inside or outside) that it had at the end of
            // the previous tile.
            let [.., before, own] = &mut self.flips[..=column] else { return false };
            *own = plane::combine(before, own, |before, own| 0u64.wrapping_sub(before >> 63) ^ own);
        }
        coverage.bits = self.flips[column].map(|row| row & window.columns);
        coverage.bits != EMPTY
    }
}
