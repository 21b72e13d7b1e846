//! Finding the ground that nothing holds up.

use super::anchors::Anchors;
use super::flood::{Flood, Ground};
use super::island::Island;
use crate::edit::Edit;
use crate::geometry::{Rect, Sides};
use crate::material::MaterialSet;
use crate::settings::settings;
use crate::store::windows;
use crate::terrain::Terrain;

settings! {
    /// What counts as a loose island.
    #[derive(Copy, PartialEq)]
    pub struct IslandSearch: Stored {
        /// A piece of more pixels than this stays in place, as does one over 4,096 pixels wide or high.
        /// The cost of a search grows with it.
        pub max_pixels: u32 = 4096,
        /// The sides of the map that hold up what touches them.
        pub anchors: Sides = Sides::ALL,
    }
}

impl IslandSearch {
    /// Creates the default search settings, but for pieces of up to `max_pixels` pixels.
    pub const fn up_to(max_pixels: u32) -> Self {
        Self { max_pixels, anchors: Sides::ALL }
    }
}

impl Terrain {
    /// Returns the loose islands in or touching `area`, which is usually an edit's
    /// [bounds](Edit::bounds).
    ///
    /// All non-air pixels connect to their eight neighbours, diagonals included. A piece is loose
    /// if it is within the search's size limit and touches neither an indestructible material nor
    /// an anchoring side of the map. The cost depends on `area` and [`IslandSearch::max_pixels`],
    /// not on the size of the map.
    ///
    /// ```
    /// use wormcast::{IslandSearch, Material, Rect, Replace, Terrain};
    ///
    /// // A pillar on the floor, cut through.
    /// let mut land = Terrain::new(50, 50)?;
    /// land.fill(Rect::new(20, 10, 4, 40), Material::DIRT, Replace::Air);
    /// let edit = land.carve(Rect::new(0, 30, 50, 5));
    ///
    /// let islands = land.islands(edit.bounds(), IslandSearch::default());
    /// assert_eq!(islands[0].area(), Rect::new(20, 10, 4, 20));
    /// let piece = land.lift(&islands[0]);
    /// land.place_piece(&piece, [20, 15], Replace::Air);
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn islands(&self, area: Rect, search: IslandSearch) -> Vec<Island> {
        let anchors =
            Anchors::default().with_sides(search.anchors).with_max_pixels(search.max_pixels);
        self.islands_free_of(area, anchors)
    }

    pub(crate) fn islands_free_of(&self, area: Rect, anchors: Anchors) -> Vec<Island> {
        let loose = anchors.loose_in(self);
        let ground = |origin| {
            let tile = self.store.tile(origin);
            Ground {
                passable: *tile.filled(),
                anchors: tile.plane_of(MaterialSet::NON_AIR.without(loose)),
            }
        };
        let mut flood =
            Flood::new(self.bounds(), ground).anchored_by(anchors.sides, anchors.max_pixels);
        let group = flood.add_group(true);
        let seeds = if area.is_empty() { area } else { area.grown(1) };
        for window in windows(seeds.intersection(self.bounds())) {
            flood.add_seeds(group, &(window.origin, window.plane()));
        }
        flood
            .loose_pieces()
            .into_iter()
            .map(|(area, parts)| Island::of_parts(&parts, area, loose))
            .collect()
    }

    /// Turns the [islands](Self::islands) in or touching `area` to air. With a limit of about a
    /// dozen pixels, this cleans up the floating specks that would trap a walking body.
    pub fn remove_islands(&mut self, area: Rect, search: IslandSearch) -> Edit {
        let mut edit = Edit::default();
        for island in self.islands(area, search) {
            edit.include(self.carve(island.shape()));
        }
        edit
    }
}
