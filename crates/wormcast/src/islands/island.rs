//! A connected set of pixels.

use std::sync::OnceLock;

use super::flood::Part;
use crate::edit::Shape;
use crate::geometry::Rect;
use crate::material::MaterialSet;
use crate::picture::Mask;
use crate::store::{TILE, Word};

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
    fn of_words(mut words: Vec<Word>, area: Rect, loose: MaterialSet) -> Self {
        Word::sort_and_merge(&mut words);
        let pixel_count = words.iter().map(|word| word.bits.count_ones()).sum();
        Self { area, words, mask: OnceLock::new(), pixel_count, loose }
    }

    pub(crate) fn of_parts(parts: &[Part], area: Rect, loose: MaterialSet) -> Self {
        let rows = |&([x, y], pixels): &Part| {
            (y..).zip(pixels).map(move |(y, bits)| Word { start: [x, y], bits })
        };
        Self::of_words(
            parts.iter().flat_map(rows).filter(|word| word.bits != 0).collect(),
            area,
            loose,
        )
    }

    pub(super) fn of_mask(mask: Mask, [left, top]: [i32; 2], loose: MaterialSet) -> Self {
        let area = Rect::new(left, top, mask.width(), mask.height());
        let starts = (top..area.bottom())
            .flat_map(|y| (left & -TILE..area.right()).step_by(64).map(move |x| [x, y]));
        let words =
            starts.map(|[x, y]| Word { start: [x, y], bits: mask.row([x - left, y - top]) });
        let island = Self::of_words(words.filter(|word| word.bits != 0).collect(), area, loose);
        Self { mask: mask.into(), ..island }
    }

    /// Returns the island's bounding box, in the coordinates of the terrain where it was found.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Returns the island's pixels as a mask, relative to the top left of [`area`](Self::area).
    pub fn mask(&self) -> &Mask {
        self.mask.get_or_init(|| {
            let Rect { x: left, y: top, width, height } = self.area;
            let shifted =
                |&Word { start: [x, y], bits }: &Word| Word { start: [x - left, y - top], bits };
            Mask::of_runs(width, height, self.words.iter().map(shifted))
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
