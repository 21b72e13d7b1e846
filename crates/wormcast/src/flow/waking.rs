//! Choosing the tiles that a tick examines.
//!
//! A change wakes the tiles whose moves it can affect, for the rest of this tick and for the next one.
//! Examining more tiles would change nothing, so none of this needs to be saved.

use std::collections::BinaryHeap;

use super::sheet::{REACH, Sheet, kind};
use crate::geometry::bits::ones;
use crate::store::plane::{self, Plane, TILE};

/// The flags of `SheetTile::changed`. An edge counts as changed if a pixel within `REACH` of it has.
const ANY: u8 = 1;
const LEFT: u8 = 2;
const RIGHT: u8 = 4;
const TOP: u8 = 8;
const BOTTOM: u8 = 16;

/// For each set of flags, the tiles that those changes reach: a bit for each of three rows of three, with a stride of four.
const NEIGHBOURS: [u16; 32] = {
    let mut table = [0; 32];
    let mut flags = 0;
    while flags < 32 {
        let row = (flags & LEFT != 0) as u16 | 2 | ((flags & RIGHT != 0) as u16) << 2;
        let rows = (flags & TOP != 0) as u16 | 1 << 4 | ((flags & BOTTOM != 0) as u16) << 8;
        table[flags as usize] = if flags & ANY != 0 { row * rows } else { 0 };
        flags += 1;
    }
    table
};

/// A liquid's move depends on pixels this many tiles to either side.
pub const LIQUID_REACH: i32 = 2;

impl Sheet<'_> {
    /// Examines the tile at `origin`, if it has anything that can move or react. Returns its index if so.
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
            let any = |rows: &[u64]| rows.iter().fold(0, |any, row| any | row) != 0;
            self.disturb_rows(tile, columns, [any(&pixels[..REACH]), any(&pixels[64 - REACH..])]);
        }
        columns != 0
    }

    #[inline(always)]
    pub fn disturb_word(&mut self, tile: usize, y: usize, bits: u64) {
        self.disturb_rows(tile, bits, [y < REACH, y >= 64 - REACH]);
    }

    #[inline(always)]
    pub fn disturb_rows(&mut self, tile: usize, columns: u64, [top, bottom]: [bool; 2]) {
        let flag = |flag: u8, is_set: bool| u8::from(is_set) * flag;
        let sides =
            flag(LEFT, columns << (64 - REACH) != 0) | flag(RIGHT, columns >> (64 - REACH) != 0);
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
        for index in ones((NEIGHBOURS[usize::from(new)] & !NEIGHBOURS[usize::from(old)]).into()) {
            self.wake([x + (index as i32 % 4 - 1) * TILE, y + (index as i32 / 4 - 1) * TILE]);
        }
        if !self.has_seen_liquid && self.liquids == 0 {
            return;
        }
        for (dy, row) in [(-TILE, TOP), (0, ANY), (TILE, BOTTOM)] {
            for dx in -LIQUID_REACH..LIQUID_REACH + 1 {
                let origin = [x + dx * TILE, y + dy];
                if new & !old & row != 0
                    && self.terrain.store.contains(origin)
                    && self.has_liquid(origin)
                {
                    self.wake(origin);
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

    #[inline(always)]
    fn wake(&mut self, origin: [i32; 2]) {
        let loaded = self.terrain.store.contains(origin).then(|| self.loaded(origin)).flatten();
        let known = loaded.filter(|&tile| self.tile(tile).is_examined);
        if let Some(tile) = known.or_else(|| self.examine(origin)) {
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

    /// Returns a key by which tiles sort from the top down, and within a row toward `dx`. Its low half is the index.
    #[inline(always)]
    fn key(&self, tile: usize, dx: i32) -> u64 {
        let [x, y] = self.tile(tile).origin.map(|v| v as u64 / 64);
        y << 48 | (if dx < 0 { 1024 - x } else { x }) << 32 | tile as u64
    }

    /// Sorts tiles from the top down, and within a row toward `dx`.
    pub fn in_order(
        &self,
        tiles: Vec<usize>,
        dx: i32,
    ) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let mut keys: Vec<_> = tiles.into_iter().map(|tile| self.key(tile, dx)).collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| key as u32 as usize)
    }

    /// Calls `pass` for the examined tiles that have one of these kinds, from the bottom up, and within a row
    /// from the side that `dx` points to. A tile that a call wakes is included, if its turn has not passed.
    pub fn sweep(&mut self, kinds: u16, dx: i32, pass: &mut dyn FnMut(&mut Self, usize)) {
        let mut listed: Vec<_> =
            self.in_order(self.examined_with(kinds), dx).map(|tile| self.key(tile, dx)).collect();
        let mut woken = BinaryHeap::new();
        while let Some(current) =
            if listed.last() > woken.peek() { listed.pop() } else { woken.pop() }
        {
            let known = self.examined.len();
            pass(self, current as u32 as usize);
            let new = self.examined[known..].iter().filter(|&&tile| self.has(tile, kinds));
            woken.extend(new.map(|&tile| self.key(tile, dx)).filter(|&next| next < current));
        }
    }
}
