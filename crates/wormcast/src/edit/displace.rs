//! Moving liquid out of the way of new ground, 64 pixels at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::report::Edit;
use super::shape::Shape;
use crate::geometry::Rect;
use crate::geometry::bits::{ones, runs_containing};
use crate::material::{Fluid, FluidSet, MaterialSet};
use crate::store::{Effect, Store, TILE, Word};
use crate::terrain::Terrain;

/// A layer covers the surface down to this far below its highest point. If it covered only the highest
/// rows, all the liquid would pile up on one splash.
const SWELL: i32 = 32;

/// An amount of liquid that has been taken out of the map, and is being put back.
pub(crate) struct Overflow<'a> {
    pub store: &'a mut Store,
    pub liquids: FluidSet,
    pub fluid: Fluid,
    pub amount: u64,
}

impl<'a> Overflow<'a> {
    pub fn new(terrain: &'a mut Terrain, fluid: Fluid, taken: &[Word]) -> Self {
        let amount = taken.iter().map(|word| u64::from(word.bits.count_ones())).sum();
        Self {
            liquids: terrain.table.chemistry.liquids(),
            store: &mut terrain.store,
            fluid,
            amount,
        }
    }

    /// Puts liquid in as many pixels of `word` as the amount allows, and returns those. It is not logged.
    pub fn put(&mut self, word: Word) -> Word {
        let most = self.amount.min(64) as usize;
        let word =
            Word { bits: ones(word.bits).take(most).fold(0, |bits, x| bits | 1 << x), ..word };
        self.amount -= u64::from(word.bits.count_ones());
        let in_the_way = |(gas, plane): &(Fluid, [u64; 64])| (*gas, plane[word.row()] & word.bits);
        while let Some((gas, bits)) = {
            self.store
                .fluids(word.start)
                .among(FluidSet::ALL)
                .map(in_the_way)
                .find(|own| own.1 != 0)
        } {
            self.store.flip_fluid(gas, Word { bits, ..word });
        }
        self.store.flip_fluid(self.fluid, word);
        word
    }

    /// Like `put`, for the pixels of `word` that are neither ground nor liquid.
    pub fn put_if_dry(&mut self, word: Word) -> Word {
        self.put(self.store.free_of(word, self.liquids))
    }

    /// Adds the liquid, a layer at a time, on top of the pool that touches `sources`. The search climbs
    /// first, so its cost follows the pool's depth and not its area. It also passes through any ground
    /// that is not in `before`.
    pub fn raise_surface(&mut self, sources: &[Word], before: Option<&Store>) {
        let mut seen = FxHashMap::<[i32; 2], u64>::default();
        let mut seen_tiles = FxHashSet::default();
        let mut pending = BinaryHeap::new();
        let mut layer = sources.to_vec();
        while self.amount > 0 && !layer.is_empty() {
            pending.extend(layer.drain(..).flat_map(touching));
            let mut surface = None;
            while self.amount > 0
                && let Some(&Reverse((y, x, bits))) = pending.peek()
                && surface.is_none_or(|surface| y <= surface + SWELL)
            {
                pending.pop();
                let word = Word { start: [x, y], bits };
                if self.is_full(word.start) {
                    if seen_tiles.insert(word.tile()) {
                        let [x, y] = word.tile();
                        pending.extend(self.around_full_tile([x, y]));
                        // A short cut through deep water. The tiles that it skips can still be reached from either end.
                        let above = (1..).map(|far| y - far * TILE);
                        let top = above
                            .take_while(|&y| self.is_full([x, y]) && !seen_tiles.contains(&[x, y]))
                            .last();
                        pending.extend(top.map(|y| Reverse((y, x, !0))));
                    }
                    continue;
                }
                let seen = seen.entry(word.start).or_default();
                let whole = Word { bits: !0, ..word };
                let new_ground = before
                    .map_or(0, |before| self.store.filled_in(whole) & !before.filled_in(whole));
                let open =
                    self.store.fluids(word.start).row_of(self.liquids, word.row()) | new_ground;
                let reached = Word { bits: runs_containing(open & !*seen, bits), ..word };
                let added = self.put_if_dry(word);
                *seen |= reached.bits | added.bits;
                pending.extend(touching(reached));
                if added.bits != 0 {
                    surface.get_or_insert(y);
                    layer.push(added);
                }
            }
            let area = layer.iter().map(Word::area).reduce(Rect::union);
            self.store.log_moves(area.as_slice(), Effect::Fluids);
        }
    }

