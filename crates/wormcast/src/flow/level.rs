//! Water finds its level a whole pool at a time, because no rule on neighbours lifts it through a
//! bend, or ever lets it rest.
//!
//! A pool is water that did not just fall, joined side to side. Its highest pixels with none of it
//! above move to the lowest gaps above it or along its rows, for as long as that takes them lower.
//! A gap with another below, or beyond the map, counts as a row lower than it is.
//! Falling water counts as a gap, but takes nothing, so a pool waits for what it has spilt.

use std::cmp::Reverse;

use multiversion::multiversion;

use super::pools::{FRONT_HEIGHT, Pool, Survey};
use super::rain::Fallen;
use super::report::Flow;
use crate::geometry::{Rect, Sides};
use crate::store::Store;
use crate::store::plane::Word;

/// In a tick a pool moves this many pixels, or this share of itself if that is more.
const LEAST_RATE: u32 = 8;
const RATE_SHARE: u32 = 256;

/// Where a pool's pixels go. The first of them is its highest, and the leftmost of those.
struct Pouring {
    first: [i32; 2],
    /// Each in turn, with the row that it counts as being in.
    tops: Vec<(i32, [i32; 2])>,
    gaps: Vec<(i32, [i32; 2])>,
}

/// Adds the areas that changed, each in one tile, to `moved`.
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
    let mut survey = Survey::new(store, walls, fallen, tiles.len());
    let mut pourings = Vec::new();
    // From the bottom up, a pool shows early which of its gaps are too high to matter.
    for &origin in tiles.iter().rev() {
        survey.for_each_pool(origin, |pool| pourings.extend(Pouring::of(pool)));
    }
    // Two pools may want one gap. Which gets it must not depend on where the search began.
    pourings.sort_unstable_by_key(|pouring| [pouring.first[1], pouring.first[0]]);
    pour(store, pourings, moved, flow);
}

fn pour(store: &mut Store, pourings: Vec<Pouring>, moved: &mut Vec<Rect>, flow: &mut Flow) {
    for Pouring { tops, gaps, .. } in pourings {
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

/// Pixels come along a few rows at a time, so most belong to one of the last words.
fn add_pixel(words: &mut Vec<Word>, pixel: [i32; 2]) {
    let new = Word::of(pixel);
    match words.iter_mut().rev().take(4).find(|word| word.start == new.start) {
        Some(word) => word.bits |= new.bits,
        None => words.push(new),
    }
}

impl Pouring {
    /// Gives `None` if the pool is level.
    fn of(pool: &mut Pool) -> Option<Self> {
        let highest = pool.tops.iter().map(|top| top.0).min()?;
        let lowest = pool.gaps.iter().map(|gap| gap.0).max().filter(|&lowest| lowest > highest)?;
        let rate = LEAST_RATE.max(pool.size / RATE_SHARE) as usize;
        pool.tops.retain(|top| top.0 < lowest);
        pool.gaps.retain(|gap| gap.0 > highest.max(lowest - FRONT_HEIGHT));
        pool.tops.sort_unstable_by_key(|top| top.0);
        pool.gaps.sort_unstable_by_key(|gap| Reverse(gap.0));
        let first = pool.tops.chunk_by(|a, b| a.0 == b.0).next()?;
        let first = first.iter().filter_map(|top| top.1.pixels().next()).min()?;

        // It spreads from where it pours in, and ebbs from the far side, which keeps it in one piece.
        let gaps = leading(&pool.gaps, rate, |[x, y]| (x.abs_diff(first[0]) as i32, x, y));
        let outlet = gaps[0].1[0];
        let tops = leading(&pool.tops, rate, |[x, y]| (-(x.abs_diff(outlet) as i32), x, y));
        Some(Self { first, tops, gaps })
    }
}

/// The first `count` pixels of words that are in order of row, and within a row go by `key`.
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
        // They come in a few runs, which this sort merges.
        pixels.sort();
        pixels.dedup();
        found.extend(pixels.drain(..).map(|(_, x, y)| (words[0].0, [x, y])));
    }
    found.truncate(count);
    found
}
