//! The pixels that an edit touches, handed out a tile at a time.

use super::plane::{self, Cover, EMPTY, Plane, TILE, Word};
use super::window::{Window, windows};
use crate::geometry::Rect;
use crate::picture::mask::Mask;

#[derive(Clone, Copy)]
pub enum Stencil<'a> {
    /// All of the edit's reach.
    Full,
    /// With its top left pixel on this one.
    Mask(&'a Mask, [i32; 2]),
    /// In order of tile, and all in the map.
    Words(&'a [Word]),
    /// What this draws into each strip.
    Drawn(&'a dyn Fn(&mut Strip)),
}

impl Stencil<'_> {
    /// Calls `visit` with the top left pixel of each tile that may be touched within `reach`, and
    /// the pixels touched there. `wanted` can turn a tile down before those are worked out.
    #[inline(always)]
    pub(super) fn for_each_tile<T>(
        self,
        reach: Rect,
        target: &mut T,
        wanted: impl Fn(&T, [i32; 2]) -> bool,
        mut visit: impl FnMut(&mut T, [i32; 2], &mut Cover),
    ) {
        let mut cover = Cover::whole(EMPTY);
        let mut strip = Strip::default();
        let mut words = if let Self::Words(words) = self { words } else { &[] };
        for window in windows(reach) {
            let is_touched = match self {
                Self::Words(_) => cover_words(&mut words, &window, &mut cover),
                Self::Drawn(draw) => strip.cover(draw, reach, &window, &mut cover),
                _ => true,
            };
            if !(is_touched && wanted(target, window.origin)) {
                continue;
            }
            cover.select(&window.rows);
            match self {
                Self::Full => cover_window(&window, &mut cover),
                Self::Mask(mask, at) => cover_mask(mask, at, &window, &mut cover),
                _ => {}
            }
            visit(target, window.origin, &mut cover);
        }
    }
}

#[inline(always)]
fn cover_window(window: &Window, cover: &mut Cover) {
    cover.fill_with(
        #[inline(always)]
        |first| {
            std::array::from_fn(
                |i| if window.rows.contains(&(first + i)) { window.columns } else { 0 },
            )
        },
    );
}

#[inline(always)]
fn cover_mask(mask: &Mask, at: [i32; 2], window: &Window, cover: &mut Cover) {
    let rows = mask.over(at, window.origin);
    cover.fill_with(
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

/// Takes the window's words off the front of `words`, and says whether it has any.
#[inline(always)]
fn cover_words(words: &mut &[Word], window: &Window, cover: &mut Cover) -> bool {
    let order = |[x, y]: [i32; 2]| [y, x];
    let passed = words.iter().take_while(|word| order(word.tile()) <= order(window.origin)).count();
    let (own, rest) = words.split_at(passed);
    *words = rest;
    if own.is_empty() {
        return false;
    }
    cover.bits = EMPTY;
    for word in own.iter().filter(|word| word.tile() == window.origin) {
        cover.bits[word.row()] |= word.bits & window.columns;
    }
    cover.bits[window.rows.end..].fill(0);
    true
}

/// A shape's pixels in one row of tiles, kept as the places where a row goes in or out of it.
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

    /// The windows of `reach` must come in reading order. Says whether any pixel is covered.
    fn cover(
        &mut self,
        draw: &dyn Fn(&mut Self),
        reach: Rect,
        window: &Window,
        cover: &mut Cover,
    ) -> bool {
        let column = (window.origin[0] / TILE - reach.x / TILE) as usize;
        if column == 0 {
            self.area =
                reach.intersection(Rect::new(reach.x, window.origin[1], reach.width, TILE as u32));
            self.flips.clear();
            self.flips.resize(windows(self.area).count(), EMPTY);
            draw(self);
        } else {
            // A row goes on as its last pixel in the tile before was.
            let [.., before, own] = &mut self.flips[..=column] else { return false };
            *own = plane::combine(before, own, |before, own| 0u64.wrapping_sub(before >> 63) ^ own);
        }
        cover.bits = self.flips[column].map(|row| row & window.columns);
        cover.bits != EMPTY
    }
}
