//! The blocks that cover a map.

use std::sync::OnceLock;

use smallvec::SmallVec;
use triomphe::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::block::{BLOCK, Block};
use super::plane::{self, Coverage, FULL, Plane, TILE};
use super::tile::Tile;
use super::window::{strips, windows};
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

    /// Fills the grid, calling `fill_row` with each row in turn.
    pub fn populate(&mut self, fill_row: &mut dyn FnMut(i32, &mut [Material])) {
        let per_row = self.width.div_ceil(TILE as u32) as usize;
        let mut pixels = vec![[Material::AIR; 64]; per_row * 64];
        for strip in strips(self.bounds()) {
            for (y, row) in (strip.y..).zip(pixels.chunks_mut(per_row)) {
                match y < strip.bottom() {
                    true => fill_row(y, &mut row.as_flattened_mut()[..self.width as usize]),
                    false => row.as_flattened_mut().fill(Material::AIR),
                }
            }
            for (column, window) in windows(strip).enumerate() {
                self.set_tile(
                    window.origin,
                    std::array::from_fn(|y| &pixels[y * per_row + column]),
                );
            }
        }
    }

    fn set_tile(&mut self, origin: [i32; 2], rows: [&[Material; 64]; 64]) {
        let first = rows[0][0];
        if rows.iter().all(|row| row.iter().fold(true, |same, &pixel| same & (pixel == first))) {
            return self.make_uniform(origin, first);
        }
        let mut parts = SmallVec::<[(Material, Plane); 4]>::new();
        let mut left = FULL;
        while let Some(y) = left.iter().position(|&row| row != 0) {
            let material = rows[y][left[y].trailing_zeros() as usize];
            let (mut pixels, mut flags) = (plane::EMPTY, [0; 64]);
            for (bits, row) in pixels.iter_mut().zip(rows) {
                flags.iter_mut().zip(row).for_each(|(flag, &own)| *flag = (own == material).into());
                *bits = pack(&flags);
            }
            left = plane::xor(&left, &pixels);
            parts.push((material, pixels));
        }
        parts.sort_unstable_by_key(|part| part.0.slot());
        self.edit(origin, |tile| {
            for (material, pixels) in parts {
                tile.add(&Coverage::whole(pixels), material);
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
