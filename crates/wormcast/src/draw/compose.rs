//! Compositing the part of an area that lies in one tile, in several passes.

use std::ops::Range;

use crate::geometry::Rect;
use crate::geometry::bits::{ones, span};
use crate::material::padded_look::Rows;
use crate::material::{FluidSet, Material};
use crate::picture::image::{Colour, Image, over};
use crate::picture::lanes::{self, Lanes};
use crate::store::plane::EMPTY;
use crate::store::{CELL, Mark, Plane, TILE, TileView, Window};
use crate::terrain::Terrain;
use crate::theme::dressing::Dressing;

/// A tile's colours, in groups of eight. Drawing here first means that no pass has to handle a
/// partial group at an edge.
pub type ScratchBuffer = [[Lanes; 8]; 64];

/// No group of this buffer straddles two cache lines.
#[repr(align(64))]
pub struct Aligned(pub ScratchBuffer);

pub struct Painter<'a> {
    terrain: &'a Terrain,
    window: &'a Window,
    view: TileView<'a>,
    /// The groups of eight columns that the window touches.
    groups: Range<usize>,
    scratch: &'a mut ScratchBuffer,
}

#[inline(always)]
fn byte(bits: u64, group: usize) -> u8 {
    (bits >> (group * CELL)) as u8
}

impl<'a> Painter<'a> {
    #[inline(always)]
    pub fn new(terrain: &'a Terrain, window: &'a Window, scratch: &'a mut ScratchBuffer) -> Self {
        let across = window.across();
        let groups = across.start / CELL..across.end.div_ceil(CELL);
        Self { terrain, window, view: terrain.store.view(window.origin), groups, scratch }
    }

    /// Returns whether reading whole groups would run past the end of the art's buffer. Running
    /// into the art's next row is harmless.
    #[inline(always)]
    fn would_overrun_art(&self) -> bool {
        let [right, last_row] = self.window.pixel(self.groups.end * CELL, self.window.rows.end - 1);
        let map = self.terrain.bounds();
        (self.terrain.front().is_some() || self.terrain.back().is_some())
            && (last_row as u64 * u64::from(map.width) + right as u64) > map.pixel_count()
    }

    #[inline(always)]
    fn art_or_look(&self, art: Option<&'a Image>, material: Material) -> Rows<'a> {
        let [x, y] = self.window.pixel(0, self.window.rows.start);
        match art {
            Some(image) => Rows::of(image, [x as u32, y as u32]),
            None => self.look(material),
        }
    }

    #[inline(always)]
    fn look(&self, material: Material) -> Rows<'a> {
        self.terrain.look_of(material).rows(self.window)
    }

    #[inline(always)]
    pub fn draw(&mut self, with_props: bool) {
        if self.would_overrun_art() {
            return self.draw_pixel_by_pixel();
        }
        match self.terrain.dressing() {
            Some(dressing) => self.draw_themed(dressing, with_props),
            None => self.draw_unthemed(),
        }
        for (fluid, plane) in self.view.fluids.among(FluidSet::ALL) {
            let colours = self.terrain.table.chemistry.padded_look(*fluid).rows(self.window);
            self.blend_pass(
                colours,
                #[inline(always)]
                |y| plane[y],
            );
        }
    }

    /// Draws a window that opaque paint covers. Returns false if it does not.
    #[inline(always)]
    pub fn draw_drop(&mut self) -> bool {
        self.window.area().pixels().all(|pixel @ [x, y]| {
            let [x, y] = [x as usize % 64, y as usize % 64];
            let paint = self.terrain.opaque_paint_at(pixel);
            self.scratch[y][x / CELL][x % CELL] = paint.map_or(0, u32::from_le_bytes);
            paint.is_some()
        })
    }

    #[cold]
    fn draw_pixel_by_pixel(&mut self) {
        for pixel @ [x, y] in self.window.area().pixels() {
            let [x, y] = [x, y].map(|v| (v % TILE) as usize);
            self.scratch[y][x / CELL][x % CELL] =
                u32::from_le_bytes(self.terrain.own_colour_at(pixel));
        }
    }

