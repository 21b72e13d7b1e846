//! Liquids and gases: their IDs, and how each behaves and looks.

use super::Look;
use crate::error::{Error, ErrorKind};
use crate::settings::settings;

/// The number of fluid IDs, assigned or not.
pub(crate) const FLUID_COUNT: usize = 48;

/// IDs below this are reserved for built-in fluids.
const FIRST_CUSTOM: u8 = 16;

/// The ID of a liquid or a gas. Each terrain has a [`FluidSpec`] for each.
///
/// Fluids are stored apart from materials, and lie only where the material is air. They are never solid,
/// hold nothing up, and are not removed by carving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "u8", into = "u8"))]
pub struct Fluid(u8);

impl Fluid {
    /// Puts out fire, and turns lava to stone.
    pub const WATER: Self = Self(0);
    /// Floats on water, and burns.
    pub const OIL: Self = Self(1);
    /// Heavy and slow. It lights what burns.
    pub const LAVA: Self = Self(2);
    /// Dissolves every built-in material that is destructible, and is used up by that.
    pub const ACID: Self = Self(3);
    /// A gas, from water that meets heat.
    pub const STEAM: Self = Self(4);
    /// A gas, from fire.
    pub const SMOKE: Self = Self(5);
    /// Flames: a short-lived gas that lights what burns.
    pub const FIRE: Self = Self(6);
    /// Oil that is alight.
    pub const BURNING_OIL: Self = Self(7);

    /// Inside the store, two more planes lie beside the fluids. They are the low and the high bit of the
    /// speed of each pixel that is falling.
    #[cfg(any(feature = "flow", feature = "save"))]
    pub(crate) const SPEED_BITS: [Self; 2] = [Self(62), Self(63)];

    /// Returns one of the 32 custom fluids, or `None` if `index` is over 31. A custom fluid is a liquid
    /// like water until you [define](crate::Terrain::define_fluid) it.
    pub const fn custom(index: u8) -> Option<Self> {
        Self::from_id(index.saturating_add(FIRST_CUSTOM))
    }

    /// Returns the numeric ID that files store: 0 to 7 for built-in fluids, and 16 to 47 for custom ones.
    pub const fn id(self) -> u8 {
        self.0
    }

    /// Returns the fluid with this [`id`](Self::id), if there is one.
    pub const fn from_id(id: u8) -> Option<Self> {
        let known = id <= Self::BURNING_OIL.0 || (id >= FIRST_CUSTOM && id < FLUID_COUNT as u8);
        if known { Some(Self(id)) } else { None }
    }

    /// Iterates over all fluids in order of ID.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..FLUID_COUNT as u8).filter_map(Self::from_id)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<Fluid> for u8 {
    fn from(fluid: Fluid) -> u8 {
        fluid.0
    }
}

impl TryFrom<u8> for Fluid {
    type Error = Error;

    fn try_from(id: u8) -> Result<Self, Error> {
        Self::from_id(id)
            .ok_or_else(|| Error::new(ErrorKind::Invalid, format!("there is no fluid number {id}")))
    }
}

settings! {
    /// How a liquid or a gas behaves and looks. The default behaves like water.
    #[derive(PartialEq)]
    pub struct FluidSpec: Stored {
        /// The fluid's name. At most 255 bytes are kept.
        pub name: String = String::new(),
        /// Whether it rises, spreads and fades, instead of falling and finding its level.
        pub is_gas: bool = false => with_gas,
        /// A liquid's density, where water's is 1, clamped between 0 and 100. The lighter of two liquids floats.
        /// It also scales a mover's `buoyancy`.
        pub density: f32 = 1.0,
        /// How slowly a liquid spreads, from 0 (as water) to 1 (fifty times as slowly).
        pub viscosity: f32 = 0.0,
        /// Scales a mover's `water_drag` in this liquid. It is clamped between 0 and 100.
        pub drag: f32 = 1.0,
        /// The mean number of ticks until a pixel of gas fades, clamped between 1 and 65,536.
        pub lifetime: u32 = 120,
        /// How it is drawn. It is blended over the background.
        pub look: Look = Look::Colour([150, 150, 150, 185]),
    }
}

impl FluidSpec {
    /// Creates a spec with the given name and look, and the physical properties of water.
    pub fn new(name: impl Into<String>, look: Look) -> Self {
        Self { name: name.into(), look, ..Self::default() }
    }
}

/// A set of fluids, stored as one bit per ID.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FluidSet(u64);

impl FluidSet {
    /// Every fluid, without the speed bits.
    pub const ALL: Self = Self((1 << FLUID_COUNT) - 1);

    #[inline(always)]
    pub fn of(fluid: Fluid) -> Self {
        Self(1 << fluid.0)
    }

    #[inline(always)]
    pub fn contains(self, fluid: Fluid) -> bool {
        self.0 >> fluid.0 & 1 != 0
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Fluid> {
        crate::geometry::bits::ones(self.0).map(|id| Fluid(id as u8))
    }

    /// Returns the number of fluids in the set that have a lower ID.
    #[inline(always)]
    pub fn count_before(self, fluid: Fluid) -> usize {
        (self.0 & !(!0 << fluid.0)).count_ones() as usize
    }

    /// Returns a bit for each ID.
    #[cfg(feature = "flow")]
    #[inline(always)]
    pub fn ids(self) -> u64 {
        self.0
    }

    #[cfg(feature = "flow")]
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl FromIterator<Fluid> for FluidSet {
    fn from_iter<I: IntoIterator<Item = Fluid>>(fluids: I) -> Self {
        Self(fluids.into_iter().fold(0, |set, fluid| set | Self::of(fluid).0))
    }
}
