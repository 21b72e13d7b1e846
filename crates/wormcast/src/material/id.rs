//! Material IDs, collision layers and sets of materials.

/// The number of material IDs: one for each bit of a [`MaterialSet`].
pub(crate) const MATERIAL_COUNT: usize = 64;

/// The same, with their loose twins.
pub(crate) const MATERIAL_SLOTS: usize = 2 * MATERIAL_COUNT;

/// IDs below this are reserved for built-in materials.
const FIRST_CUSTOM: u8 = 16;

/// The ID of the material that a pixel is made of. Each terrain has a
/// [`MaterialSpec`](crate::MaterialSpec) for each material, which defines its behaviour and look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "u8", into = "u8"))]
pub struct Material(u8);

impl Material {
    /// Empty space. Carving turns pixels into air.
    pub const AIR: Self = Self(0);
    /// Ordinary ground, with hardness 10.
    pub const DIRT: Self = Self(1);
    /// Indestructible ground.
    pub const ROCK: Self = Self(2);
    /// Stops shots but not bodies. Hardness 5.
    pub const LOOSE_DIRT: Self = Self(3);
    /// Stops bodies but not shots. Indestructible.
    pub const BARRIER: Self = Self(4);
    /// Slippery ground, with hardness 10.
    pub const ICE: Self = Self(5);
    /// Bouncy ground, with hardness 10.
    pub const BOUNCY: Self = Self(6);
    /// A [powder](crate::MaterialSpec::is_powder) that falls and piles up, with hardness 3.
    pub const SAND: Self = Self(7);
    /// Ground that burns, with hardness 10.
    pub const WOOD: Self = Self(8);
    /// Wood that is alight, with hardness 4. It still holds things up, until it burns out.
    pub const EMBER: Self = Self(9);
    /// An ember that water has put out, with hardness 4.
    pub const CHARCOAL: Self = Self(10);
    /// Lava that water has cooled, with hardness 30.
    pub const STONE: Self = Self(11);
    /// A powder that burns fast, with hardness 3.
    pub const GUNPOWDER: Self = Self(12);
    /// Gunpowder that is alight.
    pub const BURNING_GUNPOWDER: Self = Self(13);
    /// What the veins of a [mine](crate::Style::Mine) are made of, with hardness 60.
    pub const ORE: Self = Self(14);

    /// Returns one of the 48 custom materials, or `None` if `index` is over 47. A custom material
    /// behaves like dirt until you [define](crate::Terrain::define) it.
    ///
    /// ```
    /// # use wormcast::Material;
    /// const STEEL: Material = Material::custom(0).unwrap();
    /// ```
    pub const fn custom(index: u8) -> Option<Self> {
        Self::from_id(index.saturating_add(FIRST_CUSTOM))
    }

    /// Returns the numeric ID that files store: 0 to 14 for built-in materials, and 16 to 63 for
    /// custom ones.
    pub const fn id(self) -> u8 {
        self.0
    }

    /// Returns the material with this [`id`](Self::id), if there is one.
    pub const fn from_id(id: u8) -> Option<Self> {
        let known = id <= Self::ORE.0 || (id >= FIRST_CUSTOM && id < MATERIAL_COUNT as u8);
        if known { Some(Self(id)) } else { None }
    }

    /// Returns the index into per-material tables. The `%` lets the compiler drop bounds checks.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % MATERIAL_COUNT
    }

    /// Iterates over all materials in order of ID: air, the other built-in materials, then the
    /// custom ones.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..MATERIAL_COUNT as u8).filter_map(Self::from_id)
    }
}

/// Inside the store, each material has a loose twin, whose ID is 64 higher. It is the same material, but
/// flows as a powder. No public call returns one.
impl Material {
    pub(crate) const fn loose(self) -> Self {
        Self(self.0 | MATERIAL_COUNT as u8)
    }

    #[inline(always)]
    pub(crate) const fn firm(self) -> Self {
        Self(self.index() as u8)
    }

    /// Like `index`, but tells a loose twin apart.
    #[inline(always)]
    pub(crate) const fn slot(self) -> usize {
        self.0 as usize % MATERIAL_SLOTS
    }

    /// Like `from_id`, but also accepts the IDs of loose twins.
    #[cfg(feature = "save")]
    pub(crate) fn from_stored_id(id: u8) -> Option<Self> {
        let firm = Self::from_id(Self(id).firm().0)?;
        (id == firm.0 || id == firm.loose().0 && firm != Self::AIR).then_some(Self(id))
    }
}

impl From<Material> for u8 {
    fn from(material: Material) -> u8 {
        material.0
    }
}

impl TryFrom<u8> for Material {
    type Error = crate::error::Error;

    fn try_from(id: u8) -> Result<Self, Self::Error> {
        let unknown = || format!("there is no material number {id}");
        Self::from_id(id)
            .ok_or_else(|| Self::Error::new(crate::error::ErrorKind::Invalid, unknown()))
    }
}

/// A collision layer, which selects the materials that count as solid in a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Layer {
    /// Materials whose spec has [`stops_bodies`](crate::MaterialSpec::stops_bodies) set are solid.
    Bodies,
    /// Materials whose spec has [`stops_shots`](crate::MaterialSpec::stops_shots) set are solid.
    Shots,
}

/// A set of materials, stored as one bit per ID.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Vec<Material>", into = "Vec<Material>"))]
pub(crate) struct MaterialSet(u128);

impl MaterialSet {
    /// Every material but air.
    pub const NON_AIR: Self = Self(!1);

    #[inline]
    pub fn of(material: Material) -> Self {
        Self(1 << material.slot())
    }

    #[inline]
    pub fn contains(self, material: Material) -> bool {
        self.0 >> material.slot() & 1 != 0
    }

    #[inline]
    pub fn only(self) -> Option<Material> {
        self.0.is_power_of_two().then(|| Material(self.0.trailing_zeros() as u8))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Iterates over the materials in order of ID.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Material> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let id = (rest != 0).then(|| rest.trailing_zeros())?;
            rest &= rest - 1;
            Some(Material(id as u8))
        })
    }

    /// Returns a bit for the ID of each material that is in the set, or whose loose twin is.
    #[cfg(feature = "flow")]
    #[inline(always)]
    pub fn ids(self) -> u64 {
        self.0 as u64 | (self.0 >> MATERIAL_COUNT) as u64
    }

    /// Returns the set without any loose twin.
    #[inline]
    pub fn firm(self) -> Self {
        Self(self.0 & u128::from(u64::MAX))
    }

    /// Returns the set with the loose twin of each of its materials.
    #[inline]
    pub fn with_twins(self) -> Self {
        Self(self.0 | self.0 << MATERIAL_COUNT)
    }
}

impl FromIterator<Material> for MaterialSet {
    fn from_iter<I: IntoIterator<Item = Material>>(materials: I) -> Self {
        materials.into_iter().fold(Self::default(), |set, material| set.or(Self::of(material)))
    }
}

impl From<Vec<Material>> for MaterialSet {
    fn from(materials: Vec<Material>) -> Self {
        materials.into_iter().collect()
    }
}

impl From<MaterialSet> for Vec<Material> {
    fn from(set: MaterialSet) -> Self {
        // A set such as `NON_AIR` also has bits for unassigned IDs.
        Material::all().filter(|&material| set.contains(material)).collect()
    }
}
