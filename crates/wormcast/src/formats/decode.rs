//! Decoding pictures.

use std::io::Cursor;
use std::path::Path;

use image::metadata::Orientation;
use image::{ColorType, ImageDecoder, ImageReader};

use super::contents::{LOSSY_TOLERANCE, Picture};
use super::file::File;
use super::image_error::undecodable;
use super::loaded::Format;
use super::recognise::picture_format;
use super::{chunks, jpeg, webp};
use crate::edit::Stamp;
use crate::error::Result;
use crate::limits::{
    MAX_IMAGE_PIXELS, MAX_SIDE, MAX_STAMP_SIDE, PICTURE_MEMORY_LIMIT, check_image_size, check_sides,
};
use crate::picture::image::Image;
use crate::save::{Budget, damaged};

/// The most bytes that a PNG's compressed colour profile and text may unpack to.
const MAX_PNG_EXTRAS: u64 = 1 << 26;

pub fn decode_picture(bytes: &[u8], max_side: u32, budget: &Budget) -> Result<Picture> {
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
    let is_turned = orientation != Orientation::NoTransforms;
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

    let colour_type = decoder.color_type();
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples).map_err(undecodable)?;
    let image = upright(Image::new(width, height, to_rgba(samples, colour_type))?, orientation);
    let is_lossy = format == Format::Jpeg || (format == Format::WebP && webp::is_lossy(bytes));
    Ok(Picture { image, tolerance: if is_lossy { LOSSY_TOLERANCE } else { 0 } })
}

/// Converts sixteen bits to eight as libpng does, by dropping the low byte. The `image` crate would round.
fn to_rgba(mut samples: Vec<u8>, colour_type: ColorType) -> Vec<u8> {
    if colour_type.bytes_per_pixel() > colour_type.channel_count() {
        samples =
            samples.as_chunks().0.iter().map(|&own| (u16::from_ne_bytes(own) >> 8) as u8).collect();
    }
    let rgba: Vec<[u8; 4]> = match colour_type.channel_count() {
        1 => samples.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
        2 => samples.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
        3 => samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(),
        _ => return samples,
    };
    rgba.into_flattened()
}

/// Turns and mirrors a photograph as its EXIF data says.
fn upright(image: Image, orientation: Orientation) -> Image {
    let (is_transposed, mirrors_x, mirrors_y) = match orientation {
        Orientation::NoTransforms => return image,
        Orientation::FlipHorizontal => (false, true, false),
        Orientation::FlipVertical => (false, false, true),
        Orientation::Rotate180 => (false, true, true),
        Orientation::Rotate90FlipH => (true, false, false),
        Orientation::Rotate90 => (true, false, true),
        Orientation::Rotate270 => (true, true, false),
        Orientation::Rotate270FlipH => (true, true, true),
    };
    let [width, height] = [image.width(), image.height()];
    let [across, down] = if is_transposed { [height, width] } else { [width, height] };
    Image::from_fn_unchecked(across, down, |x, y| {
        let [x, y] = if is_transposed { [y, x] } else { [x, y] };
        let mirrored =
            |is_mirrored, side: u32, v: i32| if is_mirrored { side as i32 - 1 - v } else { v };
        image.colour_at([mirrored(mirrors_x, width, x), mirrored(mirrors_y, height, y)])
    })
}

impl File<'_> {
    pub fn picture(&self, max_side: u32, budget: &Budget) -> Result<Picture> {
        let (bytes, _) = self.load(budget, picture_format)?;
        decode_picture(&bytes, max_side, budget).map_err(|error| error.in_file(&self.path))
    }
}

impl Image {
    /// Decodes a PNG, BMP, GIF, JPEG or WebP picture. The format is recognised by content.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(decode_picture(bytes, MAX_SIDE, &Budget::new(PICTURE_MEMORY_LIMIT))?.image)
    }

    /// Like [`from_bytes`](Self::from_bytes), from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Ok(File::on_disk(path).picture(MAX_SIDE, &Budget::new(PICTURE_MEMORY_LIMIT))?.image)
    }
}

impl Stamp {
    /// Reads an explosion image from a picture file's bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let budget = Budget::new(PICTURE_MEMORY_LIMIT);
        Self::new(&decode_picture(bytes, MAX_STAMP_SIDE, &budget)?.image)
    }

    /// Like [`from_bytes`](Self::from_bytes), from a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let budget = Budget::new(PICTURE_MEMORY_LIMIT);
        Self::new(&File::on_disk(path).picture(MAX_STAMP_SIDE, &budget)?.image)
    }
}
