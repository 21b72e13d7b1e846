//! Bit masks, laid out to be shifted onto tiles a band of rows at a time.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Rect;
use crate::geometry::bits::{first, pack};
use crate::limits::check_image_size;
use crate::store::Word;
use crate::store::plane::BAND;

/// Discs up to this radius are rasterised once and kept.
pub(crate) const MAX_KEPT_RADIUS: u32 = 128;

/// Any set of pixels in a rectangle: a sprite's silhouette, a brush, a loose piece of ground.
#[derive(Clone, PartialEq, Eq)]
pub struct Mask {
    width: u32,
    height: u32,
    /// The smallest rectangle round the set pixels.
    extent: Rect,
    /// Strips 64 pixels wide, a word to a row. There is an empty strip on either side and an empty
    /// band above and below each, so that reading a little past any edge needs no special case.
    words: Vec<u64>,
}

impl Mask {
    /// The pixels for whose `x`, `y` `is_set` holds.
    ///
    /// Fails if the size is zero or past the [limits](crate::limits).
    pub fn from_fn(width: u32, height: u32, is_set: impl FnMut(i32, i32) -> bool) -> Result<Self> {
        check_image_size(width, height)?;
        Ok(Self::drawn(width, height, is_set))
    }

    /// The set bits of `words`. Each row starts a new word, with its leftmost pixel in the lowest bit.
    ///
    /// Fails if the size is zero or past the [limits](crate::limits), or `words` has another length.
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

    /// The words that `from_rows` takes.
    #[cfg(feature = "serde")]
    pub(crate) fn rows(&self) -> impl Iterator<Item = u64> {
        let strips = self.width.div_ceil(64) as i32;
        (0..self.height as i32)
            .flat_map(move |y| (0..strips).map(move |strip| self.words[self.index(strip, y)]))
    }

    /// `from_fn` for a size that is known to be within the limits.
    pub(crate) fn drawn(width: u32, height: u32, mut is_set: impl FnMut(i32, i32) -> bool) -> Self {
        Self::of_words(width, height, |left, y| {
            let mut flags = [0; 64];
            for (x, flag) in (left..width as i32).zip(&mut flags) {
                *flag = is_set(x, y).into();
            }
            pack(&flags)
        })
    }

    fn empty(width: u32, height: u32) -> Self {
        let mut mask = Self { width, height, extent: Rect::default(), words: Vec::new() };
        mask.words = vec![0; (width.div_ceil(64) as usize + 2) * mask.stride() + BAND];
        mask
    }

    /// `word` gives the 64 pixels from `x`, `y` rightward. It is asked in reading order.
    pub(crate) fn of_words(width: u32, height: u32, mut word: impl FnMut(i32, i32) -> u64) -> Self {
        let mut mask = Self::empty(width, height);
        for y in 0..height as i32 {
            for x in (0..width as i32).step_by(64) {
                mask.add(Word { start: [x, y], bits: word(x, y) & first(width - x as u32) });
            }
        }
        mask
    }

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

    fn add(&mut self, word: Word) {
        if word.bits != 0 {
            let index = self.index(word.start[0] >> 6, word.start[1]);
            self.words[index] |= word.bits;
            self.extent = self.extent.union(word.area());
        }
    }

    /// The pixels within `radius` of the middle one. `radius` is at most `MAX_KEPT_RADIUS`.
    #[inline]
    pub(crate) fn disc(radius: u32) -> &'static Self {
        const COUNT: usize = MAX_KEPT_RADIUS as usize + 1;
        static DISCS: [OnceLock<Mask>; COUNT] = [const { OnceLock::new() }; COUNT];
        DISCS[radius as usize].get_or_init(|| {
            let side = 2 * radius + 1;
            let r = radius as i32;
            Self::drawn(side, side, |x, y| (x - r).pow(2) + (y - r).pow(2) <= r * r)
        })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether a pixel is set.
    #[inline]
    pub fn contains(&self, [x, y]: [i32; 2]) -> bool {
        self.extent.contains([x, y]) && self.words[self.index(x >> 6, y)] >> (x & 63) & 1 != 0
    }

    /// The smallest rectangle round the set pixels, with the mask's top left pixel on `at`.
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

    /// Its rows as they lie over the tile at `origin`, with its own top left pixel on `at`.
    /// The two must overlap.
    #[inline(always)]
    pub(crate) fn over(&self, at: [i32; 2], origin: [i32; 2]) -> Overlay<'_> {
        let x = origin[0] - at[0];
        let left = ((x >> 6) + 1) as usize * self.stride();
        let first = left.wrapping_add_signed((origin[1] - at[1]) as isize + BAND as isize);
        Overlay { words: &self.words, first, stride: self.stride(), shift: x as u32 & 63 }
    }
}

/// A mask's rows, shifted onto a tile's. Those up to a band past its top and bottom can be read.
#[derive(Clone, Copy)]
pub(crate) struct Overlay<'a> {
    words: &'a [u64],
    /// Where the tile's top row would be in the left strip. It may have wrapped below zero.
    first: usize,
    stride: usize,
    shift: u32,
}

impl<'a> Overlay<'a> {
    #[inline(always)]
    fn join(self, left: u64, right: u64) -> u64 {
        // Two shifts on the right, because one of 64 is not allowed.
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
