//! Powders and liquids fall through air and gas, and gather speed.
//!
//! A pixel has one of four speeds, at which it falls 1, 2, 4 or 8 pixels a tick. Rows move from the
//! bottom up, so a stack falls together. One that is blocked takes the longest of those steps that fits.

use std::ops::Range;

use multiversion::multiversion;

use super::aligned::{Aligned, EMPTY, PADDING, Padded, build, fill};
use super::chance::{mix, roll, salt};
use super::kernels;
use super::sheet::{Layer, REACH, Sheet, kind};
use crate::geometry::bits::ones;
use crate::material::{Fluid, FluidSet, Substance};
use crate::store::plane::{self, Plane};

const STEPS: [usize; 4] = [1, 2, 4, 8];
const MAX_STEP: usize = PADDING;

/// A falling pixel gains speed once in this many ticks.
const BOOST_PERIOD: usize = 10;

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

/// The pixels of a tile that fall.
struct Falls {
    /// Those that take each of the four steps.
    by_step: [Padded; 4],
    all: Aligned,
}

/// The buffers that each tile's fall uses in turn.
struct Scratch {
    falls: Falls,
    /// The pixels that carry a substance, or a bit of speed, to where they land.
    carriers: [Padded; 2],
    blocked: Aligned<Tall>,
    /// Where the pixels land, and where each bit of their speed does.
    landed: [Aligned<Tall>; 3],
    movers: Aligned,
    fast: Aligned,
    impacts: Vec<[i32; 2]>,
}

pub fn step(sheet: &mut Sheet) {
    if sheet.kinds & (kind::LOOSE | kind::SPEED) == 0 {
        return;
    }
    let falls = Falls { by_step: [Padded::EMPTY; 4], all: EMPTY };
    let (carriers, [blocked, landed @ ..]) = ([Padded::EMPTY; 2], [Aligned([0; _]); 4]);
    let mut scratch = Scratch {
        falls,
        carriers,
        blocked,
        landed,
        movers: EMPTY,
        fast: EMPTY,
        impacts: Vec::new(),
    };
    sheet.sweep(kind::LOOSE | kind::SPEED, 1, &mut |sheet, tile| fall(sheet, tile, &mut scratch));
    let mut impacts = scratch.impacts;
    impacts.retain(|&[x, y]| !sheet.is([x, y - 1], kind::TAKEN));
    impacts.sort_unstable();
    impacts.into_iter().for_each(|pixel| splash(sheet, pixel));
}

#[inline(always)]
fn read_tall(sheet: &Sheet, [tile, below]: [usize; 2], kinds: u16, rows: &mut Tall) {
    let (own, next) = (sheet.rows(tile, kinds), sheet.rows(below, kinds));
    for (y, row) in rows[..64].iter_mut().enumerate() {
        *row = own(y);
    }
    for y in 0..MAX_STEP {
        rows[64 + y] = next(y);
    }
}

/// `fast` has the pixels that may take the second step, and `low` and `high` are the bits of the speeds.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn choose(falls: &mut Falls, blocked: &Tall, movers: &Plane, [fast, low, high]: [&Plane; 3]) {
    let loose = plane::rows_in_use(&build(|y| movers[y] & !blocked[y + 1]));
    // The eight rows below the current one stay in registers.
    let mut below = blocked.as_chunks::<MAX_STEP>().0[8];
    for top in (0..8).rev().map(|band| band * MAX_STEP) {
        if loose >> top & 0x7f == 0 && movers[top + 7] & !below[0] == 0 {
            for own in &mut falls.by_step {
                own.0[top + MAX_STEP..][..MAX_STEP].fill(0);
            }
            falls.all[top..][..MAX_STEP].fill(0);
            below = blocked.as_chunks().0[top / MAX_STEP];
            continue;
        }
        for y in (0..MAX_STEP).rev().map(|y| top + y) {
            let [b1, b2, b3, b4, b5, b6, b7, b8] = below;
            let one = movers[y] & !b1;
            let two = one & fast[y] & !b2;
            let four = two & high[y] & !(b3 | b4);
            let eight = four & low[y] & !(b5 | b6 | b7 | b8);
            let steps = [one ^ two, two ^ four, four ^ eight, eight];
            for (own, bits) in falls.by_step.iter_mut().zip(steps) {
                own.0[y + MAX_STEP] = bits;
            }
            falls.all[y] = one;
            below = [blocked[y] ^ one, b1 | steps[0], b2 | steps[1], b3, b4 | steps[2], b5, b6, b7];
        }
    }
}

