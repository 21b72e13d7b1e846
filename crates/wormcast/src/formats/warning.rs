//! Warnings that a map or an explosion image may have been misread.

use std::fmt;

use crate::generate::rule::Rule;

/// A sign that a file was not read as its maker meant. It displays as the cause, a colon, and what to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The rule, given here, found next to no air.
    NoAir(Rule),
    /// The default rule, given here, found next to nothing destructible.
    NothingDestructible(Rule),
    /// A rule or a colour of air was given, but the materials do not come from it.
    RuleUnused,
    /// Black that may be the sky was read as ground.
    BlackSky,
    /// Much pure magenta was read as ground.
    MagentaGround,
    /// A mask has no grey and the art does not show which colour is air, so its black is rock.
    TwoColourMask,
    /// A mask has colours but no recognisable sky, so it was read by brightness.
    ColouredMask,
    /// A file beside the picture is named as its mask, and was not used.
    MaskUnused,
    /// A level's art is not the size of its materials.
    ArtMisfit,
    /// A file named `.lev`, or a picture with Liero's palette, does not look like a Liero level.
    UnlikeLevel,
    /// An explosion image has no hole.
    NoHole,
    /// An explosion image's hole is round its border, and not in its middle.
    HoleRoundBorder,
    /// A colour that fills the top row, and may be the sky, was read as ground.
    SkyAsGround,
    /// The colour that was read as the sky also fills the bottom row, so it may be ground.
    GroundAsSky,
    /// The mask has ground where the art is transparent or magenta.
    InvisibleGround,
    /// A picture has the colours of a Liero level, but not the palette indices that mark its rock.
    PaletteLost,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoAir(Rule::Key) => "next to nothing has the colour that was named as air: check that colour",
            Self::NoAir(Rule::Collision) => "the mask has next to no air: make its air white, or name its colour as air",
            Self::NoAir(_) => "it has next to no air: make the sky transparent, give a mask, or name its colour as air if it has only one",
            Self::NothingDestructible(Rule::Alpha | Rule::Key) => "next to nothing is ground: paint the ground opaque, in another colour than the sky",
            Self::NothingDestructible(_) => "next to nothing can be dug, as grey and black are read as rock: name the sky's colour as air, and the rest is dirt",
            Self::RuleUnused => "the rule or colour of air was not used, as the materials are given in another way: leave it out",
            Self::BlackSky => "its black was read as ground: if it is sky, make it transparent, or name black as air",
            Self::MagentaGround => "its pure magenta was read as ground: if it is sky, make it transparent, or name magenta as air",
            Self::TwoColourMask => "the mask has no grey, so all its ground is rock: paint the dirt grey, or name the colour of its air, white or black, to make the other dirt",
            Self::ColouredMask => "the mask has colours, but only their brightness counts: use white for air, grey for dirt and black for rock, or name its colour of air",
            Self::MaskUnused => "a mask lies beside it (mask.png, or its own name with \"mask\") and was not used: give that as the mask, or open both together",
            Self::ArtMisfit => "its art is not the size of its materials, and was cut or extended: make them the same size",
            Self::UnlikeLevel => "it does not look like a Liero level: check that it is one, or for a picture name its sky's colour as air",
            Self::NoHole => "the explosion image has no white, so it makes no hole: paint the hole white, or name its colour",
            Self::HoleRoundBorder => "the explosion image's white is round its border, so that is its hole: paint only the hole white, or name its colour",
            Self::SkyAsGround => "the colour along its top was read as ground: if it is sky, make it transparent, give a mask, or name it and any clouds' colour as air",
            Self::GroundAsSky => "the colour along both its top and its bottom was read as sky: if it is ground, name the rule `colours`, or the real colour of air",
            Self::InvisibleGround => "the mask has ground where the art is blank, so that ground is invisible: paint it, or name every colour of the mask that is air",
            Self::PaletteLost => "it has Liero's colours but no palette, so its rock was read as dirt: load the bytes of the indexed PNG or of the .lev",
        })
    }
}
