//! Material looks, padded so that any row of a tile is one contiguous slice of colours.

use std::sync::OnceLock;

use crate::material::Look;
use crate::picture::image::{CLEAR, Colour, Image};
use crate::store::{TILE, Window};

/// A look, plus a padded image of it that is created on the first draw.
#[derive(Clone)]
pub struct PaddedLook {
    pub look: Look,
    widened: OnceLock<Image>,
}

impl PaddedLook {
    pub fn new(look: Look) -> Self {
        Self { look, widened: OnceLock::new() }
    }

    #[inline(always)]
    pub fn rows(&self, window: &Window) -> Rows<'_> {
        let image = self.widened.get_or_init(|| self.widen());
        let [x, y] = window.pixel(0, window.rows.start).map(|v| v as u32);
        match &self.look {
            Look::Colour(_) => Rows::of(image, [0, 0]),
            Look::Texture(own) => Rows::of(image, [x % own.width(), y % own.height()]),
        }
    }

    fn widen(&self) -> Image {
        let tile = TILE as u32;
        let [width, height] = match &self.look {
            Look::Colour(_) => [tile, 1],
            Look::Texture(image) if image.width() % tile == 0 => return image.clone(),
            Look::Texture(image) => [image.width() + tile - 1, image.height()],
        };
        Image::from_fn_unchecked(width, height, |x, y| self.look.colour_at([x, y]))
    }
}

/// A cursor over the image rows that cover a window. Each row starts at the tile's left edge.
pub struct Rows<'a> {
    colours: &'a [Colour],
    stride: usize,
    next: usize,
}

impl<'a> Rows<'a> {
    /// Creates a cursor whose first row starts at pixel `[x, y]`. It wraps from the last row to the
    /// top.
    #[inline(always)]
    pub fn of(image: &'a Image, [x, y]: [u32; 2]) -> Self {
        let stride = image.width() as usize;
        Self { colours: image.colours(), stride, next: y as usize * stride + x as usize }
    }

    /// Creates a cursor over the colours of one tile, from row `y`.
    #[inline(always)]
    pub fn of_tile(colours: &'a [Colour], y: usize) -> Self {
        Self { colours, stride: TILE as usize, next: y * TILE as usize }
    }

    /// Creates a cursor over transparent rows.
    pub fn clear() -> Self {
        Self { colours: &[CLEAR; TILE as usize], stride: 0, next: 0 }
    }

    /// Returns `count` groups of eight colours from the next row, starting at group `first`.
    #[inline(always)]
    pub fn take(&mut self, first: usize, count: usize) -> &'a [[Colour; 8]] {
        let row = self.colours[self.next + first * 8..][..count * 8].as_chunks().0;
        self.next += self.stride;
        if self.next >= self.colours.len() {
            self.next -= self.colours.len();
        }
        row
    }
}
