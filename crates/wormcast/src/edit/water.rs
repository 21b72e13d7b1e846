//! Adding, removing, querying and displacing water.

use std::collections::VecDeque;

use super::report::Edit;
use super::shape::Shape;
use crate::geometry::Rect;
use crate::material::MaterialSet;
use crate::store::{Store, Word};
use crate::terrain::Terrain;

impl Terrain {
    /// Fills the air in `shape` with water, and returns the number of water pixels added.
    ///
    /// Water is stored apart from materials, so [`material_at`](Self::material_at) returns air
    /// there. Use [`is_water`](Self::is_water) to find it. Water is never solid, does not hold up
    /// ground, and is not removed by carving.
    pub fn pour<'a>(&mut self, shape: impl Into<Shape<'a>>) -> u64 {
        self.set_wet(shape.into(), true)
    }

    /// Removes the water in `shape`, and returns the number of water pixels removed.
    pub fn drain<'a>(&mut self, shape: impl Into<Shape<'a>>) -> u64 {
        self.set_wet(shape.into(), false)
    }

    fn set_wet(&mut self, shape: Shape, is_wet: bool) -> u64 {
        shape
            .edit(self.bounds(), |stencil, edit| {
                edit.added = self.store.set_wet(stencil, edit.reach, is_wet)
            })
            .added
    }

    /// Returns whether a pixel contains water.
    #[inline]
    pub fn is_water(&self, pixel: [i32; 2]) -> bool {
        self.store.contains(pixel) && self.store.is_water(pixel)
    }

    /// Returns the number of water pixels in `area`.
    pub fn water_in(&self, area: Rect) -> u64 {
        self.store.water_in(area.intersection(self.bounds()))
    }

    /// Runs an edit that adds ground in `shape`, and moves the water that it covers to the nearest
    /// air that was reachable before. If there is not enough air, the remaining water stays and its
    /// pixels are not filled.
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
        Word::sort_and_merge(&mut trapped);
        let reach = if trapped.is_empty() { Rect::default() } else { edit.bounds() };
        edit.added -= self
            .carve_among(Shape::words(&trapped, reach), MaterialSet::NON_AIR, false)
            .total_removed();
        edit
    }
}

/// Returns one dry air pixel for each of `buried`, or as many as can be found. It searches breadth
/// first through the pixels that were air in `before`.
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

/// A sparse set of pixels that uses about one bit per pixel.
#[derive(Default)]
struct Seen(rustc_hash::FxHashMap<[i32; 2], u64>);

impl Seen {
    /// Adds a pixel, and returns true if it was not already in the set.
    fn insert(&mut self, pixel: [i32; 2]) -> bool {
        let Word { start, bits } = Word::of(pixel);
        let row = self.0.entry(start).or_default();
        std::mem::replace(row, *row | bits) & bits == 0
    }
}
