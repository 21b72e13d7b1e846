//! Liquid makes way for sand that slides or sinks into it, and goes to the surface.
//!
//! Changing places alone would be slow under water, and would lift the water to the top of a heap.

use multiversion::multiversion;

use super::chance::eager_grains;
use super::sheet::{Sheet, kind};
use crate::geometry::bits::ones;
use crate::store::plane::{self, Plane};

/// Liquid that is under a grain seeps at most this many pixels along its row.
const SEEP_REACH: i32 = 64;

#[inline(always)]
fn pixels([left, top]: [i32; 2], plane: &Plane) -> impl Iterator<Item = [i32; 2]> {
    ones(plane::rows_in_use(plane))
        .flat_map(move |y| ones(plane[y]).map(move |x| [left + x as i32, top + y as i32]))
}

/// Lifts the liquid that keeps a lying grain from sliding toward `dx` to the top of its column, if that is open.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn make_room(sheet: &mut Sheet, dx: i32) {
    let mut lifts = Vec::new();
    for tile in if sheet.liquids == 0 { Vec::new() } else { sheet.examined_with(kind::POWDER) } {
        let [beside, diagonal] = [sheet.toward(tile, [dx, 0]), sheet.toward(tile, [dx, 1])];
        if !beside.tiles.into_iter().any(|tile| sheet.has(tile, kind::LIQUID)) {
            continue;
        }
        let free = |tile| {
            let (liquid, boxes) =
                (sheet.resting_kind(tile, kind::LIQUID), sheet.rows(tile, kind::BOXES));
            #[inline(always)]
            move |y| liquid(y) & !boxes(y)
        };
        let wet = plane::and(&beside.read(free), &diagonal.read(free));
        let lying =
            sheet.toward(tile, [0, 1]).read(|tile| sheet.rows(tile, kind::GROUND | kind::POWDER));
        let (origin, grains) = (sheet.tile(tile).origin, sheet.resting_kind(tile, kind::POWDER));
        let eager = eager_grains(origin, sheet.terrain.clock);
        let found = plane::build(|y| grains(y) & wet[y] & lying[y] & eager[y]);
        lifts.extend(pixels(origin, &found).map(|[x, y]| [x + dx, y + 1]));
    }
    // Only the highest in a column can be lifted, because it leaves a gap.
    lifts.sort_unstable();
    for from @ [x, y] in lifts {
        let top = (-1..y).rev().find(|&y| !sheet.is([x, y], kind::LIQUID)).unwrap_or(-1);
        let is_open = !sheet.is([x, top], kind::TAKEN | kind::OUTSIDE)
            && !sheet.is([x, top - 1], kind::LIQUID);
        if let Some(liquid) = sheet.content(from).filter(|_| is_open) {
            sheet.swap(liquid.substance, from, [x, top]);
        }
    }
}

/// Moves each pixel of liquid that has a grain on top along its row, through powder and liquid, to the
/// nearest empty place on a liquid's surface.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn seep(sheet: &mut Sheet) {
    let mut squeezed = Vec::new();
    for tile in
        if sheet.kinds & kind::POWDER == 0 { Vec::new() } else { sheet.examined_with(kind::LIQUID) }
    {
        let above = sheet.toward(tile, [0, -1]);
        if !above.tiles.into_iter().any(|tile| sheet.has(tile, kind::POWDER)) {
            continue;
        }
        let grains = above.read(|tile| sheet.resting_kind(tile, kind::POWDER));
        let mut found = plane::build(|y| {
            grains[y]
                & sheet.resting_kind(tile, kind::LIQUID)(y)
                & !sheet.of_kind(tile, kind::BOXES)[y]
        });
        if plane::is_empty(&found) {
            continue;
        }
        let mut rows = 0;
        for near in [-1, 0, 1].map(|dx| sheet.neighbour(tile, [dx, 0])) {
            let afloat =
                sheet.toward(near, [0, 1]).read(|tile| sheet.resting_kind(tile, kind::LIQUID));
            rows |= plane::rows_in_use(&plane::build(|y| {
                afloat[y] & !sheet.rows(near, kind::TAKEN)(y)
            }));
        }
        (0..64).for_each(|y| found[y] &= (rows >> y & 1).wrapping_neg());
        squeezed.extend(pixels(sheet.tile(tile).origin, &found));
    }
    squeezed.retain(|&pixel| outlet(sheet, pixel).is_some());
    squeezed.sort_unstable();
    for from in squeezed {
        if let Some((to, liquid)) = outlet(sheet, from).zip(sheet.content(from)) {
            sheet.swap(liquid.substance, from, to);
        }
    }
}

#[inline(always)]
fn outlet(sheet: &mut Sheet, [x, y]: [i32; 2]) -> Option<[i32; 2]> {
    let mut toward = |dx: i32| {
        let end =
            (1..=SEEP_REACH).map(|far| x + dx * far).find(|&x| !sheet.is([x, y], kind::LOOSE))?;
        let is_afloat = sheet.is([end, y + 1], kind::LIQUID)
            && !sheet.is([end, y + 1], kind::SPEED | kind::OUTSIDE);
        (is_afloat && !sheet.is([end, y], kind::TAKEN)).then_some(end)
    };
    [toward(-1), toward(1)]
        .into_iter()
        .flatten()
        .min_by_key(|end| end.abs_diff(x))
        .map(|end| [end, y])
}
