//! Recognising a file's format, and saying why one cannot be read.

use std::path::Path;

use image::ImageFormat;

use super::loaded::Format;
use super::{liero, lxl};
use crate::error::{Error, ErrorKind, Result};
use crate::save::WCMAP_SIGNATURE;

/// Enough of a file's start to tell what it is.
pub const SIGNATURE_BYTES: u64 = 64;

const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// `start` is the file's first bytes, or all of them.
pub fn picture_format(start: &[u8]) -> Result<Format> {
    match image::guess_format(start) {
        Ok(ImageFormat::Png) => Ok(Format::Png),
        // Its signature is only two letters, so check for the zeros of its header's size too.
        Ok(ImageFormat::Bmp) if start.get(15..18) == Some(&[0; 3]) && start[14] >= 12 => {
            Ok(Format::Bmp)
        }
        Ok(ImageFormat::Gif) => Ok(Format::Gif),
        Ok(ImageFormat::Jpeg) => Ok(Format::Jpeg),
        Ok(ImageFormat::WebP) => Ok(Format::WebP),
        _ if start.is_empty() => unsupported("the file is empty"),
        _ => unsupported("not a PNG, BMP, GIF, JPEG or WebP picture"),
    }
}

/// Like `picture_format`, for any kind of map.
pub fn map_format(name: &Path, start: &[u8]) -> Result<Format> {
    let picture = picture_format(start);
    if picture.is_ok() || start.is_empty() {
        picture
    } else if start.starts_with(WCMAP_SIGNATURE) {
        Ok(Format::Wcmap)
    } else if lxl::SIGNATURES.iter().any(|signature| start.starts_with(signature)) {
        Ok(Format::OpenLieroX)
    } else if start.starts_with(ZIP_SIGNATURE) {
        unsupported(
            "this is a zip archive, as a Hedgewars .hwp package is: unzip it, and open the map's folder, which a package has under Maps",
        )
    } else if has_ending(name, &["lev"]) || start.starts_with(liero::SIZED_SIGNATURE) {
        Ok(Format::Liero)
    } else if has_ending(name, &["bit"]) {
        unsupported(
            "this is a Worms Armageddon monochrome map, which that game draws from its themes: export it from the game's editor as a PNG, and open that",
        )
    } else {
        unsupported(
            "not a map: expected a PNG, BMP, GIF, JPEG or WebP picture, a .lev, .lxl or .wcmap file, or a map's folder",
        )
    }
}

pub fn has_ending(name: &Path, endings: &[&str]) -> bool {
    name.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

fn unsupported(cause: &str) -> Result<Format> {
    Err(Error::new(ErrorKind::Unsupported, cause))
}
