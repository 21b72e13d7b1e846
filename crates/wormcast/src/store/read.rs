//! Reading a store's materials and looks, and comparing two stores.

use multiversion::multiversion;

use super::Store;
use super::block::{BLOCK, Block};
use super::fluids::Fluids;
use super::looks::{Looks, Mark};
use super::plane::{self, EMPTY, Plane, Word};
use super::sparse::{Leaf, Sparse};
use super::storage::Storage;
use super::tile::Tile;
use super::view::TileView;
use super::wear::Wear;
use super::window::windows;
use crate::geometry::Rect;
use crate::material::{Layer, Material, MaterialSet};
use crate::picture::image::{CLEAR, Colour};

impl Store {
    /// Returns the materials of the tile that contains `pixel`.
    #[inline(always)]
    pub fn tile(&self, pixel: [i32; 2]) -> &Tile {
        self.grid.tile(pixel)
    }

    #[inline]
    pub fn material_at(&self, [x, y]: [i32; 2]) -> Material {
        self.grid.tile([x, y]).material_at(x as usize % 64, y as usize % 64)
    }

    /// Returns whether a pixel is anything but air.
    #[inline]
    pub fn is_filled(&self, [x, y]: [i32; 2]) -> bool {
        self.grid.tile([x, y]).filled()[y as usize % 64] >> (x & 63) & 1 != 0
    }

    /// Returns the bits of `word` whose pixels are not air.
    pub fn filled_in(&self, word: Word) -> u64 {
        if self.contains(word.start) {
            self.grid.tile(word.start).filled()[word.row()] & word.bits
        } else {
            0
        }
    }

    /// Returns the paint and the mark of a non-air pixel.
    #[inline(always)]
    pub fn looks_at(&self, [x, y]: [i32; 2]) -> (Colour, Option<Mark>) {
        let Some(looks) = self.looks.get([x, y]) else { return (CLEAR, None) };
        let [x, y] = [x as usize % 64, y as usize % 64];
        let has = |&mark: &Mark| looks.marked(mark).is_some_and(|marked| marked[y] >> x & 1 != 0);
        (looks.paint_at(x, y), [Mark::Bare, Mark::Refilled].into_iter().find(has))
    }

    /// Returns a pixel's paint, or none if it is air.
    #[inline(always)]
    pub fn visible_paint_at(&self, pixel @ [x, y]: [i32; 2]) -> Colour {
        let looks = self.looks.get(pixel).filter(|_| self.is_filled(pixel));
        looks.map_or(CLEAR, |looks| looks.paint_at(x as usize % 64, y as usize % 64))
    }

