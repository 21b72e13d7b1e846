//! The built-in substances that are hot, and so glow.

use super::{Fluid, FluidSet, Material, MaterialSet};

#[inline(always)]
pub(crate) fn hot_materials() -> MaterialSet {
    MaterialSet::of(Material::EMBER).or(MaterialSet::of(Material::BURNING_GUNPOWDER)).with_twins()
}

#[inline(always)]
pub(crate) fn hot_fluids() -> FluidSet {
    [Fluid::LAVA, Fluid::FIRE, Fluid::BURNING_OIL].into_iter().collect()
}
