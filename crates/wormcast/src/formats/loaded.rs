//! The result of loading a map.

use std::fmt;

use super::warning::Warning;
use crate::generate::rule::Rule;
use crate::terrain::Terrain;

/// A map, and how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The map.
    pub terrain: Terrain,
    /// What kind of file it was.
    pub format: Format,
    /// The rule that gave the materials, if they came from a picture.
    pub rule: Option<Rule>,
    /// Why it was read in this way, in plain words. The wording may change between releases.
    pub reasons: Vec<String>,
    /// Signs that it was misread. Show them to the person who chose the file.
    pub warnings: Vec<Warning>,
}

/// A kind of map file. It displays as a lower-case word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A PNG picture.
    Png,
    /// A BMP picture.
    Bmp,
    /// A GIF picture's first frame.
    Gif,
    /// A JPEG picture.
    Jpeg,
    /// A WebP picture.
    WebP,
    /// A Liero level.
    Liero,
    /// An OpenLieroX level.
    OpenLieroX,
    /// A Hedgewars map folder.
    Hedgewars,
    /// A saved terrain.
    Wcmap,
    /// A Gusanos level's folder.
    Gusanos,
    /// A picture that was already decoded.
    Pixels,
}

impl Format {
    pub(super) fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Bmp | Self::Gif | Self::Jpeg | Self::WebP)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
