//! Resting grains slide diagonally into empty air.
//!
//! Rows move from the bottom up, so the grains behind one follow it along its diagonal, resting or not. A steep face
//! then gives way in depth, and not one layer at a time. A grain cannot pass firm ground or a box
//! that is beside it, so it cannot cross a diagonal wall.

use multiversion::multiversion;

use super::chance::{eager_grains, roll, salt, thin};
use super::sheet::{Sheet, kind};
use super::soak;
use crate::material::Fluid;
use crate::store::plane::{self, FULL};

/// The chance that a grain does not follow the one ahead of it. Without it, a face would break off in straight shards.
const HOLD_BACK: f32 = 1.0 / 64.0;

pub fn step(sheet: &mut Sheet) {
    let first = if roll([0, 0], sheet.terrain.clock, salt::ORDER) & 1 == 0 { -1 } else { 1 };
    soak::make_room(sheet, first);
    for dx in [first, -first] {
        sheet.sweep(kind::POWDER, dx, |sheet, tile| slide(sheet, tile, dx));
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn slide(sheet: &mut Sheet, tile: usize, dx: i32) {
    let toward = sheet.toward(tile, [dx, 1]);
    // A grain follows one in another tile into the place that it has left.
    let vacated =
        |tile: usize| if sheet.tile(tile).slid.0 == dx { sheet.tile(tile).slid.1 } else { 0 };
    let may_follow = toward.tiles.into_iter().any(|tile| vacated(tile) != 0);
    let resting = sheet.resting_kind(tile, kind::POWDER);
    if !may_follow && plane::columns(resting) == 0 {
        return;
    }
    let taken = toward.read(
        #[inline(always)]
        |tile| sheet.rows(tile, kind::TAKEN | kind::BOXES),
    );
    let left_open = toward.read(
        #[inline(always)]
        |tile| {
            let plane = sheet.plane(vacated(tile));
            #[inline(always)]
            move |y: usize| plane[y]
        },
    );
    let (grains, outside) = (sheet.of_kind(tile, kind::POWDER), sheet.of_kind(tile, kind::OUTSIDE));
    let grains = plane::build(|y| grains[y] & !outside[y]);
    let mut starts = plane::build(|y| (resting(y) | grains[y] & left_open[y]) & !taken[y]);
    if plane::is_empty(&starts) {
        return;
    }
    let walled = sheet.walled(tile, dx);
    if plane::columns(|y| starts[y] & !walled[y]) == 0 {
        return;
    }
    sheet.keep_awake(tile);
    let (origin, clock) = (sheet.tile(tile).origin, sheet.terrain.clock);
    let (eager, mut held) = (eager_grains(origin, clock), FULL);
    thin(&mut held, HOLD_BACK, roll(origin, clock, salt::FOLLOW));
    for y in 0..64 {
        starts[y] &= !walled[y] & (left_open[y] & !held[y] | !left_open[y] & eager[y]);
    }
    // A grain that leaves a box opens no way into it.
    let boxed = toward.read(
        #[inline(always)]
        |tile| sheet.rows(tile, kind::BOXES),
    );
    let followers = plane::build(|y| grains[y] & !(walled[y] | held[y] | boxed[y]));
    let mut sliding = starts;
    let mut below = 0;
    for y in (0..64).rev() {
        below = sliding[y] | followers[y] & if dx < 0 { below << 1 } else { below >> 1 };
        sliding[y] = below;
    }
    let count = plane::count(&sliding);
    if count == 0 {
        return;
    }
    sheet.flow.sand += u64::from(count);
    sheet.buffers.tiles[tile].slid = (dx, sheet.keep(&sliding));
    sheet.for_layers(
        tile,
        kind::POWDER,
        #[inline(always)]
        |sheet, layer| {
            let pixels = plane::and(sheet.plane(layer.plane), &sliding);
            sheet.shift(tile, layer.substance, &pixels, [dx, 1]);
        },
    );
    // Each has the least speed afterwards, so it starts no other slide in this tick.
    let [low, high] = Fluid::SPEED_BITS;
    let stale = plane::and(sheet.of_kind(tile, kind::SPEED_HIGH), &sliding);
    sheet.toggle(tile, high.into(), &stale);
    let stale = plane::and(sheet.of_kind(tile, kind::SPEED_LOW), &sliding);
    sheet.toggle_shifted(tile, low.into(), [&stale, &sliding], [dx, 1]);
}
