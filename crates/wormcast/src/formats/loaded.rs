//! What loading a map gives.

use std::fmt;

use crate::rule::Rule;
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
    /// What the person who chose the file should be told.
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
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// A sign that a map was not read as its maker meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The default rule, given here, found no air.
    NoAir(Rule),
    /// The default rule, given here, found nothing destructible.
    NothingDestructible(Rule),
    /// A rule was given, but the materials do not come from the map's colours.
    RuleUnused,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoAir(rule) => write!(f, "the `{rule}` rule found no air"),
            Self::NothingDestructible(rule) => {
                write!(f, "the `{rule}` rule found nothing destructible")
            }
            Self::RuleUnused => f.write_str(
                "the rule was not used, as the materials are given by the file or the mask",
            ),
        }
    }
}
