//! A connected set of pixels.

use std::sync::OnceLock;

use crate::edit::Shape;
use crate::geometry::Rect;
use crate::material::MaterialSet;
use crate::picture::Mask;
use crate::store::Word;
#[cfg(feature = "physics")]
use crate::terrain::Terrain;

/// A connected group of ground pixels that nothing holds up.
#[derive(Clone, Debug, Eq)]
pub struct Island {
    pub(super) area: Rect,
    /// The pixels, with one word per row of each tile, sorted by tile and then by row.
    pub(super) words: Vec<Word>,
    /// Created on demand, because a thin piece fills little of its bounding box.
    mask: OnceLock<Mask>,
    pub(super) pixel_count: u32,
    /// The materials that were not anchors when the island was found. Only these are lifted with
    /// it.
    pub(super) loose: MaterialSet,
}

impl PartialEq for Island {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words
    }
}

impl Island {
    pub(super) fn of_words(mut words: Vec<Word>, area: Rect, loose: MaterialSet) -> Self {
        Word::sort_and_merge(&mut words);
        let pixel_count = words.iter().map(|word| word.bits.count_ones()).sum();
        Self { area, words, mask: OnceLock::new(), pixel_count, loose }
    }

    pub(super) fn of_mask(mask: Mask, [left, top]: [i32; 2], loose: MaterialSet) -> Self {
        let own = Rect::new(0, 0, mask.width(), mask.height());
        let words = own
            .pixels()
            .filter(|&pixel| mask.contains(pixel))
            .map(|[x, y]| Word::of([left + x, top + y]));
        let island = Self::of_words(words.collect(), own.shifted([left, top]), loose);
        Self { mask: mask.into(), ..island }
    }

    /// Returns whether the two islands have a pixel in common.
    pub(super) fn meets(&self, other: &Self) -> bool {
        let shares = |word: &Word| {
            let place = other.words.binary_search_by_key(&word.order(), Word::order);
            place.is_ok_and(|place| other.words[place].bits & word.bits != 0)
        };
        self.area.intersects(other.area) && self.words.iter().any(shares)
    }

    /// Returns whether any of the island's pixels is non-air in `terrain`.
    #[cfg(feature = "physics")]
    pub(crate) fn was_in(&self, terrain: &Terrain) -> bool {
        self.words.iter().any(|&word| terrain.store.filled_in(word) != 0)
    }

    #[cfg(feature = "physics")]
    pub(crate) fn is_powder_in(&self, terrain: &Terrain) -> bool {
        let mut pixels = self.words.iter().flat_map(|word| word.pixels());
        pixels.all(|pixel| terrain.spec(terrain.material_at(pixel)).is_powder)
    }

    /// Returns the island's bounding box, in the coordinates of the terrain where it was found.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Returns the island's pixels as a mask, relative to the top left of [`area`](Self::area).
    pub fn mask(&self) -> &Mask {
        self.mask.get_or_init(|| {
            let pixels = self.words.iter().flat_map(|word| word.pixels());
            let Rect { x: left, y: top, width, height } = self.area;
            Mask::of_pixels(width, height, pixels.map(|[x, y]| [x - left, y - top]))
        })
    }

    /// Returns the number of pixels in the island.
    pub fn pixel_count(&self) -> u32 {
        self.pixel_count
    }

    pub(super) fn shape(&self) -> Shape<'_> {
        Shape::words(&self.words, self.area)
    }
}
