//! Reading a sheet. A reader is a function from a row's index to its pixels, so that several fuse into one loop.

use super::sheet::{Layer, Sheet, kind};
use crate::material::Substance;
use crate::store::plane::{self, EMPTY, Plane};

/// A tile, its neighbour along x, its neighbour along y, and the one that lies beside both of those.
#[derive(Clone, Copy)]
pub struct Toward {
    offset: [i32; 2],
    pub tiles: [usize; 4],
}

impl Sheet<'_> {
    /// Returns a reader of the pixels of any of `kinds`, which should be a constant.
    #[inline(always)]
    pub fn rows(&self, tile: usize, kinds: u16) -> impl Fn(usize) -> u64 + Copy {
        let mut planes = [&EMPTY; 8];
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

    #[inline(always)]
    pub fn resting_kind(&self, tile: usize, kind: u16) -> impl Fn(usize) -> u64 + Copy {
        self.resting(tile, self.of_kind(tile, kind))
    }

    /// Returns a tile's plane for a substance, which is empty if it has no such layer.
    #[inline(always)]
    pub fn of_substance(&self, tile: usize, substance: Substance) -> &Plane {
        self.plane(self.find(tile, substance).map_or(0, |layer| layer.plane))
    }

    #[inline(always)]
    pub fn is(&mut self, pixel @ [x, y]: [i32; 2], kinds: u16) -> bool {
        let tile = self.tile_at(pixel);
        self.rows(tile, kinds)(y as usize) >> (x & 63) & 1 != 0
    }

    /// Returns the layer of the powder, liquid or gas in a pixel.
    #[inline(always)]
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

    /// Loads the tiles that hold the pixels at `offset` from those of a tile.
    #[inline(always)]
    pub fn toward(&mut self, tile: usize, offset @ [dx, dy]: [i32; 2]) -> Toward {
        let side = if dx == 0 { tile } else { self.neighbour(tile, [dx, 0]) };
        let next = if dy == 0 { tile } else { self.neighbour(tile, [0, dy]) };
        let corner = if dx == 0 || dy == 0 { next } else { self.neighbour(tile, offset) };
        Toward { offset, tiles: [tile, side, next, corner] }
    }

    /// Returns the pixels that have firm ground or a box beside them.
    #[inline(always)]
    pub fn walled(&mut self, tile: usize, dx: i32) -> Plane {
        self.toward(tile, [dx, 0]).read(
            #[inline(always)]
            |tile| self.rows(tile, kind::GROUND | kind::BOXES),
        )
    }
}

impl Toward {
    /// Returns a plane in which each pixel has the value of its neighbour. `reader` returns a reader for any tile.
    #[inline(always)]
    pub fn read<R: Fn(usize) -> u64>(self, reader: impl Fn(usize) -> R) -> Plane {
        match self.offset[0] {
            0 => self.read_joined(reader, |own, _| own),
            1.. => self.read_joined(reader, |own, side| own >> 1 | side << 63),
            _ => self.read_joined(reader, |own, side| own << 1 | side >> 63),
        }
    }

    #[inline(always)]
    fn read_joined<R: Fn(usize) -> u64>(
        self,
        reader: impl Fn(usize) -> R,
        join: impl Fn(u64, u64) -> u64,
    ) -> Plane {
        let [own, side] = [reader(self.tiles[0]), reader(self.tiles[1])];
        let dy = self.offset[1];
        if dy == 0 {
            return plane::build(
                #[inline(always)]
                |y| join(own(y), side(y)),
            );
        }
        let edge = if dy > 0 { 0 } else { 63 };
        let mut rows = EMPTY;
        rows[63 - edge] = join(reader(self.tiles[2])(edge), reader(self.tiles[3])(edge));
        for y in 0..63 {
            match dy > 0 {
                true => rows[y] = join(own(y + 1), side(y + 1)),
                false => rows[y + 1] = join(own(y), side(y)),
            }
        }
        rows
    }
}
