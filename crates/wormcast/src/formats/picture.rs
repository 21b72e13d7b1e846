//! Decoding pictures.

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::loaded::Format;
use crate::edit::Stamp;
use crate::error::{Error, ErrorKind, Result};
use crate::image::{Colour, Image};
use crate::limits::{MAX_SIDE, MAX_STAMP_SIDE, check_image_size, check_sides};
use crate::save::{damaged, read_file, reserve};

pub fn format_of(bytes: &[u8]) -> Option<Format> {
    match image::guess_format(bytes).ok()? {
        ImageFormat::Png => Some(Format::Png),
        // Its signature is only two letters, so check for the zeros of its header's size too.
        ImageFormat::Bmp if bytes.get(15..18) == Some(&[0; 3]) && bytes[14] >= 12 => {
            Some(Format::Bmp)
        }
        ImageFormat::Gif => Some(Format::Gif),
        ImageFormat::Jpeg => Some(Format::Jpeg),
        ImageFormat::WebP => Some(Format::WebP),
        _ => None,
    }
}

fn check_is_picture(bytes: &[u8]) -> Result<()> {
    let cause = if bytes.is_empty() {
        "the file is empty"
    } else {
        "not a PNG, BMP, GIF, JPEG or WebP picture"
    };
    format_of(bytes).map(drop).ok_or_else(|| Error::new(ErrorKind::Unsupported, cause))
}

fn undecodable(error: ImageError) -> Error {
    match error {
        ImageError::Limits(_) => {
            Error::new(ErrorKind::TooLarge, format!("the picture is too large: {error}"))
        }
        ImageError::Unsupported(_) => Error::new(ErrorKind::Unsupported, error),
        _ => damaged(error),
    }
}

fn decode(bytes: &[u8], max_side: u32) -> Result<Image> {
    check_is_picture(bytes)?;
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(damaged)?;
    // Room for the largest picture allowed, at sixteen bits a channel.
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(crate::limits::MAX_IMAGE_PIXELS * 8);
    reader.limits(limits);
    if format_of(bytes) == Some(Format::Jpeg) && !ends_its_last_scan(bytes) {
        return Err(damaged("the JPEG has no end marker"));
    }
    let mut decoder = reader.into_decoder().map_err(undecodable)?;
    let (width, height) = decoder.dimensions();
    check_sides(width, height, max_side)?;
    check_image_size(width, height)?;
    // The decoder would abort for want of memory, so ask first.
    let in_place = decoder.color_type() == image::ColorType::Rgba8;
    reserve(
        decoder.total_bytes() + if in_place { 0 } else { u64::from(width) * u64::from(height) * 4 },
    )?;
    let orientation = decoder.orientation().map_err(undecodable)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(undecodable)?;
    picture.apply_orientation(orientation);
    let (width, height, kind) = (picture.width(), picture.height(), picture.color());
    // Sixteen bits become eight as libpng does it, by dropping the low byte.
    let rgba = match kind.bytes_per_pixel() / kind.channel_count() {
        2 => picture.into_rgba16().iter().map(|sample| (sample >> 8) as u8).collect(),
        _ => picture.into_rgba8().into_raw(),
    };
    Image::new(width, height, rgba)
}

/// The JPEG decoder fills in a cut-off picture without a word. Neither marker occurs in a scan's data.
fn ends_its_last_scan(jpeg: &[u8]) -> bool {
    let last = |marker: u8| jpeg.windows(2).rposition(|pair| pair == [0xff, marker]);
    last(0xd9) > last(0xda)
}

impl Image {
    /// Decodes a PNG, BMP, GIF, JPEG or WebP picture, known by its content.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        decode(bytes, MAX_SIDE)
    }

    /// [`from_bytes`](Self::from_bytes), from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        read_file(path, check_is_picture)
            .and_then(|bytes| Self::from_bytes(&bytes))
            .map_err(|e| e.in_file(path))
    }
}

impl Stamp {
    /// Reads an explosion image from a picture file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::new(&decode(bytes, MAX_STAMP_SIDE)?)
    }

    /// [`from_bytes`](Self::from_bytes), from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        read_file(path, check_is_picture)
            .and_then(|bytes| Self::from_bytes(&bytes))
            .map_err(|e| e.in_file(path))
    }
}

/// A PNG's palette indices, as they are stored.
pub struct Indexed {
    pub width: u32,
    pub height: u32,
    pub palette: Vec<Colour>,
    packed: Vec<u8>,
    row_bytes: usize,
    depth: usize,
}

impl Indexed {
    /// Gives `None` for a picture that is not an indexed PNG.
    pub fn decode(bytes: &[u8]) -> Result<Option<Self>> {
        if format_of(bytes) != Some(Format::Png) {
            return Ok(None);
        }
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(damaged)?;
        let info = reader.info();
        let (png::ColorType::Indexed, Some(palette)) = (info.color_type, &info.palette) else {
            return Ok(None);
        };
        let (width, height, depth) = (info.width, info.height, info.bit_depth as usize);
        check_image_size(width, height)?;
        let alphas = info
            .trns
            .iter()
            .flat_map(|alphas| alphas.iter().copied())
            .chain(std::iter::repeat(255));
        let palette =
            palette.as_chunks().0.iter().zip(alphas).map(|(&[r, g, b], a)| [r, g, b, a]).collect();
        let row_bytes = (width as usize * depth).div_ceil(8);
        reserve(u64::from(width) * u64::from(height) * 5)?;
        let mut packed = vec![0; row_bytes * height as usize];
        reader.next_frame(&mut packed).map_err(damaged)?;
        Ok(Some(Self { width, height, palette, packed, row_bytes, depth }))
    }

    pub fn index_at(&self, x: i32, y: i32) -> u8 {
        let bit = x as usize * self.depth;
        self.packed[y as usize * self.row_bytes + bit / 8] << (bit % 8) >> (8 - self.depth)
    }
}
