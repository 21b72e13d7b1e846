//! Moving water out of the way of falling ground, 64 pixels at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::geometry::Rect;
use crate::geometry::bits::{first, ones, runs_containing};
use crate::store::{Effect, Store, TILE, Word};

fn pixel_count(words: &[Word]) -> u32 {
    words.iter().map(|word| word.bits.count_ones()).sum()
}

/// Toggles the water of up to `amount` of a word's pixels, and subtracts their number from it.
fn toggle(store: &mut Store, word: Word, amount: &mut u32) -> Word {
    let bits = ones(word.bits).take(*amount as usize).fold(0, |bits, x| bits | 1 << x);
    let word = Word { bits, ..word };
    if bits != 0 {
        *amount -= bits.count_ones();
        store.flip_water(word);
    }
    word
}

fn dry_air(store: &Store, word: Word) -> Word {
    let water = store.water(word.start).map_or(0, |water| water[word.row()]);
    let in_map = first(store.bounds().right().abs_diff(word.start[0]));
    Word { bits: word.bits & in_map & !water & !store.filled_in(word), ..word }
}

/// Moves the water that new ground in `area` has covered. It goes first to `vacated`, where that
/// ground has just been, and then to the surface. Returns the pixels whose water had nowhere to go.
pub fn displace(store: &mut Store, area: Rect, vacated: impl FnOnce() -> Vec<Word>) -> Vec<Word> {
    let covered = if store.has_water() { store.buried_water(area) } else { Vec::new() };
    if covered.is_empty() {
        return covered;
    }
    covered.iter().for_each(|&word| store.flip_water(word));
    let mut amount = pixel_count(&covered);
    let mut vacated = vacated();
    vacated.sort_by_key(|word| Reverse(word.start[1]));
    let around = vacated
        .iter()
        .map(Word::area)
        .fold(area, Rect::union)
        .grown(2)
        .intersection(store.bounds());

    let mut changed = Vec::new();
    // Above the surface, water would land on the chunk's deck.
    for row in vacated.chunk_by(|a, b| a.start[1] == b.start[1]) {
        if store.water_in(Rect { y: row[0].start[1], height: 1, ..around }) > 0 {
            row.iter().for_each(|&word| _ = toggle(store, dry_air(store, word), &mut amount));
        }
    }
    raise_surface(store, &covered, &mut amount, &mut changed);
    vacated.iter().for_each(|&word| _ = toggle(store, dry_air(store, word), &mut amount));
    let trapped = covered
        .iter()
        .map(|&word| toggle(store, word, &mut amount))
        .filter(|word| word.bits != 0)
        .collect();
    store.log_moves(&[around], Effect::Water);
    log(store, &changed);
    trapped
}

/// Moves one pixel of water to the surface. Returns false, and changes nothing, if it is sealed in.
pub fn displace_pixel(store: &mut Store, pixel @ [x, y]: [i32; 2]) -> bool {
    let mut amount = 1;
    let mut changed = Vec::new();
    match (0..y).rev().map(|y| [x, y]).find(|&above| !store.is_water(above)) {
        Some(above) if !store.is_filled(above) => {
            changed.push(toggle(store, Word::of(above), &mut amount))
        }
        _ => raise_surface(store, &[Word::of(pixel)], &mut amount, &mut changed),
    }
    if amount == 0 {
        store.flip_water(Word::of(pixel));
        log(store, &changed);
    }
    amount == 0
}

fn log(store: &mut Store, changed: &[Word]) {
    if let Some(area) = changed.iter().map(Word::area).reduce(Rect::union) {
        store.log_moves(&[area], Effect::Water);
    }
}

/// Adds water, a layer at a time, on top of the pool that touches `sources`. The search climbs
/// first, so its cost follows the pool's depth and not its area.
fn raise_surface(store: &mut Store, sources: &[Word], amount: &mut u32, changed: &mut Vec<Word>) {
    let mut seen = FxHashMap::<[i32; 2], u64>::default();
    let mut pending = BinaryHeap::new();
    let mut layer = sources.to_vec();
    while *amount > 0 && !layer.is_empty() {
        pending.extend(layer.drain(..).flat_map(touching));
        let mut surface = None;
        while *amount > 0
            && let Some(&Reverse((y, x, bits))) = pending.peek()
            && surface.is_none_or(|surface| y <= surface + 1)
        {
            pending.pop();
            let word = Word { start: [x, y], bits };
            if !store.contains(word.start) {
                continue;
            }
            let seen = seen.entry(word.start).or_default();
            let water = store.water(word.start).map_or(0, |water| water[word.row()]);
            let reached = Word { bits: runs_containing(water & !*seen, bits), ..word };
            let added = toggle(store, dry_air(store, word), amount);
            *seen |= reached.bits | added.bits;
            pending.extend(touching(reached));
            if added.bits != 0 {
                surface.get_or_insert(y);
                layer.push(added);
                changed.push(added);
            }
        }
    }
}

/// Returns the pixels that share an edge with a word's, as keys that sort the highest first.
fn touching(Word { start: [x, y], bits }: Word) -> impl Iterator<Item = Reverse<(i32, i32, u64)>> {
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