/// Keeps grains out of the caller's boxes. One that is near a box falls a pixel at a time.
#[cold]
fn heed_boxes(sheet: &Sheet, pair: [usize; 2], movers: &mut Plane, fast: &mut Plane) {
    let (mut boxes, grains) = ([0; _], sheet.of_kind(pair[0], kind::POWDER));
    read_tall(sheet, pair, kind::BOXES, &mut boxes);
    for y in 0..64 {
        movers[y] &= !(grains[y] & boxes[y + 1]);
        fast[y] &= !(grains[y] & boxes[y + 1..=y + MAX_STEP].iter().fold(0, |all, row| all | row));
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn fall(sheet: &mut Sheet, tile: usize, scratch: &mut Scratch) {
    let Scratch { falls, carriers, blocked, landed, movers, fast, impacts } = scratch;
    let pair = [tile, sheet.neighbour(tile, [0, 1])];
    read_tall(sheet, pair, kind::GROUND | kind::LOOSE, blocked);
    let (loose, outside) = (sheet.rows(tile, kind::LOOSE), sheet.of_kind(tile, kind::OUTSIDE));
    fill(movers, |y| loose(y) & !outside[y]);
    if !sheet.has(tile, kind::SPEED) && plane::columns(|y| movers[y] & !blocked[y + 1]) == 0 {
        return;
    }
    let [low, high] = [sheet.of_kind(tile, kind::SPEED_LOW), sheet.of_kind(tile, kind::SPEED_HIGH)];
    fill(fast, |y| low[y] | high[y]);
    if sheet.has(tile, kind::POWDER) && pair.into_iter().any(|tile| sheet.has(tile, kind::BOXES)) {
        heed_boxes(sheet, pair, movers, fast);
    }
    choose(falls, blocked, movers, [fast, low, high]);
    let stirred = |y: usize| falls.all[y] | low[y] | high[y];
    let columns = plane::columns(stirred);
    if columns == 0 {
        return;
    }
    let any = |rows: Range<usize>| rows.fold(0, |any, y| any | stirred(y)) != 0;
    let edges = [any(0..REACH), any(64 - REACH - MAX_STEP..64)];

    let is_airborne = plane::columns(|y| loose(y) ^ falls.all[y]) == 0;
    let (origin, clock) = (sheet.tile(tile).origin, sheet.terrain.clock);
    if !is_airborne && sheet.has(tile, kind::LIQUID) {
        let liquid = sheet.of_kind(tile, kind::LIQUID);
        let stopped = |y: usize| high[y] & liquid[y] & !falls.all[y];
        if plane::columns(stopped) != 0 {
            for y in 0..64 {
                if let exposed @ 1.. = stopped(y) & if y > 0 { !blocked[y - 1] } else { !0 } {
                    let [left, y] = [origin[0], origin[1] + y as i32];
                    for x in ones(exposed & roll([left, y], clock, salt::SPLASH)) {
                        impacts.push([left + x as i32, y]);
                    }
                }
            }
        }
    }

    let turn = roll([origin[0], 0], 0, salt::COLUMN) as u32;
    let boost = BOOSTS[clock as usize % BOOST_PERIOD].rotate_left(turn);
    // The speeds 0, 1, 2 and 3 become 1, 1, 2 and 3, or with a boost 1, 2, 3 and 3.
    carriers[0].set(|y| !(low[y] | high[y]) | low[y] & (high[y] | !boost) | high[y] & boost);
    carriers[1].set(|y| high[y] | low[y] & boost);
    sheet.disturb_rows(tile, columns, edges);
    sheet.buffers.tiles[tile].is_airborne = is_airborne;
    let steps = std::array::from_fn(|index| falls.by_step[index].lowered(STEPS[index]));
    find_landings(landed, steps, after_steps(&carriers[0]), after_steps(&carriers[1]));
    for (bit, landed) in SPEED_BITS.into_iter().zip(&landed[1..]) {
        let layer = sheet.layer(tile, bit);
        land(sheet, pair, layer, None, landed);
    }

    if pair.into_iter().any(|tile| sheet.has(tile, kind::GAS)) && !plane::is_empty(&falls.all) {
        displace_gas(sheet, pair, &falls.by_step);
    }
    let is_mixed =
        sheet.tile(tile).layers.iter().filter(|layer| layer.kind & kind::LOOSE != 0).count() > 1;
    sheet.for_layers(
        tile,
        kind::LOOSE,
        #[inline(always)]
        |sheet, layer| {
            let mut moving = &*falls.all;
            if is_mixed {
                let old = sheet.plane(layer.plane);
                carriers[0].set(|y| old[y] & falls.all[y]);
                find_part(&mut landed[0], steps, after_steps(&carriers[0]));
                moving = carriers[0].plane();
            }
            sheet.count_moves(layer, kernels::count(moving));
            if sheet.may_carry_paint(tile, layer.substance) {
                carry_paint(sheet, tile, falls, moving);
            }
            land(sheet, pair, layer, Some(moving), &landed[0]);
        },
    );
}

/// Finds where all that falls lands, and where each bit of its new speed does. The longer steps imply those bits.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn find_landings(
    [all, low, high]: &mut [Aligned<Tall>; 3],
    steps: [&Tall; 4],
    lows: [&Tall; 3],
    highs: [&Tall; 2],
) {
    for y in 0..64 + MAX_STEP {
        let (one, two, four, eight) = (steps[0][y], steps[1][y], steps[2][y], steps[3][y]);
        all[y] = one | two | four | eight;
        low[y] = one & lows[0][y] | two & lows[1][y] | four & lows[2][y] | eight;
        high[y] = one & highs[0][y] | two & highs[1][y] | four | eight;
    }
}

/// Finds where a part of what falls lands.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn find_part(landed: &mut Tall, steps: [&Tall; 4], part: [&Tall; 4]) {
    for (y, row) in landed.iter_mut().enumerate() {
        let from = |index: usize| steps[index][y] & part[index][y];
        *row = from(0) | from(1) | from(2) | from(3);
    }
}

