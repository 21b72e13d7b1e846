//! Powders and liquids fall through air and gas, and gather speed.
//!
//! A pixel has one of four speeds, at which it falls 1, 2, 4 or 8 pixels a tick. Rows move from the
//! bottom up, so a stack falls together. One that is blocked takes the longest of those steps that fits.

use multiversion::multiversion;

use super::chance::{mix, roll, salt};
use super::sheet::{Sheet, kind};
use crate::geometry::bits::ones;
use crate::material::{Fluid, Substance};
use crate::store::plane::{self, EMPTY, Plane};

const STEPS: [usize; 4] = [1, 2, 4, 8];
const MAX_STEP: usize = 8;

/// A falling pixel gains speed once in this many ticks.
const BOOST_PERIOD: usize = 14;

/// The columns that gain speed in each tick of that period. They take turns, so a block frays as it falls.
const BOOSTS: [u64; BOOST_PERIOD] = {
    let mut boosts = [0; BOOST_PERIOD];
    let mut x = 0;
    while x < 64 {
        boosts[(mix(x) % BOOST_PERIOD as u64) as usize] |= 1 << x;
        x += 1;
    }
    boosts
};

/// A drop splashes by up to this many pixels, up and to one side.
const MAX_SPLASH: u64 = 8;

const SPEED_BITS: [Substance; 2] =
    [Substance::Fluid(Fluid::SPEED_BITS[0]), Substance::Fluid(Fluid::SPEED_BITS[1])];

/// A tile's rows, and the first of the tile below.
type Tall = [u64; 64 + MAX_STEP];

/// A tile's rows, with empty ones above and below.
type Padded = [u64; 64 + 2 * MAX_STEP];

pub fn step(sheet: &mut Sheet) {
    let mut impacts = Vec::new();
    let mut falls = Falls { by_step: [[0; _]; 4], all: EMPTY };
    sheet.sweep(kind::LOOSE | kind::SPEED, 1, |sheet, tile| {
        fall(sheet, tile, &mut falls, &mut impacts)
    });
    impacts.retain(|&[x, y]| !sheet.is([x, y - 1], kind::TAKEN));
    impacts.sort_unstable();
    impacts.into_iter().for_each(|pixel| splash(sheet, pixel));
}

#[inline(always)]
fn tall(sheet: &Sheet, [tile, below]: [usize; 2], kinds: u16) -> Tall {
    let (own, next) = (sheet.rows(tile, kinds), sheet.rows(below, kinds));
    let mut rows = [0; 64 + MAX_STEP];
    for (y, row) in rows[..64].iter_mut().enumerate() {
        *row = own(y);
    }
    for y in 0..MAX_STEP {
        rows[64 + y] = next(y);
    }
    rows
}

/// The pixels of a tile that fall.
#[repr(C, align(64))]
struct Falls {
    /// Those that take each of the four steps.
    by_step: [Padded; 4],
    all: Plane,
}

impl Falls {
    /// `fast` has the pixels that may take the second step, and `low` and `high` are the bits of the speeds.
    /// Afterwards, `blocked` has the pixels' new places.
    #[inline(always)]
    fn choose(&mut self, blocked: &mut Tall, movers: &Plane, [fast, low, high]: [&Plane; 3]) {
        // The eight rows below the current one stay in registers.
        let mut below: [u64; MAX_STEP] = blocked[64..].try_into().unwrap_or_default();
        for y in (0..64).rev() {
            let [b1, b2, b3, b4, b5, b6, b7, b8] = below;
            let one = movers[y] & !b1;
            let two = one & fast[y] & !b2;
            let four = two & high[y] & !(b3 | b4);
            let eight = four & low[y] & !(b5 | b6 | b7 | b8);
            let steps = [one ^ two, two ^ four, four ^ eight, eight];
            for (falls, bits) in self.by_step.iter_mut().zip(steps) {
                falls[y + MAX_STEP] = bits;
            }
            self.all[y] = one;
            blocked[y + MAX_STEP] = b8 | eight;
            below = [blocked[y] ^ one, b1 | steps[0], b2 | steps[1], b3, b4 | steps[2], b5, b6, b7];
        }
        blocked[..MAX_STEP].copy_from_slice(&below);
    }

