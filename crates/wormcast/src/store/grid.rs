//! The blocks that cover a map.

use std::ops::Range;
use std::sync::OnceLock;

use triomphe::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::block::{BLOCK, Block};
use super::plane::{Cover, Plane, TILE};
use super::tile::Tile;
use crate::bits::span;
use crate::geometry::Rect;
use crate::material::{Layer, MATERIAL_COUNT, Material, MaterialSet};

/// All uniform nodes of a material are one shared node. So a query follows the same two pointers
/// wherever it lands, without a branch, and an edit splits a node just by copying it on write.
struct Shared {
    stops: [MaterialSet; 2],
    blocks: [OnceLock<Arc<Block>>; MATERIAL_COUNT],
}

impl Shared {
    fn block(&self, material: Material) -> &Arc<Block> {
        self.blocks[material.index()].get_or_init(|| {
            let mut tile = Tile::of(material);
            tile.settle(self.stops);
            Arc::new(Block::of(&Arc::new(tile), self.stops))
        })
    }

    fn tile(&self, material: Material) -> Arc<Tile> {
        self.block(material).tiles()[0].clone()
    }
}

/// Every method that takes a pixel needs it to lie in the map. Tiles that reach past the map's
/// edge hold air there.
#[derive(Clone)]
pub struct Grid {
    width: u32,
    height: u32,
    columns: usize,
    blocks: Vec<Arc<Block>>,
    shared: Arc<Shared>,
}

impl Grid {
    pub fn of_air(width: u32, height: u32, stops: [MaterialSet; 2]) -> Self {
        let shared =
            Arc::new(Shared { stops, blocks: [const { OnceLock::new() }; MATERIAL_COUNT] });
        let [columns, rows] = [width, height].map(|side| side.div_ceil(BLOCK as u32) as usize);
        let blocks = vec![shared.block(Material::AIR).clone(); columns * rows];
        Self { width, height, columns, blocks, shared }
    }

    /// Fills the grid, asking `material` about each pixel once.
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
            let first = pixels[0][0];
            let all = pixels.as_flattened();
            if all.iter().fold(true, |same, &pixel| same & (pixel == first)) {
                self.make_uniform(window.origin, first);
                continue;
            }
            let present: MaterialSet = all.iter().copied().collect();
            self.edit(window.origin, |tile| {
                for material in present.and(MaterialSet::MATTER).iter() {
                    let plane = pixels.each_ref().map(|row| matching(row, material));
                    tile.add(&Cover::whole(plane), material);
                }
            });
        }
    }

    /// The same pixels, with other materials solid.
    pub fn with_stops(&self, stops: [MaterialSet; 2]) -> Self {
        let mut grid = Self::of_air(self.width, self.height, stops);
        for origin in windows(self.bounds()).map(|window| window.origin) {
            match self.tile(origin).plain() {
                Some(material) => grid.make_uniform(origin, material),
                None => grid.edit(origin, |tile| tile.clone_from(self.tile(origin))),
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

    /// What is solid in the tile that holds `pixel`.
    #[inline(always)]
    pub fn solid(&self, pixel: [i32; 2], layer: Layer) -> &Plane {
        self.block(pixel).solid(Block::index(pixel), layer)
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().map(|block| &**block)
    }

    /// Changes the tile that holds `pixel`: splits it off if it is shared, and merges it back if
    /// it ends up uniform.
    #[inline(always)]
    pub fn edit(&mut self, pixel: [i32; 2], edit: impl FnOnce(&mut Tile)) {
        self.change(
            pixel,
            #[inline(always)]
            |slot, shared| {
                let tile = Arc::make_mut(slot);
                edit(tile);
                tile.settle(shared.stops);
                if let Some(material) = tile.plain() {
                    *slot = shared.tile(material);
                }
            },
        );
    }

    /// Makes the tile that holds `pixel` all of one material, with no paint.
    pub fn make_uniform(&mut self, pixel: [i32; 2], material: Material) {
        if self.tile(pixel).plain() != Some(material) {
            self.change(pixel, |slot, shared| *slot = shared.tile(material));
        }
    }

    #[inline(always)]
    fn change(&mut self, pixel: [i32; 2], change: impl FnOnce(&mut Arc<Tile>, &Shared)) {
        let index = self.block_index(pixel);
        let (block, shared) = (&mut self.blocks[index], &*self.shared);
        let merged = Arc::make_mut(block).change(
            Block::index(pixel),
            shared.stops,
            #[inline(always)]
            |slot| change(slot, shared),
        );
        if let Some(material) = merged {
            *block = shared.block(material).clone();
        }
    }

    /// The tiles that this does not share with `other`, a grid of the same size: each one's top
    /// left pixel, ours and theirs. Blocks come in reading order, as do the tiles in each.
    pub fn unshared<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = ([i32; 2], &'a Tile, &'a Tile)> {
        let pairs = self.blocks.iter().zip(&other.blocks).enumerate();
        pairs
            .filter(|(_, (a, b))| {
                !Arc::ptr_eq(a, b) && (a.uniform().is_none() || a.uniform() != b.uniform())
            })
            .flat_map(move |(index, (a, b))| {
                let [left, top] =
                    [index % self.columns, index / self.columns].map(|v| v as i32 * BLOCK);
                let tiles = (0..).zip(a.tiles().iter().zip(b.tiles()));
                tiles
                    .filter(|(_, (a, b))| {
                        !Arc::ptr_eq(a, b) && (a.plain().is_none() || a.plain() != b.plain())
                    })
                    .map(move |(i, (a, b))| ([left + i % 8 * TILE, top + i / 8 * TILE], &**a, &**b))
            })
    }

    /// A hash of the size and of `block_hash` for every block.
    pub fn hash(&self, block_hash: impl Fn(&Block) -> u64) -> u64 {
        let hashes: Vec<_> = self.blocks().map(|block| block_hash(block).to_le_bytes()).collect();
        xxh3_64_with_seed(
            hashes.as_flattened(),
            u64::from(self.width) << 32 | u64::from(self.height),
        )
    }
}

/// The pixels of `row` that are `material`, as bits.
fn matching(row: &[Material; 64], material: Material) -> u64 {
    let flags = row.map(|pixel| u8::from(pixel == material));
    // The product gathers the low bits of eight bytes in its top byte.
    let pack = |bytes: [u8; 8]| {
        (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    u64::from_le_bytes(std::array::from_fn(|i| pack(flags.as_chunks().0[i])))
}

/// The part of a rectangle that lies in one tile.
pub struct Window {
    /// The tile's top left pixel.
    pub origin: [i32; 2],
    pub rows: Range<usize>,
    pub columns: u64,
}

/// Cuts `area`, which must lie in the map, along the edges of tiles. They come in reading order.
#[inline(always)]
pub fn windows(area: Rect) -> impl Iterator<Item = Window> {
    let (right, bottom) = (area.x + area.width as i32, area.y + area.height as i32);
    let mut next = [area.x, if area.width == 0 { bottom } else { area.y }];
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let [x, y] = next;
            if y >= bottom {
                return None;
            }
            let origin = [x & -TILE, y & -TILE];
            let end = [right.min(origin[0] + TILE), bottom.min(origin[1] + TILE)];
            next = if end[0] < right { [end[0], y] } else { [area.x, end[1]] };
            let rows = (y & (TILE - 1)) as usize..((end[1] - 1) & (TILE - 1)) as usize + 1;
            Some(Window { origin, rows, columns: span(x as u32, (end[0] - 1) as u32) })
        },
    )
}
