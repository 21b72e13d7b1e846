//! Liquid makes way for sand that slides or sinks into it, and goes to the surface.
//!
//! Changing places alone would be slow under water, and would lift the water to the top of a heap.

use super::aligned::build;
use super::chance::eager_grains;
use super::reading::pixels;
use super::selection::Selection;
use super::sheet::{Sheet, kind};
use crate::store::plane;

/// Liquid that is under a grain seeps at most this many pixels along its row.
const SEEP_REACH: i32 = 64;

fn free_liquid() -> Selection {
    Selection::of(kind::LIQUID).resting().without(kind::BOXES)
}

fn resting_grains() -> Selection {
    Selection::of(kind::POWDER).resting()
}

/// Lifts the liquid that keeps a lying grain from sliding toward `dx` to the top of its column, if that is open.
pub fn make_room(sheet: &mut Sheet, dx: i32) {
    let mut lifts = Vec::new();
    for tile in if sheet.liquids == 0 { Vec::new() } else { sheet.examined_with(kind::POWDER) } {
        if !sheet.toward(tile, [dx, 0]).into_iter().any(|tile| sheet.has(tile, kind::LIQUID)) {
            continue;
        }
        let grains = sheet.select(tile, resting_grains());
        let wet = plane::and(&grains, &sheet.beside(tile, [dx, 0], free_liquid()));
        if plane::is_empty(&wet) {
            continue;
        }
        let diagonal = sheet.beside(tile, [dx, 1], free_liquid());
        let lying = sheet.beside(tile, [0, 1], Selection::of(kind::GROUND | kind::POWDER));
        let origin = sheet.tile(tile).origin;
        let eager = eager_grains(origin, sheet.terrain.clock);
        let found = build(|y| wet[y] & diagonal[y] & lying[y] & eager[y]);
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
pub fn seep(sheet: &mut Sheet) {
    let mut squeezed = Vec::new();
    for tile in
        if sheet.kinds & kind::POWDER == 0 { Vec::new() } else { sheet.examined_with(kind::LIQUID) }
    {
        if !sheet.toward(tile, [0, -1]).into_iter().any(|tile| sheet.has(tile, kind::POWDER)) {
            continue;
        }
        let grains = sheet.beside(tile, [0, -1], resting_grains());
        let mut found = plane::and(&grains, &sheet.select(tile, free_liquid()));
        if plane::is_empty(&found) {
            continue;
        }
        let mut rows = 0;
        for near in [-1, 0, 1].map(|dx| sheet.neighbour(tile, [dx, 0])) {
            let afloat = sheet.beside(near, [0, 1], Selection::of(kind::LIQUID).resting());
            let taken = sheet.select(near, Selection::of(kind::TAKEN));
            rows |= plane::rows_in_use(&plane::and_not(&afloat, &taken));
        }
        for (y, row) in found.iter_mut().enumerate() {
            *row &= (rows >> y & 1).wrapping_neg();
        }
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
