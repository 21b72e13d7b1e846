//! The kinds of generated map.

use oorandom::Rand32;

use super::{caves, islands, lakes};
use crate::error::Result;
use crate::limits::check_image_size;
use crate::terrain::Terrain;

/// A kind of generated map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Style {
    /// Solid dirt with wandering tunnels and boulders, walled in, as in Liero.
    #[default]
    Caves,
    /// Grassy land under a transparent sky, with open sides, as in Worms.
    Islands,
    /// Hills and lakes over pockets of sand and water, with walls on all sides but the top.
    Lakes,
}

impl Terrain {
    /// A map that is the same for the same arguments on every platform. It stores no picture.
    ///
    /// Fails if the size is zero or past an image's [limits](crate::limits).
    pub fn generate(width: u32, height: u32, style: Style, seed: u64) -> Result<Self> {
        check_image_size(width, height)?;
        let random = &mut Rand32::new(seed);
        match style {
            Style::Caves => caves::generate(width, height, random),
            Style::Islands => islands::generate(width, height, random),
            Style::Lakes => lakes::generate(width, height, random),
        }
    }
}
