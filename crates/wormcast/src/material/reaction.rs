//! Substances, and the reactions that turn them into one another.

use super::{Fluid, Material};

/// Anything that a pixel can hold. Most calls that take one also take a [`Material`] or a [`Fluid`].
///
/// As a substance, [`Material::AIR`] is an empty pixel: air that holds no fluid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Substance {
    /// Ground, a powder, or air.
    Material(Material),
    /// A liquid or a gas.
    Fluid(Fluid),
}

/// A fluid's ID as a substance is this much above its own.
const FIRST_FLUID_ID: u8 = 128;

impl Substance {
    /// An empty pixel.
    pub const AIR: Self = Self::Material(Material::AIR);

    /// Returns a material's ID, or a fluid's ID plus 128.
    pub const fn id(self) -> u8 {
        match self {
            Self::Material(material) => material.id(),
            Self::Fluid(fluid) => fluid.id() + FIRST_FLUID_ID,
        }
    }

    /// Returns the substance with this [`id`](Self::id), if there is one.
    pub fn from_id(id: u8) -> Option<Self> {
        match id.checked_sub(FIRST_FLUID_ID) {
            Some(id) => Fluid::from_id(id).map(Self::Fluid),
            None => Material::from_id(id).map(Self::Material),
        }
    }

    /// Iterates over all materials, and then all fluids.
    pub fn all() -> impl Iterator<Item = Self> {
        Material::all().map(Self::Material).chain(Fluid::all().map(Self::Fluid))
    }
}

impl From<Material> for Substance {
    fn from(material: Material) -> Self {
        Self::Material(material)
    }
}

impl From<Fluid> for Substance {
    fn from(fluid: Fluid) -> Self {
        Self::Fluid(fluid)
    }
}

/// A row of a terrain's [table of reactions](crate::Terrain::set_reactions): two pixels that share an
/// edge become others, or one pixel changes by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Reaction {
    /// What the first pixel is. Tiles that hold none of this cost nothing, so put the rarer one first.
    pub from: Substance,
    /// What the first pixel becomes.
    pub to: Substance,
    /// What the second pixel is and what it becomes, or `None` if the first changes by itself.
    pub other: Option<(Substance, Substance)>,
    /// The chance in each tick, above 0 and at most 1. Two pixels are tried together in every fourth
    /// tick, so for a pair all chances from 0.25 up act alike.
    pub chance: f32,
    /// Whether the ground that it makes is [loosened](crate::Terrain::loosen), so that it sinks and heaps up.
    pub crumbles: bool,
}

impl Reaction {
    /// Creates a reaction in which two pixels that touch become `outputs`, in the same order.
    pub fn new(
        inputs: (impl Into<Substance>, impl Into<Substance>),
        outputs: (impl Into<Substance>, impl Into<Substance>),
        chance: f32,
    ) -> Self {
        let other = Some((inputs.1.into(), outputs.1.into()));
        Self { from: inputs.0.into(), to: outputs.0.into(), other, chance, crumbles: false }
    }

    /// Creates a reaction in which a pixel changes by itself, as an ember burns out.
    pub fn decay(from: impl Into<Substance>, to: impl Into<Substance>, chance: f32) -> Self {
        Self { from: from.into(), to: to.into(), other: None, chance, crumbles: false }
    }

    /// Returns this reaction with [`crumbles`](Self::crumbles) changed.
    #[must_use]
    pub fn with_crumbles(self, crumbles: bool) -> Self {
        Self { crumbles, ..self }
    }

    /// Returns the same reaction with its two pixels exchanged.
    pub(crate) fn reversed(self) -> Self {
        let Some((from, to)) = self.other else { return self };
        Self { from, to, other: Some((self.from, self.to)), ..self }
    }

    /// Returns its form in files: four IDs, where 255 is none, the chance, and whether it crumbles.
    pub(crate) fn to_bytes(self) -> [u8; 9] {
        let [c, d] = self.other.map_or([u8::MAX; 2], |(from, to)| [from.id(), to.id()]);
        let [e, f, g, h] = self.chance.to_le_bytes();
        [self.from.id(), self.to.id(), c, d, e, f, g, h, self.crumbles.into()]
    }
}
