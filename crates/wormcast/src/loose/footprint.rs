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

    /// Removes some pixels of the map from it.
    pub fn remove(&mut self, pixels: impl IntoIterator<Item = [i32; 2]>) {
        let mask = Arc::make_mut(&mut self.mask);
        for pixel in pixels.into_iter().map(|[x, y]| [x - self.at[0], y - self.at[1]]) {
            if mask.contains(pixel) {
                mask.flip(pixel);
            }
        }
        mask.fit_extent();
    }

    /// Turns some of its pixels to air, and removes them from it.
    pub fn lift_part(&mut self, terrain: &mut Terrain, mut words: Vec<Word>) {
        if !words.is_empty() {
            Word::sort_and_merge(&mut words);
            let area = words.iter().map(Word::area).fold(Rect::default(), Rect::union);
            terrain.store.lift(Stencil::Words(&words), area);
            self.remove(words.into_iter().flat_map(Word::pixels));
        }
    }

    /// Calls `look` with a terrain in which its pixels are air. That is much quicker than lifting and stamping them.
    pub fn hidden<T>(&self, terrain: &mut Terrain, look: impl FnOnce(&Terrain) -> T) -> T {
        let area = self.area().intersection(terrain.bounds());
        let tiles = terrain.store.hide(Stencil::Mask(&self.mask, self.at), area);
        let seen = look(terrain);
        terrain.store.unhide(tiles);
        seen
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
        let mut placed = Self {
            mask: Arc::new(Mask::of_words(sprite.mask.width(), sprite.mask.height(), free)),
            at,
        };
        for (material, part) in &sprite.parts {
            let options = FillOptions {
                material: *material,
                spared: MaterialSet::NON_AIR,
                marks: terrain.has_ground_art(),
                source: Some(PaintSource::Picture(&sprite.image, at)),
            };
            let reach = part.extent_at(at).intersection(map);
            terrain.store.fill(Stencil::Mask(part, at), reach, &options, &mut Default::default());
        }
        let vacated = || {
            let left = |word: Word| Word { bits: word.bits & !placed.row(word.start), ..word };
            previous.words(map).map(left).filter(|word| word.bits != 0).collect()
        };
        let trapped = displace(terrain, placed.area().intersection(map), vacated);
        placed.lift_part(terrain, trapped);
        placed
    }
}
