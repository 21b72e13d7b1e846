//! Reading a sheet, a plane, a row or a pixel at a time.

use multiversion::multiversion;

use super::aligned::{Aligned, EMPTY};
use super::selection::Selection;
use super::sheet::{Layer, REACH, Sheet, kind};
use crate::geometry::bits::ones;
use crate::material::Substance;
use crate::store::plane::{self, Plane};

impl Sheet<'_> {
    /// Returns a reader of the pixels of any of `kinds`, a constant among `WITH_PLANE`. A reader is a function
    /// from a row's index to its pixels, so that several fuse into one loop.
    #[inline(always)]
    pub fn rows(&self, tile: usize, kinds: u16) -> impl Fn(usize) -> u64 + Copy {
        let mut planes = [&plane::EMPTY; kind::PLANES];
        for (index, plane) in planes.iter_mut().enumerate() {
            if kinds >> index & 1 != 0 {
                *plane = self.of_kind(tile, 1 << index);
            }
        }
        #[inline(always)]
        move |y| {
            let mut row = 0;
            for (index, plane) in planes.iter().enumerate() {
                if kinds >> index & 1 != 0 {
                    row |= plane[y % 64];
                }
            }
            row
        }
    }

    /// Returns a reader of the pixels of `plane` that are in the map and are not falling.
    #[inline(always)]
    pub fn resting<'a>(&'a self, tile: usize, plane: &'a Plane) -> impl Fn(usize) -> u64 + Copy {
        let others = self.rows(tile, kind::SPEED | kind::OUTSIDE);
        #[inline(always)]
        move |y| plane[y % 64] & !others(y)
    }

    /// Returns a tile's plane for a substance, which is empty if it has no such layer.
    #[inline(always)]
    pub fn of_substance(&self, tile: usize, substance: Substance) -> &Plane {
        self.plane(self.find(tile, substance).map_or(0, |layer| layer.plane))
    }

    pub fn is(&mut self, pixel @ [x, y]: [i32; 2], kinds: u16) -> bool {
        let tile = self.tile_at(pixel);
        self.select_row(tile, &Selection::of(kinds), y as usize) >> (x & 63) & 1 != 0
    }

    /// Returns the layer of the powder, liquid or gas in a pixel.
    #[inline]
    pub fn content(&mut self, pixel @ [x, y]: [i32; 2]) -> Option<Layer> {
        let tile = self.tile_at(pixel);
        for layer in &self.tile(tile).layers {
            if layer.kind & (kind::LOOSE | kind::GAS) != 0
                && self.plane(layer.plane)[y as usize % 64] >> (x & 63) & 1 != 0
            {
                return Some(*layer);
            }
        }
        None
    }

    /// Loads and returns the tiles that hold the pixels at `offset` from those of a tile: itself, its
    /// neighbours along x and along y, and the one that lies beside both of those.
    #[inline]
    pub fn toward(&mut self, tile: usize, offset @ [dx, dy]: [i32; 2]) -> [usize; 4] {
        let side = if dx == 0 { tile } else { self.neighbour(tile, [dx, 0]) };
        let next = if dy == 0 { tile } else { self.neighbour(tile, [0, dy]) };
        let corner = if dx == 0 || dy == 0 { next } else { self.neighbour(tile, offset) };
        [tile, side, next, corner]
    }

    /// Returns the selected pixels of a tile.
    #[inline(always)]
    pub fn select(&self, tile: usize, selection: Selection) -> Aligned {
        let mut plane = EMPTY;
        select(self, tile, &selection, &mut plane);
        plane
    }

    /// Returns the pixels that hold a substance: its layer's own plane if that will do, or else `scratch`.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    pub fn borrow_or_select<'a>(
        &'a self,
        tile: usize,
        substance: Substance,
        scratch: &'a mut Plane,
    ) -> &'a Plane {
        if substance != Substance::AIR && !self.has(tile, kind::OUTSIDE | kind::POWDER) {
            return self.of_substance(tile, substance);
        }
        select(self, tile, &Selection::holding(substance), scratch);
        scratch
    }

    /// Returns the selected pixels of one row of a tile.
    #[inline(never)]
    pub fn select_row(&self, tile: usize, selection: &Selection, y: usize) -> u64 {
        let [row] = self.combine(tile, selection, y % 64);
        row
    }

    /// Returns the pixels of a tile that have a selected pixel at `offset` from them, which is within `REACH`.
    #[inline(always)]
    pub fn beside(&mut self, tile: usize, offset: [i32; 2], selection: Selection) -> Aligned {
        let mut plane = EMPTY;
        beside(self, tile, offset, &selection, &mut plane);
        plane
    }

    /// Returns whether a tile has the planes that a selected pixel needs.
    #[inline(always)]
    pub fn may_have(&self, tile: usize, selection: &Selection) -> bool {
        selection.is_inverted
            || self.has(tile, selection.kinds)
            || self.tile(tile).present.meets(selection.substances)
    }

    /// Returns `N` rows of a selection, from row `top` down.
    #[inline(always)]
    fn combine<const N: usize>(&self, tile: usize, selection: &Selection, top: usize) -> [u64; N] {
        let own = self.tile(tile);
        let part = |plane| &self.plane(plane)[top..top + N];
        let mut rows = [0; N];
        for kind in ones((selection.kinds & own.kinds & kind::WITH_PLANE).into()) {
            let part = part(own.by_kind[kind]);
            for y in 0..N {
                rows[y] |= part[y];
            }
        }
        let gas = selection.kinds & own.kinds & kind::GAS;
        if gas != 0 || own.present.meets(selection.substances) {
            for layer in &own.layers {
                if layer.kind == gas || selection.substances.contains(layer.substance) {
                    let part = part(layer.plane);
                    for y in 0..N {
                        rows[y] |= part[y];
                    }
                }
            }
        }
        for kind in ones((selection.without & own.kinds).into()) {
            let part = part(own.by_kind[kind]);
            for y in 0..N {
                rows[y] &= !part[y];
            }
        }
        let flip = u64::from(selection.is_inverted).wrapping_neg();
        for row in &mut rows {
            *row ^= flip;
        }
        rows
    }
}

