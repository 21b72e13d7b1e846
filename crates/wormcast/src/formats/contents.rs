//! A map's files after decoding, before any pixel is taken for air or ground.

use std::path::PathBuf;

use super::indexed::Indexed;
use super::loaded::Format;
use super::warning::Warning;
use crate::geometry::Sides;
use crate::picture::image::Image;
use crate::terrain::Terrain;

/// How far lossy compression moves a flat colour, in each channel.
pub const LOSSY_TOLERANCE: u8 = 24;

pub struct Picture {
    pub image: Image,
    /// How far its flat colours may stray, in each channel.
    pub tolerance: u8,
}

impl Picture {
    pub fn exact(image: Image) -> Self {
        Self { image, tolerance: 0 }
    }
}

pub enum Contents {
    /// A level whose files state its materials.
    Level(Box<Terrain>),
    Picture(Picture),
    /// A picture whose palette indices may be what counts.
    Indexed {
        indexed: Indexed,
        is_saved_by_worms: bool,
    },
    /// A mask, and art of the same size.
    Masked {
        art: Option<Picture>,
        mask: Image,
        walls: Sides,
    },
    /// At least one of a Hedgewars map's two pictures.
    Hedgewars {
        picture: Option<Image>,
        mask: Option<Image>,
    },
}

/// The contents, and what was noticed while finding them.
pub struct Gathered {
    pub contents: Contents,
    pub format: Format,
    /// The file that a later error names.
    pub path: Option<PathBuf>,
    pub reasons: Vec<String>,
    pub warnings: Vec<Warning>,
}

impl Gathered {
    pub fn new(contents: Contents, format: Format) -> Self {
        Self { contents, format, path: None, reasons: Vec::new(), warnings: Vec::new() }
    }

    pub fn because(mut self, reason: impl Into<String>) -> Self {
        self.reasons.push(reason.into());
        self
    }

    pub fn warning_if(mut self, condition: bool, warning: Warning) -> Self {
        self.warnings.extend(condition.then_some(warning));
        self
    }
}
