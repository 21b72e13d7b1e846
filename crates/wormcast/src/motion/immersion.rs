//! Buoyancy and drag in water.

use super::clamps::finite;
use crate::geometry::Rect;
use crate::maths::fraction;
use crate::terrain::Terrain;

pub struct Immersion {
    /// The buoyancy, as a multiple of gravity.
    pub lift: f32,
    pub drag: f32,
}

impl Immersion {
    /// Scales `buoyancy` and `drag` by the fraction of `area` that is under water.
    pub fn of(terrain: &Terrain, area: Rect, buoyancy: f32, drag: f32) -> Self {
        let share = terrain.water_in(area) as f32 / area.pixel_count() as f32;
        Self { lift: finite(buoyancy) * share, drag: fraction(drag) * share }
    }
}
