//! Bit masks, laid out so that eight rows at a time can be shifted onto a tile.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Rect;
use crate::geometry::bits::{first, pack};
use crate::limits::check_image_size;
use crate::store::Word;
use crate::store::plane::BAND;

/// Discs up to this radius are rasterised once and cached.
pub(crate) const MAX_CACHED_RADIUS: u32 = 128;

/// A bitmap with one bit per pixel, such as a sprite's collision mask, a brush or the shape of a
/// loose piece of ground.
#[derive(Clone, PartialEq, Eq)]
pub struct Mask {
    width: u32,
    height: u32,
    /// The bounding box of the set pixels.
    extent: Rect,
    /// Vertical strips 64 pixels wide, with one word per row. An empty strip on each side and eight
    /// empty rows above and below let reads run slightly past any edge without a special case.
    words: Vec<u64>,
}

impl Mask {
    /// Creates a mask in which a pixel is set if `is_set(x, y)` returns true.
    ///
    /// Fails if the size is zero or exceeds the [limits](crate::limits).
    pub fn from_fn(width: u32, height: u32, is_set: impl FnMut(i32, i32) -> bool) -> Result<Self> {
        check_image_size(width, height)?;
        Ok(Self::from_fn_unchecked(width, height, is_set))
    }

    /// Creates a mask from packed bits. Each row starts a new word, with the leftmost pixel in the
    /// lowest bit.
    ///
    /// Fails if the size is zero or exceeds the [limits](crate::limits), or if the length of
    /// `words` is not `width.div_ceil(64) * height`.
    pub fn from_rows(width: u32, height: u32, words: &[u64]) -> Result<Self> {
        check_image_size(width, height)?;
        let per_row = width.div_ceil(64) as usize;
        let needed = per_row * height as usize;
        if words.len() != needed {
            let cause = format!("{width}x{height} bits take {needed} words, not {}", words.len());
            return Err(Error::new(ErrorKind::Invalid, cause));
        }
        Ok(Self::of_words(width, height, |x, y| words[y as usize * per_row + x as usize / 64]))
    }

    /// Returns the packed bits in the layout that `from_rows` takes.
    #[cfg(feature = "serde")]
    pub(crate) fn rows(&self) -> impl Iterator<Item = u64> {
        let strips = self.width.div_ceil(64) as i32;
        (0..self.height as i32)
            .flat_map(move |y| (0..strips).map(move |strip| self.words[self.index(strip, y)]))
    }

    /// Like `from_fn`, but does not check the size against the limits.
    pub(crate) fn from_fn_unchecked(
        width: u32,
        height: u32,
        mut is_set: impl FnMut(i32, i32) -> bool,
    ) -> Self {
        Self::of_words(width, height, |left, y| {
            let mut flags = [0; 64];
            for (x, flag) in (left..width as i32).zip(&mut flags) {
                *flag = is_set(x, y).into();
            }
            pack(&flags)
        })
    }

    pub(crate) fn empty(width: u32, height: u32) -> Self {
        let mut mask = Self { width, height, extent: Rect::default(), words: Vec::new() };
        mask.words = vec![0; (width.div_ceil(64) as usize + 2) * mask.stride() + BAND];
        mask
    }

    /// Creates a mask from `word(x, y)`, which returns the 64 pixels from `x`, `y` to the right.
    /// The closure is called in row-major order.
    pub(crate) fn of_words(width: u32, height: u32, mut word: impl FnMut(i32, i32) -> u64) -> Self {
        let mut mask = Self::empty(width, height);
        for y in 0..height as i32 {
            for strip in 0..width.div_ceil(64) as i32 {
                let index = mask.index(strip, y);
                mask.words[index] = word(strip * 64, y) & first(width - strip as u32 * 64);
            }
        }
        mask.fit_extent();
        mask
    }

    /// Flips a pixel, which must lie inside the mask. Call `fit_extent` afterwards.
    #[cfg(feature = "physics")]
    pub(crate) fn flip(&mut self, [x, y]: [i32; 2]) {
        let index = self.index(x >> 6, y);
        self.words[index] ^= 1 << (x & 63);
        self.extent = self.extent.union(Rect::of_pixel([x, y]));
    }

    pub(crate) fn fit_extent(&mut self) {
        self.extent = Rect::default();
        for strip in 0..self.width.div_ceil(64) as i32 {
            let rows = &self.words[self.index(strip, 0)..][..self.height as usize];
            let Some(top) = rows.iter().position(|&row| row != 0) else { continue };
            let bottom = rows.iter().rposition(|&row| row != 0).unwrap_or(top);
            let bits = rows.iter().fold(0, |all, row| all | row);
            let area = Word { start: [strip * 64, top as i32], bits }.area();
            self.extent = self.extent.union(Rect { height: (bottom - top) as u32 + 1, ..area });
        }
    }

    #[cfg(feature = "formats")]
    pub(crate) fn of_pixels(
        width: u32,
        height: u32,
        pixels: impl Iterator<Item = [i32; 2]>,
    ) -> Self {
        let mut mask = Self::empty(width, height);
        for pixel in pixels {
            mask.add(Word::of(pixel));
        }
        mask
    }

