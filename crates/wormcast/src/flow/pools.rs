//! Finding pools of water, with their tops and the gaps that they can run to.

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::rain::Fallen;
use super::spread::Spread;
use super::surroundings::{blocked, inside, water_or_none};
use crate::geometry::Sides;
use crate::geometry::bits::ones;
use crate::store::Store;
use crate::store::plane::{self, EMPTY, Plane, TILE, Word};

/// Water runs this many pixels a tick along a row. At one, a flood would advance as a wall.
pub const REACH: u32 = 8;

/// Only gaps within this many rows of the lowest are filled, or a flood would pile up behind its front.
pub const FRONT_HEIGHT: i32 = 12;

/// One tile, as the pools in it are found.
struct Page {
    origin: [i32; 2],
    /// The water that did not just fall, and is in no pool yet.
    unseen: Plane,
    /// Its pixels with none of it above in this page, and its last row, as they were at first.
    tops: Plane,
    last_row: u64,
    /// Where water can go, or is falling.
    gaps: Plane,
    is_full: bool,
    /// The first and last columns of that water and of `gaps`, with a bit for each row.
    still_ends: [u64; 2],
    gap_ends: [u64; 2],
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

pub struct Survey<'a> {
    store: &'a Store,
    walls: Sides,
    fallen: &'a Fallen,
    pages: Vec<Page>,
    numbers: FxHashMap<[i32; 2], u32>,
    pending: Vec<(Row, u64)>,
    spread: Spread,
    pool: Pool,
}

#[derive(Default)]
pub struct Pool {
    /// In pixels.
    pub size: u32,
    /// The row of its lowest gap so far.
    lowest: i32,
    /// Each with the row that it counts as being in.
    pub tops: Vec<(i32, Word)>,
    pub gaps: Vec<(i32, Word)>,
}

impl<'a> Survey<'a> {
    /// `tiles` is about how many it will look at.
    pub fn new(store: &'a Store, walls: Sides, fallen: &'a Fallen, tiles: usize) -> Self {
        Self {
            store,
            walls,
            fallen,
            pages: Vec::with_capacity(tiles * 2),
            numbers: FxHashMap::with_capacity_and_hasher(tiles * 2, Default::default()),
            pending: Vec::new(),
            spread: Spread::new(),
            pool: Pool::default(),
        }
    }

    /// Gives each pool that reaches into a tile, unless it was given before.
    #[inline(always)]
    pub fn for_each_pool(&mut self, origin: [i32; 2], mut each: impl FnMut(&mut Pool)) {
        let water = water_or_none(self.store, origin);
        if self
            .fallen
            .get(&origin)
            .is_some_and(|fallen| plane::is_empty(&plane::xor(fallen, water)))
        {
            return;
        }
        let page = self.page(origin);
        for height in ones(plane::rows_in_use(&self.pages[page as usize].unseen).reverse_bits()) {
            let y = 63 - height;
            while let unseen @ 1.. = self.pages[page as usize].unseen[y] {
                self.pool.size = self.flood(Row { page, y }, unseen & unseen.wrapping_neg());
                each(&mut self.pool);
            }
        }
    }

