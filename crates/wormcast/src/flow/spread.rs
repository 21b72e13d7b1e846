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

use super::barriers::{Row, Spread};
use super::chance::{roll, salt};
use super::sheet::{Sheet, kind};
use crate::geometry::bits::{first, ones};
use crate::material::Substance;
use crate::store::plane::{self, TILE};

/// An end draws on the columns within this many pixels behind it, or by chance on fewer, which
/// keeps the surface free of terraces.
const REACH: u32 = 128;

/// It fills gaps up to this far ahead, past any liquid that is falling there.
const JET: u32 = 32;

/// An end moves by `BASE_SPEED` pixels a tick, plus `HEAD_SPEED` times the square root of its head.
const BASE_SPEED: f32 = 1.0;
const HEAD_SPEED: f32 = 0.45;

/// An end with nothing on top runs toward a drop at this many pixels a tick.
const FILM_SPEED: f32 = 3.0;

/// The most viscous liquid moves this share as fast as water.
const LEAST_FLUIDITY: f32 = 0.02;

/// A pixel of liquid that lies on a barrier, and has none beside it in the direction `dx`.
#[derive(Clone, Copy)]
struct End {
    pixel: [i32; 2],
    dx: i32,
    spread: Spread,
}

#[derive(Clone, Copy)]
enum Action {
    /// Fill some of `gaps`, in which bit 0 is the pixel ahead of the end, from the columns of `cover`.
    /// That has a word for each tile, from the end's own tile backward.
    Push { gaps: u64, cover: [u64; 3] },
    /// Move the end itself to one of `gaps`.
    Run { gaps: u64 },
}

/// A row at which some columns of a word end, and all the columns that reach that high.
#[derive(Clone, Copy)]
struct Top {
    y: i32,
    columns: u64,
}

