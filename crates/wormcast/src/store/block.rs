//! 8×8 tiles.

use triomphe::Arc;

use super::memo::Hashes;
use super::plane::{self, Plane};
use super::tile::Tile;
use crate::material::{Layer, Material, MaterialSet};

/// A block's side, in pixels.
pub const BLOCK: i32 = 512;

/// Three levels of the quadtree in one node. Each mask has a bit per tile, in reading order.
#[derive(Clone)]
#[repr(C)] // The masks share a cache line with the reference count.
pub struct Block {
    /// For each layer, the tiles with any solid pixel.
    occupied: [u64; 2],
    porous: u64,
    /// The tiles that are the shared one of their material, and so store nothing.
    plain: u64,
    hashes: Hashes,
    /// Set only on the shared block of a material.
    uniform: Option<Material>,
    tiles: [Arc<Tile>; 64],
}

impl Block {
    /// A block of nothing but the plain `tile`.
    pub fn of(tile: &Arc<Tile>, stops: [MaterialSet; 2]) -> Self {
        let every = |condition: bool| if condition { !0 } else { 0 };
        Self {
            occupied: stops.map(|solid| every(!tile.materials().and(solid).is_empty())),
            porous: every(tile.is_porous()),
            plain: !0,
            hashes: Hashes::default(),
            uniform: tile.plain(),
            tiles: std::array::from_fn(|_| tile.clone()),
        }
    }

    /// The index of the tile that holds a pixel of the map.
    #[inline(always)]
    pub fn index([x, y]: [i32; 2]) -> usize {
        ((y >> 3 & 0o70) | (x >> 6 & 7)) as usize
    }

    #[inline(always)]
    pub fn tiles(&self) -> &[Arc<Tile>; 64] {
        &self.tiles
    }

    #[inline(always)]
    pub fn occupied(&self, layer: Layer) -> u64 {
        self.occupied[layer as usize]
    }

    #[inline(always)]
    pub fn solid(&self, index: usize, layer: Layer) -> &Plane {
        // Asking the block first spares most queries a look at the tile's header.
        if self.porous == 0 { self.tiles[index].filled() } else { self.tiles[index].solid(layer) }
    }

    #[inline(always)]
    pub fn uniform(&self) -> Option<Material> {
        self.uniform
    }

    /// The tiles that store something.
    pub fn stored_tiles(&self) -> impl Iterator<Item = &Tile> {
        crate::bits::ones(!self.plain).map(|index| &*self.tiles[index])
    }

    /// Lets `change` alter or replace a tile, and keeps the masks true.
    /// Gives the block's material if that leaves it plain all over.
    #[inline(always)]
    pub fn change(
        &mut self,
        index: usize,
        stops: [MaterialSet; 2],
        change: impl FnOnce(&mut Arc<Tile>),
    ) -> Option<Material> {
        change(&mut self.tiles[index]);
        let tile = &self.tiles[index];
        let set = |mask: &mut u64, on: bool| *mask = *mask & !(1 << index) | u64::from(on) << index;
        for (occupied, solid) in self.occupied.iter_mut().zip(stops) {
            set(occupied, !tile.materials().and(solid).is_empty());
        }
        set(&mut self.porous, tile.is_porous());
        set(&mut self.plain, tile.plain().is_some());
        self.hashes = Hashes::default();
        self.uniform = None;
        let merges = self.plain == !0 && self.tiles.iter().all(|other| Arc::ptr_eq(other, tile));
        if merges { tile.plain() } else { None }
    }

    pub fn material_hash(&self) -> u64 {
        let hashes = || self.tiles.each_ref().map(|tile| tile.material_hash());
        self.hashes.materials.get(|| plane::hash(&hashes(), 0))
    }

    #[cfg(feature = "save")]
    pub fn paint_hash(&self) -> u64 {
        self.hashes
            .paint
            .get(|| plane::hash(&self.tiles.each_ref().map(|tile| tile.paint_hash()), 0))
    }

    #[cfg(feature = "save")]
    pub fn refill_hash(&self) -> u64 {
        let hashes = || self.tiles.each_ref().map(|tile| tile.refill_hash());
        self.hashes.refills.get(|| plane::hash(&hashes(), 0))
    }
}