    fn page(&mut self, origin: [i32; 2]) -> u32 {
        *self.numbers.entry(origin).or_insert_with(|| {
            let fallen = self.fallen.get(&origin).unwrap_or(&EMPTY);
            add_page(&mut self.pages, self.store, self.walls, origin, fallen);
            self.pages.len() as u32 - 1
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
        self.pool.tops.clear();
        self.pool.gaps.clear();
        self.pool.lowest = 0;
        let mut size = 0u32;
        self.pending.push((start, seed));
        while let Some((row, seeds)) = self.pending.pop() {
            let page = &mut self.pages[row.page as usize];
            if page.unseen[row.y] & seeds == 0 {
                continue;
            }
            let count = if page.is_full {
                self.flood_full_page(row.page)
            } else {
                let rows = self.spread.fill(&mut page.unseen, row.y, seeds);
                self.note_borders(row.page, rows)
            };
            size = size.saturating_add(count);
        }
        size
    }

    /// Looks round what was just found in these rows of a page, and gives its number of pixels.
    #[inline(always)]
    fn note_borders(&mut self, page: u32, rows: u64) -> u32 {
        let own = &self.pages[page as usize];
        let found = &self.spread.found;
        let count = plane::count(found);
        let [at_left, at_right] = ends(found);
        let shores = (0..64).fold(0, |shores, y| {
            shores | u64::from((found[y] << 1 | found[y] >> 1) & own.gaps[y] != 0) << y
        });
        let tops = plane::rows_in_use(&plane::and(found, &own.tops));
        let exposed = rows & (1 | 1 << 63) | tops | shores & self.low_rows(page);
        for y in ones(exposed.reverse_bits()).map(|height| 63 - height) {
            self.note_row(Row { page, y }, self.spread.found[y]);
        }
        self.spread.found = EMPTY;
        self.cross(page, LEFT, at_left);
        self.cross(page, RIGHT, at_right);
        count
    }

    /// Notes the tops and gaps of some pixels of a row, and goes on to the pages above and below.
    #[inline(always)]
    fn note_row(&mut self, row: Row, bits: u64) {
        let gaps = self.pages[row.page as usize].gaps[row.y];
        for (side, beside) in [(LEFT, bits >> 1 & gaps), (RIGHT, bits << 1 & gaps)] {
            if beside != 0 && self.low_rows(row.page) >> row.y & 1 != 0 {
                self.note_gaps_along(row, side, beside, REACH);
            }
        }
        let above = self.beside(row, ABOVE);
        self.note_top(row, above, bits);
        if matches!(row.y, 0 | 63) {
            let next = self.beside(row, if row.y == 0 { ABOVE } else { BELOW });
            self.visit(next, bits);
        }
    }

    /// Takes in the whole of a page that is all still water, and gives its number of pixels.
    fn flood_full_page(&mut self, page: u32) -> u32 {
        self.pages[page as usize].unseen = EMPTY;
        self.cross(page, LEFT, !0);
        self.cross(page, RIGHT, !0);
        self.note_row(Row { page, y: 0 }, !0);
        self.note_row(Row { page, y: 63 }, !0);
        64 * 64
    }

    /// Goes on from the ends of these rows to the page on one side.
    #[inline(always)]
    fn cross(&mut self, page: u32, side: usize, rows: u64) {
        if rows == 0 {
            return;
        }
        let page = self.neighbour(page, side);
        let next = &self.pages[page as usize];
        let [wet, open] = [next.still_ends, next.gap_ends].map(|ends| ends[1 - side] & rows);
        let edge = if side == LEFT { 1 << 63 } else { 1 };
        // One seed finds all of a run down the page's edge.
        for y in ones(wet & !(wet << 1)) {
            self.visit(Row { page, y }, edge);
        }
        for y in ones(open & self.low_rows(page)) {
            self.note_gaps_along(Row { page, y }, side, edge, REACH);
        }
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
        let uncovered = if row.y == 0 { !page.last_row } else { page.tops[row.y] };
        let top = self.word(row, bits & uncovered);
        if top.bits != 0 {
            let gap = self.word(above, top.bits & page.gaps[above.y]);
            self.pool.tops.push((top.start[1], top));
            self.pool.gaps.extend((gap.bits != 0).then_some((gap.start[1], gap)));
        }
    }

    /// The rows of a page whose gaps are not yet known to be too high to matter.
    #[inline(always)]
    fn low_rows(&self, page: u32) -> u64 {
        let too_high = self.pool.lowest - FRONT_HEIGHT - self.pages[page as usize].origin[1];
        u64::MAX.unbounded_shl(too_high.max(0) as u32)
    }

    /// Notes the gaps from each of `front` toward one side, for up to `reach` pixels.
    fn note_gaps_along(&mut self, row: Row, side: usize, front: u64, reach: u32) {
        let below = self.beside(row, BELOW);
        let gaps = self.word(row, self.pages[row.page as usize].gaps[row.y]);
        let drops = self.pages[below.page as usize].gaps[below.y] | !inside(self.store, gaps);
        let onward = |bits: u64| if side == LEFT { bits >> 1 } else { bits << 1 };
        let found =
            (1..reach).fold(front & gaps.bits, |found, _| found | onward(found) & gaps.bits);
        let (edge, distance) = match side {
            LEFT => (found << 63, front.trailing_zeros() + 1),
            _ => (found >> 63, front.leading_zeros() + 1),
        };
        if edge != 0 && distance < reach {
            let next = self.beside(row, side);
            self.note_gaps_along(next, side, edge, reach - distance);
        }
        for (depth, bits) in [(gaps.start[1] + 1, found & drops), (gaps.start[1], found & !drops)] {
            if bits != 0 {
                self.pool.lowest = self.pool.lowest.max(depth);
                self.pool.gaps.push((depth, Word { bits, ..gaps }));
            }
        }
    }
}

#[inline(always)]
fn ends(plane: &Plane) -> [u64; 2] {
    [
        (0..64).fold(0, |rows, y| rows | (plane[y] & 1) << y),
        (0..64).fold(0, |rows, y| rows | (plane[y] >> 63) << y),
    ]
}

#[multiversion(targets("x86_64+avx512f+avx512vl", "x86_64+avx2"))]
fn add_page(pages: &mut Vec<Page>, store: &Store, walls: Sides, origin: [i32; 2], fallen: &Plane) {
    let water = water_or_none(store, origin);
    let still = plane::xor(water, fallen);
    let blocked = blocked(store, origin, walls, &[]);
    let gaps = plane::combine(
        &blocked,
        &still,
        #[inline(always)]
        |blocked, still| !(blocked | still),
    );
    let mut tops = still;
    for y in 1..64 {
        tops[y] &= !still[y - 1];
    }
    let is_full = still.iter().fold(!0, |all, row| all & row) == !0;
    pages.push(Page {
        origin,
        tops,
        last_row: still[63],
        unseen: still,
        gaps,
        is_full,
        still_ends: ends(&still),
        gap_ends: ends(&gaps),
        neighbours: [None; 4],
    });
}
