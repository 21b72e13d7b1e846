//! Pressure: levelling a whole pool, through bends and to the last pixel, which no local rule can do.
//!
//! A pool is a 4-connected body of resting liquid. Its highest pixels move to the lowest gaps above or
//! beside it, for as long as each move goes downward. A visit costs the pool's size, so the larger a
//! pool is, the less often it has one. When nothing else moves, every pool has one.

use multiversion::multiversion;

use super::flood::{Flood, Passable};
use super::report::Flow;
use super::spread::fluidity;
use crate::geometry::Rect;
use crate::geometry::bits::ones;
use crate::material::{Fluid, FluidSet, Substance};
use crate::store::plane::{self, FULL, Plane, TILE};
use crate::store::{Effect, Word};
use crate::terrain::Terrain;

/// A pool is visited in every fourth tick if it has at most this many pixels, in every eighth if it has
/// twice as many, and so on.
const SMALL_POOL: u64 = 1 << 16;

/// A visit moves `MIN_MOVES` pixels of water or 1/`SIZE_A_MOVE` of the pool, whichever is more.
const MIN_MOVES: u64 = 8;
const SIZE_A_MOVE: u64 = 64;

/// Returns the size of the largest pool that is visited in this tick, if any is.
pub fn limit(clock: u32, is_quiet: bool) -> Option<u64> {
    match clock.wrapping_add(1).trailing_zeros() {
        _ if is_quiet => Some(u64::MAX),
        0..2 => None,
        zeros => Some(SMALL_POOL << (zeros - 2)),
    }
}

enum Transfer {
    /// Each move takes `fluid` from a source to a gap. Lighter liquid above a source sinks into its place.
    Level {
        fluid: Fluid,
        moves: Vec<(Source, [i32; 2])>,
    },
    Sea {
        drained: Vec<Word>,
        filled: Vec<Word>,
    },
}

#[derive(Clone, Copy)]
struct Source {
    top: [i32; 2],
    pixel: [i32; 2],
}

/// The pixels of a pool that have none of it above them, and the empty ones above and beside it.
#[derive(Default)]
struct Border {
    tops: Vec<Word>,
    gaps: Vec<Word>,
}

impl Terrain {
    #[inline]
    pub(super) fn has_liquid_in_tile(&self, origin: [i32; 2]) -> bool {
        self.store.fluids(origin).present().meets(self.table.chemistry.liquids())
    }

    #[inline(always)]
    fn resting_row(&self, start: [i32; 2]) -> u64 {
        let (fluids, y) = (self.store.fluids(start), start[1] as usize % 64);
        fluids.row_of(self.table.chemistry.liquids(), y)
            & !fluids.row_of(Fluid::SPEED_BITS.into_iter().collect(), y)
    }

    #[inline(always)]
    fn resting_liquid(&self, origin: [i32; 2]) -> Passable {
        let (fluids, liquids) = (self.store.fluids(origin), self.table.chemistry.liquids());
        match fluids.uniform() {
            Some(fluid) if liquids.contains(fluid) => Passable::All,
            _ if !fluids.present().meets(liquids) => Passable::None,
            _ => Passable::Some(plane::and_not(
                &fluids.plane_of(liquids),
                &fluids.plane_of(Fluid::SPEED_BITS.into_iter().collect()),
            )),
        }
    }
}

