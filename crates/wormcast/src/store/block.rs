//! 8×8 tiles.

use triomphe::Arc;

use super::memo::Memo;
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
    uniform_tiles: u64,
    hash: Memo,
    /// Set only on the shared block of a material.
    uniform: Option<Material>,
    tiles: [Arc<Tile>; 64],
}

impl Block {
    /// A block of nothing but the uniform `tile`.
    pub fn of(tile: &Arc<Tile>, stops: [MaterialSet; 2]) -> Self {
        let every = |condition: bool| if condition { !0 } else { 0 };
        Self {
            occupied: stops.map(|solid| every(!tile.materials().and(solid).is_empty())),
            porous: every(tile.is_porous()),
            uniform_tiles: !0,
            hash: Memo::default(),
            uniform: tile.uniform(),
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
    pub fn mixed_tiles(&self) -> impl Iterator<Item = &Tile> {
        crate::geometry::bits::ones(!self.uniform_tiles).map(|index| &*self.tiles[index])
    }

    /// A tile to change or replace. Call `refresh` if its materials or its uniformity then differ.
    #[inline(always)]
    pub fn slot(&mut self, index: usize) -> &mut Arc<Tile> {
        self.hash = Memo::default();
        &mut self.tiles[index]
    }

    /// Makes the masks true of a tile. Gives the block's material if it is now uniform all over.
    #[inline]
    pub fn refresh(&mut self, index: usize, stops: [MaterialSet; 2]) -> Option<Material> {
        let tile = &self.tiles[index];
        let set = |mask: &mut u64, on: bool| *mask = *mask & !(1 << index) | u64::from(on) << index;
        for (occupied, solid) in self.occupied.iter_mut().zip(stops) {
            set(occupied, !tile.materials().and(solid).is_empty());
        }
        set(&mut self.porous, tile.is_porous());
        set(&mut self.uniform_tiles, tile.uniform().is_some());
        self.uniform = None;
        let merges =
            self.uniform_tiles == !0 && self.tiles.iter().all(|other| Arc::ptr_eq(other, tile));
        if merges { tile.uniform() } else { None }
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash.get(|| plane::hash(&self.tiles.each_ref().map(|tile| tile.hash()), 0))
    }
}
