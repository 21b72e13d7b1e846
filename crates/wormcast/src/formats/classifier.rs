//! The ways in which a pixel's colour gives its material.

use super::shading::is_tinted;
use super::survey::{Rgb, is_near};
use super::warning::Warning;
use crate::generate::rule::{Rule, by_colours, by_luma};
use crate::material::Material;
use crate::picture::image::Colour;

#[derive(Clone)]
pub enum Classifier {
    Cutout(Cutout),
    /// [`Rule::Colours`].
    Colours(Greys),
    /// [`Rule::Collision`].
    Collision,
}

/// Transparent pixels and some colours are air, and the rest is dirt.
#[derive(Clone)]
pub struct Cutout {
    pub colours: Vec<Rgb>,
    /// How far a pixel may be from one of the colours, in each channel.
    pub tolerance: u8,
    /// A pixel with less alpha than this is air.
    pub alpha_threshold: u8,
}

/// What the greys and blacks of a picture on white become.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Greys {
    Rock,
    RockUnlessShading,
    Dirt,
}

/// A classifier, and why it was chosen.
pub struct Choice {
    pub classifier: Classifier,
    pub reason: String,
    /// Present if the choice was a close call.
    pub warning: Option<Warning>,
}

impl Classifier {
    pub fn because(self, reason: impl Into<String>) -> Choice {
        Choice { classifier: self, reason: reason.into(), warning: None }
    }

    pub fn rule(&self) -> Rule {
        match self {
            Self::Cutout(cutout) if cutout.colours.is_empty() => Rule::Alpha,
            Self::Cutout(_) => Rule::Key,
            Self::Colours(_) => Rule::Colours,
            Self::Collision => Rule::Collision,
        }
    }

    #[inline]
    pub fn material(&self, colour: Colour) -> Material {
        match self {
            Self::Cutout(cutout) if cutout.is_air(colour) => Material::AIR,
            Self::Cutout(_) => Material::DIRT,
            Self::Colours(greys) => match (by_colours(colour), greys) {
                (Material::ROCK, Greys::Dirt) => Material::DIRT,
                (Material::ROCK, Greys::RockUnlessShading) if is_tinted(colour) => Material::DIRT,
                (material, _) => material,
            },
            Self::Collision => by_luma(colour),
        }
    }

    #[inline]
    pub fn is_air(&self, colour: Colour) -> bool {
        self.material(colour) == Material::AIR
    }
}

impl Cutout {
    pub fn of_alpha(alpha_threshold: u8) -> Self {
        Self { colours: Vec::new(), tolerance: 0, alpha_threshold }
    }

    pub fn of_colours(colours: &[Rgb], tolerance: u8) -> Self {
        Self { colours: colours.to_vec(), tolerance, alpha_threshold: 1 }
    }

    pub fn because(self, reason: impl Into<String>) -> Choice {
        Classifier::Cutout(self).because(reason)
    }

    #[inline]
    pub fn has_colour(&self, colour: Colour) -> bool {
        self.colours.iter().any(|&air| is_near(colour, air, self.tolerance))
    }

    #[inline]
    pub fn is_air(&self, colour: Colour) -> bool {
        colour[3] < self.alpha_threshold || self.has_colour(colour)
    }
}
