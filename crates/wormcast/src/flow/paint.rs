//! Loosened ore and debris take their colours with them.

use super::reading::pixels;
use super::sheet::Sheet;
use crate::geometry::bits::ones;
use crate::material::Substance;
use crate::store::{CELL, Plane, TILE};

pub fn keeps_paint(substance: Substance) -> bool {
    matches!(substance, Substance::Material(material) if material != material.firm())
}

impl Sheet<'_> {
    /// Returns whether moving a substance in a tile may need `carry_paint`.
    #[inline(always)]
    pub fn may_carry_paint(&mut self, tile: usize, substance: Substance) -> bool {
        keeps_paint(substance) && self.is_paint_near(tile)
    }

    fn is_paint_near(&mut self, tile: usize) -> bool {
        [[0, 0], [0, 1], [-1, 0], [1, 0], [-1, 1], [1, 1]].into_iter().any(|offset| {
            let near = self.neighbour(tile, offset);
            *self.painted_cells(near) != 0
        })
    }

    fn painted_cells(&mut self, tile: usize) -> &mut u64 {
        let (store, own) = (&self.terrain.store, &mut self.buffers.tiles[tile]);
        let origin = own.origin;
        let stored =
            || if store.contains(origin) { store.view(origin).looks.painted_cells() } else { 0 };
        own.painted_cells.get_or_insert_with(stored)
    }

    /// Returns the pixels in a row of a tile that lie in a cell with paint.
    fn painted_row(&mut self, pixel @ [_, y]: [i32; 2]) -> u64 {
        let tile = self.tile_at(pixel);
        let cells = *self.painted_cells(tile) >> (y as usize % 64 / CELL * CELL) & 0xff;
        ones(cells).fold(0, |row, column| row | 0xff << (column * CELL))
    }

    /// Records that some grains of a tile have reacted, and so lost their paint.
    pub fn forget_paint(&mut self, tile: usize, grains: &Plane) {
        if !self.paint.is_empty() {
            pixels(self.tile(tile).origin, grains).for_each(|pixel| _ = self.paint.remove(&pixel));
        }
    }

    /// Records that the grains of one row have moved. Lower rows must come first.
    pub fn carry_paint(&mut self, tile: usize, y: usize, bits: u64, [dx, dy]: [i32; 2]) {
        if bits == 0 {
            return;
        }
        let [left, top] = self.tile(tile).origin;
        let y = top + y as i32;
        // A grain with no paint matters only where it would otherwise take on another's.
        let [own, side] =
            [0, dx.signum()].map(|side| self.painted_row([left + side * TILE, y + dy]));
        let beyond = match dx {
            0 => own,
            1.. => own >> dx | side << (64 - dx),
            _ => own << -dx | side >> (64 + dx),
        };
        for x in ones(bits & (self.painted_row([left, y]) | beyond)).map(|x| left + x as i32) {
            let paint =
                self.paint.remove(&[x, y]).unwrap_or_else(|| self.terrain.store.looks_at([x, y]).0);
            let to = [x + dx, y + dy];
            if paint != [0; 4] || beyond >> (x & 63) & 1 != 0 {
                self.paint.insert(to, paint);
                let tile = self.tile_at(to);
                let [column, band] = to.map(|v| v as usize % 64 / CELL);
                *self.painted_cells(tile) |= 1 << (band * CELL + column);
            }
        }
    }
}
