//! Compositing the part of an area that lies in one tile, in several passes.

use std::ops::Range;

use crate::material::padded_look::Rows;
use crate::material::{FluidSet, Material};
use crate::picture::image::{Colour, Image};
use crate::picture::lanes::{self, Lanes};
use crate::store::{CELL, Mark, Plane, TileView, Window};
use crate::terrain::Terrain;

/// A tile's colours, in groups of eight. Drawing here first means that no pass has to handle a
/// partial group at an edge.
pub type ScratchBuffer = [[Lanes; 8]; 64];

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
    pub fn would_overrun_art(&self) -> bool {
        let [right, last_row] = self.window.pixel(self.groups.end * CELL, self.window.rows.end - 1);
        let map = self.terrain.bounds();
        self.terrain.art.is_some()
            && (last_row as u64 * u64::from(map.width) + right as u64) > map.pixel_count()
    }

    #[inline(always)]
    fn art(&self, image: &'a Image) -> Rows<'a> {
        Rows::of(image, self.window.pixel(0, self.window.rows.start).map(|v| v as u32))
    }

    #[inline(always)]
    fn look(&self, material: Material) -> Rows<'a> {
        self.terrain.table.padded_look(material).rows(self.window)
    }

    #[inline(always)]
    pub fn draw(&mut self) {
        let tile = self.view.tile;
        let front = self.terrain.front();
        let back = self.terrain.back();
        let air = back.map_or_else(|| self.look(Material::AIR), |back| self.art(&back.picture));
        let ground = front.map_or_else(|| self.look(tile.main()), |front| self.art(front));
        self.draw_base_pass(ground, air);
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
            self.paint();
        }
        for (fluid, plane) in self.view.fluids.among(FluidSet::ALL) {
            self.draw_fluid(
                self.terrain.table.chemistry.padded_look(*fluid).rows(self.window),
                plane,
            );
        }
    }

    #[inline(always)]
    fn draw_fluid(&mut self, mut colours: Rows, plane: &Plane) {
        let Range { start, end } = self.groups;
        for y in self.window.rows.clone() {
            let row = colours.take(start, end - start);
            let mut bits = (plane[y] & self.window.columns) >> (start * CELL);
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

    #[inline(always)]
    fn paint(&mut self) {
        let rows = &self.window.rows;
        let filled = self.view.tile.filled();
        for band in rows.start / CELL..rows.end.div_ceil(CELL) {
            for group in self.groups.clone() {
                let Some(cell) = self.view.paint_cell(group, band) else { continue };
                for y in rows.start.max(band * CELL)..rows.end.min(band * CELL + CELL) {
                    let paint = lanes::masked(byte(filled[y], group), cell[y % CELL]);
                    lanes::blend_over_ground(&mut self.scratch[y][group], paint);
                }
            }
        }
    }

    /// Copies the result to `out`, which starts at the window's top left pixel and has `stride`
    /// pixels per row.
    #[inline(always)]
    pub fn copy_to(&self, out: &mut [Colour], stride: usize) {
        let across = self.window.across();
        for (row, y) in self.window.rows.clone().enumerate() {
            let drawn = &self.scratch[y].as_flattened()[across.clone()];
            for (out, colour) in out[row * stride..][..drawn.len()].iter_mut().zip(drawn) {
                *out = colour.to_le_bytes();
            }
        }
    }
}
