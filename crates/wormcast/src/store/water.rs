//! Water: a plane of its own for each tile that has any. It lies only on air.

use triomphe::Arc;

use super::Store;
use super::block::BLOCK;
use super::log::Effect;
use super::memo::Memo;
use super::plane::{self, EMPTY, Plane, TILE, Word};
use super::stencil::Stencil;
use super::water_plane::Water;
use super::window::windows;
use crate::geometry::Rect;

impl Store {
    #[inline(always)]
    pub fn has_water(&self) -> bool {
        !self.water.is_empty()
    }

    /// That of the tile which holds `pixel`, if it has any.
    #[inline(always)]
    pub fn water(&self, pixel: [i32; 2]) -> Option<&Plane> {
        Some(&self.water.get(pixel)?.0.as_ref()?.1)
    }

    #[inline]
    pub fn is_water(&self, [x, y]: [i32; 2]) -> bool {
        self.water([x, y]).is_some_and(|water| plane::row_at(water, y) >> (x & 63) & 1 != 0)
    }

    /// How many pixels of `area`, which lies in the map, are water.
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

    /// Sets a tile's water, with no note in the log.
    #[inline(always)]
    pub fn set_water(&mut self, origin: [i32; 2], plane: &Plane) {
        if plane::is_empty(plane) {
            return self.water.set(origin, Water(None));
        }
        let slot = &mut self.water.entry(origin).0;
        match slot.as_mut().and_then(Arc::get_mut) {
            Some(own) => *own = (Memo::default(), *plane),
            None => *slot = Some(Arc::new((Memo::default(), *plane))),
        }
    }

    /// Turns some pixels of one row from water to air or back, with no note in the log.
    pub fn flip_water(&mut self, word: Word) {
        let slot = &mut self.water.entry(word.start).0;
        let (hash, plane) =
            Arc::make_mut(slot.get_or_insert_with(|| Arc::new((Memo::default(), EMPTY))));
        *hash = Memo::default();
        plane[word.row()] ^= word.bits;
        if plane[word.row()] == 0 && *plane == EMPTY {
            *slot = None;
            self.water.prune(word.start);
        }
    }

    /// Makes the air that a stencil touches wet, or dry. Gives how many pixels changed.
    pub fn soak(&mut self, stencil: Stencil, reach: Rect, is_wet: bool) -> u64 {
        let mut changed = 0;
        stencil.for_each_tile(
            reach,
            self,
            |_, _| true,
            |store, origin, cover| {
                let mut water = *store.water(origin).unwrap_or(&EMPTY);
                let dry_air =
                    plane::combine(store.grid.tile(origin).filled(), &water, |filled, water| {
                        !(filled | water)
                    });
                let count = cover.restrict(if is_wet { &dry_air } else { &water });
                if count > 0 {
                    changed += u64::from(count);
                    cover.flip(&mut water);
                    store.set_water(origin, &water);
                }
            },
        );
        if changed > 0 {
            self.log.note(reach, Effect::Water);
        }
        changed
    }

    /// The water in `area` that a fill has just covered. It must be moved, or uncovered again.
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

    /// Moves a pixel of water from each first pixel to each second.
    pub fn move_water(&mut self, moves: impl Iterator<Item = ([i32; 2], [i32; 2])>) {
        let mut area = Rect::default();
        for word in moves.flat_map(|(from, to)| [from, to]).map(Word::of) {
            self.flip_water(word);
            area = area.union(word.area());
        }
        if !area.is_empty() {
            self.log.note(area, Effect::Water);
        }
    }

    /// A hash of all the water, as `docs/formats.md` has it.
    pub(super) fn water_hash(&self) -> u64 {
        let of_tile = |origin| {
            let water = self.water.get(origin).and_then(|water| water.0.as_ref());
            water.map_or(0, |water| water.0.get(|| plane::hash(&water.1, 0)))
        };
        let of_block = |Rect { x, y, .. }| {
            let tiles = || {
                std::array::from_fn(|i| of_tile([x + i as i32 % 8 * TILE, y + i as i32 / 8 * TILE]))
            };
            self.water
                .memo([x, y])
                .map_or(0, |memo| memo.get(0, || [plane::hash(&tiles(), 0), 0])[0])
        };
        self.grid.hash(self.bounds().cut(BLOCK as u32).map(of_block))
    }

    pub(super) fn water_bytes(&self) -> usize {
        self.water.bytes() + self.water.origins().len() * size_of::<(Memo, Plane)>()
    }
}
