//! The kinds of generated map.

use oorandom::Rand32;

use super::{archipelago, caverns, caves, islands, lakes, mine};
use crate::error::Result;
use crate::limits::check_image_size;
use crate::terrain::Terrain;

/// The style of a procedurally generated map.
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
    /// Wide halls and winding passages with a few pools, walled in.
    Caverns,
    /// Islands that overhang a sea, with bridges of wood between them, and open sides.
    Archipelago,
    /// A shaft and timbered galleries under a strip of sky, with veins of ore, and pools of oil and lava.
    Mine,
}

impl Terrain {
    /// Generates a map from a seed. The same arguments give the same map on every platform. The map
    /// has no [art](Self::set_art): it is drawn from textures and paint until you give it a
    /// [theme](Self::set_theme).
    ///
    /// Fails if the size is zero or exceeds the image size [limits](crate::limits).
    pub fn generate(width: u32, height: u32, style: Style, seed: u64) -> Result<Self> {
        check_image_size(width, height)?;
        let random = &mut Rand32::new(seed);
        let mut terrain = match style {
            Style::Caves => caves::generate(width, height, random),
            Style::Islands => islands::generate(width, height, random),
            Style::Lakes => lakes::generate(width, height, random),
            Style::Caverns => caverns::generate(width, height, random),
            Style::Archipelago => archipelago::generate(width, height, random),
            Style::Mine => mine::generate(width, height, random),
        }?;
        terrain.store.forget_edits();
        Ok(terrain)
    }
}
