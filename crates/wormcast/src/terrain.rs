//! The [`Terrain`] type: construction, size, walls and materials.

use std::fmt;

use triomphe::Arc;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::draw::Edges;
use crate::draw::art::Art;
use crate::error::Result;
use crate::geometry::{Rect, Sides};
use crate::limits::{MAX_SIDE, check_sides};
use crate::material::table::MaterialTable;
use crate::material::{Fluid, FluidSpec, MATERIAL_COUNT, Material, MaterialSpec, Reaction};
use crate::store::{Effect, Storage, Store};

/// A destructible map in which each pixel has one [`Material`].
///
/// Use `clone()` to take a snapshot for undo or rollback. A clone copies one pointer per 512×512
/// pixels, and the two terrains share their data until one of them changes it (copy-on-write). `==`
/// compares everything, including art and paint.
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
    pub(crate) table: Arc<MaterialTable>,
    pub(crate) art: Option<Arc<Art>>,
    pub(crate) edges: Option<Edges>,
    pub(crate) walls: Sides,
    pub(crate) sea_level: Option<i32>,
    /// The ticks of flow since all was last at rest. Chance depends on it.
    pub(crate) clock: u32,
    #[cfg(feature = "flow")]
    pub(crate) activity: Option<Arc<crate::flow::Activity>>,
}

