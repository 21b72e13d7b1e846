//! Liquids spread sideways from the ends of their rows.
//!
//! ```text
//!    ~~~~aa             The end of a row that has liquid on top of it moves on (b), faster under a greater
//!    ~~~~~~~~~          head. Those pixels come from the highest liquid that stands on that row within reach (a).
//!    ~~~~~~~~~~~~~bb    An end with nothing on top moves only if it can see a place to drop into.
//! ```
//!
//! All liquids spread into air as one body, and each also spreads under any that is lighter.
//!
//! The cost follows the number of rows that move. Every move lowers liquid or brings it nearer to a
//! drop, so all comes to rest.

use multiversion::multiversion;

use super::aligned::EMPTY;
use super::chance::{roll, salt};
use super::ends::{self, Ends, Spread};
use super::sheet::{PlaneId, Sheet, kind};
use super::stack::Stack;
use crate::geometry::bits::{first, ones};
use crate::material::Substance;
use crate::store::plane::{self, TILE, Word};

/// An end draws on the columns within this many pixels behind it, or by chance on fewer, which
/// keeps the surface free of terraces.
const REACH: u32 = 128;

/// It fills gaps up to this far ahead, past any liquid that is falling there.
const JET: u32 = 32;

/// An end moves by `BASE_SPEED` pixels a tick, plus `HEAD_SPEED` times the square root of its head.
const BASE_SPEED: f32 = 1.0;
const HEAD_SPEED: f32 = 0.45;

/// The rows of a steep face take turns, each moving once in this many ticks and that much further.
const FACE_TURNS: u32 = 2;

/// An end with nothing on top runs toward a drop at this many pixels a tick.
const FILM_SPEED: f32 = 3.0;

/// The most viscous liquid moves this share as fast as water.
const LEAST_FLUIDITY: f32 = 0.02;

/// A pixel of liquid that lies on a barrier, and has none beside it in the direction `dx`.
#[derive(Clone, Copy)]
struct End<'a> {
    pixel: [i32; 2],
    dx: i32,
    tile: usize,
    spread: &'a Spread,
}

/// The ends of one tile that may move in this tick: those that face left, and those that face right.
struct Batch {
    tile: usize,
    spread: Spread,
    ends: [PlaneId; 2],
    rows: u64,
}

#[derive(Clone, Copy)]
enum Action {
    /// Fill some of `gaps`, in which bit 0 is the pixel ahead of the end, from the columns of `cover`.
    /// That has a word for each tile, from the end's own tile backward.
    Push { gaps: u64, cover: [u64; 3] },
    /// Move the end itself to one of `gaps`.
    Run { gaps: u64 },
}

/// The buffers that each push uses in turn.
#[derive(Default)]
struct Scratch {
    stacks: [Stack; 3],
    sources: Vec<Word>,
}

