//! Water finds its level a whole pool at a time, because no rule on neighbours lifts it through a
//! bend, or ever lets it rest.
//!
//! A pool is water that did not just fall, joined side to side. Its highest pixels with none of it
//! above move to the lowest gaps above it or along its rows, for as long as that takes them lower.
//! A gap with another below, or beyond the map, counts as a row lower than it is, and ends the row.

use std::cmp::Reverse;

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::rain::Fallen;
use crate::bits::runs_holding;
use crate::flow::Flow;
use crate::geometry::{Rect, Sides};
use crate::store::Store;
use crate::store::plane::{self, EMPTY, Plane, TILE, Word};

/// In a tick a pool moves this many pixels, or this share of itself if that is more.
const LEAST_RATE: u32 = 8;
const RATE_SHARE: u32 = 256;

/// Water runs this many pixels a tick over the ground. At one, a flood would advance as a wall.
pub const REACH: u32 = 8;

/// One tile, as the pools in it are found.
struct Page {
    origin: [i32; 2],
    /// The water that did not just fall.
    still: Plane,
    /// That of it which is in no pool yet.
    unseen: Plane,
    /// Where water can go.
    gaps: Plane,
    is_full: bool,
    /// The pages to its left and right, above and below, once they are asked for.
    neighbours: [Option<u32>; 4],
}

const LEFT: usize = 0;
const RIGHT: usize = 1;
const ABOVE: usize = 2;
const BELOW: usize = 3;

/// A row of a page.
#[derive(Clone, Copy)]
struct Row {
    page: u32,
    y: usize,
}

struct Survey<'a> {
    store: &'a Store,
    walls: Sides,
    fallen: &'a Fallen,
    pages: Vec<Page>,
    numbers: FxHashMap<[i32; 2], u32>,
    pending: Vec<(Row, u64)>,
    /// Those of the pool being found: each with the row that it counts as being in.
    tops: Vec<(i32, Word)>,
    gaps: Vec<(i32, Word)>,
}

/// Where a pool's pixels go. The first of them is its highest, and the leftmost of those.
struct Pouring {
    first: [i32; 2],
    moves: Vec<([i32; 2], [i32; 2])>,
}

/// Adds the areas that changed, each in one tile, to `moved`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn step(
    store: &mut Store,
    walls: Sides,
    tiles: &[[i32; 2]],
    fallen: &Fallen,
    moved: &mut Vec<Rect>,
    flow: &mut Flow,
) {
    let mut survey = Survey {
        store,
        walls,
        fallen,
        pages: Vec::with_capacity(tiles.len()),
        numbers: FxHashMap::default(),
        pending: Vec::new(),
        tops: Vec::new(),
        gaps: Vec::new(),
    };
    let mut pourings = Vec::new();
    for &origin in tiles {
        let water = survey.store.water(origin).unwrap_or(&EMPTY);
        if fallen.get(&origin).is_some_and(|fallen| **fallen == *water) {
            continue;
        }
        let page = survey.page(origin);
        for y in 0..64 {
            while let unseen @ 1.. = survey.pages[page as usize].unseen[y] {
                let size = survey.flood(Row { page, y }, unseen & unseen.wrapping_neg());
                pourings.extend(survey.pouring(size));
            }
        }
    }
    // Two pools may want one gap. Which gets it must not depend on where the search began.
    pourings.sort_unstable_by_key(|pouring| [pouring.first[1], pouring.first[0]]);
    pour(store, pourings, moved, flow);
}

fn pour(store: &mut Store, pourings: Vec<Pouring>, moved: &mut Vec<Rect>, flow: &mut Flow) {
    for Pouring { moves, .. } in pourings {
        let mut words = Vec::with_capacity(moves.len() * 2);
        for (from, to) in moves {
            let is_inside = store.contains(to);
            if !(is_inside && store.is_water(to)) {
                flow.water += 1;
                flow.drained_water += u64::from(!is_inside);
                words.push(Word::of(from));
                words.extend(is_inside.then_some(Word::of(to)));
            }
        }
        Word::tidy(&mut words);
        for word in words {
            store.flip_water(word);
            moved.push(word.area());
        }
    }
}

