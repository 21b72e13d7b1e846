//! What each substance costs a route, and which are deadly.

use crate::material::{Fluid, Material, Substance};

/// What it costs a body to touch each material, liquid and gas on its route.
///
/// A cost is the number of extra ticks that one tick of touching counts as. At 3, a body walks up to
/// four times as far to avoid the substance. By default lava, acid and all that is alight are
/// [deadly](Self::DEADLY), and the rest is free.
///
/// ```
/// use wormcast::{Costs, Fluid, Follower};
///
/// let salamander = Costs::default().with(Fluid::LAVA, 0.0).with(Fluid::WATER, Costs::DEADLY);
/// let mut follower = Follower::new([150, 41]);
/// follower.set_costs(salamander);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Costs(pub(super) Vec<(Substance, f32)>);

impl Default for Costs {
    fn default() -> Self {
        let fluids =
            [Fluid::LAVA, Fluid::ACID, Fluid::FIRE, Fluid::BURNING_OIL].map(Substance::from);
        let materials = [Material::EMBER, Material::BURNING_GUNPOWDER].map(Substance::from);
        Self(fluids.into_iter().chain(materials).map(|deadly| (deadly, Self::DEADLY)).collect())
    }
}

impl Costs {
    /// The cost of a substance that routes keep clear of: by one pixel, or by four if it is a gas. A
    /// body that touches one already takes a short way out.
    pub const DEADLY: f32 = 1_000_000.0;

    /// Returns these costs with that of `substance` changed. The cost is clamped between 0 and
    /// [`DEADLY`](Self::DEADLY). Air is always free.
    #[must_use]
    pub fn with(mut self, substance: impl Into<Substance>, cost: f32) -> Self {
        let substance = substance.into();
        self.0.retain(|own| own.0 != substance);
        if cost > 0.0 && substance != Substance::AIR {
            self.0.push((substance, cost.min(Self::DEADLY)));
        }
        self
    }

    /// Returns the cost of `substance`.
    pub fn of(&self, substance: impl Into<Substance>) -> f32 {
        let substance = substance.into();
        self.0.iter().find(|own| own.0 == substance).map_or(0.0, |own| own.1.max(0.0))
    }
}
