//! The blocks that cover a map.

use std::sync::OnceLock;

use smallvec::SmallVec;
use triomphe::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::block::{BLOCK, Block};
use super::plane::{Coverage, Plane, TILE};
use super::tile::Tile;
use super::window::windows;
use crate::geometry::Rect;
use crate::geometry::bits::pack;
use crate::material::{Layer, MATERIAL_SLOTS, Material, MaterialSet};

/// The one shared uniform block and tile of each material. Sharing lets every query follow the same
/// two pointers without a branch, and lets an edit split a uniform node by copy-on-write.
struct Shared {
    solid_sets: [MaterialSet; 2],
    blocks: [OnceLock<Arc<Block>>; MATERIAL_SLOTS],
}

impl Shared {
    fn block(&self, material: Material) -> &Arc<Block> {
        self.blocks[material.slot()].get_or_init(|| {
            let mut tile = Tile::of(material);
            tile.refresh_caches(self.solid_sets);
            Arc::new(Block::of(&Arc::new(tile), self.solid_sets))
        })
    }

    fn tile(&self, material: Material) -> Arc<Tile> {
        self.block(material).tiles()[0].clone()
    }
}

/// The grid of blocks. Every pixel passed to a method must lie inside the map. Tiles that extend
/// past the map's edge contain air there.
#[derive(Clone)]
pub struct Grid {
    width: u32,
    height: u32,
    columns: usize,
    blocks: Vec<Arc<Block>>,
    shared: Arc<Shared>,
}

impl Grid {
    pub fn of_air(width: u32, height: u32, solid_sets: [MaterialSet; 2]) -> Self {
        let shared =
            Arc::new(Shared { solid_sets, blocks: [const { OnceLock::new() }; MATERIAL_SLOTS] });
        let [columns, rows] = [width, height].map(|side| side.div_ceil(BLOCK as u32) as usize);
        let blocks = vec![shared.block(Material::AIR).clone(); columns * rows];
        Self { width, height, columns, blocks, shared }
    }

    /// Fills the grid, calling `material` once per pixel.
    pub fn populate(&mut self, mut material: impl FnMut(i32, i32) -> Material) {
        for window in windows(self.bounds()) {
            let [left, top] = window.origin;
            let mut pixels = [[Material::AIR; 64]; 64];
            for y in window.rows.clone() {
                let row = &mut pixels[y][..window.columns.count_ones() as usize];
                for (x, pixel) in row.iter_mut().enumerate() {
                    *pixel = material(left + x as i32, top + y as i32);
                }
            }
            self.set_tile(window.origin, &pixels);
        }
    }

    #[inline(never)]
    fn set_tile(&mut self, origin: [i32; 2], pixels: &[[Material; 64]; 64]) {
        let first = pixels[0][0];
        let all = pixels.as_flattened();
        if all.iter().fold(true, |same, &pixel| same & (pixel == first)) {
            return self.make_uniform(origin, first);
        }
        let present: MaterialSet = all.iter().copied().collect();
        self.edit(origin, |tile| {
            for material in present.and(MaterialSet::NON_AIR).iter() {
                let mut coverage = Coverage::whole(super::plane::EMPTY);
                for (bits, row) in coverage.bits.iter_mut().zip(pixels) {
                    *bits = pack(&row.map(|pixel| u8::from(pixel == material)));
                }
                tile.add(&coverage, material);
            }
        });
    }

    /// Returns a grid with the same pixels but different sets of solid materials.
    pub fn with_solid_sets(&self, solid_sets: [MaterialSet; 2]) -> Self {
        let mut grid = Self::of_air(self.width, self.height, solid_sets);
        for origin in windows(self.bounds()).map(|window| window.origin) {
            match self.tile(origin).uniform() {
                Some(material) => grid.make_uniform(origin, material),
                None => grid.edit(origin, |tile| {
                    tile.clone_from(self.tile(origin));
                    tile.compute_solid(None);
                }),
            }
        }
        grid
    }

    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    #[inline(always)]
    pub fn contains(&self, [x, y]: [i32; 2]) -> bool {
        (x as u32) < self.width && (y as u32) < self.height
    }

