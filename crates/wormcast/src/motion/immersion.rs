//! Buoyancy and drag in liquids.

use super::clamps::finite;
use crate::geometry::Rect;
use crate::material::Fluid;
use crate::maths::fraction;
use crate::terrain::Terrain;

pub struct Immersion {
    /// The buoyancy, as a multiple of gravity.
    pub lift: f32,
    pub drag: f32,
}

impl Immersion {
    /// Scales `buoyancy` and `drag` by the share of `area` that is in each liquid, and by its own figures.
    pub fn of(terrain: &Terrain, area: Rect, buoyancy: f32, drag: f32) -> Self {
        let [mut weight, mut thickness] = [0.0; 2];
        let mut add = |fluid, pixels: u64| {
            let spec = terrain.fluid_spec(fluid);
            weight += spec.density * pixels as f32;
            thickness += spec.drag * pixels as f32;
        };
        let liquids = terrain.table.chemistry.liquids();
        terrain.store.count_fluids(area.intersection(terrain.bounds()), liquids, &mut add);
        add(Fluid::WATER, terrain.sea_in(area));
        let pixels = area.pixel_count() as f32;
        Self {
            lift: finite(buoyancy) * (weight / pixels),
            drag: fraction(fraction(drag) * (thickness / pixels)),
        }
    }
}