    /// Returns where those of some pixels that fall come to lie.
    #[inline(always)]
    fn landed(&self, pixels: impl Fn(usize) -> u64) -> Tall {
        let mut padded: Padded = [0; _];
        for y in 0..64 {
            padded[y + MAX_STEP] = pixels(y);
        }
        let mut landed: Tall = [0; _];
        for (y, row) in landed.iter_mut().enumerate() {
            for (step, falls) in STEPS.iter().zip(&self.by_step) {
                *row |= padded[y + MAX_STEP - step] & falls[y + MAX_STEP - step];
            }
        }
        landed
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn fall(sheet: &mut Sheet, tile: usize, falls: &mut Falls, impacts: &mut Vec<[i32; 2]>) {
    let pair = [tile, sheet.neighbour(tile, [0, 1])];
    let mut blocked = tall(sheet, pair, kind::GROUND | kind::LOOSE);
    let mut movers =
        plane::build(|y| sheet.rows(tile, kind::LOOSE)(y) & !sheet.of_kind(tile, kind::OUTSIDE)[y]);
    if !sheet.has(tile, kind::SPEED) && plane::columns(|y| movers[y] & !blocked[y + 1]) == 0 {
        return;
    }
    let [low, high] = [sheet.of_kind(tile, kind::SPEED_LOW), sheet.of_kind(tile, kind::SPEED_HIGH)];
    let mut fast = plane::build(|y| low[y] | high[y]);
    if sheet.has(tile, kind::POWDER) && pair.into_iter().any(|tile| sheet.has(tile, kind::BOXES)) {
        let (boxes, grains) = (tall(sheet, pair, kind::BOXES), sheet.of_kind(tile, kind::POWDER));
        for y in 0..64 {
            movers[y] &= !(grains[y] & boxes[y + 1]);
            fast[y] &=
                !(grains[y] & boxes[y + 1..=y + MAX_STEP].iter().fold(0, |all, row| all | row));
        }
    }
    falls.choose(&mut blocked, &movers, [&fast, low, high]);

    let (origin, clock) = (sheet.tile(tile).origin, sheet.terrain.clock);
    let stopped = |y: usize| high[y] & sheet.of_kind(tile, kind::LIQUID)[y] & !falls.all[y];
    if sheet.has(tile, kind::LIQUID) && plane::columns(stopped) != 0 {
        for y in 0..64 {
            if let exposed @ 1.. = stopped(y) & if y > 0 { !blocked[y - 1] } else { !0 } {
                let [left, y] = [origin[0], origin[1] + y as i32];
                impacts.extend(
                    ones(exposed & roll([left, y], clock, salt::SPLASH))
                        .map(|x| [left + x as i32, y]),
                );
            }
        }
    }

    let turn = roll([origin[0], 0], 0, salt::COLUMN) as u32;
    let boost = BOOSTS[clock as usize % BOOST_PERIOD].rotate_left(turn);
    // The speeds 0, 1, 2 and 3 become 1, 1, 2 and 3, or with a boost 1, 2, 3 and 3.
    let new_low =
        falls.landed(|y| !(low[y] | high[y]) | low[y] & (high[y] | !boost) | high[y] & boost);
    let new_high = falls.landed(|y| high[y] | low[y] & boost);
    put(sheet, pair, SPEED_BITS[0], &plane::FULL, &new_low);
    put(sheet, pair, SPEED_BITS[1], &plane::FULL, &new_high);

    if pair.into_iter().any(|tile| sheet.has(tile, kind::GAS)) && !plane::is_empty(&falls.all) {
        displace_gas(sheet, pair, &falls.by_step);
    }
    sheet.for_layers(
        tile,
        kind::LOOSE,
        #[inline(always)]
        |sheet, layer| {
            let old = sheet.plane(layer.plane);
            let count: u32 = (0..64).map(|y| (old[y] & falls.all[y]).count_ones()).sum();
            let landed = falls.landed(|y| old[y]);
            *if layer.kind == kind::POWDER {
                &mut sheet.flow.sand
            } else {
                &mut sheet.flow.water
            } += u64::from(count);
            if Sheet::carries_paint(layer.substance) {
                for (y, index) in (0..64).rev().flat_map(|y| (0..4).map(move |index| (y, index))) {
                    let bits = sheet.plane(layer.plane)[y] & falls.by_step[index][y + MAX_STEP];
                    sheet.carry_paint(tile, y, bits, [0, STEPS[index] as i32]);
                }
            }
            put(sheet, pair, layer.substance, &falls.all, &landed);
        },
    );
}

/// Takes a substance out of the pixels that are `leaving` a tile, and adds it where it `lands`.
#[inline(always)]
fn put(
    sheet: &mut Sheet,
    [tile, below]: [usize; 2],
    substance: Substance,
    leaving: &Plane,
    lands: &Tall,
) {
    let old = sheet.of_substance(tile, substance);
    let flips = plane::build(|y| old[y] & leaving[y] ^ lands[y]);
    sheet.toggle(tile, substance, &flips);
    let columns = lands[64..].iter().fold(0, |all, row| all | row);
    if columns != 0 {
        let layer = sheet.layer(below, substance);
        sheet.change(below, layer, |plane| (0..MAX_STEP).for_each(|y| plane[y] ^= lands[64 + y]));
        sheet.disturb_word(below, 0, columns);
    }
}

/// Moves the gas in each place where a pixel lands to where that came from.
fn displace_gas(sheet: &mut Sheet, pair: [usize; 2], falls: &[Padded; 4]) {
    let layers = pair.iter().flat_map(|&tile| &sheet.tile(tile).layers);
    let mut gases: Vec<_> =
        layers.filter(|layer| layer.kind == kind::GAS).map(|gas| gas.substance).collect();
    gases.sort_unstable();
    gases.dedup();
    for gas in gases {
        for (y, index) in (0..64).rev().flat_map(|y| (0..4).map(move |index| (y, index))) {
            let (bits, to) = (falls[index][y + MAX_STEP], y + STEPS[index]);
            if bits != 0 {
                let displaced = sheet.of_substance(pair[to / 64], gas)[to % 64] & bits;
                sheet.toggle_word(pair[to / 64], gas, to, displaced);
                sheet.toggle_word(pair[0], gas, y, displaced);
            }
        }
    }
}

/// Throws a drop that has landed fast up and to one side, as far as there is room.
fn splash(sheet: &mut Sheet, from: [i32; 2]) {
    let luck = roll(from, sheet.terrain.clock, salt::SPLASH);
    let side = if luck & 1 == 0 { -1 } else { 1 };
    let mut to = from;
    for index in 0..2 + (luck >> 1) % (MAX_SPLASH - 1) * 2 {
        let next = if index % 2 == 0 { [to[0], to[1] - 1] } else { [to[0] + side, to[1]] };
        if sheet.is(next, kind::TAKEN | kind::OUTSIDE) {
            break;
        }
        to = next;
    }
    if let Some(liquid) = sheet.content(from).filter(|_| to != from) {
        sheet.swap(liquid.substance, from, to);
        sheet.toggle_pixel(to, SPEED_BITS[0]);
    }
}
