//! The interface for simulations that move pixels a plane at a time.
//!
//! Unlike an edit, a move is not logged automatically. The simulation merges the dirty areas of a
//! whole tick and passes them to `log_moves`.

use super::Store;
use super::looks::Mark;
use super::plane::Coverage;
use super::sparse::Leaf;
use crate::geometry::Rect;
use crate::material::Material;

/// The tiles that `Store::hide` has replaced, with their origins.
#[cfg(feature = "physics")]
pub struct Hidden(Vec<([i32; 2], triomphe::Arc<super::tile::Tile>)>);

impl Store {
    /// Makes the pixels under a stencil air until `unhide`, and changes nothing else. No edit may come between the two.
    #[cfg(feature = "physics")]
    pub fn hide(&mut self, stencil: super::Stencil, reach: Rect) -> Hidden {
        let mut tiles = Vec::new();
        let hide_tile = |store: &mut Self, origin, coverage: &mut Coverage| {
            let tile = &store.grid.block(origin).tiles()[super::block::Block::index(origin)];
            if let count @ 1.. = coverage.restrict(tile.filled()) {
                tiles.push((origin, tile.clone()));
                let all = crate::material::MaterialSet::NON_AIR;
                store.grid.edit(origin, |tile| {
                    tile.remove(coverage, count, all, &mut Default::default())
                });
            }
        };
        stencil.for_each_tile(reach, self, |_, _| true, hide_tile);
        Hidden(tiles)
    }

    #[cfg(feature = "physics")]
    pub fn unhide(&mut self, hidden: Hidden) {
        hidden.0.into_iter().for_each(|(origin, tile)| self.grid.put(origin, tile));
    }

    /// Toggles the pixels of each plane into or out of its material. They lose their paint and their
    /// wear, and if `has_art` is set, they stop showing the front art.
    #[cfg(feature = "flow")]
    #[inline(always)]
    pub fn flip_materials<'a>(
        &mut self,
        origin: [i32; 2],
        flips: impl Iterator<Item = (Material, &'a super::Plane)> + Clone,
        has_art: bool,
    ) {
        self.grid.edit(
            origin,
            #[inline(always)]
            |tile| tile.flip(flips.clone()),
        );
        if self.has_looks(origin, has_art) || !self.wear.is_empty() {
            let changed = flips.fold(super::plane::EMPTY, |all, own| super::plane::or(&all, own.1));
            if self.has_looks(origin, has_art) {
                self.reset_looks(origin, &Coverage::whole(changed), has_art);
            }
            if !self.wear.is_empty() {
                self.copy_wear(origin, &changed, super::wear::Wear::NONE);
            }
        }
    }

    /// Turns a pixel of air to `material`, drawn in `colour`.
    #[cfg(feature = "physics")]
    pub fn add_pixel(
        &mut self,
        pixel: [i32; 2],
        material: Material,
        colour: [u8; 4],
        has_art: bool,
    ) {
        let word = super::Word::of(pixel);
        self.grid.edit(pixel, |tile| tile.add_row(word.row(), word.bits, material));
        if self.has_looks(pixel, has_art) {
            self.reset_looks(word.tile(), &Coverage::of_word(word), has_art);
        }
        let looks = self.looks.entry(pixel);
        if colour[3] != 0 {
            *looks.paint_mut(pixel[0] as usize % 64, word.row()) = u32::from_le_bytes(colour);
        }
        if colour[3] != 255 {
            looks.mark(Mark::Bare, &Coverage::of_word(word));
        }
    }

    /// Replaces the paint of some pixels of one tile. Returns the rectangle round them.
    #[cfg(feature = "flow")]
    pub fn repaint(&mut self, pixels: &[([i32; 2], [u8; 4])]) -> Rect {
        let looks = self.looks.entry(pixels[0].0);
        for &([x, y], colour) in pixels {
            let [x, y] = [x as usize % 64, y as usize % 64];
            if looks.paint_at(x, y) != colour {
                *looks.paint_mut(x, y) = u32::from_le_bytes(colour);
            }
        }
        self.looks.prune(pixels[0].0);
        pixels.iter().map(|&(pixel, _)| Rect::of_pixel(pixel)).fold(Rect::default(), Rect::union)
    }

    #[inline(always)]
    fn has_looks(&self, pixel: [i32; 2], has_art: bool) -> bool {
        has_art || self.looks.get(pixel).is_some_and(|looks| !looks.is_empty())
    }

    /// Makes the pixels show their material's own look.
    fn reset_looks(&mut self, origin: [i32; 2], coverage: &Coverage, has_art: bool) {
        let looks = self.looks.entry(origin);
        looks.wipe(coverage);
        if has_art {
            looks.mark(Mark::Refilled, coverage);
        } else if looks.is_empty() {
            self.looks.prune(origin);
        }
    }
}
