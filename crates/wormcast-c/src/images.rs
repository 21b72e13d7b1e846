//! Pictures, and explosion images.

use wormcast::{Image, Pose, Stamp};

use crate::basics::{WcColour, WcRect, WcVec};
use crate::boundary::{given, handle, length, list};
use crate::errors::{WcStatus, guard};

/// A picture that never changes.
pub struct WcImage(pub(crate) Image);

/// An explosion image: white makes air, magenta and transparent do nothing, and the rest paints.
pub struct WcStamp(pub(crate) Stamp);

/// A picture from red, green, blue and alpha for each pixel, row by row from the top left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_image_new(
    width: i32,
    height: i32,
    bytes: *const u8,
    size: usize,
    out_image: Option<&mut *mut WcImage>,
) -> WcStatus {
    guard(|| {
        given!(out_image);
        let rgba = list(bytes, size, "bytes")?.to_vec();
        *out_image =
            handle(WcImage(Image::new(length(width, "width")?, length(height, "height")?, rgba)?));
        Ok(())
    })
}

/// Decodes a PNG, BMP, GIF, JPEG or WebP file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wc_image_read(
    bytes: *const u8,
    size: usize,
    out_image: Option<&mut *mut WcImage>,
) -> WcStatus {
    guard(|| {
        given!(out_image);
        *out_image = handle(WcImage(Image::from_bytes(list(bytes, size, "bytes")?)?));
        Ok(())
    })
}

/// This scaled and then turned about its middle. A negative scale flips. Pixels that touched still do.
#[unsafe(no_mangle)]
pub extern "C" fn wc_image_posed(
    image: Option<&WcImage>,
    angle: f32,
    scale: WcVec,
    out_image: Option<&mut *mut WcImage>,
) -> WcStatus {
    guard(|| {
        given!(image, out_image);
        *out_image = handle(WcImage(image.0.posed(Pose::turned(angle).with_scale(scale.into()))?));
        Ok(())
    })
}

/// The whole picture.
#[unsafe(no_mangle)]
pub extern "C" fn wc_image_bounds(
    image: Option<&WcImage>,
    out_bounds: Option<&mut WcRect>,
) -> WcStatus {
    guard(|| {
        given!(image, out_bounds);
        *out_bounds =
            WcRect { x: 0, y: 0, width: image.0.width() as i32, height: image.0.height() as i32 };
        Ok(())
    })
}

/// Frees it.
#[unsafe(no_mangle)]
pub extern "C" fn wc_image_free(image: Option<Box<WcImage>>) {
    drop(image);
}

/// A round hole in a scorched rim. The radius is held to 2,044.
#[unsafe(no_mangle)]
pub extern "C" fn wc_stamp_crater(radius: i32, out_stamp: Option<&mut *mut WcStamp>) -> WcStatus {
    guard(|| {
        given!(out_stamp);
        *out_stamp = handle(WcStamp(Stamp::crater(length(radius, "radius")?)));
        Ok(())
    })
}

/// A picture as an explosion image. Each side is at most 4,096.
#[unsafe(no_mangle)]
pub extern "C" fn wc_stamp_new(
    image: Option<&WcImage>,
    out_stamp: Option<&mut *mut WcStamp>,
) -> WcStatus {
    guard(|| {
        given!(image, out_stamp);
        *out_stamp = handle(WcStamp(Stamp::new(&image.0)?));
        Ok(())
    })
}

/// Another game's crater picture: the red, green and blue of `hole` make air, and all else does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn wc_stamp_keyed(
    image: Option<&WcImage>,
    hole: WcColour,
    out_stamp: Option<&mut *mut WcStamp>,
) -> WcStatus {
    guard(|| {
        given!(image, out_stamp);
        *out_stamp = handle(WcStamp(Stamp::keyed(&image.0, [hole.r, hole.g, hole.b])?));
        Ok(())
    })
}

/// Like `wc_image_posed`, for an explosion image.
#[unsafe(no_mangle)]
pub extern "C" fn wc_stamp_posed(
    stamp: Option<&WcStamp>,
    angle: f32,
    scale: WcVec,
    out_stamp: Option<&mut *mut WcStamp>,
) -> WcStatus {
    guard(|| {
        given!(stamp, out_stamp);
        *out_stamp = handle(WcStamp(stamp.0.posed(Pose::turned(angle).with_scale(scale.into()))?));
        Ok(())
    })
}

/// Frees it.
#[unsafe(no_mangle)]
pub extern "C" fn wc_stamp_free(stamp: Option<Box<WcStamp>>) {
    drop(stamp);
}
