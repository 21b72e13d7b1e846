//! Turning a picture's colours into materials.

use std::fmt;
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
    /// An indexed PNG whose indices mean what they do in a Liero level, as WebLiero's maps.
    Liero,
    /// An indexed PNG whose transparent colour, or else first black entry, is air, as Worms
    /// Armageddon's maps. The rest is dirt.
    Worms,
    /// Transparent or one colour is air, and the rest is dirt. The colour is pure magenta, unless
    /// a loader names another.
    Key,
}

const NAMES: [(Rule, &str); 6] = [
    (Rule::Alpha, "alpha"),
    (Rule::Colours, "colours"),
    (Rule::Collision, "collision"),
    (Rule::Liero, "liero"),
    (Rule::Worms, "worms"),
    (Rule::Key, "key"),
];

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}

impl FromStr for Rule {
    type Err = Error;

    /// Reads the lower-case name that `Display` writes.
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

pub(crate) fn by_alpha(colour: Colour, threshold: u8) -> Material {
    if colour[3] < threshold { Material::AIR } else { Material::DIRT }
}

pub(crate) fn by_key(colour: Colour, key: [u8; 3], tolerance: u8) -> Material {
    let is_key = (0..3).all(|channel| colour[channel].abs_diff(key[channel]) <= tolerance);
    if is_key || colour[3] == 0 { Material::AIR } else { Material::DIRT }
}

pub(crate) fn by_colours([r, g, b, a]: Colour) -> Material {
    let (darkest, lightest) = (r.min(g).min(b), r.max(g).max(b));
    match () {
        () if a == 0 || darkest >= 240 => Material::AIR,
        () if lightest - darkest <= 16 => Material::ROCK,
        () => Material::DIRT,
    }
}

pub(crate) fn by_luma([r, g, b, a]: Colour) -> Material {
    // The weights of Rec. 601, which paint programs use to make a picture grey.
    match (299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b) + 500) / 1000 {
        _ if a == 0 => Material::AIR,
        192.. => Material::AIR,
        64.. => Material::DIRT,
        _ => Material::ROCK,
    }
}

impl Terrain {
    /// A terrain that looks like `image`, with its materials by `rule`.
    ///
    /// Fails for [`Rule::Liero`] and [`Rule::Worms`], which need a file's palette indices.
    pub fn from_image(image: &Image, rule: Rule) -> Result<Self> {
        match rule {
            Rule::Alpha => Self::from_cutout(image, |colour| by_alpha(colour, 1)),
            Rule::Key => Self::from_cutout(image, |colour| by_key(colour, [255, 0, 255], 0)),
            Rule::Colours => Self::from_image_with(image, by_colours),
            Rule::Collision => Self::from_image_with(image, by_luma),
            Rule::Liero | Rule::Worms => Err(Error::new(
                ErrorKind::Invalid,
                format!("the `{rule}` rule needs an indexed PNG"),
            )),
        }
    }

    /// [`from_image`](Self::from_image) with a rule of your own.
    ///
    /// Air keeps its artwork, and a crater shows the commonest colour of air.
    pub fn from_image_with(
        image: &Image,
        mut rule: impl FnMut(Colour) -> Material,
    ) -> Result<Self> {
        let mut terrain =
            Self::from_fn(image.width(), image.height(), |x, y| rule(image.colour_at([x, y])))?;
        terrain.dress(image);
        Ok(terrain)
    }

    /// Like `from_image_with`, but air and craters are transparent.
    pub(crate) fn from_cutout(image: &Image, rule: impl Fn(Colour) -> Material) -> Result<Self> {
        let mut terrain =
            Self::from_fn(image.width(), image.height(), |x, y| rule(image.colour_at([x, y])))?;
        terrain.hang(Some(image.clone()), None);
        Ok(terrain)
    }
}
