//! The central type: making one, and what it is made of.

use std::fmt;

use triomphe::Arc;

use crate::catalogue::Catalogue;
use crate::error::Result;
use crate::geometry::{Rect, Sides};
use crate::image::Image;
use crate::limits::{MAX_SIDE, check_sides};
use crate::material::{MATERIAL_COUNT, Material, MaterialSpec};
use crate::store::{Block, Grid, windows};

/// A map of pixels, each of one [`Material`].
///
/// `clone()` is the snapshot for undo and rollback: it copies a pointer for every 512×512 pixels,
/// and the two terrains share whatever neither changes. `==` compares everything, looks included.
///
/// ```
/// use wormcast::{Layer, Material, Shape, Terrain};
///
/// let mut land = Terrain::from_fn(200, 100, |_, y| if y < 50 { Material::AIR } else { Material::DIRT })?;
/// let before = land.clone();
///
/// land.carve(Shape::circle([100, 50], 10));
/// assert!(!land.is_solid([100, 55], Layer::Bodies));
/// assert!(before.is_solid([100, 55], Layer::Bodies));
/// # Ok::<(), wormcast::Error>(())
/// ```
#[derive(Clone)]
pub struct Terrain {
    pub(crate) grid: Grid,
    pub(crate) catalogue: Arc<Catalogue>,
    pub(crate) front: Option<Image>,
    pub(crate) back: Option<Image>,
    pub(crate) walls: Sides,
}

/// What a terrain keeps in memory, art and textures aside. Clones share most of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Storage {
    /// Blocks, the nodes that hold tiles, that are not uniform.
    pub blocks: usize,
    /// Tiles, the nodes that hold pixels, that are not uniform, or are painted.
    pub tiles: usize,
    /// Bytes that say which pixel is of which material.
    pub collision_bytes: usize,
    /// Bytes of paint.
    pub paint_bytes: usize,
}

impl Terrain {
    /// A terrain of air, with open sides. Fails unless each side is from 1 to 65,536.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        check_sides(width, height, MAX_SIDE)?;
        let catalogue = Catalogue::built_in().clone();
        let grid = Grid::of_air(width, height, catalogue.stops());
        Ok(Self { grid, catalogue, front: None, back: None, walls: Sides::NONE })
    }

    /// Like [`new`](Self::new), with the material that `material` gives for each `x`, `y`.
    /// It is asked about each pixel once, in no set order.
    pub fn from_fn(
        width: u32,
        height: u32,
        material: impl FnMut(i32, i32) -> Material,
    ) -> Result<Self> {
        let mut terrain = Self::new(width, height)?;
        terrain.grid.populate(material);
        Ok(terrain)
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.bounds().width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.bounds().height
    }

    /// The whole map.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.grid.bounds()
    }

    /// The sides that are walls.
    pub fn walls(&self) -> Sides {
        self.walls
    }

    /// Chooses the sides that are walls. Everything beyond a wall is solid and reads as rock;
    /// beyond an open side is air.
    pub fn set_walls(&mut self, walls: Sides) {
        self.walls = walls;
    }

    /// How a material behaves and looks in this terrain.
    #[inline]
    pub fn spec(&self, material: Material) -> &MaterialSpec {
        self.catalogue.spec(material)
    }

    /// Sets how a material, built-in or your own, behaves and looks in this terrain.
    ///
    /// Friction and restitution are held between 0 and 1. Of air, only the look can change. Changing
    /// what a material stops takes a pass over the map.
    ///
    /// ```
    /// use wormcast::{Look, Material, MaterialSpec, Terrain};
    ///
    /// const STEEL: Material = Material::custom(0).unwrap();
    /// let mut land = Terrain::from_fn(64, 64, |_, _| STEEL)?;
    /// let mut steel = MaterialSpec::new("steel", Look::Colour([120, 130, 150, 255]));
    /// steel.hardness = 80;
    /// land.define(STEEL, steel);
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn define(&mut self, material: Material, spec: MaterialSpec) {
        let stops = self.catalogue.stops();
        Arc::make_mut(&mut self.catalogue).define(material, spec);
        self.follow_catalogue(stops);
    }

    /// Redoes the grid if the catalogue no longer has the `stops` that it was built with.
    pub(crate) fn follow_catalogue(&mut self, stops: [crate::material::MaterialSet; 2]) {
        if self.catalogue.stops() != stops {
            self.grid = self.grid.with_stops(self.catalogue.stops());
        }
    }

    /// Sets the pictures that show instead of the materials' looks: `front` on all that is not
    /// air now, for as long as it stands, and `back` in air. Fails unless they are the map's size.
    pub fn set_art(&mut self, front: Option<Image>, back: Option<Image>) -> Result<()> {
        for art in front.iter().chain(&back) {
            art.check_fits(self.bounds(), "the art")?;
        }
        if self.front.is_some() {
            for origin in windows(self.bounds()).map(|window| window.origin) {
                if *self.grid.tile(origin).refilled() != [0; 64] {
                    self.grid.edit(origin, |tile| tile.set_refilled([0; 64]));
                }
            }
        }
        (self.front, self.back) = (front, back);
        Ok(())
    }

    /// The material of a pixel. Outside the map it is rock beyond a wall, and air elsewhere.
    #[inline]
    pub fn material_at(&self, pixel: [i32; 2]) -> Material {
        if self.grid.contains(pixel) {
            self.grid.tile(pixel).material_at(pixel[0] as usize % 64, pixel[1] as usize % 64)
        } else if self.crosses_wall(Rect::of_pixel(pixel)) {
            Material::ROCK
        } else {
            Material::AIR
        }
    }

    pub(crate) fn crosses_wall(&self, area: Rect) -> bool {
        self.walls.crossed_by(area, self.bounds())
    }

    /// Each material in the map, air included, with its number of pixels.
    pub fn material_counts(&self) -> Vec<(Material, u64)> {
        let mut counts = [0; MATERIAL_COUNT];
        for tile in self.grid.blocks().flat_map(Block::tiles) {
            tile.counts()
                .for_each(|(material, count)| counts[material.index()] += u64::from(count));
        }
        counts[0] = self.bounds().pixel_count() - counts.iter().sum::<u64>();
        Material::all().map(|m| (m, counts[m.index()])).filter(|&(_, count)| count > 0).collect()
    }

    /// A hash of the size and of each pixel's material, to compare between players.
    ///
    /// It is the same on every platform, however the terrain came to be. Only what changed since
    /// the last call is hashed again. Walls, materials' specs and looks are not in it.
    pub fn checksum(&self) -> u64 {
        self.grid.hash(Block::material_hash)
    }

    /// What it keeps in memory.
    pub fn storage(&self) -> Storage {
        let mut storage = Storage::default();
        for block in self.grid.blocks() {
            storage.collision_bytes += size_of::<usize>();
            if block.uniform().is_none() {
                storage.blocks += 1;
                storage.collision_bytes += size_of::<Block>();
            }
            for [collision, paint] in block.stored_tiles().map(|tile| tile.bytes()) {
                storage.tiles += 1;
                storage.collision_bytes += collision;
                storage.paint_bytes += paint;
            }
        }
        storage
    }
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        self.bounds() == other.bounds()
            && self.walls == other.walls
            && self.catalogue == other.catalogue
            && (&self.front, &self.back) == (&other.front, &other.back)
            && self.grid.unshared(&other.grid).all(|(_, a, b)| a.difference(b) == [0; 64])
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Terrain({}x{}, {:016x})", self.width(), self.height(), self.checksum())
    }
}