    /// The paint and the bare marks that the theme found are hidden, until their pixel is filled anew.
    #[inline(always)]
    fn draw_themed(&mut self, dressing: &'a Dressing, with_props: bool) {
        let (tile, window) = (self.view.tile, self.window);
        let (decor, original) =
            (dressing.decor(window.origin), dressing.original.view(window.origin));
        let filled = tile.filled();
        let marks = |view: TileView<'a>, mark| view.looks.marked(mark).unwrap_or(&EMPTY);
        let refilled = marks(self.view, Mark::Refilled);
        let baked = || match &decor.ground {
            Some(rows) => Rows::of_tile(rows, window.rows.start),
            None => Rows::clear(),
        };
        // One loop with no branches, so that the waits for memory overlap.
        let [mut open, mut unbaked] = [0; 2];
        for y in window.rows.clone() {
            open |= !decor.wall[y] & !filled[y];
            unbaked |= filled[y] & (refilled[y] | !decor.covered[y]);
        }
        let (is_open, shows_looks) = (open & window.columns != 0, unbaked & window.columns != 0);
        let wall = dressing.wall.as_ref();
        self.draw_base_pass(
            baked(),
            match wall {
                Some(wall) => wall.rows(window),
                None => self.look(Material::AIR),
            },
        );
        if wall.is_some() && is_open {
            self.draw_pass(
                self.look(Material::AIR),
                #[inline(always)]
                |y| !decor.wall[y] & !filled[y],
            );
        }
        if shows_looks {
            for material in tile.materials().iter() {
                self.draw_pass(
                    self.look(material),
                    #[inline(always)]
                    |y| tile.row_of(material, y) & (refilled[y] | !decor.covered[y]),
                );
            }
            self.blend_pass(
                baked(),
                #[inline(always)]
                |y| filled[y] & decor.tinted[y] & !refilled[y],
            );
        }
        if let Some(bare) = self.view.looks.marked(Mark::Bare) {
            let old = marks(original, Mark::Bare);
            self.draw_pass(
                Rows::clear(),
                #[inline(always)]
                |y| bare[y] & filled[y] & (refilled[y] | !old[y]),
            );
        }
        if original.looks.has_paint() {
            self.paint(Some((original, refilled)));
        } else if self.view.looks.has_paint() {
            self.paint(None);
        }
        for prop in decor.props.iter().filter(|_| with_props) {
            let area = prop.area.intersection(window.area());
            if !area.is_empty() && self.terrain.holds(prop) {
                let image = &dressing.theme.scatter[prop.kind].image;
                self.draw_in_air(area, |pixel| prop.colour_at(image, pixel));
            }
        }
    }

    #[inline(always)]
    fn draw_in_air(&mut self, area: Rect, colour_at: impl Fn([i32; 2]) -> Colour) {
        let columns = span(area.x as u32, area.right() as u32 - 1);
        for y in (area.y..area.bottom()).map(|y| (y % TILE) as usize) {
            for x in ones(columns & !self.view.tile.filled()[y]) {
                let out = &mut self.scratch[y][x / CELL][x % CELL];
                *out =
                    u32::from_le_bytes(over(colour_at(self.window.pixel(x, y)), out.to_le_bytes()));
            }
        }
    }

    #[inline(always)]
    fn draw_unthemed(&mut self) {
        let tile = self.view.tile;
        let front = self.terrain.front();
        let back = self.terrain.back();
        let air = self.art_or_look(back.map(|back| &back.picture), Material::AIR);
        self.draw_base_pass(self.art_or_look(front, tile.main()), air);
        if let Some((mask, backdrop)) = back.and_then(|back| back.hidden.as_ref()) {
            let hidden = mask.over([0, 0], self.window.origin);
            self.draw_pass(
                backdrop.rows(self.window),
                #[inline(always)]
                |y| hidden.word(y) & !tile.filled()[y],
            );
        }
        if front.is_none() {
            for (material, plane) in tile.others() {
                self.draw_pass(
                    self.look(material),
                    #[inline(always)]
                    |y| plane[y],
                );
            }
        } else if let Some(refilled) = self.view.looks.marked(Mark::Refilled) {
            for material in tile.materials().iter() {
                self.draw_pass(
                    self.look(material),
                    #[inline(always)]
                    |y| tile.row_of(material, y) & refilled[y],
                );
            }
        }
        if let Some(bare) = self.view.looks.marked(Mark::Bare) {
            self.draw_pass(
                Rows::clear(),
                #[inline(always)]
                |y| bare[y] & tile.filled()[y],
            );
        }
        if self.view.looks.has_paint() {
            self.paint(None);
        }
    }

