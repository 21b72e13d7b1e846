//! Moving pixels about a sheet, a plane or a pixel at a time.

use multiversion::multiversion;

use super::sheet::{Layer, Sheet, kind};
use crate::geometry::bits::ones;
use crate::material::Substance;
use crate::store::plane::{self, EMPTY, Plane};

impl Sheet<'_> {
    /// Applies a change to a layer's plane, and to the plane of its kind. It must only toggle pixels.
    #[inline(always)]
    pub fn change(&mut self, tile: usize, layer: Layer, toggle: impl Fn(&mut Plane)) {
        toggle(self.plane_mut(layer.plane));
        if let Some(&joined) = self.tile(tile).by_kind.get(layer.kind.trailing_zeros() as usize)
            && joined != layer.plane
        {
            toggle(self.plane_mut(joined));
        }
    }

    /// Toggles a substance in some pixels of a tile.
    #[inline(always)]
    pub fn toggle(&mut self, tile: usize, substance: Substance, pixels: &Plane) {
        if substance != Substance::AIR {
            toggle(self, tile, substance, pixels);
        }
    }

    #[inline(always)]
    pub fn toggle_word(&mut self, tile: usize, substance: Substance, y: usize, bits: u64) {
        if bits != 0 {
            let layer = self.layer(tile, substance);
            self.change(tile, layer, |plane| plane[y % 64] ^= bits);
            self.disturb_word(tile, y % 64, bits);
        }
    }

    #[inline(always)]
    pub fn toggle_pixel(&mut self, pixel @ [x, y]: [i32; 2], substance: Substance) {
        let tile = self.tile_at(pixel);
        self.toggle_word(tile, substance, y as usize, 1 << (x & 63));
    }

    /// Exchanges a pixel of `liquid` with another that is empty, a gas or another liquid.
    #[inline(always)]
    pub fn swap(&mut self, liquid: Substance, from: [i32; 2], to: [i32; 2]) {
        if let Some(displaced) = self.content(to) {
            self.toggle_pixel(to, displaced.substance);
            self.toggle_pixel(from, displaced.substance);
        }
        self.toggle_pixel(from, liquid);
        self.toggle_pixel(to, liquid);
    }

    /// Lowers a column of liquid by moving a pixel of `liquid` to `to`. Any other liquid that lies on top
    /// stays in the column. If there is no `liquid` down to the row `base`, the top pixel itself goes.
    #[inline(always)]
    pub fn draw_off(&mut self, liquid: Substance, top @ [x, y]: [i32; 2], base: i32, to: [i32; 2]) {
        let mut upper = self.content(top).map_or(liquid, |layer| layer.substance);
        if upper != liquid
            && let Some(y) = (y..=base)
                .find(|&y| self.content([x, y]).is_some_and(|own| own.substance == liquid))
        {
            self.swap(upper, top, [x, y]);
            upper = liquid;
        }
        self.swap(upper, top, to);
    }

    /// Moves some pixels of a substance by at most a pixel along each axis. Whatever is there must move away too.
    #[inline(always)]
    pub fn shift(&mut self, tile: usize, substance: Substance, pixels: &Plane, offset: [i32; 2]) {
        if Self::carries_paint(substance) {
            (0..64).rev().for_each(|y| self.carry_paint(tile, y, pixels[y], offset));
        }
        self.toggle_shifted(tile, substance, [pixels, pixels], offset);
    }

    /// Toggles a substance in the first plane's pixels, and at `offset` from those of the second.
    #[inline(always)]
    pub fn toggle_shifted(
        &mut self,
        tile: usize,
        substance: Substance,
        planes: [&Plane; 2],
        offset: [i32; 2],
    ) {
        toggle_shifted(self, tile, substance, planes, offset);
    }

    pub fn count_drained(&mut self, layer: Layer, gone: &Plane) {
        match layer.kind {
            kind::POWDER => self.flow.drained_sand += u64::from(plane::count(gone)),
            kind::LIQUID => self.flow.drained_water += u64::from(plane::count(gone)),
            _ => {}
        }
    }

    /// Loosened ore and debris take their colours with them.
    #[inline(always)]
    pub fn carries_paint(substance: Substance) -> bool {
        matches!(substance, Substance::Material(material) if material != material.firm())
    }

    /// Records that the grains of one row have moved. Lower rows must come first.
    pub fn carry_paint(&mut self, tile: usize, y: usize, bits: u64, [dx, dy]: [i32; 2]) {
        let origin @ [left, top] = self.tile(tile).origin;
        if bits == 0
            || (self.paint.is_empty() && !self.terrain.store.view(origin).looks.has_paint())
        {
            return;
        }
        for from @ [x, y] in ones(bits).map(|x| [left + x as i32, top + y as i32]) {
            let paint =
                self.paint.remove(&from).unwrap_or_else(|| self.terrain.store.looks_at(from).0);
            self.paint.insert([x + dx, y + dy], paint);
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn toggle(sheet: &mut Sheet, tile: usize, substance: Substance, pixels: &Plane) {
    if sheet.disturb(tile, pixels) {
        let layer = sheet.layer(tile, substance);
        sheet.change(
            tile,
            layer,
            #[inline(always)]
            |plane| {
                for y in 0..64 {
                    plane[y] ^= pixels[y];
                }
            },
        );
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn toggle_shifted(
    sheet: &mut Sheet,
    tile: usize,
    substance: Substance,
    [still, moving]: [&Plane; 2],
    [dx, dy]: [i32; 2],
) {
    let [left, right] = [u32::from(dx > 0), u32::from(dx < 0)];
    toggle_lowered(sheet, tile, substance, still, dy, |y| moving[y] << left >> right);
    let edge = u64::from(left) << 63 | u64::from(right);
    if edge != 0 && plane::columns(|y| moving[y]) & edge != 0 {
        let next = sheet.neighbour(tile, [dx, 0]);
        toggle_lowered(sheet, next, substance, &EMPTY, dy, |y| {
            moving[y] >> (63 * left) << (63 * right)
        });
    }
}

#[inline(always)]
fn toggle_lowered(
    sheet: &mut Sheet,
    tile: usize,
    substance: Substance,
    still: &Plane,
    dy: i32,
    moving: impl Fn(usize) -> u64,
) {
    let mut flips = *still;
    match dy {
        0 => (0..64).for_each(|y| flips[y] ^= moving(y)),
        1.. => (0..63).for_each(|y| flips[y + 1] ^= moving(y)),
        _ => (0..63).for_each(|y| flips[y] ^= moving(y + 1)),
    }
    toggle(sheet, tile, substance, &flips);
    let edge = if dy > 0 { 63 } else { 0 };
    if dy != 0 && moving(edge) != 0 {
        let next = sheet.neighbour(tile, [0, dy]);
        sheet.toggle_word(next, substance, 63 - edge, moving(edge));
    }
}
