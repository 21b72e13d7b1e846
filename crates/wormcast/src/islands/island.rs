//! A connected set of pixels.

use std::sync::OnceLock;

use crate::edit::Shape;
use crate::geometry::Rect;
use crate::material::MaterialSet;
use crate::picture::Mask;
use crate::store::Word;
#[cfg(feature = "physics")]
use crate::terrain::Terrain;

/// Connected pixels that nothing holds up.
#[derive(Clone, Debug, Eq)]
pub struct Island {
    pub(super) area: Rect,
    /// In order of tile and then of row, one for each.
    pub(super) words: Vec<Word>,
    /// Made when it is asked for, because a thin piece fills little of its area.
    mask: OnceLock<Mask>,
    pub(super) pixel_count: u32,
    /// The materials that anchored nothing when it was found, and so are lifted with it.
    pub(super) loose: MaterialSet,
}

impl PartialEq for Island {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words
    }
}

impl Island {
    pub(super) fn of_words(mut words: Vec<Word>, area: Rect, loose: MaterialSet) -> Self {
        Word::tidy(&mut words);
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

    /// Whether the two have a pixel in common.
    pub(super) fn meets(&self, other: &Self) -> bool {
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

    pub(super) fn shape(&self) -> Shape<'_> {
        Shape::words(&self.words, self.area)
    }
}