    /// Like `draw_pass`, but blends the colours by their alpha.
    #[inline(always)]
    fn blend_pass(&mut self, mut colours: Rows, pixels: impl Fn(usize) -> u64) {
        let Range { start, end } = self.groups;
        for y in self.window.rows.clone() {
            let row = colours.take(start, end - start);
            let mut bits = (pixels(y) & self.window.columns) >> (start * CELL);
            for (out, colours) in self.scratch[y][start..end].iter_mut().zip(row) {
                if bits == 0 {
                    break;
                }
                lanes::blend_over_ground(out, lanes::masked(bits as u8, lanes::load(colours)));
                bits >>= CELL;
            }
        }
    }

    #[inline(always)]
    fn draw_base_pass(&mut self, mut ground: Rows, mut air: Rows) {
        let Range { start, end } = self.groups;
        for y in self.window.rows.clone() {
            let mut filled = self.view.tile.filled()[y] >> (start * CELL);
            let pairs = ground.take(start, end - start).iter().zip(air.take(start, end - start));
            for (out, (ground, air)) in self.scratch[y][start..end].iter_mut().zip(pairs) {
                *out = lanes::select(filled as u8, lanes::load(ground), lanes::load(air));
                filled >>= CELL;
            }
        }
    }

    /// Draws `colours` on the pixels that `pixels(y)` selects in each row.
    #[inline(always)]
    fn draw_pass(&mut self, mut colours: Rows, pixels: impl Fn(usize) -> u64) {
        let Range { start, end } = self.groups;
        for y in self.window.rows.clone() {
            let row = colours.take(start, end - start);
            let mut bits = (pixels(y) & self.window.columns) >> (start * CELL);
            for (out, colours) in self.scratch[y][start..end].iter_mut().zip(row) {
                if bits == 0 {
                    break;
                }
                *out = lanes::select(bits as u8, lanes::load(colours), *out);
                bits >>= CELL;
            }
        }
    }

    /// `hidden` is a tile whose paint does not show where it is unchanged, but for the pixels of a plane.
    #[inline(always)]
    fn paint(&mut self, hidden: Option<(TileView, &Plane)>) {
        let rows = &self.window.rows;
        let filled = self.view.tile.filled();
        for band in rows.start / CELL..rows.end.div_ceil(CELL) {
            for group in self.groups.clone() {
                let Some(cell) = self.view.paint_cell(group, band) else { continue };
                let old =
                    hidden.and_then(|(view, shown)| Some((view.paint_cell(group, band)?, shown)));
                for y in rows.start.max(band * CELL)..rows.end.min(band * CELL + CELL) {
                    let is_new = old.map_or(!0, |(old, shown)| {
                        lanes::differing(old[y % CELL], cell[y % CELL]) | byte(shown[y], group)
                    });
                    let paint = lanes::masked(byte(filled[y], group) & is_new, cell[y % CELL]);
                    lanes::blend_over_ground(&mut self.scratch[y][group], paint);
                }
            }
        }
    }
}

/// Copies a window to `out`, which starts at the window's top left pixel and has `stride` pixels per row.
#[inline(always)]
pub fn copy_out(scratch: &ScratchBuffer, window: &Window, out: &mut [Colour], stride: usize) {
    let across = window.across();
    for (row, y) in window.rows.clone().enumerate() {
        let drawn = &scratch[y].as_flattened()[across.clone()];
        let out = &mut out[row * stride..][..drawn.len()];
        // A row is too short to be worth a call of `memcpy`. The last group overlaps the one before.
        match drawn.len() {
            8.. => {
                let mut start = 0;
                while start + 8 < drawn.len() {
                    copy::<8>(drawn, out, start);
                    start += 8;
                }
                copy::<8>(drawn, out, drawn.len() - 8);
            }
            4.. => [0, drawn.len() - 4].into_iter().for_each(|start| copy::<4>(drawn, out, start)),
            length => [0, length / 2, length - 1]
                .into_iter()
                .for_each(|start| copy::<1>(drawn, out, start)),
        }
    }
}

#[inline(always)]
fn copy<const N: usize>(drawn: &[u32], out: &mut [Colour], start: usize) {
    for (out, colour) in out[start..][..N].iter_mut().zip(&drawn[start..][..N]) {
        *out = colour.to_le_bytes();
    }
}
