//! What loading a map gives.

use std::fmt;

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

/// A sign that a file was not read as its maker meant. It displays as what to try, in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The rule, given here, found next to no air.
    NoAir(Rule),
    /// The default rule, given here, found next to nothing destructible.
    NothingDestructible(Rule),
    /// A rule or a colour of air was given, but the materials do not come from it.
    RuleUnused,
    /// What may be a black sky was read as rock.
    BlackSky,
    /// Much pure magenta was read as ground.
    MagentaGround,
    /// A mask has no grey, so all its ground is rock.
    TwoColourMask,
    /// A mask has colours, of which only the brightness counts.
    ColouredMask,
    /// A file beside the picture is named as its mask, and was not used.
    MaskUnused,
    /// A level's art is not the size of its materials.
    ArtMisfit,
    /// A file named `.lev` does not look like a Liero level.
    UnlikeLevel,
    /// An explosion image has no hole.
    NoHole,
    /// An explosion image's hole is round its border, and not in its middle.
    HoleRoundBorder,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoAir(Rule::Key) => "next to nothing has the colour that was named as air: check that colour",
            Self::NoAir(Rule::Collision) => "the mask has next to no air: make its air white, or name its colour as air",
            Self::NoAir(_) => "it has next to no air: make the sky transparent, or name its colour as air",
            Self::NothingDestructible(_) => "next to nothing can be dug, as grey and black are read as rock: name the sky's colour as air, and the rest is dirt",
            Self::RuleUnused => "the rule or colour of air was not used, as the materials are given in another way: leave it out",
            Self::BlackSky => "the black at the top was read as rock: if it is sky, make it transparent, or name black as air",
            Self::MagentaGround => "its pure magenta was read as ground: if it is sky, make it transparent, or name magenta as air",
            Self::TwoColourMask => "the mask has no grey, so all its ground is rock: paint the dirt grey, or name white as air to make black dirt",
            Self::ColouredMask => "the mask has colours, but only their brightness counts: use white for air, grey for dirt and black for rock, or name its colour of air",
            Self::MaskUnused => "a mask lies beside it (mask.png, or its own name with \"mask\") and was not used: give that as the mask, or open both together",
            Self::ArtMisfit => "its art is not the size of its materials, and was cut or extended: make them the same size",
            Self::UnlikeLevel => "it does not look like a Liero level: check that it is one, and not text or another game's file",
            Self::NoHole => "the explosion image has no white, so it makes no hole: paint the hole white, or name its colour",
            Self::HoleRoundBorder => "the explosion image's white is round its border, so that is its hole: paint only the hole white, or name its colour",
        })
    }
}
