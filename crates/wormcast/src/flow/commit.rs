//! Writing a sheet's changes back to the store, and logging them.

use multiversion::multiversion;
use smallvec::SmallVec;

use super::aligned::{Aligned, EMPTY};
use super::paint::keeps_paint;
use super::sheet::{Buffers, PlaneId, Sheet, kind};
use crate::geometry::Rect;
use crate::geometry::bits::{runs, span};
use crate::material::{Fluid, MaterialSet, Substance};
use crate::store::plane::{self, Plane};
use crate::store::{Effect, Word};

/// A tile with liquid in which at most this many pixels changed is logged in narrow strips, so that drops of rain are
/// drawn one by one.
const SPARSE_PIXELS: u32 = 200;

/// Past this many rectangles in a tick, each further tile has one, so that the log still reaches back a tick.
const MAX_AREAS: usize = 4096;

pub fn commit(sheet: &mut Sheet) {
    let mut logged = 0;
    let (mut areas, mut scratch) = (Vec::new(), [EMPTY; 2]);
    for tile in 0..sheet.buffers.tiles.len() {
        if sheet.tile(tile).changed != 0 {
            let may_split = logged < MAX_AREAS && sheet.has(tile, kind::LIQUID);
            let effect = commit_tile(sheet, tile, may_split, &mut areas, &mut scratch);
            logged += areas.len();
            sheet.terrain.store.log_moves(&areas, effect);
            sheet.flow.bounds = areas.drain(..).fold(sheet.flow.bounds, Rect::union);
        }
    }
    let store = &mut sheet.terrain.store;
    // A grain that has since reacted has left its paint behind.
    let is_loosened = |pixel| store.contains(pixel) && keeps_paint(store.material_at(pixel).into());
    let mut paint: Vec<_> = sheet
        .paint
        .drain()
        .filter(|own| is_loosened(own.0) && store.looks_at(own.0).0 != own.1)
        .collect();
    paint.sort_unstable_by_key(|own| Word::of(own.0).order());
    for pixels in paint.chunk_by(|a, b| Word::of(a.0).tile() == Word::of(b.0).tile()) {
        let area = store.repaint(pixels);
        store.log_moves(&[area], Effect::Looks);
        sheet.flow.bounds = sheet.flow.bounds.union(area);
    }
}

/// Returns the kind of change, and adds the areas that look different. The two planes are scratch space.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn commit_tile(
    sheet: &mut Sheet,
    tile: usize,
    may_split: bool,
    areas: &mut Vec<Rect>,
    [old, visible]: &mut [Aligned; 2],
) -> Effect {
    let origin = sheet.tile(tile).origin;
    if sheet.has(tile, kind::OUTSIDE) {
        drain_outside(sheet, tile);
    }
    // A tile that has changed along every edge is logged whole, with no search for what changed.
    let is_whole = !may_split && sheet.is_changed_all_round(tile);
    let Sheet { terrain, buffers: Buffers { planes, tiles, .. }, .. } = sheet;
    if !terrain.store.contains(origin) {
        return Effect::Fluids;
    }
    if !is_whole {
        *visible = EMPTY;
    }
    let (mut materials, mut fluids) =
        (SmallVec::<[_; 4]>::new(), SmallVec::<[(Fluid, PlaneId); 8]>::new());
    let (stored, stored_fluids) = (terrain.store.tile(origin), terrain.store.fluids(origin));
    let mut have_fluids_changed = false;
    for layer in &tiles[tile].layers {
        let own = &mut planes[layer.plane as usize].0;
        let is_altered = tiles[tile].altered.contains(layer.substance);
        match layer.substance {
            Substance::Material(_) if !is_altered => {}
            Substance::Material(material) => {
                // From here on, the plane holds the pixels that changed.
                stored.copy_plane(MaterialSet::of(material), old);
                let mut changed = 0;
                for y in 0..64 {
                    own[y] ^= old[y];
                    visible[y] |= own[y];
                    changed |= own[y];
                }
                if changed != 0 {
                    materials.push((material, layer.plane));
                }
            }
            Substance::Fluid(fluid) => {
                have_fluids_changed |= is_altered;
                if is_altered && !is_whole && layer.kind & kind::SPEED == 0 {
                    let old = stored_fluids.plane(fluid);
                    for y in 0..64 {
                        visible[y] |= own[y] ^ old[y];
                    }
                }
                if own[0] | own[63] != 0 || !plane::is_empty(own) {
                    fluids
                        .insert(fluids.partition_point(|own| own.0 < fluid), (fluid, layer.plane));
                }
            }
        }
    }
    let plane = |id: PlaneId| &planes[id as usize].0;
    if have_fluids_changed {
        terrain.store.edit_fluids(origin, |own| {
            own.set(fluids.iter().map(|&(fluid, id)| (fluid, plane(id))))
        });
    }
    match is_whole {
        true => areas.push(plane::area_of(origin).intersection(terrain.bounds())),
        false => add_areas(origin, visible, may_split, areas),
    }
    if materials.is_empty() {
        return Effect::Fluids;
    }
    let has_art = terrain.has_ground_art();
    terrain.store.flip_materials(
        origin,
        materials.iter().map(|&(material, id)| (material, plane(id))),
        has_art,
    );
    Effect::Materials
}

#[inline(never)]
fn drain_outside(sheet: &mut Sheet, tile: usize) {
    sheet.for_layers(tile, !0, |sheet, layer| {
        let gone = plane::and(sheet.plane(layer.plane), sheet.of_kind(tile, kind::OUTSIDE));
        sheet.count_drained(layer, &gone);
        *sheet.plane_mut(layer.plane) = plane::xor(sheet.plane(layer.plane), &gone);
    });
}

#[inline(always)]
fn add_areas([left, top]: [i32; 2], changed: &Plane, may_split: bool, areas: &mut Vec<Rect>) {
    if !(may_split && plane::count(changed) <= SPARSE_PIXELS) {
        areas.extend(plane::extent(changed).map(|area| area.shifted([left, top])));
        return;
    }
    for strip in runs(plane::columns(|y| changed[y])) {
        let mask = span(strip.start as u32, strip.end as u32 - 1);
        let mut rows = (0..64).fold(0, |rows, y| rows | u64::from(changed[y] & mask != 0) << y);
        while rows != 0 {
            // A drop's old place and its new one share a rectangle.
            let first = rows.trailing_zeros();
            let mut part = 1_u64 << first;
            while let more @ 1.. = rows & !part & (0x1ff << part.ilog2()) {
                part |= more;
            }
            let start = [left + strip.start as i32, top + first as i32];
            areas.push(Rect::between(
                start,
                [left + strip.end as i32, top + part.ilog2() as i32 + 1],
            ));
            rows ^= part;
        }
    }
}
