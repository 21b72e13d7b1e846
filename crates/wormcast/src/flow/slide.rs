//! Resting grains slide diagonally into empty air, toward one side in each tick.
//!
//! Rows move from the bottom up, so the grains behind one follow it along its diagonal, resting or not. A steep face
//! then gives way in depth, and not one layer at a time. A resting grain also presses on the falling ones beside it,
//! or the curtain that a tower sheds would hold the tower up.

use multiversion::multiversion;

use super::aligned::{Aligned, EMPTY, Padded, fill};
use super::chance::{eager_grains, roll, salt};
use super::kernels;
use super::moves::toggle_shifted;
use super::reading::{beside, extend, walled};
use super::selection::Selection;
use super::sheet::{REACH, Sheet, kind};
use super::soak;
use crate::material::{Fluid, Substance};
use crate::store::plane::{self, Plane};

/// One pair of ticks in this many has slides of one pixel, which leave the surface smooth. The others have slides
/// of `REACH`, which may pass other grains, so that sand runs about as fast as it falls.
const SHORT_PERIOD: u32 = 6;

/// The buffers that each tile's slide uses in turn.
struct Scratch {
    planes: [Aligned; 4],
    sliding: Padded,
    part: Padded,
}

pub fn step(sheet: &mut Sheet) {
    if sheet.kinds & kind::POWDER == 0 {
        return;
    }
    // Each two ticks have both sides, in an order that is left to chance.
    let clock = sheet.terrain.clock;
    let dx =
        if (roll([0, 0], clock / 2, salt::ORDER) ^ u64::from(clock)) & 1 == 0 { -1 } else { 1 };
    let far = if (clock / 2).is_multiple_of(SHORT_PERIOD) { 1 } else { REACH as u32 };
    soak::make_room(sheet, dx);
    let mut scratch = Scratch { planes: [EMPTY; 4], sliding: Padded::EMPTY, part: Padded::EMPTY };
    sheet.sweep(kind::POWDER, dx, &mut |sheet, tile| slide(sheet, tile, dx, far, &mut scratch));
    for tile in sheet.examined_with(kind::POWDER) {
        if !sheet.is_due(tile) && can_slide(sheet, tile) {
            sheet.keep_awake(tile);
        }
    }
}

/// Returns whether a resting grain has room for a slide of any length, to either side.
fn can_slide(sheet: &mut Sheet, tile: usize) -> bool {
    let resting = sheet.select(tile, Selection::of(kind::POWDER).resting());
    [(-1, 1), (1, 1), (-1, REACH as i32), (1, REACH as i32)].into_iter().any(|(dx, far)| {
        let taken = sheet.beside(tile, [dx * far, far], Selection::of(kind::TAKEN));
        plane::columns(|y| resting[y] & !taken[y]) != 0 && {
            let walled = walled(sheet, tile, dx, far as u32);
            plane::columns(|y| resting[y] & !(taken[y] | walled[y])) != 0
        }
    })
}

