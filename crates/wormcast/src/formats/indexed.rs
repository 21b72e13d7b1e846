//! Pictures whose palette indices mean something.

use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;

use super::loaded::Format;
use super::picture::undecodable;
use crate::error::Result;
use crate::limits::check_image_size;
use crate::picture::image::{Colour, Image};
use crate::save::{Budget, damaged};

/// A picture's palette indices, as they are stored.
pub struct Indexed {
    pub width: u32,
    pub height: u32,
    pub palette: Vec<Colour>,
    packed: Vec<u8>,
    row_bytes: usize,
    depth: usize,
}

impl Indexed {
    /// Gives `None` for a picture that is not an indexed PNG or BMP.
    pub fn decode(bytes: &[u8], format: Format, budget: &Budget) -> Result<Option<Self>> {
        match format {
            Format::Png => Self::from_png(bytes, budget),
            Format::Bmp => Self::from_bmp(bytes, budget),
            _ => Ok(None),
        }
    }

    fn blank(
        size: (u32, u32),
        depth: usize,
        palette: Vec<Colour>,
        budget: &Budget,
    ) -> Result<Self> {
        let (width, height) = size;
        check_image_size(width, height)?;
        let row_bytes = (width as usize * depth).div_ceil(8);
        budget.spend(row_bytes as u64 * u64::from(height))?;
        let packed = vec![0; row_bytes * height as usize];
        Ok(Self { width, height, palette, packed, row_bytes, depth })
    }

    fn from_png(bytes: &[u8], budget: &Budget) -> Result<Option<Self>> {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(damaged)?;
        let info = reader.info();
        let (png::ColorType::Indexed, Some(palette)) = (info.color_type, &info.palette) else {
            return Ok(None);
        };
        let alphas = info.trns.as_deref().unwrap_or_default().iter().chain(std::iter::repeat(&255));
        let palette =
            palette.as_chunks().0.iter().zip(alphas).map(|(&[r, g, b], &a)| [r, g, b, a]).collect();
        let mut indexed = Self::blank(info.size(), info.bit_depth as usize, palette, budget)?;
        reader.next_frame(&mut indexed.packed).map_err(damaged)?;
        Ok(Some(indexed))
    }

    fn from_bmp(bytes: &[u8], budget: &Budget) -> Result<Option<Self>> {
        let mut decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(undecodable)?;
        let Some(palette) = decoder.get_palette() else { return Ok(None) };
        let palette = palette.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
        decoder.set_indexed_color(true);
        let mut indexed = Self::blank(decoder.dimensions(), 8, palette, budget)?;
        decoder.read_image(&mut indexed.packed).map_err(undecodable)?;
        Ok(Some(indexed))
    }

    pub fn index_at(&self, x: i32, y: i32) -> u8 {
        let bit = x as usize * self.depth;
        self.packed[y as usize * self.row_bytes + bit / 8] << (bit % 8) >> (8 - self.depth)
    }

    /// Whether `image` is this picture in its own colours.
    pub fn is_shown_by(&self, image: &Image) -> bool {
        let colour = |[x, y]: [i32; 2]| self.palette.get(usize::from(self.index_at(x, y)));
        [image.width(), image.height()] == [self.width, self.height]
            && image.bounds().pixels().all(|pixel| colour(pixel) == Some(&image.colour_at(pixel)))
    }
}
