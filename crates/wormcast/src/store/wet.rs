//! Reading and changing a store's fluids. Only air can hold a fluid, and only one.

use super::Store;
use super::fluids::Fluids;
use super::log::Effect;
use super::plane::{self, EMPTY, Plane, Word};
use super::sparse::Leaf;
use super::stencil::Stencil;
use super::window::{Window, windows};
use crate::geometry::Rect;
use crate::geometry::bits::first;
use crate::material::{Fluid, FluidSet};

impl Store {
    /// Returns whether any tile has a fluid, or anything that is falling.
    #[inline(always)]
    pub fn has_fluids(&self) -> bool {
        !self.fluids.is_empty()
    }

    /// Returns the fluids of the tile that contains `pixel`, which may lie outside the map.
    #[inline(always)]
    pub fn fluids(&self, pixel: [i32; 2]) -> &Fluids {
        self.contains(pixel).then(|| self.fluids.get(pixel)).flatten().unwrap_or(Fluids::NONE)
    }

    #[inline]
    pub fn fluid_at(&self, [x, y]: [i32; 2]) -> Option<Fluid> {
        self.fluids([x, y]).at(x as usize % 64, y as usize % 64)
    }

    /// Calls `add` with the pixels of each fluid in each tile of `area`, which must lie inside the map.
    #[inline]
    pub fn count_fluids(&self, area: Rect, among: FluidSet, mut add: impl FnMut(Fluid, u64)) {
        if !self.has_fluids() {
            return;
        }
        for Window { origin, rows, columns } in windows(area) {
            for (fluid, plane) in self.fluids(origin).among(among) {
                let count = |row: &u64| u64::from((row & columns).count_ones());
                add(*fluid, plane[rows.clone()].iter().map(count).sum());
            }
        }
    }

    /// Returns the number of pixels in `area`, which must lie inside the map, that hold one of `among`.
    pub fn fluid_in(&self, area: Rect, among: FluidSet) -> u64 {
        let mut total = 0;
        self.count_fluids(area, among, |_, count| total += count);
        total
    }

    /// Returns the pixels of `word` that are in the map, and are neither ground nor one of `fluids`.
    #[inline]
    pub fn free_of(&self, word: Word, fluids: FluidSet) -> Word {
        let in_map = match self.contains(word.start) {
            true => first(self.bounds().right().abs_diff(word.start[0])),
            false => 0,
        };
        let taken = self.fluids(word.start).row_of(fluids, word.row()) | self.filled_in(word);
        Word { bits: word.bits & in_map & !taken, ..word }
    }

    /// Toggles a fluid in the pixels of a word, without logging the change.
    pub fn flip_fluid(&mut self, fluid: Fluid, word: Word) {
        if word.bits != 0 {
            self.edit_fluids(word.start, |fluids| fluids.flip(fluid, word.row(), &[word.bits]));
        }
    }

    /// Changes the fluids of the tile that contains `pixel`, without logging the change.
    #[inline(always)]
    pub fn edit_fluids(&mut self, pixel: [i32; 2], edit: impl FnOnce(&mut Fluids)) {
        let fluids = self.fluids.entry(pixel);
        edit(fluids);
        if fluids.is_empty() {
            self.fluids.prune(pixel);
        }
    }

    /// Removes whatever fluid is in `pixels` of a tile, and puts `fluid` there, without logging the change.
    pub fn replace_fluid(&mut self, origin: [i32; 2], pixels: &Plane, fluid: Option<Fluid>) {
        // These planes include the speeds, which go with the fluid.
        let old = self.fluids(origin).planes().iter();
        let mut flips: Vec<_> = old.map(|(own, plane)| (*own, plane::and(plane, pixels))).collect();
        flips.extend(fluid.map(|fluid| (fluid, *pixels)));
        flips.retain(|(_, plane)| *plane != EMPTY);
        for (fluid, plane) in flips {
            self.edit_fluids(origin, |fluids| fluids.flip(fluid, 0, &plane));
        }
    }

    /// Sets the pixels under a stencil that `choose` picks, from a tile's ground and fluids, to `fluid`.
    /// Returns their number.
    pub fn set_fluid(
        &mut self,
        stencil: Stencil,
        reach: Rect,
        fluid: Option<Fluid>,
        choose: impl Fn(&Plane, &Fluids) -> Plane,
    ) -> u64 {
        let mut changed = 0;
        let set_tile = |store: &mut Self, origin, coverage: &mut plane::Coverage| {
            let count =
                coverage.restrict(&choose(store.tile(origin).filled(), store.fluids(origin)));
            if count > 0 {
                changed += u64::from(count);
                store.replace_fluid(origin, &coverage.plane(), fluid);
            }
        };
        stencil.for_each_tile(reach, self, |_, _| true, set_tile);
        if changed > 0 {
            self.log.record(reach, Effect::Fluids);
        }
        changed
    }

    /// Removes the fluids in `area` that ground has just covered, and returns those among `liquids`, each
    /// with its pixels. The caller must find room for them.
    pub fn take_buried(&mut self, area: Rect, liquids: FluidSet) -> Vec<(Fluid, Vec<Word>)> {
        let mut buried: Vec<(Fluid, Word)> = Vec::new();
        for window in windows(area) {
            let filled = self.tile(window.origin).filled();
            for (fluid, plane) in self.fluids(window.origin).among(FluidSet::ALL) {
                let words = window.rows.clone().map(|y| window.word(y, plane[y] & filled[y]));
                buried.extend(words.filter(|word| word.bits != 0).map(|word| (*fluid, word)));
            }
        }
        buried.iter().for_each(|&(fluid, word)| self.flip_fluid(fluid, word));
        let found: FluidSet = buried.iter().map(|own| own.0).collect();
        let words_of =
            |fluid| buried.iter().filter(|own| own.0 == fluid).map(|own| own.1).collect();
        found
            .iter()
            .filter(|&fluid| liquids.contains(fluid))
            .map(|fluid| (fluid, words_of(fluid)))
            .collect()
    }

    /// Logs areas that were changed without it.
    pub fn log_moves(&mut self, areas: &[Rect], effect: Effect) {
        areas.iter().for_each(|&area| self.log.record(area, effect));
    }

    pub(super) fn fluid_bytes(&self) -> usize {
        let tiles = self.fluids.origins().into_iter().map(|origin| self.fluids(origin).bytes());
        self.fluids.bytes() + tiles.sum::<usize>()
    }
}