/// Levels the pools of up to `limit` pixels that reach into `tiles`. It keeps the tiles that have a larger one.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn step(terrain: &mut Terrain, tiles: &mut Vec<[i32; 2]>, limit: u64, flow: &mut Flow) {
    let mut flood = Flood::new(
        #[inline(always)]
        |origin| terrain.resting_liquid(origin),
    );
    let mut transfers = Vec::new();
    let mut border = Border::default();
    let mut is_any_left = false;
    for &origin in tiles.iter() {
        while let Some(seed) = flood.unseen(origin, &FULL) {
            match flood.fill(seed, limit) {
                Some(size) => transfers.extend(border.plan(terrain, flood.parts(), size)),
                None => is_any_left = true,
            }
        }
    }
    if !is_any_left {
        tiles.clear();
    }
    // Two pools may want one gap. Sorting makes the winner independent of where the search began.
    transfers.sort_by_cached_key(|transfer| transfer.0);
    let mut changed = Vec::new();
    transfers.into_iter().for_each(|(_, transfer)| transfer.apply(terrain, &mut changed, flow));
    Word::sort_and_merge(&mut changed);
    let area = |words: &[Word]| words.iter().map(Word::area).fold(Rect::default(), Rect::union);
    let is_near = |a: &Word, b: &Word| a.tile() == b.tile() && b.start[1] - a.start[1] <= 2;
    let areas: Vec<_> = changed.chunk_by(is_near).map(area).collect();
    terrain.store.log_moves(&areas, Effect::Fluids);
    flow.is_active |= !areas.is_empty();
    flow.bounds = areas.into_iter().fold(flow.bounds, Rect::union);
}

impl Border {
    #[inline(always)]
    fn add(&mut self, terrain: &Terrain, [x, y]: [i32; 2], part: &Plane) {
        let store = &terrain.store;
        let is_full = |[dx, dy]: [i32; 2]| {
            store
                .fluids([x + dx, y + dy])
                .uniform()
                .is_some_and(|own| terrain.table.chemistry.liquids().contains(own))
        };
        if std::ptr::eq(part, &FULL) && [[-TILE, 0], [TILE, 0], [0, -TILE]].into_iter().all(is_full)
        {
            return;
        }
        let word = |left: i32, row: usize, bits: u64| Word { start: [left, y + row as i32], bits };
        let tops = plane::and_not(part, &plane::lowered(part, 1, terrain.resting_row([x, y - 1])));
        self.tops.extend(ones(plane::rows_in_use(&tops)).map(|row| word(x, row, tops[row])));
        let above = store.free_of(Word { start: [x, y - 1], bits: tops[0] }, FluidSet::ALL);
        self.gaps.extend(Some(above).filter(|word| word.bits != 0));
        let near = plane::combine(part, &plane::lowered(part, -1, 0), |own, below| {
            own << 1 | own >> 1 | below
        });
        let sides = [
            plane::combine(part, part, |row, _| row << 63),
            plane::combine(part, part, |row, _| row >> 63),
        ];
        for (left, near) in [(x, &near), (x - TILE, &sides[0]), (x + TILE, &sides[1])] {
            if store.contains([left, y]) && !plane::is_empty(near) {
                let inside = plane::and(near, &plane::of_area([left, y], store.bounds()));
                let gaps = plane::and(&inside, &terrain.plane_of([left, y], Substance::AIR));
                self.gaps
                    .extend(ones(plane::rows_in_use(&gaps)).map(|row| word(left, row, gaps[row])));
            }
        }
    }

