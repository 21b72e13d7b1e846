//! The interface for simulations that move pixels a plane at a time.
//!
//! Unlike an edit, a move is not logged automatically. The simulation merges the dirty areas of a
//! whole tick and passes them to `log_moves`.

use super::Store;
use super::log::Effect;
use super::looks::Mark;
use super::plane::{Coverage, Plane, Word};
use super::sparse::Leaf;
use super::tile::Tile;
use crate::geometry::Rect;
use crate::material::Material;

impl Store {
    /// Returns the materials of the tile that contains `pixel`.
    #[inline(always)]
    pub fn tile(&self, pixel: [i32; 2]) -> &Tile {
        self.grid.tile(pixel)
    }

    /// Toggles the pixels of each plane between its material and air. If `has_art` is set, those
    /// pixels stop showing the front art.
    #[inline(always)]
    pub fn flip_materials<'a>(
        &mut self,
        origin: [i32; 2],
        flips: impl ExactSizeIterator<Item = (Material, &'a Plane)> + Clone,
        has_art: bool,
    ) {
        self.grid.edit(
            origin,
            #[inline(always)]
            |tile| match flips.clone().next() {
                Some((material, pixels)) if flips.len() == 1 => tile.flip(material, pixels),
                _ => tile.flip_all(flips.clone()),
            },
        );
        if self.has_looks(origin, has_art) {
            for (_, pixels) in flips {
                self.reset_looks(origin, &Coverage::whole(*pixels), has_art);
            }
        }
    }

    /// Sets the pixels of a word, which must be air, to `material`.
    #[inline(always)]
    pub fn add_word(&mut self, word: Word, material: Material, has_art: bool) {
        self.grid.edit(
            word.start,
            #[inline(always)]
            |tile| tile.add_row(word.row(), word.bits, material),
        );
        if self.has_looks(word.start, has_art) {
            self.reset_looks(word.tile(), &Coverage::of_word(word), has_art);
        }
    }

    pub fn log_moves(&mut self, areas: &[Rect], effect: Effect) {
        for &area in areas {
            self.log.record(area, effect);
        }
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
