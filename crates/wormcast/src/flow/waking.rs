//! Choosing the tiles that a tick examines.
//!
//! A change wakes the tiles whose moves it can affect, for the rest of this tick and for the next one.
//! Examining more tiles would change nothing, so none of this needs to be saved.

use std::collections::BinaryHeap;

use super::sheet::{Sheet, kind};
use crate::store::plane::{self, Plane, TILE};

/// The flags of `SheetTile::changed`.
const ANY: u8 = 1;
const LEFT: u8 = 2;
const RIGHT: u8 = 4;
const TOP: u8 = 8;
const BOTTOM: u8 = 16;

/// A liquid's move depends on pixels this many tiles to either side.
pub const LIQUID_REACH: i32 = 2;

impl Sheet<'_> {
    /// Examines the tile at `origin`, if it has anything that can move or react. Returns its index if so.
    #[inline(always)]
    pub fn examine(&mut self, origin: [i32; 2]) -> Option<usize> {
        let terrain = &*self.terrain;
        if !terrain.store.contains(origin) {
            return None;
        }
        let loaded = self.loaded(origin);
        if loaded.is_some_and(|tile| self.tile(tile).is_examined) {
            return loaded;
        }
        let is_lively = || {
            let lively = terrain.table.powders().or(terrain.table.chemistry.rules.materials);
            !terrain.store.tile(origin).materials().and(lively).is_empty()
                || !terrain.store.fluids(origin).planes().is_empty()
                || terrain.has_shore(origin)
        };
        if !(loaded.is_some_and(|tile| self.tile(tile).changed != 0) || is_lively()) {
            return None;
        }
        let tile = self.tile_at(origin);
        self.buffers.tiles[tile].is_examined = true;
        self.examined.push(tile);
        Some(tile)
    }

    /// Has the next tick examine a tile, because something there was left to chance.
    #[inline(always)]
    pub fn keep_awake(&mut self, tile: usize) {
        self.buffers.tiles[tile].is_due = true;
        self.flow.is_active = true;
    }

    /// Records that some pixels change. Returns whether there are any.
    #[inline(always)]
    pub fn disturb(&mut self, tile: usize, pixels: &Plane) -> bool {
        let columns = plane::columns(|y| pixels[y]);
        if columns != 0 {
            self.disturb_rows(tile, columns, [pixels[0] != 0, pixels[63] != 0]);
        }
        columns != 0
    }

    #[inline(always)]
    pub fn disturb_word(&mut self, tile: usize, y: usize, bits: u64) {
        self.disturb_rows(tile, bits, [y == 0, y == 63]);
    }

    #[inline(always)]
    fn disturb_rows(&mut self, tile: usize, columns: u64, [top, bottom]: [bool; 2]) {
        let flag = |flag: u8, is_set: bool| u8::from(is_set) * flag;
        let sides = flag(LEFT, columns & 1 != 0) | flag(RIGHT, columns >> 63 != 0);
        let flags = ANY | sides | flag(TOP, top) | flag(BOTTOM, bottom);
        if flags & !self.tile(tile).changed != 0 {
            self.wake_neighbours(tile, flags);
        }
    }

    fn wake_neighbours(&mut self, tile: usize, flags: u8) {
        let own = &mut self.buffers.tiles[tile];
        let (old, [x, y]) = (own.changed, own.origin);
        let new = old | flags;
        own.changed = new;
        self.flow.is_active = true;
        for (dy, row) in [(-TILE, TOP), (0, ANY), (TILE, BOTTOM)] {
            for (dx, column) in [(-TILE, LEFT), (0, ANY), (TILE, RIGHT)] {
                let both = row | column;
                if new & both == both && old & both != both {
                    self.wake([x + dx, y + dy]);
                }
            }
            for x in (-LIQUID_REACH..=LIQUID_REACH)
                .map(|dx| x + dx * TILE)
                .filter(|_| new & !old & row != 0)
            {
                if self.terrain.store.contains([x, y + dy]) && self.has_liquid([x, y + dy]) {
                    self.wake([x, y + dy]);
                }
            }
        }
    }

    #[inline(always)]
    fn has_liquid(&self, origin: [i32; 2]) -> bool {
        match self.loaded(origin) {
            Some(tile) => self.has(tile, kind::LIQUID),
            None => self.terrain.has_liquid_in_tile(origin),
        }
    }

    #[inline]
    fn wake(&mut self, origin: [i32; 2]) {
        if let Some(tile) = self.examine(origin) {
            self.buffers.tiles[tile].is_due = true;
        }
    }

    /// Returns the examined tiles that have a layer of one of these kinds.
    pub fn examined_with(&self, kinds: u16) -> Vec<usize> {
        let mut tiles = Vec::new();
        if self.kinds & kinds != 0 {
            tiles.reserve(self.examined.len());
            tiles.extend(self.examined.iter().filter(|&&tile| self.has(tile, kinds)));
        }
        tiles
    }

    /// Calls `pass` for those tiles from the bottom up, and within a row from the side that `dx` points to.
    /// A tile that a call wakes is included, if its turn has not passed.
    #[inline(always)]
    pub fn sweep(&mut self, kinds: u16, dx: i32, mut pass: impl FnMut(&mut Self, usize)) {
        let key = |sheet: &Self, tile: usize| {
            let [x, y] = sheet.tile(tile).origin.map(|v| v as u64 / 64);
            y << 48 | (if dx < 0 { 1024 - x } else { x }) << 32 | tile as u64
        };
        let mut listed: Vec<_> =
            self.examined_with(kinds).into_iter().map(|tile| key(self, tile)).collect();
        listed.sort_unstable();
        let mut woken = BinaryHeap::new();
        while let Some(current) =
            if listed.last() > woken.peek() { listed.pop() } else { woken.pop() }
        {
            let known = self.examined.len();
            pass(self, current as u32 as usize);
            let new = self.examined[known..].iter().filter(|&&tile| self.has(tile, kinds));
            woken.extend(new.map(|&tile| key(self, tile)).filter(|&next| next < current));
        }
    }
}