    fn is_full(&self, pixel: [i32; 2]) -> bool {
        self.store.fluids(pixel).uniform().is_some_and(|fluid| self.liquids.contains(fluid))
    }

    fn around_full_tile(&self, [x, y]: [i32; 2]) -> impl Iterator<Item = Key> {
        let sides = [(x - TILE, 1 << 63), (x + TILE, 1)].into_iter().flat_map(move |(x, bits)| {
            let rows = if self.is_full([x, y]) { 1 } else { TILE };
            (y..y + rows).map(move |y| (y, x, bits))
        });
        sides.chain([(y - 1, x, !0), (y + TILE, x, !0)]).map(Reverse)
    }
}

/// Splits some pixels into the sets that share edges, each from the top down.
pub(super) fn connected(words: &[Word]) -> Vec<Vec<Word>> {
    let mut unseen: FxHashMap<_, _> = words.iter().map(|word| (word.start, word.bits)).collect();
    let mut sets = Vec::new();
    for word in words {
        while let Some(x) = ones(unseen[&word.start]).next() {
            let (mut set, mut pending) =
                (Vec::new(), vec![Reverse((word.start[1], word.start[0], 1 << x))]);
            while let Some(Reverse((y, x, bits))) = pending.pop() {
                if let Some(row) = unseen.get_mut(&[x, y]).filter(|row| **row & bits != 0) {
                    let found = Word { start: [x, y], bits: runs_containing(*row, bits) };
                    *row ^= found.bits;
                    pending.extend(touching(found));
                    set.push(found);
                }
            }
            set.sort_unstable_by_key(|word| (word.start[1], word.start[0], word.bits));
            sets.push(set);
        }
    }
    sets
}

/// A word that sorts the highest first.
type Key = Reverse<(i32, i32, u64)>;

/// Returns the pixels that share an edge with a word's.
fn touching(Word { start: [x, y], bits }: Word) -> impl Iterator<Item = Key> {
    let beside = (bits << 1 | bits >> 1) & !bits;
    [
        (y - 1, x, bits),
        (y + 1, x, bits),
        (y, x, beside),
        (y, x - TILE, bits << 63),
        (y, x + TILE, bits >> 63),
    ]
    .into_iter()
    .filter(|word| word.2 != 0)
    .map(Reverse)
}

impl Terrain {
    /// Runs an edit that adds ground in `shape`, and moves the liquid that it covers to the surface. If
    /// there is not enough room, the remaining liquid stays and its pixels are not filled.
    pub(super) fn displacing(
        &mut self,
        shape: Shape,
        make: impl FnOnce(&mut Self) -> Edit,
    ) -> Edit {
        if !self.store.has_fluids()
            || self.store.fluid_in(shape.reach(self.bounds()), FluidSet::ALL) == 0
        {
            return make(self);
        }
        let reach = shape.reach(self.bounds());
        let before = self.store.ground_only();
        let mut edit = make(self);
        let mut trapped = Vec::new();
        let taken = self.store.take_buried(reach, self.table.chemistry.liquids());
        // Each pool keeps its own liquid.
        let parts = taken.iter().flat_map(|(fluid, words)| {
            connected(words).into_iter().map(move |part| (*fluid, part))
        });
        for (fluid, buried) in parts {
            let mut overflow = Overflow::new(self, fluid, &buried);
            overflow.raise_surface(&buried, None);
            // The new ground may have covered the whole surface.
            overflow.raise_surface(&buried, Some(&before));
            trapped.extend(
                buried.iter().rev().map(|&word| overflow.put(word)).filter(|word| word.bits != 0),
            );
        }
        if !trapped.is_empty() {
            Word::sort_and_merge(&mut trapped);
            let shape = Shape::words(&trapped, reach);
            edit.added -= self.carve_among(shape, MaterialSet::NON_AIR, false).total_removed();
        }
        edit
    }
}
