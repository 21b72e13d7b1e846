//! Turning a picture's colours into materials.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, Result};
use crate::material::Material;
use crate::picture::image::{Colour, Image};
use crate::terrain::Terrain;

/// How a picture's pixels become air, dirt and rock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Rule {
    /// Transparent is air, and the rest is dirt.
    Alpha,
    /// Transparent or white (every channel 240 or more) is air. Grey or black (channels within 16
    /// of each other) is rock. The rest is dirt.
    Colours,
    /// Transparent or light (luma 192 or more) is air, dark (luma under 64) is rock, and the rest
    /// is dirt.
    Collision,
    /// The palette indices of a PNG, BMP or GIF mean what they do in a Liero level. WebLiero's
    /// maps are made this way.
    Liero,
    /// In an indexed PNG, BMP or GIF, the transparent colour is air, or else the first black entry
    /// of the palette. The rest is dirt. Worms Armageddon's maps are made this way.
    Worms,
    /// Transparent or one colour is air, and the rest is dirt. The colour is pure magenta, unless
    /// a loader names others.
    Key,
}

/// The lumas that [`Rule::Collision`] reads as dirt.
pub(crate) const MIDDLE_TONES: Range<u8> = 64..192;

const NAMES: [(Rule, &str); 6] = [
    (Rule::Alpha, "alpha"),
    (Rule::Colours, "colours"),
    (Rule::Collision, "collision"),
    (Rule::Liero, "liero"),
    (Rule::Worms, "worms"),
    (Rule::Key, "key"),
];

impl Rule {
    /// The error for using this rule on a picture that has no palette.
    pub(crate) fn needs_indices(self) -> Error {
        Error::new(
            ErrorKind::Invalid,
            format!("the `{self}` rule needs an indexed PNG, BMP or GIF"),
        )
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}

impl FromStr for Rule {
    type Err = Error;

    /// Parses the lower-case name that `Display` writes.
    fn from_str(name: &str) -> Result<Self> {
        NAMES.iter().find(|entry| entry.1 == name).map(|entry| entry.0).ok_or_else(|| {
            let known = NAMES.map(|entry| entry.1).join(", ");
            Error::new(
                ErrorKind::Invalid,
                format!("there is no rule `{name}`; choose from {known}"),
            )
        })
    }
}

#[inline]
pub(crate) fn by_alpha(colour: Colour, threshold: u8) -> Material {
    if colour[3] < threshold { Material::AIR } else { Material::DIRT }
}

fn by_magenta(colour: Colour) -> Material {
    if matches!(colour, [255, 0, 255, _] | [_, _, _, 0]) { Material::AIR } else { Material::DIRT }
}

#[inline]
pub(crate) fn by_colours([r, g, b, a]: Colour) -> Material {
    let (darkest, lightest) = (r.min(g).min(b), r.max(g).max(b));
    match () {
        () if a == 0 || darkest >= 240 => Material::AIR,
        () if lightest - darkest <= 16 => Material::ROCK,
        () => Material::DIRT,
    }
}

/// Brightness by the weights of Rec. 601, which paint programs use to make a picture grey.
#[inline]
pub(crate) fn luma([r, g, b, _]: Colour) -> u8 {
    ((299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b) + 500) / 1000) as u8
}

#[inline]
pub(crate) fn by_luma(colour: Colour) -> Material {
    match luma(colour) {
        _ if colour[3] == 0 => Material::AIR,
        luma if luma >= MIDDLE_TONES.end => Material::AIR,
        luma if luma >= MIDDLE_TONES.start => Material::DIRT,
        _ => Material::ROCK,
    }
}

impl Terrain {
    /// Returns a terrain that looks like `image`, with each pixel's material chosen by `rule`.
    ///
    /// Fails for [`Rule::Liero`] and [`Rule::Worms`], which need a file's palette indices.
    pub fn from_image(image: &Image, rule: Rule) -> Result<Self> {
        match rule {
            Rule::Alpha => Self::from_cutout(image, |colour| by_alpha(colour, 1)),
            Rule::Key => Self::from_cutout(image, by_magenta),
            Rule::Colours => Self::from_image_with(image, by_colours),
            Rule::Collision => Self::from_image_with(image, by_luma),
            Rule::Liero | Rule::Worms => Err(rule.needs_indices()),
        }
    }

    /// Like [`from_image`](Self::from_image), with a rule of your own.
    ///
    /// Air keeps its artwork, and a crater shows the commonest colour of air.
    pub fn from_image_with(image: &Image, rule: impl FnMut(Colour) -> Material) -> Result<Self> {
        let mut terrain = Self::classified(image, rule)?;
        terrain.set_art_from_picture(image);
        Ok(terrain)
    }

    /// Like `from_image_with`, with no art.
    pub(crate) fn classified(
        image: &Image,
        mut rule: impl FnMut(Colour) -> Material,
    ) -> Result<Self> {
        Self::from_rows(image.width(), image.height(), |y, row| {
            row.iter_mut()
                .zip(image.row(y as usize))
                .for_each(|(own, &colour)| *own = rule(colour));
        })
    }

    /// Like `from_image_with`, but air and craters are transparent.
    pub(crate) fn from_cutout(image: &Image, rule: impl Fn(Colour) -> Material) -> Result<Self> {
        let mut terrain = Self::classified(image, rule)?;
        terrain.set_art_unchecked(Some(image.clone()), None);
        Ok(terrain)
    }
}