    /// Creates a mask from words that may start at any column. Their pixels must lie inside it.
    pub(crate) fn of_runs(width: u32, height: u32, words: impl Iterator<Item = Word>) -> Self {
        let mut mask = Self::empty(width, height);
        for Word { start: [x, y], bits } in words {
            mask.add(Word { start: [x & !63, y], bits: bits << (x & 63) });
            mask.add(Word { start: [(x & !63) + 64, y], bits: bits >> 1 >> (63 - (x & 63)) });
        }
        mask
    }

    /// Returns the 64 pixels from `x`, `y` to the right. They may lie outside the mask.
    #[inline]
    pub(crate) fn row(&self, [x, y]: [i32; 2]) -> u64 {
        if y as u32 >= self.height || x <= -64 || x >= self.width as i32 {
            return 0;
        }
        let [left, right] = [0, 1].map(|next| self.words[self.index((x >> 6) + next, y)]);
        left >> (x & 63) | right << 1 << (63 - (x & 63))
    }

    /// Iterates over the words that have a set pixel, row by row.
    pub(crate) fn words(&self) -> impl Iterator<Item = Word> {
        let [left, right] = [self.extent.x & !63, self.extent.right()];
        let mut next = [left, self.extent.y];
        std::iter::from_fn(move || {
            while next[1] < self.extent.bottom() {
                let start @ [x, y] = next;
                next = if x + 64 < right { [x + 64, y] } else { [left, y + 1] };
                if let bits @ 1.. = self.words[self.index(x >> 6, y)] {
                    return Some(Word { start, bits });
                }
            }
            None
        })
    }

    fn add(&mut self, word: Word) {
        if word.bits != 0 {
            let index = self.index(word.start[0] >> 6, word.start[1]);
            self.words[index] |= word.bits;
            self.extent = self.extent.union(word.area());
        }
    }

    /// Returns a cached mask of a filled circle. `radius` must be at most `MAX_CACHED_RADIUS`.
    #[inline]
    pub(crate) fn disc(radius: u32) -> &'static Self {
        const COUNT: usize = MAX_CACHED_RADIUS as usize + 1;
        static DISCS: [OnceLock<Mask>; COUNT] = [const { OnceLock::new() }; COUNT];
        DISCS[radius as usize].get_or_init(|| {
            let side = 2 * radius + 1;
            let r = radius as i32;
            Self::from_fn_unchecked(side, side, |x, y| (x - r).pow(2) + (y - r).pow(2) <= r * r)
        })
    }

    /// Returns the width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Returns the height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Returns whether a pixel is set. Pixels outside the mask are not set.
    #[inline]
    pub fn contains(&self, [x, y]: [i32; 2]) -> bool {
        self.extent.contains([x, y]) && self.words[self.index(x >> 6, y)] >> (x & 63) & 1 != 0
    }

    /// Returns the bounding box of the set pixels when the mask's top left pixel is placed at `at`.
    #[inline(always)]
    pub(crate) fn extent_at(&self, at: [i32; 2]) -> Rect {
        self.extent.shifted(at)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.height as usize + BAND
    }

    #[inline(always)]
    fn index(&self, strip: i32, y: i32) -> usize {
        (strip + 1) as usize * self.stride() + (y + BAND as i32) as usize
    }

    /// Returns the mask's rows aligned to the tile at `origin`, when the mask's top left pixel is
    /// placed at `at`. The mask and the tile must overlap.
    #[inline(always)]
    pub(crate) fn over(&self, at: [i32; 2], origin: [i32; 2]) -> Overlay<'_> {
        let x = origin[0] - at[0];
        let left = ((x >> 6) + 1) as usize * self.stride();
        let first = left.wrapping_add_signed((origin[1] - at[1]) as isize + BAND as isize);
        Overlay { words: &self.words, first, stride: self.stride(), shift: x as u32 & 63 }
    }
}

/// A mask's rows, aligned to a tile. Up to eight rows above and below the mask can also be read.
#[derive(Clone, Copy)]
pub(crate) struct Overlay<'a> {
    words: &'a [u64],
    /// The index that the tile's top row would have in the left strip. It may have wrapped below
    /// zero.
    first: usize,
    stride: usize,
    shift: u32,
}

impl<'a> Overlay<'a> {
    #[inline(always)]
    fn join(self, left: u64, right: u64) -> u64 {
        // `right` is shifted in two steps, because a single shift by 64 would overflow.
        left >> self.shift | right << 1 << (63 - self.shift)
    }

    #[inline(always)]
    fn strips(self, rows: Range<usize>) -> [&'a [u64]; 2] {
        let start = self.first.wrapping_add(rows.start);
        [&self.words[start..][..rows.len()], &self.words[start + self.stride..][..rows.len()]]
    }

    #[inline(always)]
    pub fn word(self, y: usize) -> u64 {
        let [left, right] = self.strips(y..y + 1);
        self.join(left[0], right[0])
    }

    #[inline(always)]
    pub fn words(self, rows: Range<usize>) -> impl Iterator<Item = u64> + use<'a> {
        let [left, right] = self.strips(rows);
        left.iter().zip(right).map(move |(&left, &right)| self.join(left, right))
    }

    #[inline(always)]
    pub fn band(self, first: usize) -> [u64; BAND] {
        let [left, right] = self.strips(first..first + BAND);
        std::array::from_fn(|i| self.join(left[i], right[i]))
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mask({}x{})", self.width, self.height)
    }
}
