//! Pictures whose palette indices mean something.

use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;

use super::image_error::undecodable;
use super::loaded::Format;
use super::{bmp, chunks};
use crate::error::Result;
use crate::geometry::Rect;
use crate::limits::check_image_size;
use crate::picture::image::{BLACK, Colour, Image};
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
    /// Returns `None`, without decoding any pixels, unless this is an indexed PNG, BMP or GIF whose
    /// palette passes `is_wanted`.
    pub fn decode(
        bytes: &[u8],
        format: Format,
        is_wanted: impl Fn(&[Colour]) -> bool,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        match format {
            Format::Png => Self::from_png(bytes, &is_wanted, budget),
            Format::Bmp => Self::from_bmp(bytes, &is_wanted, budget),
            Format::Gif => Self::from_gif(bytes, &is_wanted, budget),
            _ => Ok(None),
        }
    }

    fn zeroed(size: [u32; 2], depth: usize, palette: Vec<Colour>, budget: &Budget) -> Result<Self> {
        let [width, height] = size;
        check_image_size(width, height)?;
        let row_bytes = (width as usize * depth).div_ceil(8);
        budget.spend(row_bytes as u64 * u64::from(height))?;
        let packed = vec![0; row_bytes * height as usize];
        Ok(Self { width, height, palette, packed, row_bytes, depth })
    }

    fn from_png(bytes: &[u8], is_wanted: PaletteTest, budget: &Budget) -> Result<Option<Self>> {
        chunks::check_palette(bytes)?;
        let chunk = |wanted: &[u8; 4]| chunks::chunks(bytes).find(|(name, _)| *name == wanted);
        let Some((_, colours)) = chunk(b"PLTE") else { return Ok(None) };
        let alphas = chunk(b"tRNS").map_or(&[][..], |(_, alphas)| alphas);
        let palette = palette(colours, |index| alphas.get(index).copied().unwrap_or(255));
        if !is_wanted(&palette) {
            return Ok(None);
        }
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(damaged)?;
        let info = reader.info();
        if info.color_type != png::ColorType::Indexed {
            return Ok(None);
        }
        let mut indexed =
            Self::zeroed(info.size().into(), info.bit_depth as usize, palette, budget)?;
        reader.next_frame(&mut indexed.packed).map_err(damaged)?;
        Ok(Some(indexed))
    }

    fn from_bmp(bytes: &[u8], is_wanted: PaletteTest, budget: &Budget) -> Result<Option<Self>> {
        let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(undecodable)?;
        let palette = decoder.get_palette().map(|colours| palette(colours.as_flattened(), |_| 255));
        let Some(palette) = palette.filter(|palette| is_wanted(palette)) else { return Ok(None) };
        let mut indexed = Self::zeroed(decoder.dimensions().into(), 8, palette, budget)?;

        budget.check(bytes.len() as u64 + decoder.total_bytes())?;
        let grey =
            bmp::with_indices_as_greys(bytes).ok_or_else(|| damaged("the BMP is cut off"))?;
        let decoder = BmpDecoder::new(Cursor::new(&grey[..])).map_err(undecodable)?;
        let mut rgb = vec![0; decoder.total_bytes() as usize];
        decoder.read_image(&mut rgb).map_err(undecodable)?;
        for (index, [grey, _, _]) in indexed.packed.iter_mut().zip(rgb.as_chunks().0) {
            *index = *grey;
        }
        Ok(Some(indexed))
    }

    /// Reads the first frame, if that covers the whole picture.
    fn from_gif(bytes: &[u8], is_wanted: PaletteTest, budget: &Budget) -> Result<Option<Self>> {
        let mut decoder = gif::DecodeOptions::new().read_info(bytes).map_err(damaged)?;
        let size = [decoder.width(), decoder.height()];
        let Some(frame) = decoder.next_frame_info().map_err(damaged)? else { return Ok(None) };
        let is_whole = [frame.left, frame.top] == [0, 0] && [frame.width, frame.height] == size;
        let clear = frame.transparent.map(usize::from);
        let colours = decoder.palette().map_err(damaged)?;
        let palette = palette(colours, |index| if Some(index) == clear { 0 } else { 255 });
        if !is_whole || !is_wanted(&palette) {
            return Ok(None);
        }
        let mut indexed = Self::zeroed(size.map(u32::from), 8, palette, budget)?;
        decoder.read_into_buffer(&mut indexed.packed).map_err(damaged)?;
        Ok(Some(indexed))
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    #[inline]
    pub fn index_at(&self, x: i32, y: i32) -> u8 {
        let bit = x as usize * self.depth;
        self.packed[y as usize * self.row_bytes + bit / 8] << (bit % 8) >> (8 - self.depth)
    }

    /// The picture in its own colours. An index beyond the palette is black.
    pub fn to_image(&self) -> Image {
        self.in_colours(&std::array::from_fn(|index| *self.palette.get(index).unwrap_or(&BLACK)))
    }

    pub fn in_colours(&self, palette: &[Colour; 256]) -> Image {
        Image::from_fn_unchecked(self.width, self.height, |x, y| {
            palette[usize::from(self.index_at(x, y))]
        })
    }

    /// Whether `image` is this picture in its own colours.
    pub fn is_shown_by(&self, image: &Image) -> bool {
        let colour = |[x, y]: [i32; 2]| self.palette.get(usize::from(self.index_at(x, y)));
        image.bounds() == self.bounds()
            && image.bounds().pixels().all(|pixel| colour(pixel) == Some(&image.colour_at(pixel)))
    }
}

type PaletteTest<'a> = &'a dyn Fn(&[Colour]) -> bool;

fn palette(rgb: &[u8], alpha: impl Fn(usize) -> u8) -> Vec<Colour> {
    let colours = rgb.as_chunks().0.iter().enumerate();
    colours.map(|(index, &[r, g, b])| [r, g, b, alpha(index)]).collect()
}