/// Finds the grains that rest, or that a resting one presses on from behind, through other grains of
/// their row. That one is in the same tile or the next.
#[inline(always)]
fn find_pressed(
    sheet: &Sheet,
    tile: usize,
    behind: Option<usize>,
    grains: &Plane,
    dx: i32,
    pressed: &mut Plane,
) {
    let falling = sheet.rows(tile, kind::SPEED);
    fill(pressed, |y| grains[y] & !falling(y));
    if !sheet.has(tile, kind::SPEED) {
        return;
    }
    if let Some(behind) = behind {
        let others = sheet.of_kind(behind, kind::POWDER);
        let resting = sheet.resting(behind, others);
        for y in 0..64 {
            // The nearest pixel that is no falling grain must be a resting one.
            let (resting, ends) = (resting(y), resting(y) | !others[y]);
            pressed[y] |= match dx > 0 {
                true => u64::from(resting > !others[y]),
                false => u64::from(ends & ends.wrapping_neg() & resting != 0) << 63,
            };
        }
    }
    if !plane::is_empty(pressed) {
        extend(pressed, grains, dx);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn slide(sheet: &mut Sheet, tile: usize, dx: i32, far: u32, scratch: &mut Scratch) {
    let Scratch { planes: [grains, pressed, taken, left_open], sliding: padded, part } = scratch;
    let offset = [dx * far as i32, far as i32];
    // A grain follows one in another tile into the place that it has left.
    let ahead = sheet.toward(tile, [dx, 1]);
    let may_follow = ahead.into_iter().any(|tile| sheet.has(tile, kind::VACATED));
    let behind = sheet.neighbour(tile, [-dx, 0]);
    let may_press = |tile| sheet.has(tile, kind::POWDER) && !sheet.tile(tile).is_airborne;
    let behind = may_press(behind).then_some(behind);
    if !may_follow && !may_press(tile) && behind.is_none() {
        return;
    }
    let (powder, outside) = (sheet.of_kind(tile, kind::POWDER), sheet.of_kind(tile, kind::OUTSIDE));
    fill(grains, |y| powder[y] & !outside[y]);
    find_pressed(sheet, tile, behind, grains, dx, pressed);
    if !may_follow && plane::is_empty(pressed) {
        return;
    }
    beside(sheet, tile, offset, &Selection::of(kind::TAKEN), taken);
    if plane::columns(|y| grains[y] & !taken[y]) == 0 {
        return;
    }
    match may_follow {
        true => beside(sheet, tile, offset, &Selection::of(kind::VACATED), left_open),
        false => fill(left_open, |_| 0),
    }
    let walled = walled(sheet, tile, dx, far);
    let sliding = padded.plane_mut();
    fill(sliding, |y| (pressed[y] | grains[y] & left_open[y]) & !(taken[y] | walled[y]));
    if plane::is_empty(sliding) {
        return;
    }
    sheet.keep_awake(tile);
    let eager = eager_grains(sheet.tile(tile).origin, sheet.terrain.clock);
    // One grain in 64 does not follow the one ahead of it. Otherwise a face would break off in straight shards.
    let followers = pressed;
    for half in [0, 32] {
        for y in half..half + 32 {
            let follows = eager[y - half] | eager[y - half + 32];
            sliding[y] &= left_open[y] & follows | !left_open[y] & eager[y];
            followers[y] = grains[y] & !walled[y] & follows;
        }
    }
    let [left, right] = if dx < 0 { [far, 0] } else { [0, far] };
    if far == 1 {
        let mut below = 0;
        for y in (0..64).rev() {
            below = sliding[y] | followers[y] & below << left >> right;
            sliding[y] = below;
        }
    } else {
        let mut below = [0; REACH];
        for top in (0..64 / REACH).rev().map(|band| band * REACH) {
            for y in 0..REACH {
                below[y] = sliding[top + y] | followers[top + y] & below[y] << left >> right;
            }
            sliding[top..][..REACH].copy_from_slice(&below);
        }
    }
    let count = kernels::count(sliding);
    if count == 0 {
        return;
    }
    sheet.flow.sand += u64::from(count);
    sheet.describe(tile, kind::VACATED, sliding);
    sheet.shift_kind(tile, kind::POWDER, sliding, offset, part);
    // Each falls on at about the speed of its slide.
    let [low, high] = Fluid::SPEED_BITS.map(Substance::from);
    let [cleared, set] = if far == 1 { [high, low] } else { [low, high] };
    let old = sheet.of_substance(tile, cleared);
    if part.set(|y| old[y] & sliding[y]) != 0 {
        sheet.toggle(tile, cleared, part.plane());
    }
    let old = sheet.of_substance(tile, set);
    part.set(|y| old[y] & sliding[y]);
    let columns = plane::columns(|y| sliding[y]);
    toggle_shifted(sheet, tile, set, [part, padded], columns, offset);
}
