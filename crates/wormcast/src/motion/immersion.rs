//! Buoyancy and drag in liquids.

use super::clamps::finite;
use crate::geometry::Rect;
use crate::material::Fluid;
use crate::maths::fraction;
use crate::terrain::Terrain;

pub struct Immersion {
    /// The share of the area that is in a liquid, above 0 and up to 1.
    pub share: f32,
    /// The buoyancy, as a multiple of gravity.
    pub lift: f32,
    pub drag: f32,
}

impl Immersion {
    /// Scales `buoyancy` and `drag` by the share of `area` that is in each liquid, and by its own figures.
    /// Returns `None` if liquids make no difference there.
    #[inline(always)]
    pub fn of(terrain: &Terrain, area: Rect, buoyancy: f32, drag: f32) -> Option<Self> {
        let has_liquid = terrain.store.has_fluids() || terrain.sea_level.is_some();
        let matters = has_liquid && (buoyancy != 0.0 || drag != 0.0);
        if matters { Self::measure(terrain, area, buoyancy, drag) } else { None }
    }

    #[inline(never)]
    fn measure(terrain: &Terrain, area: Rect, buoyancy: f32, drag: f32) -> Option<Self> {
        let [mut wet, mut weight, mut thickness] = [0.0; 3];
        let mut add = |fluid, pixels: u64| {
            let spec = terrain.fluid_spec(fluid);
            wet += pixels as f32;
            weight += spec.density * pixels as f32;
            thickness += spec.drag * pixels as f32;
        };
        let liquids = terrain.table.chemistry.liquids();
        terrain.store.count_fluids(area.intersection(terrain.bounds()), liquids, &mut add);
        add(Fluid::WATER, terrain.sea_in(area));
        let pixels = area.pixel_count() as f32;
        (wet > 0.0).then(|| Self {
            share: wet / pixels,
            lift: finite(buoyancy) * (weight / pixels),
            drag: fraction(fraction(drag) * (thickness / pixels)),
        })
    }
}
