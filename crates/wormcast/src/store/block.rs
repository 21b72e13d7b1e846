//! A block: 8×8 tiles, or 512×512 pixels.

use triomphe::Arc;

use super::hash_cache::CachedHash;
use super::plane::{self, Plane};
use super::tile::Tile;
use crate::material::{Layer, Material, MaterialSet};

/// A block's side, in pixels.
pub const BLOCK: i32 = 512;

/// Three quadtree levels packed into one node. Each mask has one bit per tile, in row-major order.
#[derive(Clone)]
#[repr(C)] // The masks share a cache line with the reference count.
pub struct Block {
    /// For each layer, the tiles with any solid pixel.
    occupied: [u64; 2],
    passable_tiles: u64,
    /// The tiles that point to their material's shared uniform tile, and so use no memory of their
    /// own.
    uniform_tiles: u64,
    hash: CachedHash,
    /// Set only on the shared block of a material.
    uniform: Option<Material>,
    tiles: [Arc<Tile>; 64],
}

impl Block {
    /// Creates a block in which every tile is the uniform `tile`.
    pub fn of(tile: &Arc<Tile>, solid_sets: [MaterialSet; 2]) -> Self {
        let every = |condition: bool| if condition { !0 } else { 0 };
        Self {
            occupied: solid_sets.map(|solid| every(!tile.materials().and(solid).is_empty())),
            passable_tiles: every(tile.has_passable_material()),
            uniform_tiles: !0,
            hash: CachedHash::default(),
            uniform: tile.uniform(),
            tiles: std::array::from_fn(|_| tile.clone()),
        }
    }

    /// Returns the index, within its block, of the tile that contains a map pixel.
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
        // Checking the block's mask first saves most queries from loading the tile's header.
        if self.passable_tiles == 0 {
            self.tiles[index].filled()
        } else {
            self.tiles[index].solid(layer)
        }
    }

    #[inline(always)]
    pub fn uniform(&self) -> Option<Material> {
        self.uniform
    }

    /// Iterates over the tiles that are not uniform.
    pub fn mixed_tiles(&self) -> impl Iterator<Item = &Tile> {
        crate::geometry::bits::ones(!self.uniform_tiles).map(|index| &*self.tiles[index])
    }

    /// Returns a tile for editing or replacing. Call `refresh` afterwards if its set of materials
    /// or its uniformity changed.
    #[inline(always)]
    pub fn slot(&mut self, index: usize) -> &mut Arc<Tile> {
        self.hash = CachedHash::default();
        &mut self.tiles[index]
    }

    /// Updates the masks for one tile. Returns the block's material if the whole block is now
    /// uniform.
    #[inline]
    pub fn refresh(&mut self, index: usize, solid_sets: [MaterialSet; 2]) -> Option<Material> {
        let tile = &self.tiles[index];
        let set = |mask: &mut u64, on: bool| *mask = *mask & !(1 << index) | u64::from(on) << index;
        for (occupied, solid) in self.occupied.iter_mut().zip(solid_sets) {
            set(occupied, !tile.materials().and(solid).is_empty());
        }
        set(&mut self.passable_tiles, tile.has_passable_material());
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