    /// Returns a pool's moves, if it has any, and its first pixel in reading order.
    #[inline(always)]
    fn plan<'a>(
        &mut self,
        terrain: &Terrain,
        parts: impl Iterator<Item = ([i32; 2], &'a Plane)> + Clone,
        size: u64,
    ) -> Option<([i32; 2], Transfer)> {
        let is_ashore = |(origin, part): ([i32; 2], &Plane)| {
            terrain.has_shore(origin)
                && !plane::is_empty(&plane::and(part, &terrain.shore_of(origin)))
        };
        let sea_level = terrain.sea_level.filter(|_| parts.clone().any(is_ashore));
        if size == 1 && sea_level.is_none() {
            return None;
        }
        self.tops.clear();
        self.gaps.clear();
        for (origin, part) in parts.clone() {
            self.add(terrain, origin, part);
        }
        let first = self.tops.iter().map(|top| [top.start[1], top.area().x]).min()?;
        if let Some(level) = sea_level {
            let water = |top: &Word| Word {
                bits: top.bits & terrain.store.fluids(top.start).plane(Fluid::WATER)[top.row()],
                ..*top
            };
            let drained = self.tops.iter().filter(|top| top.start[1] < level).map(water).collect();
            let filled = self.gaps.iter().copied().filter(|gap| gap.start[1] >= level).collect();
            return Some((first, Transfer::Sea { drained, filled }));
        }
        let lowest =
            self.gaps.iter().map(|gap| gap.start[1]).max().filter(|&lowest| lowest > first[0])?;
        self.tops.retain(|top| top.start[1] < lowest);
        self.gaps.retain(|gap| gap.start[1] > first[0]);

        let fluid = lowest_liquid(terrain, parts)?;
        let most = (MIN_MOVES.max(size / SIZE_A_MOVE) as f32
            * fluidity(terrain.fluid_spec(fluid).viscosity))
        .max(1.0);
        // Taking turns between left and right keeps a spill even.
        let is_leftward = terrain.clock & 4 != 0;
        let sources = in_order(&mut self.tops, 1, is_leftward).filter_map(|top @ [x, y]| {
            let is_in_pool = |&y: &i32| terrain.resting_row([x & -TILE, y]) >> (x & 63) & 1 != 0;
            let y = (y..)
                .take_while(is_in_pool)
                .find(|&y| terrain.store.fluid_at([x, y]) == Some(fluid))?;
            Some(Source { top, pixel: [x, y] })
        });
        let moves = sources.zip(in_order(&mut self.gaps, -1, is_leftward));
        let moves =
            moves.take_while(|(source, gap)| gap[1] > source.top[1]).take(most as usize).collect();
        Some((first, Transfer::Level { fluid, moves }))
    }
}

/// Only the liquid at the bottom of a pool goes through it, so that oil cannot pass under a wall.
fn lowest_liquid<'a>(
    terrain: &Terrain,
    parts: impl Iterator<Item = ([i32; 2], &'a Plane)>,
) -> Option<Fluid> {
    let lowest = |([x, y], part): ([i32; 2], &Plane)| {
        let row = part.iter().rposition(|&row| row != 0)?;
        Some([y + row as i32, x + part[row].ilog2() as i32])
    };
    let [y, x] = parts.filter_map(lowest).max()?;
    terrain.store.fluid_at([x, y])
}

/// Returns the pixels of `words` from the top down, or from the bottom up if `dy` is -1.
fn in_order(words: &mut Vec<Word>, dy: i32, is_leftward: bool) -> impl Iterator<Item = [i32; 2]> {
    Word::sort_and_merge(words);
    words.sort_by_cached_key(|word| {
        [word.start[1] * dy, if is_leftward { -word.start[0] } else { word.start[0] }]
    });
    words.iter().flat_map(move |&Word { start: [x, y], bits }| {
        let bits = if is_leftward { bits.reverse_bits() } else { bits };
        ones(bits).map(move |bit| [x + if is_leftward { 63 - bit } else { bit } as i32, y])
    })
}

impl Transfer {
    fn apply(self, terrain: &mut Terrain, changed: &mut Vec<Word>, flow: &mut Flow) {
        let store = &mut terrain.store;
        let mut flip = |store: &mut crate::store::Store, fluid, word: Word| {
            store.flip_fluid(fluid, word);
            changed.extend(Some(word).filter(|word| word.bits != 0));
            u64::from(word.bits.count_ones())
        };
        match self {
            Self::Sea { drained, filled } => {
                drained
                    .into_iter()
                    .for_each(|word| flow.drained_water += flip(store, Fluid::WATER, word));
                for word in filled {
                    let free = store.free_of(word, FluidSet::ALL);
                    flow.sea_water += flip(store, Fluid::WATER, free);
                }
            }
            Self::Level { fluid, moves } => {
                for (Source { top, pixel }, gap) in moves {
                    let (None, Some(upper)) = (store.fluid_at(gap), store.fluid_at(top)) else {
                        continue;
                    };
                    if upper != fluid {
                        flip(store, upper, Word::of(top));
                        flip(store, upper, Word::of(pixel));
                    }
                    flip(store, fluid, Word::of(pixel));
                    flow.water += flip(store, fluid, Word::of(gap));
                }
            }
        }
    }
}
