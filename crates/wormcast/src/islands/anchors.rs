//! Anchors: the map sides and materials that hold ground up.

use crate::geometry::Sides;
use crate::material::{Material, MaterialSet};
use crate::settings::settings;
use crate::terrain::Terrain;

settings! {
    /// What holds ground up, for [`Terrain::cut_loose`].
    #[derive(Copy, PartialEq)]
    pub struct Anchors: Stored {
        /// The sides of the map that hold up what touches them.
        pub sides: Sides = Sides::ALL,
        /// A piece of more pixels than this holds itself up, as does one over 4,096 pixels wide or high.
        pub max_pixels: u32 = 4096 * 4096,
        /// The materials that hold up what touches them, if not the indestructible ones.
        materials: Option<MaterialSet> = None => with_material_set,
    }
}

impl Anchors {
    /// Returns these settings with only `materials` anchoring the ground that touches them. Any
    /// other material, even rock, falls with its piece. By default, the indestructible materials
    /// are the anchors.
    #[must_use]
    pub fn with_materials(self, materials: impl IntoIterator<Item = Material>) -> Self {
        self.with_material_set(materials.into_iter().collect())
    }

    pub(super) fn loose_in(&self, terrain: &Terrain) -> MaterialSet {
        self.materials.map_or(terrain.table.destructible(), |fixed| {
            MaterialSet::NON_AIR.without(fixed.with_twins())
        })
    }
}
