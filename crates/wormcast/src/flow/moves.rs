//! Moving pixels about a sheet, a plane or a pixel at a time.

use multiversion::multiversion;

use super::aligned::{PADDING, Padded, build};
use super::kernels;
use super::sheet::{Layer, REACH, Sheet, kind};
use crate::material::Substance;
use crate::store::plane::{self, BAND, Plane};

impl Sheet<'_> {
    /// Applies a change to a layer's plane, and to the plane of its kind. It must only toggle pixels.
    #[inline(always)]
    pub fn change(&mut self, tile: usize, layer: Layer, toggle: impl Fn(&mut Plane)) {
        let own = &mut self.buffers.tiles[tile];
        own.altered.insert(layer.substance);
        let joined = own.by_kind.get(layer.kind.trailing_zeros() as usize).copied();
        let mut next = Some(layer.plane);
        while let Some(plane) = next {
            toggle(self.plane_mut(plane));
            next = joined.filter(|&joined| joined != plane);
        }
    }

    /// Like `change`, for every row. `row` is given its index and its pixels, and returns the new ones.
    #[inline(always)]
    pub fn change_rows(&mut self, tile: usize, layer: Layer, row: impl Fn(usize, u64) -> u64) {
        self.change(
            tile,
            layer,
            #[inline(always)]
            |plane| {
                // A band is read whole before it is written. Otherwise the compiler fears an overlap, and does not vectorise.
                for (band, rows) in plane.as_chunks_mut::<BAND>().0.iter_mut().enumerate() {
                    let mut new = [0; BAND];
                    for y in 0..BAND {
                        new[y] = row(band * BAND + y, rows[y]);
                    }
                    *rows = new;
                }
            },
        );
    }

    /// Toggles a substance in some pixels of a tile.
    #[inline(always)]
    pub fn toggle(&mut self, tile: usize, substance: Substance, pixels: &Plane) {
        toggle(self, tile, &[substance], pixels);
    }

    #[inline(always)]
    pub fn toggle_both(&mut self, tile: usize, substances: [Substance; 2], pixels: &Plane) {
        toggle(self, tile, &substances, pixels);
    }

    #[inline(never)]
    pub fn toggle_word(&mut self, tile: usize, substance: Substance, y: usize, bits: u64) {
        self.toggle_rows(tile, substance, y % 64, [bits]);
    }

    /// Toggles a substance in a few rows of a tile, from row `top` down.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    pub fn toggle_rows<const N: usize>(
        &mut self,
        tile: usize,
        substance: Substance,
        top: usize,
        rows: [u64; N],
    ) {
        let columns = rows.iter().fold(0, |all, row| all | row);
        if columns != 0 {
            let layer = self.layer(tile, substance);
            self.change(tile, layer, |plane| {
                let part = &mut plane[top..top + N];
                for y in 0..N {
                    part[y] ^= rows[y];
                }
            });
            self.disturb_rows(tile, columns, [top < REACH, top + N > 64 - REACH]);
        }
    }

    pub fn toggle_pixel(&mut self, pixel @ [x, y]: [i32; 2], substance: Substance) {
        let tile = self.tile_at(pixel);
        self.toggle_word(tile, substance, y as usize, 1 << (x & 63));
    }

    /// Exchanges a pixel of `liquid` with another that is empty, a gas or another liquid.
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

    /// Moves some pixels of a substance by at most `REACH` along each axis. Whatever is there must move away too.
    /// `columns` are those that have any of the pixels.
    #[cfg_attr(target_arch = "x86_64", inline(always))]
    pub fn shift(
        &mut self,
        tile: usize,
        substance: Substance,
        pixels: &Padded,
        columns: u64,
        offset: [i32; 2],
    ) {
        if columns == 0 {
            return;
        }
        if self.may_carry_paint(tile, substance) {
            (0..64).rev().for_each(|y| self.carry_paint(tile, y, pixels.row(y), offset));
        }
        toggle_shifted(self, tile, substance, [pixels, pixels], columns, offset);
    }

    /// Shifts what lies in `pixels`, of all layers of a kind. `scratch` is overwritten.
    #[inline(always)]
    pub fn shift_kind(
        &mut self,
        tile: usize,
        kind: u16,
        pixels: &Plane,
        offset: [i32; 2],
        scratch: &mut Padded,
    ) {
        self.for_layers(
            tile,
            kind,
            #[inline(always)]
            |sheet, layer| {
                let own = sheet.plane(layer.plane);
                let columns = scratch.set(|y| own[y] & pixels[y]);
                sheet.shift(tile, layer.substance, scratch, columns, offset);
            },
        );
    }

    #[inline]
    pub fn count_moves(&mut self, layer: Layer, count: u32) {
        match layer.kind {
            kind::POWDER => self.flow.sand += u64::from(count),
            _ => self.flow.water += u64::from(count),
        }
    }

    pub fn count_drained(&mut self, layer: Layer, gone: &Plane) {
        match layer.kind {
            kind::POWDER => self.flow.drained_sand += u64::from(plane::count(gone)),
            kind::LIQUID => self.flow.drained_water += u64::from(plane::count(gone)),
            _ => {}
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn toggle(sheet: &mut Sheet, tile: usize, substances: &[Substance], pixels: &Plane) {
    if !sheet.disturb(tile, pixels) {
        return;
    }
    for &substance in substances.iter().filter(|&&substance| substance != Substance::AIR) {
        let layer = sheet.layer(tile, substance);
        sheet.change(tile, layer, |plane| kernels::flip(plane, pixels));
    }
}

/// Toggles a substance in the pixels that are `still`, and at an offset from those that are `moving`.
/// `columns` are those that have any of the latter.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn toggle_shifted(
    sheet: &mut Sheet,
    tile: usize,
    substance: Substance,
    [still, moving]: [&Padded; 2],
    columns: u64,
    [dx, dy]: [i32; 2],
) {
    let Some(lowered) = moving.0[PADDING.wrapping_add_signed(-dy as isize)..].first_chunk::<64>()
    else {
        return;
    };
    let [left, right] = [dx.max(0).cast_unsigned(), (-dx).max(0).cast_unsigned()];
    let within = move |bits: u64| bits << left >> right;
    let across = move |bits: u64| bits.rotate_left(dx.cast_unsigned()) ^ within(bits);
    let (mut top, mut bottom) = (0, 0);
    for y in 0..2 * REACH {
        (top, bottom) = (top | moving.row(y), bottom | moving.row(64 - 2 * REACH + y));
    }
    sheet.disturb_rows(tile, columns | within(columns), [top != 0, bottom != 0]);
    let layer = sheet.layer(tile, substance);
    sheet.change_rows(
        tile,
        layer,
        #[inline(always)]
        move |y, row| row ^ still.row(y) ^ within(lowered[y]),
    );
    if across(columns) != 0 {
        let next = sheet.neighbour(tile, [dx.signum(), 0]);
        sheet.toggle(next, substance, &build(|y| across(lowered[y])));
    }
    if dy == 0 || (if dy > 0 { bottom } else { top }) == 0 {
        return;
    }
    // What leaves by the top or the bottom lands in the nearest rows of the tiles there.
    let [beyond, landing] = if dy > 0 { [64 + PADDING, 0] } else { [PADDING - REACH, 64 - REACH] };
    let spilt = &moving.0[beyond.wrapping_add_signed(-dy as isize)..][..REACH];
    let columns = spilt.iter().fold(0, |all, row| all | row);
    for (side, kept) in [(0, within(!0)), (dx.signum(), !within(!0))] {
        let part = |bits: u64| bits.rotate_left(dx.cast_unsigned()) & kept;
        if part(columns) != 0 {
            let next = sheet.neighbour(tile, [side, dy.signum()]);
            sheet.toggle_rows::<REACH>(
                next,
                substance,
                landing,
                std::array::from_fn(|y| part(spilt[y])),
            );
        }
    }
}