pub fn fluidity(viscosity: f32) -> f32 {
    (1.0 - viscosity).max(LEAST_FLUIDITY)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn step(sheet: &mut Sheet) {
    if sheet.liquids == 0 {
        return;
    }
    // Two ends may want the same liquid or the same gap, so the side that goes first is left to chance.
    let side = if roll([0, 0], sheet.terrain.clock, salt::ORDER) & 2 == 0 { -1 } else { 1 };
    let mut batches = Vec::new();
    let mut ends = Ends { by_side: [EMPTY; 2], covered: EMPTY };
    for tile in sheet.in_order(sheet.examined_with(kind::LIQUID), side).rev() {
        batches.extend(plan(sheet, tile, Spread::into_air(), &mut ends));
        if sheet.liquids.count_ones() > 1 {
            let near = [-1, 0, 1].map(|dx| sheet.neighbour(tile, [dx, 0]));
            let layers = near.iter().flat_map(|&tile| &sheet.tile(tile).layers);
            let lightest = layers.map(|&layer| sheet.density(layer)).fold(f32::INFINITY, f32::min);
            for liquid in sheet.terrain.table.chemistry.liquids().iter() {
                let density = sheet.terrain.fluid_spec(liquid).density;
                if density > lightest && sheet.tile(tile).present.contains(liquid.into()) {
                    let spread = Spread::under(sheet, liquid.into(), density);
                    batches.extend(plan(sheet, tile, spread, &mut ends));
                }
            }
        }
    }
    let mut scratch = Scratch::default();
    for Batch { tile, spread, ends, rows } in batches {
        let [left, top] = sheet.tile(tile).origin;
        for y in ones(rows.reverse_bits()).map(|y| 63 - y) {
            for dx in [side, -side] {
                for x in ones(sheet.plane(ends[usize::from(dx > 0)])[y]) {
                    let pixel = [left + x as i32, top + y as i32];
                    End { pixel, dx, tile, spread: &spread }.act(sheet, &mut scratch);
                }
            }
        }
    }
}

/// An end with nothing on top is left out unless it can move now. It then waits for the next tick, even
/// if an earlier move frees it.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn plan(sheet: &mut Sheet, tile: usize, spread: Spread, ends: &mut Ends) -> Option<Batch> {
    if !ends::find(sheet, tile, &spread, ends) {
        return None;
    }
    let ([left, top], clock) = (sheet.tile(tile).origin, sheet.terrain.clock);
    let (mut rows, mut is_awake) = (0, false);
    for (dx, own) in [-1, 1].into_iter().zip(&mut ends.by_side) {
        for y in ones(plane::rows_in_use(own)) {
            for x in ones(own[y] & !ends.covered[y]) {
                let end =
                    End { pixel: [left + x as i32, top + y as i32], dx, tile, spread: &spread };
                own[y] ^= u64::from(action(&end, sheet).is_none()) << x;
            }
            is_awake |= own[y] != 0;
            if (top as u32 + y as u32) % FACE_TURNS != clock % FACE_TURNS {
                own[y] &= !ends.covered[y];
            }
            rows |= u64::from(own[y] != 0) << y;
        }
    }
    if is_awake {
        sheet.keep_awake(tile);
    }
    (rows != 0).then(|| Batch {
        tile,
        spread,
        ends: ends.by_side.each_ref().map(|own| sheet.keep(own)),
        rows,
    })
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn push(
    end: &End,
    sheet: &mut Sheet,
    liquid: Substance,
    gaps: u64,
    cover: [u64; 3],
    scratch: &mut Scratch,
) {
    end.push(sheet, liquid, gaps, cover, scratch);
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn action(end: &End, sheet: &mut Sheet) -> Option<Action> {
    end.action(sheet)
}

impl End<'_> {
    #[inline(always)]
    fn act(&self, sheet: &mut Sheet, scratch: &mut Scratch) {
        let [x, y] = self.pixel;
        if self.spread.own(sheet, self.tile)(y as usize) >> (x & 63) & 1 == 0 {
            return;
        }
        match action(self, sheet).and_then(|action| Some((action, sheet.content(self.pixel)?))) {
            Some((Action::Push { gaps, cover }, own)) => {
                push(self, sheet, own.substance, gaps, cover, scratch)
            }
            Some((Action::Run { gaps }, own)) => self.run(sheet, own.substance, gaps),
            None => {}
        }
    }

    /// Returns the barriers and what is falling in the 64 pixels beyond the end in the direction `dx`,
    /// in a row `dy` below it. Bit 0 is the nearest.
    #[cfg_attr(target_arch = "x86_64", inline(always))] // For AVX2. On wasm, the copies are too large.
    fn ahead(&self, sheet: &mut Sheet, dx: i32, dy: i32) -> [u64; 2] {
        let [x, y] = [self.pixel[0], self.pixel[1] + dy];
        let tiles = [sheet.tile_at([x, y]), sheet.tile_at([x + dx * TILE, y])];
        let near = self.spread.obstacles(sheet, tiles[0], y as usize);
        let far = self.spread.obstacles(sheet, tiles[1], y as usize);
        let join = |near: u64, far: u64| match dx > 0 {
            true => ((u128::from(far) << 64 | u128::from(near)) >> ((x & 63) + 1)) as u64,
            false => {
                (((u128::from(near) << 64 | u128::from(far)) >> (x & 63)) as u64).reverse_bits()
            }
        };
        [join(near[0], far[0]), join(near[1], far[1])]
    }

    /// Returns the pixels ahead, up to the first that has no barrier under it, if there is one in sight.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    fn way_to_drop(&self, sheet: &mut Sheet, dx: i32) -> Option<u64> {
        let path = first(self.ahead(sheet, dx, 0)[0].trailing_zeros());
        let drops = path & !self.ahead(sheet, dx, 1)[0];
        (drops != 0).then(|| first(drops.trailing_zeros() + 1))
    }

    #[inline(always)]
    fn action(&self, sheet: &mut Sheet) -> Option<Action> {
        let [x, y] = self.pixel;
        let [barrier, falling] = self.ahead(sheet, self.dx, 0);
        let gaps = first(barrier.trailing_zeros()) & !falling & first(JET);
        let below = sheet.tile_at([x, y + 1]);
        if gaps == 0
            || self.spread.obstacles(sheet, below, (y + 1) as usize)[0] >> (x & 63) & 1 == 0
        {
            return None;
        }
        let cover = self.cover(sheet);
        if cover[0] | cover[1] | cover[2] != 0 {
            return Some(Action::Push { gaps, cover });
        }
        if self.spread.under.is_some() || gaps & 1 == 0 {
            return None;
        }
        let way = self.way_to_drop(sheet, self.dx)?;
        let is_nearest = self.way_to_drop(sheet, -self.dx).is_none_or(|other| way <= other);
        is_nearest.then_some(Action::Run { gaps: gaps & way })
    }

    /// Returns the columns that are under `reach` pixels behind the end, in the tile that is `index` behind its own.
    #[inline(always)]
    fn behind(&self, index: i32, reach: u32) -> u64 {
        let x = (self.pixel[0] & 63) + self.dx * index * TILE;
        let [start, end] =
            if self.dx > 0 { [x + 1 - reach as i32, x + 1] } else { [x, x + reach as i32] };
        first(end.max(0) as u32) & !first(start.max(0) as u32)
    }

    /// Returns the pixels above the end's run of liquid, within `REACH`, that spread with it.
    #[inline(always)]
    fn cover(&self, sheet: &mut Sheet) -> [u64; 3] {
        let [x, y] = self.pixel;
        let mut cover = [0; 3];
        for (index, cover) in (0..).zip(&mut cover) {
            let x = x - self.dx * index * TILE;
            let (tile, above) = (sheet.tile_at([x, y]), sheet.tile_at([x, y - 1]));
            let within = self.behind(index, REACH);
            let breaks = within & !self.spread.own(sheet, tile)(y as usize);
            let run = match self.dx > 0 {
                true => !first(64 - breaks.leading_zeros()),
                false => first(breaks.trailing_zeros()),
            };
            *cover = within & run & self.spread.own(sheet, above)((y - 1) as usize);
            if breaks != 0 {
                break;
            }
        }
        cover
    }

    /// Rounds a speed up or down by chance.
    #[inline(always)]
    fn pace(&self, sheet: &Sheet, liquid: Substance, speed: f32) -> u32 {
        let Substance::Fluid(fluid) = liquid else { return 0 };
        let luck = self.luck(sheet) as u8;
        (speed * fluidity(sheet.terrain.fluid_spec(fluid).viscosity) + f32::from(luck) / 256.0)
            as u32
    }

    #[inline(always)]
    fn luck(&self, sheet: &Sheet) -> u64 {
        roll(self.pixel, sheet.terrain.clock, salt::SPREAD)
    }

    #[inline(always)]
    fn place_ahead(&self, bit: usize) -> [i32; 2] {
        [self.pixel[0] + self.dx * (bit as i32 + 1), self.pixel[1]]
    }

    #[inline(always)]
    fn run(&self, sheet: &mut Sheet, liquid: Substance, gaps: u64) {
        if let Some(bit) = (gaps & first(self.pace(sheet, liquid, FILM_SPEED))).checked_ilog2() {
            sheet.swap(liquid, self.pixel, self.place_ahead(bit as usize));
            sheet.flow.water += 1;
        }
    }

    #[inline(always)]
    fn push(
        &self,
        sheet: &mut Sheet,
        liquid: Substance,
        gaps: u64,
        cover: [u64; 3],
        scratch: &mut Scratch,
    ) {
        let Scratch { stacks, sources } = scratch;
        let [x, base] = self.pixel;
        let reach = 1 + (self.luck(sheet) >> 8) as u32 % REACH;
        let near = |index: usize| cover[index] & self.behind(index as i32, reach);
        let near = [near(0), near(1), near(2)];
        let cover = if near[0] | near[1] | near[2] == 0 { cover } else { near };
        let left = |index: usize| (x & -TILE) - self.dx * index as i32 * TILE;
        let mut highest = base;
        for (word, stack) in stacks.iter_mut().enumerate() {
            stack.climb(sheet, self.spread, [left(word), base - 1], cover[word]);
            highest = highest.min(stack.top());
        }
        let turns = if cover[0] >> (x & 63) & 1 != 0 { FACE_TURNS } else { 1 };
        let speed = BASE_SPEED + HEAD_SPEED * ((base - highest) as f32).sqrt();
        let pace = self.pace(sheet, liquid, speed * turns as f32);
        let mut wanted = pace.min(gaps.count_ones());
        // Every source is chosen before any moves, since a move may change what the columns hold.
        let mut y = highest;
        while wanted > 0 && y < base {
            for (word, stack) in stacks.iter().enumerate() {
                let columns = if wanted > 0 { stack.columns_at(sheet, self.spread, y) } else { 0 };
                let mut rest = columns;
                while rest != 0 && wanted > 0 {
                    (rest, wanted) = (rest ^ 1 << self.nearest(rest), wanted - 1);
                }
                if rest != columns {
                    sources.push(Word { start: [left(word), y], bits: rest ^ columns });
                }
            }
            y += 1;
        }
        // With nothing to displace and only one liquid to take, pixels can move a word at a time.
        let is_plain = sheet.liquids.count_ones() == 1 && sheet.kinds & kind::GAS == 0;
        let mut unfilled = gaps;
        for Word { start: start @ [left, y], mut bits } in sources.drain(..) {
            if is_plain {
                let tile = sheet.tile_at(start);
                sheet.toggle_word(tile, liquid, y as usize, bits);
            }
            while bits != 0 {
                let nearest = self.nearest(bits);
                if !is_plain {
                    let gap = self.place_ahead(unfilled.trailing_zeros() as usize);
                    sheet.draw_off(liquid, [left + nearest as i32, y], base, gap);
                }
                (bits, unfilled) = (bits ^ 1 << nearest, unfilled & (unfilled - 1));
            }
        }
        sheet.flow.water += u64::from((gaps ^ unfilled).count_ones());
        if is_plain {
            self.fill_ahead(sheet, liquid, gaps ^ unfilled);
        }
    }

    /// The reverse of `ahead`.
    #[inline(always)]
    fn fill_ahead(&self, sheet: &mut Sheet, liquid: Substance, gaps: u64) {
        let [x, y] = self.pixel;
        let (words, left) = match self.dx > 0 {
            true => (u128::from(gaps) << ((x & 63) + 1), x),
            false => (u128::from(gaps.reverse_bits()) << (x & 63), x - TILE),
        };
        for (x, bits) in [(left, words as u64), (left + TILE, (words >> 64) as u64)] {
            if bits != 0 {
                let tile = sheet.tile_at([x, y]);
                sheet.toggle_word(tile, liquid, y as usize, bits);
            }
        }
    }

    /// Returns the one of `columns`, which lie behind the end, that is nearest to it.
    #[inline(always)]
    fn nearest(&self, columns: u64) -> u32 {
        if self.dx > 0 { columns.ilog2() } else { columns.trailing_zeros() }
    }
}
