//! Pieces that an edit has cut loose.

mod flood;
mod loosened;
mod piece;

use std::sync::OnceLock;

use flood::Flood;
pub use loosened::Anchors;
pub use piece::Piece;

use crate::builders::builders;
use crate::edit::{Edit, Shape};
use crate::geometry::{Rect, Sides};
use crate::mask::Mask;
use crate::material::MaterialSet;
use crate::store::Word;
use crate::terrain::Terrain;

/// What counts as a loose island.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct IslandSearch {
    /// A piece of more pixels than this stays where it is, as does one over 4,096 pixels wide or
    /// high. The cost of a search grows with it. Default 4,096.
    pub max_pixels: u32,
    /// The sides of the map that hold up what touches them. Default all.
    pub anchors: Sides,
}

builders!(IslandSearch {
    with_max_pixels => max_pixels: u32,
    with_anchors => anchors: Sides,
});

impl Default for IslandSearch {
    fn default() -> Self {
        Self::up_to(4096)
    }
}

impl IslandSearch {
    /// The default search, for pieces of up to `max_pixels`.
    pub const fn up_to(max_pixels: u32) -> Self {
        Self { max_pixels, anchors: Sides::ALL }
    }
}

/// Connected pixels that nothing holds up.
#[derive(Clone, Debug, Eq)]
pub struct Island {
    area: Rect,
    /// In order of tile and then of row, one for each.
    words: Vec<Word>,
    /// Made when it is asked for, because a thin piece fills little of its area.
    mask: OnceLock<Mask>,
    pixel_count: u32,
    /// The materials that anchored nothing when it was found, and so are lifted with it.
    loose: MaterialSet,
}

impl PartialEq for Island {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words
    }
}

impl Island {
    fn of_words(mut words: Vec<Word>, area: Rect, loose: MaterialSet) -> Self {
        Word::tidy(&mut words);
        let pixel_count = words.iter().map(|word| word.bits.count_ones()).sum();
        Self { area, words, mask: OnceLock::new(), pixel_count, loose }
    }

    fn of_mask(mask: Mask, [left, top]: [i32; 2], loose: MaterialSet) -> Self {
        let own = Rect::new(0, 0, mask.width(), mask.height());
        let words = own
            .pixels()
            .filter(|&pixel| mask.contains(pixel))
            .map(|[x, y]| Word::of([left + x, top + y]));
        let island = Self::of_words(words.collect(), own.shifted([left, top]), loose);
        Self { mask: mask.into(), ..island }
    }

    /// Whether the two have a pixel in common.
    fn meets(&self, other: &Self) -> bool {
        let shares = |word: &Word| {
            let place = other.words.binary_search_by_key(&word.order(), Word::order);
            place.is_ok_and(|place| other.words[place].bits & word.bits != 0)
        };
        self.area.intersects(other.area) && self.words.iter().any(shares)
    }

    /// Whether any of its pixels is filled in `terrain`.
    #[cfg(feature = "physics")]
    pub(crate) fn was_in(&self, terrain: &Terrain) -> bool {
        self.words.iter().any(|&word| terrain.store.filled_in(word) != 0)
    }

    #[cfg(feature = "physics")]
    pub(crate) fn is_powder_in(&self, terrain: &Terrain) -> bool {
        let mut pixels = self.words.iter().flat_map(|word| word.pixels());
        pixels.all(|pixel| terrain.spec(terrain.material_at(pixel)).is_powder)
    }

    /// The smallest rectangle round it, where it was found.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Its pixels within [`area`](Self::area).
    pub fn mask(&self) -> &Mask {
        self.mask.get_or_init(|| {
            let pixels = self.words.iter().flat_map(|word| word.pixels());
            let Rect { x: left, y: top, width, height } = self.area;
            Mask::of_pixels(width, height, pixels.map(|[x, y]| [x - left, y - top]))
        })
    }

    /// How many pixels it has.
    pub fn pixel_count(&self) -> u32 {
        self.pixel_count
    }

    fn shape(&self) -> Shape<'_> {
        Shape::words(&self.words, self.area)
    }
}

impl Terrain {
    /// The loose islands in or touching `area`, which is usually an edit's [bounds](Edit::bounds).
    ///
    /// Anything but air joins pixels up, also at a corner. A piece is loose if it is small enough
    /// and touches neither indestructible material nor an anchoring side. The cost follows `area`
    /// and [`IslandSearch::max_pixels`], not the size of the map.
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
        Flood::new(self, anchors).islands(area)
    }

    /// Turns the [islands](Self::islands) to air. With a search for a dozen pixels or so, this
    /// sweeps away the crumbs that would trap a walker.
    pub fn remove_islands(&mut self, area: Rect, search: IslandSearch) -> Edit {
        let mut edit = Edit::default();
        for island in self.islands(area, search) {
            edit.include(self.carve(island.shape()));
        }
        edit
    }
}
