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
    pub fn is_air(&self, colour: Colour) -> bool {
        match self {
            Self::Cutout(cutout) => cutout.is_air(colour),
            Self::Colours(_) => by_colours(colour) == Material::AIR,
            Self::Collision => by_luma(colour) == Material::AIR,
        }
    }
}

impl Greys {
    #[inline]
    pub fn material(self, colour: Colour) -> Material {
        match (by_colours(colour), self) {
            (Material::ROCK, Self::Dirt) => Material::DIRT,
            (Material::ROCK, Self::RockUnlessShading) if is_tinted(colour) => Material::DIRT,
            (material, _) => material,
        }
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

    #[inline]
    pub fn material(&self, colour: Colour) -> Material {
        if self.is_air(colour) { Material::AIR } else { Material::DIRT }
    }
}