pub fn fluidity(viscosity: f32) -> f32 {
    (1.0 - viscosity).max(LEAST_FLUIDITY)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn step(sheet: &mut Sheet) {
    let mut ends = Vec::new();
    for tile in sheet.examined_with(kind::LIQUID) {
        find_ends(sheet, tile, Spread::IntoAir, &mut ends);
        if sheet.liquids.count_ones() > 1 {
            let near = [-1, 0, 1].map(|dx| sheet.neighbour(tile, [dx, 0]));
            let layers = near.iter().flat_map(|&tile| &sheet.tile(tile).layers);
            let lightest = layers.map(|layer| layer.density).fold(f32::INFINITY, f32::min);
            sheet.for_layers(tile, kind::LIQUID, |sheet, liquid| {
                if liquid.density > lightest {
                    find_ends(
                        sheet,
                        tile,
                        Spread::Under(liquid.substance, liquid.density),
                        &mut ends,
                    );
                }
            });
        }
    }
    // Two ends may want the same liquid or the same gap, so the side that goes first is left to chance.
    let side = if roll([0, 0], sheet.terrain.clock, salt::ORDER) & 2 == 0 { -1 } else { 1 };
    ends.sort_unstable_by_key(|&End { pixel: [x, y], dx, .. }| {
        (i64::from(-y) << 32) + i64::from((x * 4 + dx) * side)
    });
    let mut tops = [const { Vec::new() }; 3];
    for end in ends {
        match end.action(sheet).zip(sheet.content(end.pixel)) {
            Some((Action::Push { gaps, cover }, own)) => {
                end.push(sheet, own.substance, gaps, cover, &mut tops)
            }
            Some((Action::Run { gaps }, own)) => end.run(sheet, own.substance, gaps),
            None => {}
        }
    }
}

/// Adds the ends that can move now. Others wait for the next tick, even if an earlier move frees them.
#[inline(always)]
fn find_ends(sheet: &mut Sheet, tile: usize, spread: Spread, ends: &mut Vec<End>) {
    if plane::columns(spread.own(sheet, tile)) == 0 {
        return;
    }
    let (below, [left, top]) = (spread.barriers(sheet, tile, [0, 1]), sheet.tile(tile).origin);
    for dx in [-1, 1] {
        let beside = spread.barriers(sheet, tile, [dx, 0]);
        let own = spread.own(sheet, tile);
        let open = plane::build(|y| own(y) & below[y] & !beside[y]);
        for y in ones(plane::rows_in_use(&open)) {
            for x in ones(open[y]) {
                let end = End { pixel: [left + x as i32, top + y as i32], dx, spread };
                if end.action(sheet).is_some() {
                    sheet.keep_awake(tile);
                    ends.push(end);
                }
            }
        }
    }
}

impl End {
    #[inline(always)]
    fn row(&self, sheet: &mut Sheet, pixel: [i32; 2]) -> Row {
        let tile = sheet.tile_at(pixel);
        self.spread.row(sheet, tile, pixel[1] as usize)
    }

    /// Returns the 64 pixels beyond the end in the direction `dx`, in a row `dy` below it. Bit 0 is the nearest.
    #[inline(always)]
    fn ahead(&self, sheet: &mut Sheet, dx: i32, dy: i32) -> Row {
        let [x, y] = [self.pixel[0], self.pixel[1] + dy];
        let (near, far) = (self.row(sheet, [x, y]), self.row(sheet, [x + dx * TILE, y]));
        let join = |near: u64, far: u64| match dx > 0 {
            true => ((u128::from(far) << 64 | u128::from(near)) >> ((x & 63) + 1)) as u64,
            false => {
                (((u128::from(near) << 64 | u128::from(far)) >> (x & 63)) as u64).reverse_bits()
            }
        };
        Row {
            own: 0,
            barrier: join(near.barrier, far.barrier),
            falling: join(near.falling, far.falling),
        }
    }

    /// Returns the pixels ahead, up to the first that has no barrier under it, if there is one in sight.
    #[inline(always)]
    fn way_to_drop(&self, sheet: &mut Sheet, dx: i32) -> Option<u64> {
        let path = first(self.ahead(sheet, dx, 0).barrier.trailing_zeros());
        let drops = path & !self.ahead(sheet, dx, 1).barrier;
        (drops != 0).then(|| first(drops.trailing_zeros() + 1))
    }

    #[inline(always)]
    fn action(&self, sheet: &mut Sheet) -> Option<Action> {
        let [x, y] = self.pixel;
        let ahead = self.ahead(sheet, self.dx, 0);
        let gaps = first(ahead.barrier.trailing_zeros()) & !ahead.falling & first(JET);
        let bit = 1 << (x & 63);
        if gaps == 0
            || self.row(sheet, [x, y]).own & bit == 0
            || self.row(sheet, [x, y + 1]).barrier & bit == 0
        {
            return None;
        }
        let cover = self.cover(sheet, REACH);
        if cover != [0; 3] {
            return Some(Action::Push { gaps, cover });
        }
        let Spread::IntoAir = self.spread else { return None };
        let way = self.way_to_drop(sheet, self.dx)?;
        let is_nearest = self.way_to_drop(sheet, -self.dx).is_none_or(|other| way <= other);
        (is_nearest && gaps & 1 != 0).then_some(Action::Run { gaps: gaps & way })
    }

    /// Returns the pixels above the end's run of liquid, within `reach`, that spread with it.
    #[inline(always)]
    fn cover(&self, sheet: &mut Sheet, reach: u32) -> [u64; 3] {
        let [x, y] = self.pixel;
        let mut cover = [0; 3];
        // In a word that is oriented so, the run goes on toward the high bits.
        let orient = |bits: u64| if self.dx > 0 { bits.reverse_bits() } else { bits };
        let mut start = if self.dx > 0 { 63 - (x & 63) } else { x & 63 } as u32;
        let mut left = reach;
        for (index, cover) in (0..).zip(&mut cover) {
            let x = x - self.dx * index * TILE;
            let length = (orient(self.row(sheet, [x, y]).own) >> start).trailing_ones().min(left);
            *cover = orient(first(length) << start) & self.row(sheet, [x, y - 1]).own;
            left -= length;
            if start + length < 64 || left == 0 {
                break;
            }
            start = 0;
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
        tops: &mut [Vec<Top>; 3],
    ) {
        let [x, base] = self.pixel;
        let near = self.cover(sheet, 1 + (self.luck(sheet) >> 8) as u32 % REACH);
        let cover = if near == [0; 3] { cover } else { near };
        let lefts = [0, 1, 2].map(|index| (x & -TILE) - self.dx * index * TILE);
        (0..3).for_each(|word| self.climb(sheet, lefts[word], cover[word], &mut tops[word]));
        let highest = tops.iter().filter_map(|tops| Some(tops.last()?.y)).min().unwrap_or(base);
        let pace =
            self.pace(sheet, liquid, BASE_SPEED + HEAD_SPEED * ((base - highest) as f32).sqrt());
        let mut wanted = pace.min(gaps.count_ones());
        // With nothing to displace and only one liquid to take, pixels can move a word at a time.
        let is_plain = sheet.liquids.count_ones() == 1 && sheet.kinds & kind::GAS == 0;
        let (mut unfilled, mut columns) = (gaps, [0; 3]);
        for y in (highest..base).take(wanted as usize) {
            for word in 0..3 {
                columns[word] =
                    tops[word].pop_if(|top| top.y == y).map_or(columns[word], |top| top.columns);
                let mut rest = columns[word];
                while rest != 0 && wanted > 0 {
                    let nearest = if self.dx > 0 { rest.ilog2() } else { rest.trailing_zeros() };
                    if !is_plain {
                        let gap = self.place_ahead(unfilled.trailing_zeros() as usize);
                        sheet.draw_off(liquid, [lefts[word] + nearest as i32, y], base, gap);
                    }
                    (rest, unfilled, wanted) =
                        (rest ^ 1 << nearest, unfilled & (unfilled - 1), wanted - 1);
                }
                if is_plain && rest != columns[word] {
                    let tile = sheet.tile_at([lefts[word], y]);
                    sheet.toggle_word(tile, liquid, y as usize, rest ^ columns[word]);
                }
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
            let tile = sheet.tile_at([x, y]);
            sheet.toggle_word(tile, liquid, y as usize, bits);
        }
    }

    /// Follows `columns` of the tile at `left` up from the row above the end, and lists where they stop.
    #[inline(always)]
    fn climb(&self, sheet: &mut Sheet, left: i32, mut columns: u64, tops: &mut Vec<Top>) {
        tops.clear();
        let mut y = self.pixel[1] - 2;
        while columns != 0 {
            let tile = sheet.tile_at([left, y]);
            let own = self.spread.own(sheet, tile);
            for row in (0..=y as usize % 64).rev() {
                let going_on = columns & own(row);
                if going_on != columns {
                    tops.push(Top { y: (y & -TILE) + row as i32 + 1, columns });
                    columns = going_on;
                    if columns == 0 {
                        break;
                    }
                }
            }
            y = (y & -TILE) - 1;
        }
    }
}
