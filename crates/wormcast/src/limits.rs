//! Limits on sizes and speeds. `docs/formats.md` lists them with those on files.

use crate::error::{Error, ErrorKind, Result};

/// The longest side of a terrain, an image or a mask, in pixels.
pub const MAX_SIDE: u32 = 65_536;

/// The longest side of an explosion image, in pixels.
pub const MAX_STAMP_SIDE: u32 = 4096;

/// The most pixels in an image, a mask or a generated terrain.
pub const MAX_IMAGE_PIXELS: u64 = 1 << 28;

/// The fastest that a body or a shell moves along either axis, in pixels per tick.
pub const MAX_SPEED: f32 = 16_384.0;

/// The most contacts that a shell makes in one tick. It waits out the rest of that tick.
pub const MAX_BOUNCES: u32 = 4096;

pub(crate) fn check_sides(width: u32, height: u32, max_side: u32) -> Result<()> {
    if width == 0 || height == 0 {
        let cause = format!("{width}x{height} has no pixels; each side must be at least 1");
        return Err(Error::new(ErrorKind::Invalid, cause));
    }
    if width.max(height) > max_side {
        let cause = format!("{width}x{height} is too large; a side is at most {max_side} pixels");
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    Ok(())
}

pub(crate) fn check_image_size(width: u32, height: u32) -> Result<()> {
    check_sides(width, height, MAX_SIDE)?;
    if u64::from(width) * u64::from(height) > MAX_IMAGE_PIXELS {
        let cause =
            format!("{width}x{height} is too large; the limit is {MAX_IMAGE_PIXELS} pixels");
        return Err(Error::new(ErrorKind::TooLarge, cause));
    }
    Ok(())
}