    #[inline(always)]
    fn block_index(&self, [x, y]: [i32; 2]) -> usize {
        (y as u32 / BLOCK as u32) as usize * self.columns + (x as u32 / BLOCK as u32) as usize
    }

    #[inline(always)]
    pub fn block(&self, pixel: [i32; 2]) -> &Block {
        &self.blocks[self.block_index(pixel)]
    }

    #[inline(always)]
    pub fn tile(&self, pixel: [i32; 2]) -> &Tile {
        &self.block(pixel).tiles()[Block::index(pixel)]
    }

    /// Returns the solid pixels of the tile that contains `pixel`.
    #[inline(always)]
    pub fn solid(&self, pixel: [i32; 2], layer: Layer) -> &Plane {
        self.block(pixel).solid(Block::index(pixel), layer)
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().map(|block| &**block)
    }

    /// Edits the tile that contains `pixel`. A shared tile is copied first, and a tile that ends up
    /// uniform is replaced by the shared one.
    #[inline(always)]
    pub fn edit(&mut self, pixel: [i32; 2], edit: impl FnOnce(&mut Tile)) {
        let index = self.block_index(pixel);
        let tile = Arc::make_mut(Arc::make_mut(&mut self.blocks[index]).slot(Block::index(pixel)));
        let materials = tile.materials();
        let was_uniform = tile.uniform().is_some();
        edit(tile);
        tile.refresh_caches(self.shared.solid_sets);
        match tile.uniform() {
            Some(material) => self.share(pixel, material),
            None if was_uniform || tile.materials() != materials => self.refresh(pixel),
            None => {}
        }
    }

    /// Sets the whole tile that contains `pixel` to one material.
    pub fn make_uniform(&mut self, pixel: [i32; 2], material: Material) {
        if self.tile(pixel).uniform() != Some(material) {
            self.share(pixel, material);
        }
    }

    fn share(&mut self, pixel: [i32; 2], material: Material) {
        self.put(pixel, self.shared.tile(material));
    }

    /// Replaces the tile that contains `pixel`.
    pub fn put(&mut self, pixel: [i32; 2], tile: Arc<Tile>) {
        let index = self.block_index(pixel);
        *Arc::make_mut(&mut self.blocks[index]).slot(Block::index(pixel)) = tile;
        self.refresh(pixel);
    }

    fn refresh(&mut self, pixel: [i32; 2]) {
        let index = self.block_index(pixel);
        let block = &mut self.blocks[index];
        if let Some(material) =
            Arc::make_mut(block).refresh(Block::index(pixel), self.shared.solid_sets)
        {
            *block = self.shared.block(material).clone();
        }
    }

    /// Appends the origins of the tiles that are not shared with `other`, a grid of the same size.
    pub fn unshared(&self, other: &Self, origins: &mut Vec<[i32; 2]>) {
        for (index, (a, b)) in self.blocks.iter().zip(&other.blocks).enumerate() {
            if Arc::ptr_eq(a, b) || (a.uniform().is_some() && a.uniform() == b.uniform()) {
                continue;
            }
            let [left, top] =
                [index % self.columns, index / self.columns].map(|v| v as i32 * BLOCK);
            for (i, (a, b)) in (0..).zip(a.tiles().iter().zip(b.tiles())) {
                if !Arc::ptr_eq(a, b) && (a.uniform().is_none() || a.uniform() != b.uniform()) {
                    origins.push([left + i % 8 * TILE, top + i / 8 * TILE]);
                }
            }
        }
    }

    /// Combines the grid's size and one hash per block into a single hash.
    pub fn hash(&self, blocks: impl Iterator<Item = u64>) -> u64 {
        let hashes: SmallVec<[[u8; 8]; 64]> = blocks.map(u64::to_le_bytes).collect();
        xxh3_64_with_seed(
            hashes.as_flattened(),
            u64::from(self.width) << 32 | u64::from(self.height),
        )
    }
}
