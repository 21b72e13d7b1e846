//! The central type: making one, and what it is made of.

use std::fmt;

use triomphe::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::draw::art::Art;
use crate::error::Result;
use crate::geometry::{Rect, Sides};
use crate::limits::{MAX_SIDE, check_sides};
use crate::material::catalogue::Catalogue;
use crate::material::{MATERIAL_COUNT, Material, MaterialSpec};
use crate::store::{Effect, Storage, Store};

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
    pub(crate) store: Store,
    pub(crate) catalogue: Arc<Catalogue>,
    pub(crate) art: Option<Arc<Art>>,
    pub(crate) walls: Sides,
    #[cfg(feature = "flow")]
    pub(crate) watermark: crate::flow::Watermark,
}

impl Terrain {
    /// A terrain of air, with open sides. Fails unless each side is from 1 to 65,536.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        check_sides(width, height, MAX_SIDE)?;
        Ok(Self::of_air(width, height, Catalogue::built_in().clone()))
    }

    /// `new`, for a size that is known to be within the limits.
    pub(crate) fn of_air(width: u32, height: u32, catalogue: Arc<Catalogue>) -> Self {
        let store = Store::of_air(width, height, catalogue.stops());
        Self {
            store,
            catalogue,
            art: None,
            walls: Sides::NONE,
            #[cfg(feature = "flow")]
            watermark: Default::default(),
        }
    }

    /// Like [`new`](Self::new), with the material that `material` gives for each `x`, `y`.
    /// It is asked about each pixel once, in no set order.
    pub fn from_fn(
        width: u32,
        height: u32,
        material: impl FnMut(i32, i32) -> Material,
    ) -> Result<Self> {
        let empty = Self::new(width, height)?;
        Ok(Self {
            store: Store::from_fn(width, height, empty.catalogue.stops(), material),
            ..empty
        })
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
        self.store.bounds()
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
        let mut catalogue = self.catalogue.clone();
        Arc::make_mut(&mut catalogue).define(material, spec);
        self.set_catalogue(catalogue);
    }

    pub(crate) fn set_catalogue(&mut self, catalogue: Arc<Catalogue>) {
        if catalogue.matches(&self.catalogue) {
            return;
        }
        if catalogue.stops() != self.catalogue.stops() {
            self.store.set_stops(catalogue.stops());
        }
        let only_looks = catalogue.behaves_like(&self.catalogue);
        self.store.note_everything(if only_looks { Effect::Looks } else { Effect::Materials });
        self.catalogue = catalogue;
    }

    /// The material of a pixel. Outside the map it is rock beyond a wall, and air elsewhere.
    #[inline]
    pub fn material_at(&self, pixel: [i32; 2]) -> Material {
        if self.store.contains(pixel) {
            self.store.material_at(pixel)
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
        for (material, count) in self.store.counts() {
            counts[material.index()] += u64::from(count);
        }
        counts[0] = self.bounds().pixel_count() - counts.iter().sum::<u64>();
        Material::all().map(|m| (m, counts[m.index()])).filter(|&(_, count)| count > 0).collect()
    }

    /// Returns a hash of everything that decides what happens next, to compare between players:
    /// the size, each pixel's material, the water, the walls, and how each material behaves.
    ///
    /// It is the same on every platform, however the terrain came to be. Only what changed since
    /// the last call is hashed again. Art, paint, looks and the materials' names are left out.
    pub fn checksum(&self) -> u64 {
        let parts = [self.store.checksum(), self.catalogue.behaviour_hash()];
        xxh3_64_with_seed(parts.map(u64::to_le_bytes).as_flattened(), self.walls.bits().into())
    }

    /// What it keeps in memory.
    pub fn storage(&self) -> Storage {
        Storage { art_bytes: self.art.as_deref().map_or(0, Art::bytes), ..self.store.storage() }
    }

    /// Whether the two have the same size, art and specs, so that only their pixels can look different.
    pub(crate) fn has_setting_of(&self, other: &Self) -> bool {
        // Clones share their art, which spares comparing it.
        let shares_art = self.art.as_ref().map(Arc::as_ptr) == other.art.as_ref().map(Arc::as_ptr);
        self.bounds() == other.bounds()
            && self.catalogue.matches(&other.catalogue)
            && (shares_art || self.art == other.art)
    }
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        self.walls == other.walls
            && self.has_setting_of(other)
            && self.store.has_same_pixels(&other.store)
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Terrain({}x{}, {:016x})", self.width(), self.height(), self.checksum())
    }
}
