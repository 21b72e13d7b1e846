//! Limits on sizes and speeds. `docs/formats.md` lists these together with the limits on files.

use crate::error::{Error, ErrorKind, Result};

/// The maximum width or height of a terrain, an image or a mask, in pixels.
pub const MAX_SIDE: u32 = 65_536;

/// The maximum width or height of a [`Stamp`](crate::Stamp), in pixels.
pub const MAX_STAMP_SIDE: u32 = 4096;

/// The maximum number of pixels in an image, a mask or a generated terrain.
pub const MAX_IMAGE_PIXELS: u64 = 1 << 28;

/// The maximum number of pixels that one edit paints. Each 64×64 tile that the edit paints in
/// counts in full. Pixels past the limit are left unpainted.
pub const MAX_PAINTED: u64 = 1 << 28;

/// The maximum number of pixels that one edit lists as [debris](crate::Edit::debris). Pixels past
/// the limit are still removed.
pub const MAX_DEBRIS: usize = 1 << 24;

/// A breaker throws no more debris while it has this many pixels in the air. Crumbs still fall.
pub const MAX_FLYING_PIXELS: usize = 1 << 16;

/// The maximum radius of a [`Lamp`](crate::Lamp), in pixels.
pub const MAX_LAMP_RADIUS: u32 = 2048;

/// The maximum number of rows in a table of reactions.
pub const MAX_REACTIONS: usize = 256;

/// The maximum number of pixels in one dirty rectangle, as returned by a
/// [`Watcher`](crate::Watcher) or by [`Terrain::changed_since`](crate::Terrain::changed_since).
pub const MAX_CHANGE_PIXELS: u64 = 1 << 24;

/// The default memory limit for loading a saved terrain or applying a patch, in bytes (1 GiB).
pub const MEMORY_LIMIT: u64 = 1 << 30;

/// The default memory limit for loading images and other games' levels, in bytes (3 GiB). It is
/// enough for the largest allowed image.
pub const PICTURE_MEMORY_LIMIT: u64 = 3 << 30;

/// The maximum size of a file that can be read, and therefore of one that can be written.
#[cfg(feature = "save")]
pub(crate) const MAX_FILE_BYTES: u64 = (1 << 31) - 1;

/// The maximum speed of a body or a shell along each axis, in pixels per tick.
pub const MAX_SPEED: f32 = 16_384.0;

/// The maximum number of contacts that a shell resolves in one tick. After that many, the shell
/// stays where it is until the next tick.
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
