//! Bit masks, laid out to be shifted onto tiles a band of rows at a time.

use std::fmt;
use std::sync::OnceLock;

use crate::error::Result;
use crate::geometry::Rect;
use crate::limits::check_image_size;
use crate::store::plane::BAND;
use crate::store::{Cover, Window};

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

    /// `from_fn` for a size that is known to be within the limits.
    pub(crate) fn drawn(width: u32, height: u32, mut is_set: impl FnMut(i32, i32) -> bool) -> Self {
        let pixels = Rect::new(0, 0, width, height).pixels();
        Self::of_pixels(width, height, pixels.filter(|&[x, y]| is_set(x, y)))
    }

    pub(crate) fn of_pixels(
        width: u32,
        height: u32,
        pixels: impl Iterator<Item = [i32; 2]>,
    ) -> Self {
        let mut mask = Self { width, height, extent: Rect::default(), words: Vec::new() };
        mask.words = vec![0; (width.div_ceil(64) as usize + 2) * mask.stride() + BAND];
        pixels.for_each(|[x, y]| {
            let index = mask.index(x >> 6, y);
            mask.words[index] |= 1 << (x & 63);
            mask.extent = mask.extent.union(Rect::of_pixel([x, y]));
        });
        mask
    }

    /// The pixels within `radius` of the middle one. `radius` is at most `MAX_KEPT_RADIUS`.
    #[inline]
    pub(crate) fn disc(radius: u32) -> &'static Self {
        const COUNT: usize = MAX_KEPT_RADIUS as usize + 1;
        static DISCS: [OnceLock<Mask>; COUNT] = [const { OnceLock::new() }; COUNT];
        DISCS[radius as usize].get_or_init(|| {
            let (side, r) = (2 * radius + 1, radius as i32);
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
    pub fn contains(&self, [x, y]: [i32; 2]) -> bool {
        self.extent.contains([x, y]) && self.words[self.index(x >> 6, y)] >> (x & 63) & 1 != 0
    }

    /// The smallest rectangle round the set pixels, with the mask's top left pixel on `at`.
    #[inline(always)]
    pub(crate) fn extent_at(&self, at: [i32; 2]) -> Rect {
        self.extent.shifted(at)
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.height as usize + BAND
    }

    #[inline(always)]
    fn index(&self, strip: i32, y: i32) -> usize {
        (strip + 1) as usize * self.stride() + (y + BAND as i32) as usize
    }

    /// The mask's words for `count` rows from `first` of the tile at `origin`, with its own top
    /// left pixel on `at`. The rows may reach less than a band past its top and bottom.
    #[inline(always)]
    pub(crate) fn rows(
        &self,
        at: [i32; 2],
        origin: [i32; 2],
        first: usize,
        count: usize,
    ) -> impl Iterator<Item = u64> {
        let x = origin[0] - at[0];
        let start = self.index(x >> 6, origin[1] + first as i32 - at[1]);
        let (left, right) =
            (&self.words[start..][..count], &self.words[start + self.stride()..][..count]);
        let shift = x as u32 & 63;
        // Two shifts on the right, because one of 64 is not allowed.
        left.iter().zip(right).map(move |(left, right)| left >> shift | right << 1 << (63 - shift))
    }

    /// Sets `cover` to the mask's pixels in a window of `extent_at(at)`.
    #[inline(always)]
    pub(crate) fn cover(&self, at: [i32; 2], window: &Window, map_height: u32, cover: &mut Cover) {
        cover.select(&window.rows);
        let rows = cover.rows();
        let words = self.rows(at, window.origin, rows.start, rows.len());
        for (out, word) in cover.bits[rows.clone()].iter_mut().zip(words) {
            *out = word & window.columns;
        }
        let rows_in_map = map_height as usize - window.origin[1] as usize;
        if rows_in_map < rows.end {
            cover.bits[rows_in_map..].fill(0);
        }
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mask({}x{})", self.width, self.height)
    }
}
