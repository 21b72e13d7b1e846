//! Limits on sizes and speeds. `docs/formats.md` lists them with those on files.

use crate::error::{Error, ErrorKind, Result};

/// The longest side of a terrain, an image or a mask, in pixels.
pub const MAX_SIDE: u32 = 65_536;

/// The longest side of an explosion image, in pixels.
pub const MAX_STAMP_SIDE: u32 = 4096;

/// The most pixels in an image, a mask or a generated terrain.
pub const MAX_IMAGE_PIXELS: u64 = 1 << 28;

/// The most pixels that one edit paints, counted in whole squares of 64×64. It leaves the rest as they are.
pub const MAX_PAINTED: u64 = 1 << 28;

/// The most pixels that one edit lists as [debris](crate::Edit::debris). It removes the rest too.
pub const MAX_DEBRIS: usize = 1 << 24;

/// The most pixels in one of the rectangles that say what changed.
pub const MAX_CHANGE_PIXELS: u64 = 1 << 24;

/// The bytes that reading a saved terrain or a patch may take, unless the caller gives a limit.
pub const MEMORY_LIMIT: u64 = 1 << 30;

/// The same for pictures and other games' levels. It has room for the largest picture.
pub const PICTURE_MEMORY_LIMIT: u64 = 3 << 30;

/// The longest file that is read, and so also the longest that is written.
#[cfg(feature = "save")]
pub(crate) const MAX_FILE_BYTES: u64 = (1 << 31) - 1;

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
