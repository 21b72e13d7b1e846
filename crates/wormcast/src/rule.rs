//! Turning a picture's colours into materials, and the picture into art.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind, Result};
use crate::image::{CLEAR, Colour, Image};
use crate::material::Material;
use crate::terrain::Terrain;
use crate::textures;

/// How a picture's pixels become air, dirt and rock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

const NAMES: [(Rule, &str); 5] = [
    (Rule::Alpha, "alpha"),
    (Rule::Colours, "colours"),
    (Rule::Collision, "collision"),
    (Rule::Liero, "liero"),
    (Rule::Worms, "worms"),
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

fn by_colours([r, g, b, a]: Colour) -> Material {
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
        terrain.front = Some(image.clone());
        Ok(terrain)
    }

    /// Takes the art for ground and air alike from one picture of the map's size.
    pub(crate) fn dress(&mut self, picture: &Image) {
        let mut tallies = [Tally::default(), Tally::default()];
        for y in 0..picture.height() as i32 {
            for (x, &colour) in (0..).zip(picture.row(y as usize)) {
                tallies[usize::from(self.is_filled([x, y]))].add(if colour[3] == 0 {
                    CLEAR
                } else {
                    colour
                });
            }
        }
        // A crater must show, so its colour cannot be that of the ground.
        let [air, ground] = tallies.map(Tally::commonest);
        let earth = [textures::DARK_EARTH[2], textures::SAND[5]].map(textures::opaque);
        let backdrop =
            air.into_iter().chain(earth).find(|&colour| Some(colour) != ground).unwrap_or(CLEAR);
        self.dress_over(picture, |_, _| backdrop);
    }

    /// Like `dress`, with craters showing `backdrop`.
    pub(crate) fn dress_over(&mut self, picture: &Image, backdrop: impl Fn(i32, i32) -> Colour) {
        let back = Image::drawn(picture.width(), picture.height(), |x, y| {
            if self.is_filled([x, y]) { backdrop(x, y) } else { picture.colour_at([x, y]) }
        });
        self.back = back.colours().iter().any(|colour| colour[3] != 0).then_some(back);
        self.front = Some(picture.clone());
    }

    #[inline]
    fn is_filled(&self, pixel: [i32; 2]) -> bool {
        self.grid.tile(pixel).filled()[pixel[1] as usize % 64] >> (pixel[0] & 63) & 1 != 0
    }
}

/// Finds the commonest colour in bounded memory, by Misra and Gries' method. It is exact for up to
/// `SLOTS` colours, and past that can only mistake colours that are all but equally common.
#[derive(Default)]
struct Tally {
    counts: BTreeMap<u32, u64>,
    run: (Colour, u64),
}

impl Tally {
    const SLOTS: usize = 1024;

    #[inline]
    fn add(&mut self, colour: Colour) {
        if colour != self.run.0 {
            self.end_run();
            self.run.0 = colour;
        }
        self.run.1 += 1;
    }

    fn end_run(&mut self) {
        if self.run.1 > 0 {
            *self.counts.entry(u32::from_le_bytes(self.run.0)).or_default() +=
                std::mem::take(&mut self.run.1);
        }
        if self.counts.len() > 2 * Self::SLOTS {
            let mut counts: Vec<u64> = self.counts.values().copied().collect();
            let median = *counts.select_nth_unstable(Self::SLOTS).1;
            self.counts.values_mut().for_each(|count| *count = count.saturating_sub(median));
            self.counts.retain(|_, count| *count > 0);
        }
    }

    fn commonest(mut self) -> Option<Colour> {
        self.end_run();
        let best = self.counts.into_iter().max_by_key(|&(_, count)| count);
        best.map(|(colour, _)| colour.to_le_bytes())
    }
}
