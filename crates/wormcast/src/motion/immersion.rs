//! What water does to a mover.

use super::clamps::finite;
use crate::geometry::Rect;
use crate::maths::fraction;
use crate::terrain::Terrain;

pub struct Immersion {
    /// In gravities.
    pub lift: f32,
    pub drag: f32,
}

impl Immersion {
    /// `buoyancy` and `drag` are for an `area` that is wholly under water.
    pub fn of(terrain: &Terrain, area: Rect, buoyancy: f32, drag: f32) -> Self {
        let share = terrain.water_in(area) as f32 / area.pixel_count() as f32;
        Self { lift: finite(buoyancy) * share, drag: fraction(drag) * share }
    }
}
