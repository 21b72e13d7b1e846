//! How a material behaves and looks.

use crate::picture::image::{Colour, Image};
use crate::settings::settings;

pub(crate) const MAX_NAME_BYTES: usize = 255;

/// A material's colour or texture. It is drawn wherever the terrain's
/// [art](crate::Terrain::set_art) does not apply.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Look {
    /// One flat colour.
    Colour(Colour),
    /// A texture, tiled from the map's top left corner.
    Texture(Image),
}

impl Look {
    /// Returns the look's colour at a map pixel.
    #[inline]
    pub(crate) fn colour_at(&self, [x, y]: [i32; 2]) -> Colour {
        match self {
            Self::Colour(colour) => *colour,
            Self::Texture(image) => {
                image.row((y as u32 % image.height()) as usize)[(x as u32 % image.width()) as usize]
            }
        }
    }
}

settings! {
    /// How a material behaves and looks. The default behaves like dirt.
    #[derive(PartialEq)]
    pub struct MaterialSpec: Stored {
        /// The material's name. At most 255 bytes are kept.
        pub name: String = String::new(),
        /// The least strength that carves the material. At 255 it is indestructible.
        pub hardness: u8 = 10,
        /// Grip, from 0 (none) to 1. It scales a mover's own friction.
        pub friction: f32 = 1.0,
        /// Bounciness, from 0 to 1. A mover bounces by this or by its own, whichever is greater.
        pub restitution: f32 = 0.0,
        /// Whether the material is solid in [`Layer::Bodies`](crate::Layer::Bodies).
        pub stops_bodies: bool = true,
        /// Whether the material is solid in [`Layer::Shots`](crate::Layer::Shots).
        pub stops_shots: bool = true,
        /// Whether the material falls and slides into heaps when the terrain flows. A grain that
        /// moves loses its paint and its art.
        pub is_powder: bool = false => with_powder,
        /// How the material is drawn where there is no art.
        pub look: Look = Look::Colour([150, 150, 150, 255]),
    }
}

impl MaterialSpec {
    /// The hardness of a material that cannot be carved.
    pub const INDESTRUCTIBLE: u8 = u8::MAX;

    /// Creates a spec with the given name and look, and the physical properties of dirt.
    pub fn new(name: impl Into<String>, look: Look) -> Self {
        Self { name: name.into(), look, ..Self::default() }
    }

    /// Returns whether the hardness is [`INDESTRUCTIBLE`](Self::INDESTRUCTIBLE).
    pub fn is_indestructible(&self) -> bool {
        self.hardness == Self::INDESTRUCTIBLE
    }
}