    /// Returns a view of the tile that contains `pixel`.
    #[inline(always)]
    pub fn view(&self, pixel: [i32; 2]) -> TileView<'_> {
        TileView {
            tile: self.grid.tile(pixel),
            looks: self.looks.get(pixel).unwrap_or(Looks::NONE),
            fluids: self.fluids.get(pixel).unwrap_or(Fluids::NONE),
            wear: self.wear.get(pixel).unwrap_or(Wear::NONE),
        }
    }

    /// Returns the solid pixels of the tile that contains `pixel`.
    #[inline(always)]
    pub fn solid_plane(&self, pixel: [i32; 2], layer: Layer) -> &Plane {
        self.grid.solid(pixel, layer)
    }

    /// Returns the materials of `among` that occur in `area`, which must lie inside the map.
    pub fn materials_in(&self, area: Rect, among: MaterialSet) -> MaterialSet {
        let mut found = MaterialSet::default();
        for window in windows(area) {
            let tile = self.grid.tile(window.origin);
            for material in tile.materials().and(among).without(found).iter() {
                if window.rows.clone().any(|y| tile.row_of(material, y) & window.columns != 0) {
                    found = found.or(MaterialSet::of(material));
                }
            }
        }
        found
    }

    /// Returns whether every pixel of `area`, which must lie inside the map, is `material`.
    pub fn is_all(&self, area: Rect, material: Material) -> bool {
        area.split_by_grid(BLOCK as u32).all(|part| {
            match self.grid.block([part.x, part.y]).uniform() {
                Some(uniform) => uniform == material,
                None => windows(part).all(|mut window| {
                    let tile = self.grid.tile(window.origin);
                    tile.uniform() == Some(material)
                        || window.rows.all(|y| !tile.row_of(material, y) & window.columns == 0)
                }),
            }
        })
    }

    /// Iterates over each tile's non-air materials with their pixel counts. A material can appear
    /// many times.
    pub fn counts(&self) -> impl Iterator<Item = (Material, u32)> {
        self.grid.blocks().flat_map(Block::tiles).flat_map(|tile| tile.counts())
    }

    pub fn checksum(&self) -> u64 {
        let materials = self.grid.hash(self.grid.blocks().map(Block::hash));
        // A layer that is empty adds nothing, so that older patches still find their base.
        let with = |seed, layer: Option<u64>| {
            layer.map_or(seed, |hash| {
                xxhash_rust::xxh3::xxh3_64_with_seed(&hash.to_le_bytes(), seed)
            })
        };
        let wear = (!self.wear.is_empty()).then(|| self.layer_hash(&self.wear, Wear::hash));
        with(
            with(materials, self.has_fluids().then(|| self.layer_hash(&self.fluids, Fluids::hash))),
            wear,
        )
    }

    /// Returns the hash of a layer beside the materials, as specified in `docs/formats.md`.
    fn layer_hash<T: Leaf>(&self, layer: &Sparse<T>, of_tile: impl Fn(&T) -> u64) -> u64 {
        let of_block = |Rect { x, y, .. }| {
            let tile = |i: usize| {
                layer
                    .get([x + i as i32 % 8 * plane::TILE, y + i as i32 / 8 * plane::TILE])
                    .map_or(0, &of_tile)
            };
            let hash = || [plane::hash(&std::array::from_fn(tile), 0), 0];
            layer.hash_cache([x, y]).map_or(0, |cache| cache.get(0, hash)[0])
        };
        self.grid.hash(self.bounds().split_by_grid(BLOCK as u32).map(of_block))
    }

    /// Returns the hashes of all paint and of all refill marks.
    #[cfg(feature = "save")]
    pub fn looks_hashes(&self) -> [u64; 2] {
        let of_tiles = |tiles: [[u64; 2]; 64]| {
            [0, 1].map(|kind| plane::hash(&tiles.map(|both| both[kind]), 0))
        };
        let bare_tile = TileView { looks: Looks::NONE, ..self.view([0, 0]) }.looks_hashes();
        let bare_block = of_tiles([bare_tile; 64]);
        let of_block = |area: Rect| {
            let corner = [area.x, area.y];
            let Some(hash_cache) = self.looks.hash_cache(corner) else { return bare_block };
            // Paint and marks on air are not hashed, so the cache is keyed on the materials' hash.
            hash_cache.get(self.grid.block(corner).hash(), || {
                of_tiles(std::array::from_fn(|i| {
                    let view = self.view([
                        area.x + i as i32 % 8 * plane::TILE,
                        area.y + i as i32 / 8 * plane::TILE,
                    ]);
                    if view.looks.is_empty() { bare_tile } else { view.looks_hashes() }
                }))
            })
        };
        let blocks: Vec<[u64; 2]> =
            self.bounds().split_by_grid(BLOCK as u32).map(of_block).collect();
        [0, 1].map(|kind| self.grid.hash(blocks.iter().map(|both| both[kind])))
    }

    /// Returns the origins, in row-major order, of the tiles that may differ from those of `other`,
    /// a store of the same size.
    pub fn unshared(&self, other: &Self) -> Vec<[i32; 2]> {
        let mut origins = Vec::with_capacity(64);
        self.grid.unshared(&other.grid, &mut origins);
        self.looks.unshared(&other.looks, &mut origins);
        self.fluids.unshared(&other.fluids, &mut origins);
        self.wear.unshared(&other.wear, &mut origins);
        origins.sort_unstable_by_key(|&[x, y]| (y as u64) << 32 | x as u64);
        origins.dedup();
        origins
    }

    /// Like `unshared`, for the materials alone.
    #[cfg(feature = "physics")]
    pub fn unshared_tiles(&self, other: &Self) -> Vec<[i32; 2]> {
        let mut origins = Vec::new();
        self.grid.unshared(&other.grid, &mut origins);
        origins
    }

    /// Returns the bounding box of the differing pixels in each tile that differs from `other`.
    pub fn differences(&self, other: &Self) -> Vec<Rect> {
        differences(self, other)
    }

    pub fn has_same_pixels(&self, other: &Self) -> bool {
        let is_same = |origin| self.view(origin).difference(other.view(origin)) == EMPTY;
        self.unshared(other).into_iter().all(is_same)
    }

    /// Returns the heap bytes that the blocks would use if none of them were shared.
    #[cfg(feature = "save")]
    pub fn block_bytes(&self) -> usize {
        // A block of paint or of fluids is less than half the size of a block of materials.
        self.grid.blocks().count() * size_of::<Block>() * 2
    }

    pub fn storage(&self) -> Storage {
        let mut storage = Storage {
            paint_bytes: self.looks.bytes(),
            water_bytes: self.fluid_bytes(),
            ..Storage::default()
        };
        for block in self.grid.blocks() {
            storage.collision_bytes += size_of::<usize>();
            if block.uniform().is_none() {
                storage.blocks += 1;
                storage.collision_bytes += size_of::<Block>();
            }
            for tile in block.mixed_tiles() {
                storage.tiles += 1;
                storage.collision_bytes += tile.bytes();
            }
        }
        for view in self.looks.origins().into_iter().map(|origin| self.view(origin)) {
            storage.tiles += usize::from(view.tile.uniform().is_some());
            storage.paint_bytes += view.looks.bytes();
        }
        let worn = self.wear.origins().into_iter().map(|origin| self.view(origin).wear.bytes());
        storage.collision_bytes += self.wear.bytes() + worn.sum::<usize>();
        storage
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn differences(ours: &Store, theirs: &Store) -> Vec<Rect> {
    let origins = ours.unshared(theirs);
    let mut areas = Vec::with_capacity(origins.len());
    for origin in origins {
        if let Some(area) = plane::extent(&ours.view(origin).difference(theirs.view(origin))) {
            areas.push(area.shifted(origin));
        }
    }
    areas
}