impl Survey<'_> {
    fn page(&mut self, origin: [i32; 2]) -> u32 {
        let Self { store, pages, .. } = self;
        *self.numbers.entry(origin).or_insert_with(|| {
            let water =
                store.contains(origin).then(|| store.water(origin)).flatten().unwrap_or(&EMPTY);
            let fallen = self.fallen.get(&origin).map_or(&EMPTY, |fallen| fallen);
            let still = plane::xor(water, fallen);
            let gaps =
                plane::combine(&store.blocked(origin, self.walls, &[]), water, |blocked, water| {
                    !(blocked | water)
                });
            let is_full = still.iter().fold(!0, |all, row| all & row) == !0;
            pages.push(Page { origin, still, unseen: still, gaps, is_full, neighbours: [None; 4] });
            pages.len() as u32 - 1
        })
    }

    #[inline(always)]
    fn neighbour(&mut self, page: u32, side: usize) -> u32 {
        let own = &self.pages[page as usize];
        if let Some(known) = own.neighbours[side] {
            return known;
        }
        let [dx, dy] = [[-TILE, 0], [TILE, 0], [0, -TILE], [0, TILE]][side];
        let found = self.page([own.origin[0] + dx, own.origin[1] + dy]);
        self.pages[page as usize].neighbours[side] = Some(found);
        found
    }

    #[inline(always)]
    fn beside(&mut self, Row { page, y }: Row, side: usize) -> Row {
        match (side, y) {
            (ABOVE, 1..) => Row { page, y: y - 1 },
            (BELOW, ..63) => Row { page, y: y + 1 },
            (ABOVE | BELOW, _) => Row { page: self.neighbour(page, side), y: 63 - y },
            _ => Row { page: self.neighbour(page, side), y },
        }
    }

    #[inline(always)]
    fn word(&self, row: Row, bits: u64) -> Word {
        let [x, y] = self.pages[row.page as usize].origin;
        Word { start: [x, y + row.y as i32], bits }
    }

    /// Finds the pool that holds `seed`, with its tops and its gaps. Gives its number of pixels.
    #[inline(always)]
    fn flood(&mut self, start: Row, seed: u64) -> u32 {
        self.tops.clear();
        self.gaps.clear();
        let mut size = 0u32;
        self.pending.push((start, seed));
        while let Some((row, seeds)) = self.pending.pop() {
            let page = &mut self.pages[row.page as usize];
            let unseen = page.unseen[row.y];
            if unseen & seeds == 0 {
                continue;
            }
            if page.is_full {
                size = size.saturating_add(self.flood_full_page(row.page));
                continue;
            }
            let new = if unseen & !seeds == 0 || unseen == !0 {
                unseen
            } else {
                runs_holding(unseen, seeds)
            };
            page.unseen[row.y] ^= new;
            size = size.saturating_add(new.count_ones());
            let gaps = page.gaps[row.y];
            for (side, beside) in [(LEFT, new >> 1 & gaps), (RIGHT, new << 1 & gaps)] {
                if beside != 0 {
                    self.note_gaps_along(row, side, beside, REACH);
                }
            }
            for (side, edge) in [(LEFT, new << 63), (RIGHT, new >> 63)] {
                if edge != 0 {
                    self.cross(row, side, edge);
                }
            }
            let above = self.beside(row, ABOVE);
            let below = self.beside(row, BELOW);
            self.note_top(row, above, new);
            self.visit(above, new);
            self.visit(below, new);
        }
        size
    }

    /// Takes in the whole of a page that is all still water, and gives its number of pixels.
    fn flood_full_page(&mut self, page: u32) -> u32 {
        self.pages[page as usize].unseen = EMPTY;
        for (side, edge) in [(LEFT, 1 << 63), (RIGHT, 1)] {
            let next = self.neighbour(page, side);
            let rows = if self.pages[next as usize].is_full { 1 } else { 64 };
            (0..rows).for_each(|y| self.cross(Row { page, y }, side, edge));
        }
        let [top, bottom] = [0, 63].map(|y| Row { page, y });
        let [above, below] = [self.beside(top, ABOVE), self.beside(bottom, BELOW)];
        self.note_top(top, above, !0);
        self.visit(above, !0);
        self.visit(below, !0);
        64 * 64
    }

    /// Goes on to the pixel `edge` of the page to one side.
    #[inline(always)]
    fn cross(&mut self, row: Row, side: usize, edge: u64) {
        let next = self.beside(row, side);
        if self.pages[next.page as usize].gaps[next.y] & edge != 0 {
            self.note_gaps_along(next, side, edge, REACH);
        }
        self.visit(next, edge);
    }

    #[inline(always)]
    fn visit(&mut self, row: Row, seeds: u64) {
        if self.pages[row.page as usize].unseen[row.y] & seeds != 0 {
            self.pending.push((row, seeds));
        }
    }

    #[inline(always)]
    fn note_top(&mut self, row: Row, above: Row, bits: u64) {
        let page = &self.pages[above.page as usize];
        let top = self.word(row, bits & !page.still[above.y]);
        if top.bits != 0 {
            let gap = self.word(above, top.bits & page.gaps[above.y]);
            self.tops.push((top.start[1], top));
            self.gaps.extend((gap.bits != 0).then_some((gap.start[1], gap)));
        }
    }

    /// Notes the gaps from each of `front` toward one side, for `reach` pixels or up to a drop.
    fn note_gaps_along(&mut self, row: Row, side: usize, mut front: u64, reach: u32) {
        let below = self.beside(row, BELOW);
        let gaps = self.word(row, self.pages[row.page as usize].gaps[row.y]);
        let drops = self.pages[below.page as usize].gaps[below.y] | !self.store.inside(gaps);
        let mut found = 0;
        for rest in (0..reach).rev() {
            front &= gaps.bits;
            found |= front;
            front &= !drops;
            if front == 0 {
                break;
            }
            let edge = if side == LEFT { front << 63 } else { front >> 63 };
            if edge != 0 && rest > 0 {
                let next = self.beside(row, side);
                self.note_gaps_along(next, side, edge, rest);
            }
            front = if side == LEFT { front >> 1 } else { front << 1 };
        }
        for (depth, bits) in [(gaps.start[1] + 1, found & drops), (gaps.start[1], found & !drops)] {
            if bits != 0 {
                self.gaps.push((depth, Word { bits, ..gaps }));
            }
        }
    }

    /// What the pool that was just found does, unless it is level.
    fn pouring(&mut self, size: u32) -> Option<Pouring> {
        let highest = self.tops.iter().map(|top| top.0).min()?;
        let lowest = self.gaps.iter().map(|gap| gap.0).max().filter(|&lowest| lowest > highest)?;
        let rate = LEAST_RATE.max(size / RATE_SHARE) as usize;
        self.tops.retain(|top| top.0 < lowest);
        self.gaps.retain(|gap| gap.0 > highest);
        self.tops.sort_unstable_by_key(|top| (top.0, top.1.area().x));
        self.gaps.sort_unstable_by_key(|gap| Reverse(gap.0));
        let first = self.tops[0].1.pixels().next()?;

        // It spreads from where it pours in, and ebbs from the far side, which keeps it in one piece.
        let gaps = leading(&self.gaps, rate, |[x, y]| (x.abs_diff(first[0]) as i32, x, y));
        let outlet = gaps[0].1[0];
        let tops = leading(&self.tops, rate, |[x, y]| (-(x.abs_diff(outlet) as i32), x, y));
        let pairs = tops.into_iter().zip(gaps).take_while(|(top, gap)| gap.0 > top.0);
        Some(Pouring { first, moves: pairs.map(|(top, gap)| (top.1, gap.1)).collect() })
    }
}

/// The first `count` pixels of words that are in order of row, and within a row go by `key`.
fn leading(
    words: &[(i32, Word)],
    count: usize,
    key: impl Fn([i32; 2]) -> (i32, i32, i32),
) -> Vec<(i32, [i32; 2])> {
    let mut found = Vec::new();
    for words in words.chunk_by(|a, b| a.0 == b.0) {
        if found.len() >= count {
            break;
        }
        let mut pixels: Vec<_> =
            words.iter().flat_map(|(_, word)| word.pixels()).map(&key).collect();
        pixels.sort_unstable();
        pixels.dedup();
        found.extend(pixels.into_iter().map(|(_, x, y)| (words[0].0, [x, y])));
    }
    found.truncate(count);
    found
}
