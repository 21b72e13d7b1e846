//! Slow moves that are left to chance: sinking through a liquid, and the drift of gases.
//!
//! Each pass decides all its moves before it makes any.

use multiversion::multiversion;

use super::chance::{roll, salt, thin};
use super::sheet::{Layer, PlaneId, Sheet, kind};
use crate::material::Substance;
use crate::store::plane::{self, Plane};

/// The chances in a tick that a pixel sinks, that a grain sinks diagonally, that gas rises, and that it moves aside.
const SINK: f32 = 0.75;
const SINK_ASIDE: f32 = 0.5;
const RISE: f32 = 0.625;
const WAFT: f32 = 0.375;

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
    for (kinds, dx) in [(kind::LOOSE, 0), (kind::POWDER, aside)] {
        let mut planned = Vec::new();
        sheet
            .examined_with(kinds)
            .into_iter()
            .for_each(|tile| plan_sinking(sheet, tile, kinds, dx, &mut planned));
        for Sinking { tile, pixels, heavy, light } in planned {
            let pixels = *sheet.plane(pixels);
            sheet.shift(tile, light, &pixels, [dx, 1]);
            sheet.shift(tile, heavy, &pixels, [dx, 1]);
        }
    }
}

/// Returns the resting pixels of `heavy` that could change places with a pixel of `light` below them.
#[inline(always)]
fn sinkers(sheet: &mut Sheet, tile: usize, heavy: Layer, light: Substance, dx: i32) -> Plane {
    let barred = if heavy.kind == kind::POWDER { !0 } else { 0 };
    let targets = sheet.toward(tile, [dx, 1]).read(
        #[inline(always)]
        |tile| {
            let (liquid, boxes) = (
                sheet.resting(tile, sheet.of_substance(tile, light)),
                sheet.rows(tile, kind::BOXES),
            );
            #[inline(always)]
            move |y| liquid(y) & !(boxes(y) & barred)
        },
    );
    let own = sheet.resting(tile, sheet.plane(heavy.plane));
    let found = plane::build(|y| targets[y] & own(y));
    if dx == 0 || plane::is_empty(&found) {
        found
    } else {
        plane::and_not(&found, &sheet.walled(tile, dx))
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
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
    sheet.for_layers(
        tile,
        kinds,
        #[inline(always)]
        |sheet, heavy| {
            for light in liquids
                .iter()
                .filter(|light| light.density < heavy.density)
                .map(|light| light.substance)
            {
                let mut pixels = sinkers(sheet, tile, heavy, light, dx);
                if plane::is_empty(&pixels)
                    && (dx == 0 || plane::is_empty(&sinkers(sheet, tile, heavy, light, -dx)))
                {
                    continue;
                }
                sheet.keep_awake(tile);
                // Only every other row sinks, so that no pixel is in two swaps.
                (0..64).for_each(|y| pixels[y] &= if (y as u32 ^ clock) & 1 == 0 { !0 } else { 0 });
                let (chance, salt) =
                    if dx == 0 { (SINK, salt::SINK) } else { (SINK_ASIDE, salt::SINK_ASIDE) };
                thin(&mut pixels, chance, roll(origin, clock, salt));
                let count = u64::from(plane::count(&pixels));
                *if heavy.kind == kind::POWDER {
                    &mut sheet.flow.sand
                } else {
                    &mut sheet.flow.water
                } += count;
                planned.push(Sinking {
                    tile,
                    pixels: sheet.keep(&pixels),
                    heavy: heavy.substance,
                    light,
                });
            }
        },
    );
}

/// Gas rises into empty air, and then moves aside: to the left and to the right in turn.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn waft(sheet: &mut Sheet) {
    let clock = sheet.terrain.clock;
    let aside = if clock.is_multiple_of(2) { -1 } else { 1 };
    for (offset, chance, salt) in [([0, -1], RISE, salt::RISE), ([aside, 0], WAFT, salt::WAFT)] {
        let mut planned = Vec::new();
        for tile in sheet.examined_with(kind::GAS) {
            let taken = sheet.toward(tile, offset).read(
                #[inline(always)]
                |tile| sheet.rows(tile, kind::TAKEN),
            );
            let (gas, outside) =
                (sheet.of_kind(tile, kind::GAS), sheet.of_kind(tile, kind::OUTSIDE));
            let mut moving = plane::build(|y| gas[y] & !(outside[y] | taken[y]));
            thin(&mut moving, chance, roll(sheet.tile(tile).origin, clock, salt));
            planned.push((tile, sheet.keep(&moving)));
        }
        for (tile, moving) in planned {
            sheet.for_layers(
                tile,
                kind::GAS,
                #[inline(always)]
                |sheet, layer| {
                    let pixels = plane::and(sheet.plane(layer.plane), sheet.plane(moving));
                    sheet.shift(tile, layer.substance, &pixels, offset);
                },
            );
        }
    }
}
