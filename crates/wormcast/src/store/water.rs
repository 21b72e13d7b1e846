//! Water storage: one extra plane for each tile that contains water. Only air pixels can hold
//! water.

use triomphe::Arc;

use super::Store;
use super::hash_cache::CachedHash;
use super::log::Effect;
use super::plane::{self, EMPTY, Plane, Word};
use super::stencil::Stencil;
use super::water_plane::Water;
use super::window::windows;
use crate::geometry::Rect;

impl Store {
    #[inline(always)]
    pub fn has_water(&self) -> bool {
        !self.water.is_empty()
    }

    /// Returns the water plane of the tile that contains `pixel`, if that tile has any water.
    #[inline(always)]
    pub fn water(&self, pixel: [i32; 2]) -> Option<&Plane> {
        Some(&self.water.get(pixel)?.0.as_ref()?.1)
    }

    #[inline]
    pub fn is_water(&self, [x, y]: [i32; 2]) -> bool {
        self.water([x, y]).is_some_and(|water| plane::row_at(water, y) >> (x & 63) & 1 != 0)
    }

    /// Returns the number of water pixels in `area`, which must lie inside the map.
    pub fn water_in(&self, area: Rect) -> u64 {
        if !self.has_water() {
            return 0;
        }
        let count = |window: super::Window| {
            let rows = self.water(window.origin).map_or(&[][..], |water| &water[window.rows]);
            rows.iter().map(|row| u64::from((row & window.columns).count_ones())).sum::<u64>()
        };
        windows(area).map(count).sum()
    }

    /// Replaces a tile's water plane without logging the change.
    #[inline(always)]
    pub fn set_water(&mut self, origin: [i32; 2], plane: &Plane) {
        if plane::is_empty(plane) {
            return self.water.set(origin, Water(None));
        }
        let slot = &mut self.water.entry(origin).0;
        match slot.as_mut().and_then(Arc::get_mut) {
            Some(own) => *own = (CachedHash::default(), *plane),
            None => *slot = Some(Arc::new((CachedHash::default(), *plane))),
        }
    }

    /// Toggles the pixels of `word` between water and dry air without logging the change.
    pub fn flip_water(&mut self, word: Word) {
        let slot = &mut self.water.entry(word.start).0;
        let (hash, plane) =
            Arc::make_mut(slot.get_or_insert_with(|| Arc::new((CachedHash::default(), EMPTY))));
        *hash = CachedHash::default();
        plane[word.row()] ^= word.bits;
        if plane[word.row()] == 0 && *plane == EMPTY {
            *slot = None;
            self.water.prune(word.start);
        }
    }

    /// Adds water to, or removes it from, the air under a stencil. Returns the number of pixels
    /// that changed.
    pub fn set_wet(&mut self, stencil: Stencil, reach: Rect, is_wet: bool) -> u64 {
        let mut changed = 0;
        stencil.for_each_tile(
            reach,
            self,
            |_, _| true,
            |store, origin, coverage| {
                let mut water = *store.water(origin).unwrap_or(&EMPTY);
                let dry_air =
                    plane::combine(store.grid.tile(origin).filled(), &water, |filled, water| {
                        !(filled | water)
                    });
                let count = coverage.restrict(if is_wet { &dry_air } else { &water });
                if count > 0 {
                    changed += u64::from(count);
                    coverage.flip(&mut water);
                    store.set_water(origin, &water);
                }
            },
        );
        if changed > 0 {
            self.log.record(reach, Effect::Water);
        }
        changed
    }

    /// Returns the water in `area` that ground has just covered. The caller must move that water or
    /// remove the ground again.
    pub fn buried_water(&self, area: Rect) -> Vec<Word> {
        let mut words = Vec::new();
        for window in windows(area) {
            let Some(water) = self.water(window.origin) else { continue };
            let filled = self.grid.tile(window.origin).filled();
            words.extend(
                window
                    .rows
                    .clone()
                    .map(|y| window.word(y, water[y] & filled[y]))
                    .filter(|word| word.bits != 0),
            );
        }
        words
    }

    /// Moves one pixel of water for each `(from, to)` pair.
    pub fn move_water(&mut self, moves: impl Iterator<Item = ([i32; 2], [i32; 2])>) {
        let mut area = Rect::default();
        for word in moves.flat_map(|(from, to)| [from, to]).map(Word::of) {
            self.flip_water(word);
            area = area.union(word.area());
        }
        if !area.is_empty() {
            self.log.record(area, Effect::Water);
        }
    }

    /// Returns the hash of all water, as specified in `docs/formats.md`.
    pub(super) fn water_hash(&self) -> u64 {
        self.layer_hash(&self.water, |water| {
            water.0.as_ref().map_or(0, |water| water.0.get(|| plane::hash(&water.1, 0)))
        })
    }

    pub(super) fn water_bytes(&self) -> usize {
        self.water.bytes() + self.water.origins().len() * size_of::<(CachedHash, Plane)>()
    }
}
