//! The effects that follow every edit.

use crate::geometry::Rect;
use crate::material::{Material, hot_materials};
use crate::picture::image::Colour;
use crate::settings::settings;
use crate::store::Effect;
use crate::terrain::Terrain;

/// A pixel's effects depend on the pixels this near to it, and a liquid's on this many rows above.
pub(super) const REACH: u32 = 4;
pub(super) const DEPTH_REACH: u32 = 16;

settings! {
    /// The outline, bevel, shadow and glow that are drawn wherever ground or liquid has an edge, on
    /// craters, sand and falling chunks alike. The light comes from the top left.
    ///
    /// Each colour is blended over the picture by its alpha, so a transparent one turns its effect off.
    #[derive(Copy, PartialEq)]
    pub struct Edges: Stored {
        /// The ground's outermost pixel. Where two materials meet, it has half the alpha.
        pub outline: Colour = [22, 12, 10, 170],
        /// The bevel on the side toward the light.
        pub highlight: Colour = [255, 240, 205, 64],
        /// The bevel on the side away from it.
        pub shade: Colour = [16, 6, 24, 84],
        /// The shadow that ground drops on what is behind it. A transparent sky gets none.
        pub shadow: Colour = [4, 2, 12, 96],
        /// The top of a liquid.
        pub surface: Colour = [235, 250, 255, 120],
        /// A liquid that is 16 pixels deep or more.
        pub depth: Colour = [2, 10, 44, 84],
        /// The halo round fire, embers and lava.
        pub glow: Colour = [255, 132, 28, 96],
    }
}

impl Terrain {
    /// Turns [`Edges`] on or off, for any terrain: a picture map can have them without a theme.
    /// They are saved with the terrain, and change neither collisions nor the checksum.
    pub fn set_edges(&mut self, edges: Option<Edges>) {
        if std::mem::replace(&mut self.edges, edges) != edges {
            self.store.log_whole_map(Effect::Looks);
        }
    }

    /// Returns the edges, if they are on.
    pub fn edges(&self) -> Option<Edges> {
        self.edges
    }

    /// Returns whether a pixel's colour can depend on other pixels.
    #[inline(always)]
    pub(crate) fn has_effects(&self) -> bool {
        self.edges.is_some() || self.dressing().is_some()
    }

    /// Returns whether `area` lies so deep in one cold material that no effect reaches it.
    #[inline]
    pub(super) fn is_far_from_edges(&self, area: Rect) -> bool {
        if area.is_empty() {
            return true;
        }
        let material = self.store.material_at([area.x, area.y]);
        material != Material::AIR
            && !hot_materials().contains(material)
            && self.store.is_all(area.grown(REACH).intersection(self.bounds()), material)
    }

    /// Returns all whose colour an edit of `area` can change.
    #[inline]
    pub(super) fn affected_by(&self, area: Rect, effect: Effect) -> Rect {
        if effect == Effect::Looks {
            return area;
        }
        let mut affected = area;
        if self.edges.is_some() {
            affected = area.grown(REACH);
            affected.height += if self.store.has_fluids() { DEPTH_REACH - REACH } else { 0 };
        }
        let props = self.dressing().into_iter().flat_map(|dressing| dressing.props_held_in(area));
        props.fold(affected, |all, prop| all.union(prop.area)).intersection(self.bounds())
    }
}
