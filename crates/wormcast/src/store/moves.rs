//! The interface for simulations that move pixels a plane at a time.
//!
//! Unlike an edit, a move does not note itself in the log. The simulation joins the areas of a
//! whole tick, and passes them to `note_moves`.

use super::Store;
use super::log::Effect;
use super::looks::Mark;
use super::plane::{Cover, Plane, Word};
use super::sparse::Leaf;
use super::tile::Tile;
use crate::geometry::Rect;
use crate::material::Material;

impl Store {
    /// The materials of the tile that contains `pixel`.
    #[inline(always)]
    pub fn tile(&self, pixel: [i32; 2]) -> &Tile {
        self.grid.tile(pixel)
    }

    /// Turns the pixels of each plane from its material to air, or from air to its material.
    /// With `has_art`, they stop showing the front art.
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
                self.reset_looks(origin, &Cover::whole(*pixels), has_art);
            }
        }
    }

    /// Turns the pixels of a word, which are air, to `material`.
    #[inline(always)]
    pub fn add_word(&mut self, word: Word, material: Material, has_art: bool) {
        self.grid.edit(
            word.start,
            #[inline(always)]
            |tile| tile.add_row(word.row(), word.bits, material),
        );
        if self.has_looks(word.start, has_art) {
            self.reset_looks(word.tile(), &Cover::of_word(word), has_art);
        }
    }

    pub fn note_moves(&mut self, areas: &[Rect], effect: Effect) {
        for &area in areas {
            self.log.note(area, effect);
        }
    }

    #[inline(always)]
    fn has_looks(&self, pixel: [i32; 2], has_art: bool) -> bool {
        has_art || self.looks.get(pixel).is_some_and(|looks| !looks.is_empty())
    }

    /// Makes the pixels show their material's own look.
    fn reset_looks(&mut self, origin: [i32; 2], cover: &Cover, has_art: bool) {
        let looks = self.looks.entry(origin);
        looks.wipe(cover);
        if has_art {
            looks.mark(Mark::Refilled, cover);
        } else if looks.is_empty() {
            self.looks.prune(origin);
        }
    }
}
