//! Slow moves that are left to chance: sinking through a liquid, and the drift of gases.
//!
//! Each pass decides all its moves before it makes any.

use multiversion::multiversion;

use super::aligned::{Aligned, EMPTY, Padded, build};
use super::backlog::Backlog;
use super::chance::{roll, salt, thin};
use super::kernels;
use super::reading::{select, walled};
use super::selection::Selection;
use super::sheet::{Layer, PlaneId, Sheet, kind};
use crate::material::Substance;
use crate::store::plane::{self, Plane};

/// The chances in a tick that a pixel sinks, and that a grain sinks diagonally.
const SINK: f32 = 0.75;
const SINK_ASIDE: f32 = 0.5;

/// The ways in which gas moves in successive ticks, each with its chance.
const WAFTS: [([i32; 2], f32); 6] = {
    let rise = ([0, -1], 0.875);
    [rise, rise, ([-1, 0], 0.5), rise, rise, ([1, 0], 0.5)]
};

/// Some pixels of a tile that change places with a lighter liquid below them.
struct Sinking {
    tile: usize,
    pixels: PlaneId,
    heavy: Substance,
    light: Substance,
}

/// Grains sink through any liquid, and a liquid through a lighter one.
pub fn sink(sheet: &mut Sheet) {
    // Falling and sliding have loaded every tile that something could sink into.
    if sheet.liquids.count_ones() + u32::from(sheet.kinds & kind::POWDER != 0) < 2 {
        return;
    }
    let aside = if roll([0, 0], sheet.terrain.clock, salt::SINK_ASIDE) & 1 == 0 { -1 } else { 1 };
    let mut padded = Padded::EMPTY;
    for (kinds, dx) in [(kind::LOOSE, 0), (kind::POWDER, aside)] {
        let mut planned = Vec::new();
        sheet
            .examined_with(kinds)
            .into_iter()
            .for_each(|tile| plan_sinking(sheet, tile, kinds, dx, &mut planned));
        for Sinking { tile, pixels, heavy, light } in planned {
            let pixels = sheet.plane(pixels);
            let columns = padded.set(|y| pixels[y]);
            sheet.shift(tile, light, &padded, columns, [dx, 1]);
            sheet.shift(tile, heavy, &padded, columns, [dx, 1]);
        }
    }
}

/// Returns the resting pixels of `heavy` that could change places with a pixel of `light` below them.
fn sinkers(sheet: &mut Sheet, tile: usize, heavy: Layer, light: Substance, dx: i32) -> Aligned {
    let barred = if heavy.kind == kind::POWDER { kind::BOXES } else { 0 };
    let targets = sheet.beside(tile, [dx, 1], Selection::holding(light).resting().without(barred));
    let own = sheet.resting(tile, sheet.plane(heavy.plane));
    let found = build(|y| targets[y] & own(y));
    if dx == 0 || plane::is_empty(&found) {
        found
    } else {
        Aligned(plane::and_not(&found, &walled(sheet, tile, dx, 1)))
    }
}

fn plan_sinking(sheet: &mut Sheet, tile: usize, kinds: u16, dx: i32, planned: &mut Vec<Sinking>) {
    let mut liquids = smallvec::SmallVec::<[Layer; 8]>::new();
    for dx in -dx.abs()..=dx.abs() {
        for dy in [0, 1] {
            let near = sheet.neighbour(tile, [dx, dy]);
            for layer in sheet.tile(near).layers.iter().filter(|layer| layer.kind == kind::LIQUID) {
                if liquids.iter().all(|known| known.substance != layer.substance) {
                    liquids.push(*layer);
                }
            }
        }
    }
    let (origin, clock) = (sheet.tile(tile).origin, sheet.terrain.clock);
    sheet.for_layers(tile, kinds, |sheet, heavy| {
        for &light in &liquids {
            if sheet.density(light) >= sheet.density(heavy) {
                continue;
            }
            let light = light.substance;
            let mut pixels = sinkers(sheet, tile, heavy, light, dx);
            if plane::is_empty(&pixels)
                && (dx == 0 || plane::is_empty(&sinkers(sheet, tile, heavy, light, -dx)))
            {
                continue;
            }
            sheet.keep_awake(tile);
            // Only every other row sinks, so that no pixel is in two swaps.
            for y in 0..64 {
                pixels[y] &= if (y as u32 ^ clock) & 1 == 0 { !0 } else { 0 };
            }
            let (chance, salt) =
                if dx == 0 { (SINK, salt::SINK) } else { (SINK_ASIDE, salt::SINK_ASIDE) };
            thin(&mut pixels, chance, roll(origin, clock, salt));
            sheet.count_moves(heavy, plane::count(&*pixels));
            planned.push(Sinking {
                tile,
                pixels: sheet.keep(&pixels),
                heavy: heavy.substance,
                light,
            });
        }
    });
}

/// Gas rises or moves aside, into empty air.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn waft(sheet: &mut Sheet) {
    if sheet.kinds & kind::GAS == 0 {
        return;
    }
    let clock = sheet.terrain.clock;
    let (offset, chance) = WAFTS[clock as usize % WAFTS.len()];
    let tiles = sheet.examined_with(kind::GAS);
    let mut backlog = Backlog::new(sheet);
    let mut tiles = sheet.in_order(tiles, 1);
    let (mut gas, mut scratch) = (EMPTY, Padded::EMPTY);
    loop {
        let next = tiles.next();
        while let Some((tile, (), moving)) = backlog.take_before(sheet, next) {
            sheet.shift_kind(tile, kind::GAS, moving, offset, &mut scratch);
        }
        let Some(tile) = next else { return backlog.finish(sheet) };
        let moving = backlog.add(tile, ());
        find_free_gas(sheet, tile, offset, [moving, &mut gas]);
        thin(moving, chance, roll(sheet.tile(tile).origin, clock, salt::WAFT));
    }
}

/// Sets `free` to the gas of a tile that has empty air one pixel up, or to one side. `gas` is scratch space.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn find_free_gas(sheet: &mut Sheet, tile: usize, offset: [i32; 2], [free, gas]: [&mut Plane; 2]) {
    let (next, taken) = (sheet.neighbour(tile, offset), Selection::of(kind::TAKEN));
    select(sheet, tile, &Selection::of(kind::GAS), gas);
    let others = sheet.rows(tile, kind::GROUND | kind::LOOSE);
    if offset[0] == 0 {
        free[0] = gas[0] & !sheet.select_row(next, &taken, 63);
        for y in 1..64 {
            free[y] = gas[y] & !(gas[y - 1] | others(y - 1));
        }
    } else {
        select(sheet, next, &taken, free);
        let [left, right] = if offset[0] < 0 { [1, 0] } else { [0, 1] };
        for y in 0..64 {
            let beyond = free[y] >> (63 * left) << (63 * right);
            free[y] = gas[y] & !((gas[y] | others(y)) << left >> right | beyond);
        }
    }
    if sheet.has(tile, kind::OUTSIDE) {
        kernels::restrict(free, &plane::FULL, sheet.of_kind(tile, kind::OUTSIDE));
    }
}