#[inline(always)]
pub fn select(sheet: &Sheet, tile: usize, selection: &Selection, plane: &mut Plane) {
    select_beyond(sheet, [tile, tile], 0, selection, plane);
}

/// Reads the selected pixels that lie `dy` below each of a tile's. Some of those are in the `next` tile.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn select_beyond(
    sheet: &Sheet,
    [tile, next]: [usize; 2],
    dy: i32,
    selection: &Selection,
    plane: &mut Plane,
) {
    if dy != 0 {
        let rows = sheet.combine::<REACH>(next, selection, if dy > 0 { 0 } else { 64 - REACH });
        for (y, row) in (if dy > 0 { -dy } else { -dy - REACH as i32 }..).zip(rows) {
            // Those that are too far wrap round to rows that are overwritten below.
            plane[y as usize % 64] = row;
        }
    }
    // Half a plane fits in registers.
    let [down, up] = [dy, -dy].map(|far| (far.max(0) as usize).min(REACH));
    plane[up..][..32].copy_from_slice(&sheet.combine::<32>(tile, selection, down));
    plane[32 - down..][..32].copy_from_slice(&sheet.combine::<32>(tile, selection, 32 - up));
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn beside(
    sheet: &mut Sheet,
    tile: usize,
    [dx, dy]: [i32; 2],
    selection: &Selection,
    plane: &mut Plane,
) {
    let [tile, side, next, corner] = sheet.toward(tile, [dx.signum(), dy.signum()]);
    select_beyond(sheet, [tile, next], dy, selection, plane);
    if dx == 0 {
        return;
    }
    let mut other = EMPTY;
    if sheet.may_have(side, selection) || sheet.may_have(corner, selection) {
        select_beyond(sheet, [side, corner], dy, selection, &mut other);
    }
    let far = dx.unsigned_abs();
    if dx > 0 {
        for y in 0..64 {
            plane[y] = plane[y] >> far | other[y] << (64 - far);
        }
    } else {
        for y in 0..64 {
            plane[y] = plane[y] << far | other[y] >> (64 - far);
        }
    }
}

/// Reads the selected pixels of a tile, and the first rows of the one below.
#[inline(always)]
fn select_column(
    sheet: &Sheet,
    [tile, below]: [usize; 2],
    selection: &Selection,
    rows: &mut [u64; 64 + REACH],
) {
    select(sheet, tile, selection, &mut rows.as_chunks_mut().0[0]);
    rows[64..].copy_from_slice(&sheet.combine::<REACH>(below, selection, 0));
}

/// Returns the pixels that would meet firm ground or a box in a slide of `far` pixels toward `dx`.
/// The way goes beside and then down, so it cannot cross a diagonal wall.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn walled(sheet: &mut Sheet, tile: usize, dx: i32, far: u32) -> Aligned {
    let walls = Selection::of(kind::GROUND | kind::BOXES);
    let tiles @ [tile, side, next, corner] = sheet.toward(tile, [dx, 1]);
    let mut walled = EMPTY;
    if tiles.into_iter().any(|tile| sheet.may_have(tile, &walls)) {
        let (mut own, mut other) = (Aligned([0; _]), Aligned([0; _]));
        select_column(sheet, [tile, next], &walls, &mut own);
        select_column(sheet, [side, corner], &walls, &mut other);
        for step in 1..=far {
            let top = step as usize - 1;
            let (own, other) = (&own[top..][..65], &other[top..][..65]);
            let [high, low] = if dx > 0 { [other, own] } else { [own, other] };
            let shift = if dx > 0 { step } else { 64 - step };
            for y in 0..64 {
                walled[y] |=
                    (low[y] | low[y + 1]) >> shift | (high[y] | high[y + 1]) << (64 - shift);
            }
        }
    }
    walled
}

/// Extends each of `seeds` toward `dx` along its row, for as long as that has pixels of `path`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn extend(seeds: &mut Plane, path: &Plane, dx: i32) {
    if dx > 0 {
        // Adding a seed carries to the right end of its run.
        for (seeds, path) in seeds.iter_mut().zip(path) {
            *seeds = (path.wrapping_add(*seeds & path) ^ path | *seeds) & path;
        }
        return;
    }
    for (seeds, &path) in seeds.iter_mut().zip(path) {
        let (mut reached, mut path) = (*seeds & path, path);
        for far in [1, 2, 4, 8, 16, 32] {
            reached |= reached >> far & path;
            path &= path >> far;
        }
        *seeds = reached;
    }
}

/// Iterates over the pixels of a plane, for the tile at this origin.
pub fn pixels([left, top]: [i32; 2], plane: &Plane) -> impl Iterator<Item = [i32; 2]> {
    ones(plane::rows_in_use(plane))
        .flat_map(move |y| ones(plane[y]).map(move |x| [left + x as i32, top + y as i32]))
}
