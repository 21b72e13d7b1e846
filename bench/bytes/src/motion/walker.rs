//! Walking, climbing and falling.

use super::body::Body;
use super::vector::{GRAVITY, add_scaled, capped, crossings, finite, held_offset, held_pixel};
use crate::catalogue::fraction;
use crate::geometry::{Rect, Side};
use crate::limits::MAX_SPEED;
use crate::material::{Layer, Material};
use crate::terrain::Terrain;

const MAX_CLIMB: u32 = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walker {
    pub acceleration: [f32; 2],
    pub climb: u32,
    pub climb_cost: f32,
    pub descend: u32,
    pub air_control: f32,
    pub braking: f32,
    pub restitution: f32,
    pub min_bounce_speed: f32,
    pub layer: Layer,
}

impl Default for Walker {
    fn default() -> Self {
        Self {
            acceleration: GRAVITY,
            climb: 3,
            climb_cost: 1.0,
            descend: 3,
            air_control: 0.1,
            braking: 0.15,
            restitution: 0.0,
            min_bounce_speed: 1.0,
            layer: Layer::Bodies,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Step {
    pub ground: Option<Material>,
    pub wall: Option<Side>,
    pub ceiling: bool,
    pub climbed: u32,
    pub impact_speed: f32,
    pub inside: bool,
}

impl Walker {
    pub fn step(&self, terrain: &Terrain, body: &mut Body, walk: f32) -> Step {
        body.pixel = held_pixel(body.pixel);
        let mut step = Step::default();
        if terrain.overlaps(body.area(), self.layer) {
            (body.velocity, body.stride, body.on_ground) = ([0.0; 2], 0.0, false);
            step.inside = true;
            return step;
        }
        let before = capped(body.velocity);
        body.velocity = capped(add_scaled(before, capped(self.acceleration), 1.0));
        // The mean speed over the tick puts a jump on its true parabola.
        let fall = (before[1] + body.velocity[1]) * 0.5;
        step.ground = if fall >= 0.0 { self.ground_under(terrain, body.area()) } else { None };

        self.steer(terrain, body, walk, step.ground);
        self.move_across(terrain, body, &mut step);
        if step.ground.is_some() && body.on_ground && before[1] == 0.0 {
            body.velocity[1] = 0.0;
        } else {
            self.move_vertically(terrain, body, fall, before[1], &mut step);
        }
        body.on_ground = step.ground.is_some();
        step
    }

    #[inline]
    fn ground_under(&self, terrain: &Terrain, area: Rect) -> Option<Material> {
        terrain.surface(area.beside(Side::Bottom, 1), self.layer)
    }

    #[inline]
    fn steer(&self, terrain: &Terrain, body: &mut Body, walk: f32, ground: Option<Material>) {
        let [walk, stride] = [walk, body.stride].map(|v| finite(v).clamp(-MAX_SPEED, MAX_SPEED));
        let friction = ground.map(|material| terrain.spec(material).friction);
        let grip = friction.unwrap_or(fraction(self.air_control));
        body.stride = stride * (1.0 - grip) + walk * grip + 0.0;
        let brake = finite(self.braking).max(0.0) * friction.unwrap_or(0.0);
        body.velocity[0] -= body.velocity[0].clamp(-brake, brake);
    }

    #[inline]
    fn move_across(&self, terrain: &Terrain, body: &mut Body, step: &mut Step) {
        let speed = (body.velocity[0] + body.stride).clamp(-MAX_SPEED, MAX_SPEED);
        if speed == 0.0 {
            return;
        }
        let (side, sign) = (Side::leading(0, speed > 0.0), speed.signum());
        // From here on, distances count forward. Turning round drops what was owed.
        let mut debt = (finite(body.climb_debt) * sign).max(0.0);
        let paid = debt.min(speed.abs());
        debt -= paid;
        let mut ahead = held_offset(body.offset[0]) * sign + (speed.abs() - paid);
        let mut area = body.area();
        while ahead > 0.5 {
            let Some(rise) = self.rise_to_pass(terrain, area, side, step.ground.is_some()) else {
                let wall = terrain.surface(area.beside(side, 1), self.layer);
                let into_wall = (body.velocity[0] * sign).max(0.0);
                body.velocity[0] -= sign * (into_wall + self.rebound(terrain, wall, into_wall));
                (body.stride, ahead) = (0.0, 0.5);
                (step.wall, step.impact_speed) = (Some(side), into_wall);
                break;
            };
            area = area.advanced(Side::Top, rise).advanced(side, 1);
            step.climbed += rise;
            let cost = rise as f32 * finite(self.climb_cost).clamp(0.0, MAX_SPEED);
            let paid = cost.min(ahead - 0.5);
            debt += cost - paid;
            ahead -= 1.0 + paid;
            if step.ground.is_some() {
                (area, step.ground) = self.follow_ground(terrain, area);
            }
        }
        body.pixel = [area.x, area.y];
        body.offset[0] = held_offset(ahead * sign);
        body.climb_debt = debt * sign + 0.0;
    }

    #[inline]
    fn rise_to_pass(
        &self,
        terrain: &Terrain,
        area: Rect,
        side: Side,
        on_ground: bool,
    ) -> Option<u32> {
        let highest = if on_ground { self.climb.min(MAX_CLIMB) } else { 0 };
        let ahead = area.beside(side, 1);
        let mut rise = 0;
        while terrain.overlaps(ahead.advanced(Side::Top, rise), self.layer) {
            if rise == highest {
                return None;
            }
            rise += 1;
        }
        (rise == 0 || !terrain.overlaps(area.beside(Side::Top, rise), self.layer)).then_some(rise)
    }

    #[inline]
    fn follow_ground(&self, terrain: &Terrain, area: Rect) -> (Rect, Option<Material>) {
        for drop in 0..self.descend.min(MAX_CLIMB) + 1 {
            let lowered = area.advanced(Side::Bottom, drop);
            if let Some(ground) = self.ground_under(terrain, lowered) {
                return (lowered, Some(ground));
            }
        }
        (area, None)
    }

    fn move_vertically(
        &self,
        terrain: &Terrain,
        body: &mut Body,
        distance: f32,
        before: f32,
        step: &mut Step,
    ) {
        let start = held_offset(body.offset[1]);
        let (side, whole) = (Side::leading(1, distance >= 0.0), crossings(start + distance));
        let free = terrain.room(body.area(), side, whole.unsigned_abs(), self.layer);
        let area = body.area().advanced(side, free);
        body.pixel[1] = area.y;
        body.offset[1] = start + distance - whole as f32 + 0.0;
        step.ground = None;
        let Some(material) = terrain.surface(area.beside(side, 1), self.layer) else { return };

        // The speed on arrival comes from the height, so that a bounce cannot add energy.
        let sign = if side == Side::Bottom { 1.0 } else { -1.0 };
        let fallen = sign * free as f32 - start;
        let speed = (before * before + 2.0 * capped(self.acceleration)[1] * fallen).max(0.0).sqrt();
        let rebound = self.rebound(terrain, Some(material), speed).min(MAX_SPEED);
        (body.offset[1], body.velocity[1]) = (0.0, 0.0 - sign * rebound);
        step.impact_speed = step.impact_speed.max(speed);
        step.ceiling = side == Side::Top;
        step.ground = (side == Side::Bottom && rebound == 0.0).then_some(material);
    }

    fn rebound(&self, terrain: &Terrain, material: Option<Material>, speed: f32) -> f32 {
        let bounce = material.map_or(0.0, |material| terrain.spec(material).restitution);
        if speed < finite(self.min_bounce_speed) {
            0.0
        } else {
            speed * bounce.max(fraction(self.restitution))
        }
    }
}
