//! Choosing the tiles that a tick examines.
//!
//! A change wakes the tiles whose moves it can affect, for the rest of this tick and for the next one.
//! Examining more tiles would change nothing, so none of this needs to be saved.

use std::collections::BinaryHeap;

use super::sheet::{REACH, Sheet, kind};
use crate::geometry::bits::ones;
use crate::store::plane::{self, Plane, TILE};
use crate::terrain::Terrain;

/// The flags of `SheetTile::changed`. An edge counts as changed if a pixel within `REACH` of it has.
const ANY: u8 = 1;
const LEFT: u8 = 2;
const RIGHT: u8 = 4;
const TOP: u8 = 8;
const BOTTOM: u8 = 16;

/// The marks of a tile: whether this tick examines it, and whether the next must.
const EXAMINED: u8 = 1;
const DUE: u8 = 2;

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
        if !self.terrain.store.contains(origin) {
            return None;
        }
        let loaded = self.loaded(origin);
        if *self.marks(origin) & EXAMINED != 0 {
            return loaded;
        }
        let has_changed = loaded.is_some_and(|tile| self.tile(tile).changed != 0);
        (has_changed || self.is_lively(origin)).then(|| self.list(origin))
    }

    /// Begins a tick by examining some tiles of the map, which may be listed several times.
    pub fn examine_all(&mut self, origins: &mut Vec<[i32; 2]>) {
        // In a loop of its own, this waits for many tiles' cache lines at once.
        origins.retain(|&origin| self.is_lively(origin));
        for origin in origins.drain(..) {
            if *self.marks(origin) & EXAMINED == 0 {
                self.list(origin);
            }
        }
    }

    #[inline(always)]
    fn is_lively(&self, origin: [i32; 2]) -> bool {
        let Terrain { store, table, .. } = &*self.terrain;
        let lively = table.powders().or(table.chemistry.rules.materials);
        !store.tile(origin).materials().and(lively).is_empty()
            | !store.fluids(origin).planes().is_empty()
            || self.terrain.has_shore(origin)
    }

    fn list(&mut self, origin: [i32; 2]) -> usize {
        let tile = self.tile_at(origin);
        *self.marks(origin) |= EXAMINED;
        self.examined.push(tile);
        tile
    }

    /// Has the next tick examine a tile, because something there was left to chance.
    #[inline(always)]
    pub fn keep_awake(&mut self, tile: usize) {
        *self.marks(self.tile(tile).origin) |= DUE;
        self.flow.is_active = true;
    }

    #[inline(always)]
    pub fn is_due(&self, tile: usize) -> bool {
        self.buffers.marks[self.place(self.tile(tile).origin)] & DUE != 0
    }

    #[inline(always)]
    pub fn is_changed_all_round(&self, tile: usize) -> bool {
        self.tile(tile).changed == ANY | LEFT | RIGHT | TOP | BOTTOM
    }

    #[inline(always)]
    fn marks(&mut self, origin: [i32; 2]) -> &mut u8 {
        let place = self.place(origin);
        &mut self.buffers.marks[place]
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
        let mut reached = NEIGHBOURS[usize::from(new)] & !NEIGHBOURS[usize::from(old)];
        if self.terrain.store.contains([x, y]) {
            reached = self.mark_due([x, y], reached);
        }
        for index in ones(reached.into()) {
            self.wake([x + (index as i32 % 4 - 1) * TILE, y + (index as i32 / 4 - 1) * TILE]);
        }
        if !self.has_seen_liquid && self.liquids == 0 {
            return;
        }
        for (dy, row) in [(-TILE, TOP), (0, ANY), (TILE, BOTTOM)] {
            if new & !old & row == 0 {
                continue;
            }
            for dx in -LIQUID_REACH..LIQUID_REACH + 1 {
                let origin = [x + dx * TILE, y + dy];
                if self.terrain.store.contains(origin)
                    && *self.marks(origin) != EXAMINED | DUE
                    && self.has_liquid(origin)
                {
                    self.wake(origin);
                }
            }
        }
    }

    /// Marks as due those of a tile's `neighbours` that are examined already, three at a time. Returns the others.
    #[inline(always)]
    fn mark_due(&mut self, [x, y]: [i32; 2], mut neighbours: u16) -> u16 {
        // Multiplying by this moves three bits to the lowest bits of three bytes, or those back to bits 14 to 16.
        const SCATTER: u32 = 0x4081;
        for row in 0..3 {
            let place = self.place([x - TILE, y + (row - 1) * TILE]);
            let Some(marks) = self.buffers.marks[place..].first_chunk_mut() else { continue };
            let old = u32::from_le_bytes(*marks);
            let examined = (u32::from(neighbours >> (4 * row) & 7) * SCATTER) & 0x01_01_01 & old;
            *marks = (old | (examined * u32::from(DUE))).to_le_bytes();
            neighbours ^= ((examined * SCATTER) >> 14 & 7) as u16 * (1 << (4 * row));
        }
        neighbours
    }

    #[inline(always)]
    fn has_liquid(&self, origin: [i32; 2]) -> bool {
        match self.loaded(origin) {
            Some(tile) => self.has(tile, kind::LIQUID),
            None => self.terrain.has_liquid_in_tile(origin),
        }
    }

    #[cfg_attr(target_arch = "x86_64", inline(always))]
    fn wake(&mut self, origin: [i32; 2]) {
        if self.terrain.store.contains(origin)
            && (*self.marks(origin) & EXAMINED != 0 || self.examine(origin).is_some())
        {
            *self.marks(origin) |= DUE;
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