/// Returns a plane as it lies after each of the first `N` steps.
#[inline(always)]
fn after_steps<const N: usize>(plane: &Padded) -> [&Tall; N] {
    std::array::from_fn(|index| plane.lowered(STEPS[index]))
}

/// Moves the pixels of a layer that have `left` to where they have `landed`. With `None`, no pixel stays.
#[cfg_attr(target_arch = "x86_64", inline(always))]
fn land(
    sheet: &mut Sheet,
    [tile, below]: [usize; 2],
    layer: Layer,
    left: Option<&Plane>,
    landed: &Tall,
) {
    let (Some(within), Some(&spilt)) = (landed.first_chunk(), landed.last_chunk::<MAX_STEP>())
    else {
        return;
    };
    sheet.change(tile, layer, |plane| match left {
        Some(left) => kernels::flip_both(plane, left, within),
        None => kernels::copy(plane, within),
    });
    sheet.toggle_rows(below, layer.substance, 0, spilt);
}

#[inline(never)]
fn carry_paint(sheet: &mut Sheet, tile: usize, falls: &Falls, moving: &Plane) {
    for y in (0..64).rev() {
        for (step, falls) in STEPS.into_iter().zip(&falls.by_step) {
            sheet.carry_paint(tile, y, moving[y] & falls.row(y), [0, step as i32]);
        }
    }
}

/// Moves the gas in each place where a pixel lands to where that came from.
#[inline(never)]
fn displace_gas(sheet: &mut Sheet, pair: [usize; 2], falls: &[Padded; 4]) {
    let gases = pair.iter().flat_map(|&tile| &sheet.tile(tile).layers);
    let gases: FluidSet = gases
        .filter_map(|layer| match layer.substance {
            Substance::Fluid(gas) if layer.kind == kind::GAS => Some(gas),
            _ => None,
        })
        .collect();
    for gas in gases.iter().map(Substance::from) {
        for (y, index) in (0..64).rev().flat_map(|y| (0..4).map(move |index| (y, index))) {
            let (bits, to) = (falls[index].row(y), y + STEPS[index]);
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
