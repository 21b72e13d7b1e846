//! Levelling water, a whole pool at a time. A local cellular-automaton rule could not push water up
//! through a U-bend, and would never come to rest.
//!
//! A pool is a 4-connected body of water that did not fall in this tick. Its highest surface pixels
//! move to the lowest gaps above or beside it, for as long as each move goes downward. A gap that
//! has another gap below it, or lies outside the map, counts as one row lower than it is. Falling
//! water counts as a gap but cannot be filled, so a pool waits for the water that it has spilt.

use std::cmp::Reverse;

use multiversion::multiversion;

use super::falling_water::Fallen;
use super::pools::{FRONT_HEIGHT, Pool, PoolFinder};
use super::report::Flow;
use crate::geometry::{Rect, Sides};
use crate::store::Store;
use crate::store::plane::Word;

/// In one tick, a pool moves up to `MIN_RATE` pixels or 1/`RATE_DIVISOR` of its size, whichever is
/// more.
const MIN_RATE: u32 = 8;
const RATE_DIVISOR: u32 = 256;

/// The planned moves for one pool. `first` is the leftmost of the pool's highest pixels.
struct Transfer {
    first: [i32; 2],
    /// The source pixels, and in `gaps` their destinations, in order and each with its effective
    /// row.
    tops: Vec<(i32, [i32; 2])>,
    gaps: Vec<(i32, [i32; 2])>,
}

/// Levels the pools that reach into `tiles`. Appends the changed areas, each within one tile, to
/// `moved`.
#[multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512bw+avx512vpopcntdq+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
pub fn step(
    store: &mut Store,
    walls: Sides,
    tiles: &[[i32; 2]],
    fallen: &Fallen,
    moved: &mut Vec<Rect>,
    flow: &mut Flow,
) {
    let mut finder = PoolFinder::new(store, walls, fallen, tiles.len());
    let mut transfers = Vec::new();
    // Going bottom-up finds a pool's low gaps first, so gaps that are too high can be skipped.
    for &origin in tiles.iter().rev() {
        finder.for_each_pool(origin, |pool| transfers.extend(Transfer::of(pool)));
    }
    // Two pools may compete for one gap. Sorting makes the winner independent of where the search
    // began.
    transfers.sort_unstable_by_key(|transfer| [transfer.first[1], transfer.first[0]]);
    apply_transfers(store, transfers, moved, flow);
}

fn apply_transfers(
    store: &mut Store,
    transfers: Vec<Transfer>,
    moved: &mut Vec<Rect>,
    flow: &mut Flow,
) {
    for Transfer { tops, gaps, .. } in transfers {
        let mut words = Vec::new();
        let free =
            gaps.into_iter().filter(|&(_, gap)| !(store.contains(gap) && store.is_water(gap)));
        let pairs = tops.into_iter().zip(free).take_while(|(top, gap)| gap.0 > top.0);
        for ((_, from), (_, to)) in pairs {
            flow.water += 1;
            add_pixel(&mut words, from);
            match store.contains(to) {
                true => add_pixel(&mut words, to),
                false => flow.drained_water += 1,
            }
        }
        for word in words {
            store.flip_water(word);
            moved.push(word.area());
        }
    }
}

/// Adds a pixel to `words`. Pixels arrive a few rows at a time, so only the last four words are
/// searched.
fn add_pixel(words: &mut Vec<Word>, pixel: [i32; 2]) {
    let new = Word::of(pixel);
    match words.iter_mut().rev().take(4).find(|word| word.start == new.start) {
        Some(word) => word.bits |= new.bits,
        None => words.push(new),
    }
}

impl Transfer {
    /// Plans a pool's moves. Returns `None` if the pool is already level.
    fn of(pool: &mut Pool) -> Option<Self> {
        let highest = pool.tops.iter().map(|top| top.0).min()?;
        let lowest = pool.gaps.iter().map(|gap| gap.0).max().filter(|&lowest| lowest > highest)?;
        let rate = MIN_RATE.max(pool.size / RATE_DIVISOR) as usize;
        pool.tops.retain(|top| top.0 < lowest);
        pool.gaps.retain(|gap| gap.0 > highest.max(lowest - FRONT_HEIGHT));
        pool.tops.sort_unstable_by_key(|top| top.0);
        pool.gaps.sort_unstable_by_key(|gap| Reverse(gap.0));
        let first = pool.tops.chunk_by(|a, b| a.0 == b.0).next()?;
        let first = first.iter().filter_map(|top| top.1.pixels().next()).min()?;

        // Fill the gaps nearest to the highest pixel first, and drain the far side first, so that
        // the pool stays in one piece.
        let gaps = leading(&pool.gaps, rate, |[x, y]| (x.abs_diff(first[0]) as i32, x, y));
        let outlet = gaps[0].1[0];
        let tops = leading(&pool.tops, rate, |[x, y]| (-(x.abs_diff(outlet) as i32), x, y));
        Some(Self { first, tops, gaps })
    }
}

/// Returns the first `count` pixels of `words`, which must be sorted by row. Within a row, pixels
/// are ordered by `key`.
fn leading(
    words: &[(i32, Word)],
    count: usize,
    key: impl Fn([i32; 2]) -> (i32, i32, i32),
) -> Vec<(i32, [i32; 2])> {
    let mut found = Vec::with_capacity(count * 2);
    let mut pixels = Vec::new();
    for words in words.chunk_by(|a, b| a.0 == b.0) {
        if found.len() >= count {
            break;
        }
        for (_, word) in words {
            pixels.extend(word.pixels().map(&key));
        }
        // The pixels form a few sorted runs, which the stable sort merges quickly.
        pixels.sort();
        pixels.dedup();
        found.extend(pixels.drain(..).map(|(_, x, y)| (words[0].0, [x, y])));
    }
    found.truncate(count);
    found
}
