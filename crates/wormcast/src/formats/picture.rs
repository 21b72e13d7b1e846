//! Decoding pictures.

use std::io::Cursor;
use std::path::Path;

use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageReader};

use super::file::File;
use super::loaded::Format;
use super::recognise::picture_format;
use super::{chunks, jpeg};
use crate::edit::Stamp;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{
    MAX_IMAGE_PIXELS, MAX_SIDE, MAX_STAMP_SIDE, PICTURE_MEMORY_LIMIT, check_image_size, check_sides,
};
use crate::picture::image::Image;
use crate::save::{Budget, damaged};

/// Bytes for what a PNG holds beside its pixels. Its colour profile and its text are compressed.
const MAX_PNG_EXTRAS: u64 = 1 << 26;

pub fn undecodable(error: ImageError) -> Error {
    match error {
        ImageError::Limits(_) => {
            Error::new(ErrorKind::TooLarge, format!("the picture is too large: {error}"))
        }
        ImageError::Unsupported(_) => Error::new(ErrorKind::Unsupported, error),
        _ => damaged(error),
    }
}

pub fn decode(bytes: &[u8], max_side: u32, budget: &Budget) -> Result<Image> {
    let format = picture_format(bytes)?;
    if format == Format::Jpeg && !jpeg::reaches_its_end(bytes) {
        return Err(damaged("the JPEG has no end marker"));
    }
    if format == Format::Png {
        chunks::check_palette(bytes)?;
    }
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(damaged)?;
    let mut limits = image::Limits::default();
    limits.max_alloc =
        Some(if format == Format::Png { MAX_PNG_EXTRAS } else { MAX_IMAGE_PIXELS * 8 });
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(undecodable)?;
    let (width, height) = decoder.dimensions();
    check_sides(width, height, max_side)?;
    check_image_size(width, height)?;
    let orientation = decoder.orientation().map_err(undecodable)?;

    let rgba_bytes = u64::from(width) * u64::from(height) * 4;
    let is_turned = orientation != image::metadata::Orientation::NoTransforms;
    let scratch = match format {
        // A progressive JPEG is first held as two bytes a sample, and a WebP as whole frames.
        Format::Jpeg | Format::WebP => rgba_bytes * 2,
        Format::Gif => rgba_bytes,
        _ if is_turned => rgba_bytes,
        _ => 0,
    };
    let unconverted =
        if decoder.color_type() == ColorType::Rgba8 { 0 } else { decoder.total_bytes() };
    budget.check(rgba_bytes + unconverted + scratch)?;
    budget.spend(rgba_bytes)?;

    let mut picture = eight_bits(DynamicImage::from_decoder(decoder).map_err(undecodable)?);
    picture.apply_orientation(orientation);
    Image::new(picture.width(), picture.height(), picture.into_rgba8().into_raw())
}

/// Sixteen bits become eight as libpng does it, by dropping the low byte.
fn eight_bits(mut picture: DynamicImage) -> DynamicImage {
    let samples: &mut [u16] = match &mut picture {
        DynamicImage::ImageLuma16(samples) => samples,
        DynamicImage::ImageLumaA16(samples) => samples,
        DynamicImage::ImageRgb16(samples) => samples,
        DynamicImage::ImageRgba16(samples) => samples,
        _ => &mut [],
    };
    // The conversion rounds, and keeps a byte that stands twice.
    for sample in samples {
        *sample = (*sample >> 8) * 0x0101;
    }
    picture.into_rgba8().into()
}

impl File<'_> {
    pub fn image(&self, max_side: u32, budget: &Budget) -> Result<Image> {
        self.parse(budget, picture_format, |bytes, _| decode(bytes, max_side, budget))
    }
}

impl Image {
    /// Decodes a PNG, BMP, GIF, JPEG or WebP picture, known by its content.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        decode(bytes, MAX_SIDE, &Budget::new(PICTURE_MEMORY_LIMIT))
    }

    /// [`from_bytes`](Self::from_bytes), from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        File::on_disk(path).image(MAX_SIDE, &Budget::new(PICTURE_MEMORY_LIMIT))
    }
}

impl Stamp {
    /// Reads an explosion image from a picture file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::new(&decode(bytes, MAX_STAMP_SIDE, &Budget::new(PICTURE_MEMORY_LIMIT))?)
    }

    /// [`from_bytes`](Self::from_bytes), from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(&File::on_disk(path).image(MAX_STAMP_SIDE, &Budget::new(PICTURE_MEMORY_LIMIT))?)
    }
}
