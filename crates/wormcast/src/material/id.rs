//! What a pixel can be made of.

/// How many material numbers there are: one for each bit of a [`MaterialSet`].
pub(crate) const MATERIAL_COUNT: usize = 64;

/// Numbers below this are kept for built-in materials.
const FIRST_CUSTOM: u8 = 16;

/// What a pixel is made of. Each terrain has a [`MaterialSpec`] that says how it behaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "u8", into = "u8"))]
pub struct Material(u8);

impl Material {
    /// Nothing. A carve leaves this behind.
    pub const AIR: Self = Self(0);
    /// Ordinary ground, of hardness 10.
    pub const DIRT: Self = Self(1);
    /// Indestructible ground.
    pub const ROCK: Self = Self(2);
    /// Stops shots but not bodies. Hardness 5.
    pub const LOOSE_DIRT: Self = Self(3);
    /// Stops bodies but not shots. Indestructible.
    pub const BARRIER: Self = Self(4);
    /// Slippery ground, of hardness 10.
    pub const ICE: Self = Self(5);
    /// Springy ground, of hardness 10.
    pub const BOUNCY: Self = Self(6);
    /// A [powder](MaterialSpec::is_powder), of hardness 3.
    pub const SAND: Self = Self(7);

    /// One of your own 48 materials, for `index` from 0 to 47. It is like dirt until you
    /// [define](crate::Terrain::define) it.
    ///
    /// ```
    /// # use wormcast::Material;
    /// const STEEL: Material = Material::custom(0).unwrap();
    /// ```
    pub const fn custom(index: u8) -> Option<Self> {
        Self::from_id(index.saturating_add(FIRST_CUSTOM))
    }

    /// Its number in files: 0 to 7 for the built-in ones, and 16 to 63 for your own.
    pub const fn id(self) -> u8 {
        self.0
    }

    /// The material with this [`id`](Self::id), if there is one.
    pub const fn from_id(id: u8) -> Option<Self> {
        let known = id <= Self::SAND.0 || (id >= FIRST_CUSTOM && id < MATERIAL_COUNT as u8);
        if known { Some(Self(id)) } else { None }
    }

    /// The remainder lets the compiler drop bounds checks on tables of materials.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % MATERIAL_COUNT
    }

    /// Every material that a terrain can hold: the built-in ones from air on, and then your own.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..MATERIAL_COUNT as u8).filter_map(Self::from_id)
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

/// Which materials count as solid in a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Layer {
    /// Those that stop bodies.
    Bodies,
    /// Those that stop shots.
    Shots,
}

/// A bit for each material.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Vec<Material>", into = "Vec<Material>"))]
pub(crate) struct MaterialSet(u64);

impl MaterialSet {
    /// Every material but air.
    pub const MATTER: Self = Self(!1);

    #[inline]
    pub fn of(material: Material) -> Self {
        Self(1 << material.index())
    }

    #[inline]
    pub fn contains(self, material: Material) -> bool {
        self.0 >> material.index() & 1 != 0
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

    /// In order of number.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Material> {
        crate::geometry::bits::ones(self.0).map(|id| Material(id as u8))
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
        // A set such as `MATTER` also has bits that stand for no material.
        Material::all().filter(|&material| set.contains(material)).collect()
    }
}
