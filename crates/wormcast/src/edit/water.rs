//! Pouring water, asking about it, and pushing it aside.

use std::collections::VecDeque;

use super::report::Edit;
use super::shape::Shape;
use crate::geometry::Rect;
use crate::material::MaterialSet;
use crate::store::{Store, Word};
use crate::terrain::Terrain;

impl Terrain {
    /// Fills the air in `shape` with water, and gives how many pixels that added.
    ///
    /// Water is no material: it lies in air, stops nothing, holds nothing up, and no carve takes it.
    pub fn pour<'a>(&mut self, shape: impl Into<Shape<'a>>) -> u64 {
        self.soak(shape.into(), true)
    }

    /// Takes the water out of `shape`, and gives how many pixels that was.
    pub fn drain<'a>(&mut self, shape: impl Into<Shape<'a>>) -> u64 {
        self.soak(shape.into(), false)
    }

    fn soak(&mut self, shape: Shape, is_wet: bool) -> u64 {
        shape
            .edit(self.bounds(), |stencil, edit| {
                edit.added = self.store.soak(stencil, edit.reach, is_wet)
            })
            .added
    }

    /// Whether a pixel is water.
    #[inline]
    pub fn is_water(&self, pixel: [i32; 2]) -> bool {
        self.store.contains(pixel) && self.store.is_water(pixel)
    }

    /// How many pixels of `area` are water.
    pub fn water_in(&self, area: Rect) -> u64 {
        self.store.water_in(area.intersection(self.bounds()))
    }

    /// Makes an edit that adds ground in `shape`, and moves any water that it covers to the nearest air that
    /// the water could reach before. If there is too little, the rest stays, and is not filled.
    pub(super) fn displacing(
        &mut self,
        shape: Shape,
        make: impl FnOnce(&mut Self) -> Edit,
    ) -> Edit {
        if !self.store.has_water() || self.water_in(shape.reach(self.bounds())) == 0 {
            return make(self);
        }
        let before = self.store.clone();
        let mut edit = make(self);
        let mut buried: Vec<_> =
            self.store.buried_water(edit.bounds()).into_iter().flat_map(Word::pixels).collect();
        buried.sort_unstable_by_key(|&[x, y]| [y, x]);
        let room = nearest_room(&before, &self.store, &buried);
        let mut trapped: Vec<Word> = buried[room.len()..].iter().copied().map(Word::of).collect();
        self.store.move_water(buried.into_iter().zip(room));
        Word::tidy(&mut trapped);
        let reach = if trapped.is_empty() { Rect::default() } else { edit.bounds() };
        edit.added -= self
            .carve_among(Shape::words(&trapped, reach), MaterialSet::MATTER, false)
            .total_removed();
        edit
    }
}

/// A pixel of dry air for each of `buried`, as far as there are any, spreading out through what
/// was not ground `before`.
fn nearest_room(before: &Store, after: &Store, buried: &[[i32; 2]]) -> Vec<[i32; 2]> {
    let mut seen = Seen::default();
    let mut pending: VecDeque<_> =
        buried.iter().copied().filter(|&pixel| seen.insert(pixel)).collect();
    let mut room = Vec::new();
    while let Some([x, y]) = pending.pop_front().filter(|_| room.len() < buried.len()) {
        if !after.is_filled([x, y]) && !after.is_water([x, y]) {
            room.push([x, y]);
        }
        for next in [[x, y - 1], [x - 1, y], [x + 1, y], [x, y + 1]] {
            if before.contains(next) && !before.is_filled(next) && seen.insert(next) {
                pending.push_back(next);
            }
        }
    }
    room
}

/// A set of pixels, at about a bit each.
#[derive(Default)]
struct Seen(rustc_hash::FxHashMap<[i32; 2], u64>);

impl Seen {
    /// Says whether it is new.
    fn insert(&mut self, pixel: [i32; 2]) -> bool {
        let Word { start, bits } = Word::of(pixel);
        let row = self.0.entry(start).or_default();
        std::mem::replace(row, *row | bits) & bits == 0
    }
}
