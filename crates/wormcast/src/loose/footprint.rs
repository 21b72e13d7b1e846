//! The pixels of a terrain that belong to a moving chunk.

use std::sync::Arc;

use super::liquids::displace;
use crate::geometry::Rect;
use crate::islands::Sprite;
use crate::material::MaterialSet;
use crate::picture::Mask;
use crate::store::{FillOptions, PaintSource, Stencil, TILE, Word};
use crate::terrain::Terrain;

/// A mask, and the map's pixel under its top left one.
#[derive(Clone, Debug, PartialEq)]
pub struct Footprint {
    pub mask: Arc<Mask>,
    pub at: [i32; 2],
}

impl Footprint {
    pub fn none() -> Self {
        Self { mask: Arc::new(Mask::of_words(1, 1, |_, _| 0)), at: [0, 0] }
    }

    pub fn area(&self) -> Rect {
        self.mask.extent_at(self.at)
    }

    pub fn contains(&self, [x, y]: [i32; 2]) -> bool {
        self.mask.contains([x.saturating_sub(self.at[0]), y.saturating_sub(self.at[1])])
    }

    /// Returns its pixels among the 64 from a pixel of the map to the right.
    pub fn row(&self, [x, y]: [i32; 2]) -> u64 {
        self.mask.row([x.saturating_sub(self.at[0]), y.saturating_sub(self.at[1])])
    }

    /// Returns its pixels that lie in `map`, in words that line up with the tiles.
    pub fn words(&self, map: Rect) -> impl Iterator<Item = Word> {
        let area = self.area().intersection(map);
        let starts = (area.y..area.bottom())
            .flat_map(move |y| (area.x & -TILE..area.right()).step_by(64).map(move |x| [x, y]));
        starts.map(|start| Word { start, bits: self.row(start) }).filter(|word| word.bits != 0)
    }

    /// Returns this footprint less the pixels of `words`.
    pub fn without(&self, words: &[Word]) -> Self {
        let [left, top] = self.at;
        let pixels = words.iter().flat_map(|word| word.pixels()).map(|[x, y]| [x - left, y - top]);
        let gone = Mask::of_pixels(self.mask.width(), self.mask.height(), pixels);
        let kept = |x, y| self.mask.row([x, y]) & !gone.row([x, y]);
        Self { mask: Arc::new(Mask::of_words(gone.width(), gone.height(), kept)), at: self.at }
    }

    /// Turns its pixels to air.
    pub fn lift(&self, terrain: &mut Terrain) {
        terrain
            .store
            .lift(Stencil::Mask(&self.mask, self.at), self.area().intersection(terrain.bounds()));
    }

    /// Draws `sprite` into the air of the terrain, and moves liquid aside. `previous` is where it has
    /// just been lifted from. Pixels that find no room are left out of the result.
    pub fn stamp(terrain: &mut Terrain, sprite: &Sprite, at: [i32; 2], previous: &Self) -> Self {
        let map = terrain.bounds();
        let free = |x: i32, y: i32| {
            let start = [at[0] + x, at[1] + y];
            sprite.mask.row([x, y])
                & map.row_mask(start)
                & !terrain.store.materials_row(start, MaterialSet::NON_AIR)
        };
        let placed = Self {
            mask: Arc::new(Mask::of_words(sprite.mask.width(), sprite.mask.height(), free)),
            at,
        };
        for (material, part) in &sprite.parts {
            let options = FillOptions {
                material: *material,
                spared: MaterialSet::NON_AIR,
                marks: terrain.front().is_some(),
                source: Some(PaintSource::Picture(&sprite.image, at)),
            };
            let reach = part.extent_at(at).intersection(map);
            terrain.store.fill(Stencil::Mask(part, at), reach, &options, &mut Default::default());
        }
        let vacated = || {
            let left = |word: Word| Word { bits: word.bits & !placed.row(word.start), ..word };
            previous.words(map).map(left).filter(|word| word.bits != 0).collect()
        };
        let mut trapped = displace(terrain, placed.area().intersection(map), vacated);
        if trapped.is_empty() {
            return placed;
        }
        Word::sort_and_merge(&mut trapped);
        terrain.store.lift(Stencil::Words(&trapped), placed.area());
        placed.without(&trapped)
    }
}