impl Terrain {
    /// Creates a terrain that is all air, with no walls.
    ///
    /// Fails unless the width and the height are both from 1 to 65,536.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        check_sides(width, height, MAX_SIDE)?;
        Ok(Self::of_air(width, height, MaterialTable::built_in().clone()))
    }

    /// Like `new`, but does not check the size against the limits.
    pub(crate) fn of_air(width: u32, height: u32, table: Arc<MaterialTable>) -> Self {
        let store = Store::of_air(width, height, table.solid_sets());
        Self {
            store,
            table,
            art: None,
            edges: None,
            walls: Sides::NONE,
            sea_level: None,
            clock: 0,
            #[cfg(feature = "flow")]
            activity: None,
        }
    }

    /// Creates a terrain like [`new`](Self::new), and sets each pixel to `material(x, y)`.
    ///
    /// The closure is called once per pixel, in an unspecified order.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut material: impl FnMut(i32, i32) -> Material,
    ) -> Result<Self> {
        Self::from_rows(width, height, |y, row| {
            row.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = material(x as i32, y));
        })
    }

    /// Like `from_fn`, a row at a time.
    pub(crate) fn from_rows(
        width: u32,
        height: u32,
        mut fill_row: impl FnMut(i32, &mut [Material]),
    ) -> Result<Self> {
        let empty = Self::new(width, height)?;
        let store = Store::from_rows(width, height, empty.table.solid_sets(), &mut fill_row);
        Ok(Self { store, ..empty })
    }

    /// Returns the width in pixels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.bounds().width
    }

    /// Returns the height in pixels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.bounds().height
    }

    /// Returns the rectangle that covers the whole map.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.store.bounds()
    }

    /// Returns which sides of the map are walls.
    pub fn walls(&self) -> Sides {
        self.walls
    }

    /// Sets which sides of the map are walls.
    ///
    /// Every pixel beyond a wall is solid, and queries report it as rock. Pixels beyond an open
    /// side are air.
    pub fn set_walls(&mut self, walls: Sides) {
        self.walls = walls;
    }

    /// Returns the properties and the look of `material` in this terrain.
    #[inline]
    pub fn spec(&self, material: Material) -> &MaterialSpec {
        self.table.spec(material)
    }

    /// Sets the properties and the look of a built-in or custom material in this terrain.
    ///
    /// Friction and restitution are clamped between 0 and 1. For air, only the look can change.
    /// Changing `stops_bodies` or `stops_shots` costs one pass over the whole map.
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
        let mut table = self.table.clone();
        Arc::make_mut(&mut table).define(material, spec);
        self.set_table(table);
    }

    /// Returns the properties and the look of `fluid` in this terrain.
    #[inline]
    pub fn fluid_spec(&self, fluid: Fluid) -> &FluidSpec {
        self.table.chemistry.spec(fluid)
    }

    /// Sets the properties and the look of a built-in or custom fluid in this terrain. Water stays a liquid.
    pub fn define_fluid(&mut self, fluid: Fluid, spec: FluidSpec) {
        let mut table = self.table.clone();
        Arc::make_mut(&mut Arc::make_mut(&mut table).chemistry).define(fluid, spec);
        self.set_table(table);
    }

    /// Returns the table of reactions. A new terrain has the built-in ones, for fire, lava and acid.
    pub fn reactions(&self) -> &[Reaction] {
        self.table.chemistry.reactions()
    }

    /// Replaces the table of reactions. Where several fit the same pixels, they are tried in order.
    ///
    /// Fails, and changes nothing, if there are over 256, if a chance is not above 0 and at most 1, or if a
    /// reaction changes nothing, only swaps its pixels, starts from air alone, or repeats another.
    ///
    /// ```
    /// use wormcast::{Fluid, Material, Reaction, Terrain};
    ///
    /// const COAL: Material = Material::custom(0).unwrap();
    /// let mut land = Terrain::new(64, 64)?;
    /// let burns = Reaction::new((Fluid::FIRE, COAL), (Fluid::FIRE, Material::EMBER), 0.02);
    /// land.set_reactions(&[land.reactions(), &[burns]].concat())?;
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn set_reactions(&mut self, reactions: &[Reaction]) -> Result<()> {
        let mut table = self.table.clone();
        Arc::make_mut(&mut Arc::make_mut(&mut table).chemistry).set_reactions(reactions)?;
        self.set_table(table);
        Ok(())
    }

    pub(crate) fn set_table(&mut self, table: Arc<MaterialTable>) {
        if table.matches(&self.table) {
            return;
        }
        if table.solid_sets() != self.table.solid_sets() {
            self.store.set_solid_sets(table.solid_sets());
        }
        if table.powders() != self.table.powders() {
            self.store.clear_wear_of(table.powders());
        }
        let only_looks = table.behaves_like(&self.table);
        self.store.log_whole_map(if only_looks { Effect::Looks } else { Effect::Materials });
        self.table = table;
    }

    /// Returns the material of a pixel. Outside the map, returns rock beyond a wall and air
    /// elsewhere.
    #[inline]
    pub fn material_at(&self, pixel: [i32; 2]) -> Material {
        if self.store.contains(pixel) {
            self.store.material_at(pixel).firm()
        } else if self.crosses_wall(Rect::of_pixel(pixel)) {
            Material::ROCK
        } else {
            Material::AIR
        }
    }

    /// Returns whether a pixel flows as a powder: because its material is one, or because it has been
    /// [loosened](Self::loosen).
    #[inline]
    pub fn is_powder(&self, pixel: [i32; 2]) -> bool {
        self.store.contains(pixel) && self.table.powders().contains(self.store.material_at(pixel))
    }

    /// Returns the map and all that lies beyond its open sides.
    pub(crate) fn within_walls(&self) -> Rect {
        let (map, walls) = (self.bounds(), self.walls);
        let limit = |is_wall: bool, edge: i32, far: i32| if is_wall { edge } else { far };
        let start = [limit(walls.left, 0, i32::MIN), limit(walls.top, 0, i32::MIN)];
        Rect::between(
            start,
            [
                limit(walls.right, map.right(), i32::MAX),
                limit(walls.bottom, map.bottom(), i32::MAX),
            ],
        )
    }

    pub(crate) fn crosses_wall(&self, area: Rect) -> bool {
        self.walls.crossed_by(area, self.bounds())
    }

    /// Returns each material that occurs in the map, including air, with its pixel count.
    pub fn material_counts(&self) -> Vec<(Material, u64)> {
        let mut counts = [0; MATERIAL_COUNT];
        for (material, count) in self.store.counts() {
            counts[material.index()] += u64::from(count);
        }
        counts[0] = self.bounds().pixel_count() - counts.iter().sum::<u64>();
        Material::all().map(|m| (m, counts[m.index()])).filter(|&(_, count)| count > 0).collect()
    }

    /// Returns a hash of the simulation state, which networked players can compare to detect a
    /// desync. It covers the size, each pixel's material, fluid, speed and wear, the walls, the sea, the
    /// reactions, the physical properties of each substance, and the ticks since all was at rest.
    ///
    /// Equal terrains have the same hash on every platform, whatever edits produced them. Only the
    /// parts that changed since the last call are hashed again. Art, paint, looks and material
    /// names are not hashed.
    pub fn checksum(&self) -> u64 {
        let sea = self.sea_level.map_or(u32::MAX, i32::cast_unsigned);
        let parts = [
            self.store.checksum(),
            self.table.behaviour_hash(),
            u64::from(sea) << 32 | u64::from(self.clock),
        ];
        xxh3_64_with_seed(parts.map(u64::to_le_bytes).as_flattened(), self.walls.bits().into())
    }

    /// Returns a breakdown of the terrain's memory use.
    pub fn storage(&self) -> Storage {
        Storage { art_bytes: self.art.as_deref().map_or(0, Art::bytes), ..self.store.storage() }
    }

    /// Returns whether both terrains have the same size, art and specs, so that any visible
    /// difference is in their pixels.
    pub(crate) fn has_same_size_art_and_specs(&self, other: &Self) -> bool {
        self.bounds() == other.bounds()
            && self.table.matches(&other.table)
            && self.edges == other.edges
            && self.has_art_of(other)
    }

    pub(crate) fn has_art_of(&self, other: &Self) -> bool {
        // Clones share their art, so equal pointers avoid comparing the images.
        self.art.as_ref().map(Arc::as_ptr) == other.art.as_ref().map(Arc::as_ptr)
            || self.art == other.art
    }

    /// Returns a copy with no art, paint, fluids, wear or textures, which is small to save.
    #[cfg(all(feature = "physics", feature = "serde"))]
    pub(crate) fn materials_only(&self) -> Self {
        let mut table = self.table.clone();
        Arc::make_mut(&mut table).chemistry = MaterialTable::built_in().chemistry.clone();
        for material in Material::all()
            .filter(|&material| matches!(self.spec(material).look, crate::Look::Texture(_)))
        {
            Arc::make_mut(&mut table).define(
                material,
                self.spec(material).clone().with_look(crate::Look::Colour([0; 4])),
            );
        }
        Self { store: self.store.ground_only(), table, art: None, edges: None, ..self.clone() }
    }
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        (self.walls, self.sea_level, self.clock) == (other.walls, other.sea_level, other.clock)
            && self.has_same_size_art_and_specs(other)
            && self.store.has_same_pixels(&other.store)
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Terrain({}x{}, {:016x})", self.width(), self.height(), self.checksum())
    }
}
