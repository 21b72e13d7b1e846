//! One tick of a body: walking, climbing, sliding, flying and landing.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::body::Body;
use super::clamps::{
    apply_drag, clamped_fall, clamped_offset, clamped_pixel, clamped_velocity, crossings, finite,
};
use super::clearance::Surroundings;
use super::flight::Bounce;
use super::footing::Footing;
use super::walker::{MAX_CLIMB, Step, Walker};
use crate::geometry::{Rect, Side};
use crate::limits::MAX_SPEED;
use crate::material::Material;
use crate::maths::fraction;
use crate::maths::{add_scaled, dot};
use crate::terrain::Terrain;

/// The result of moving one pixel along x.
struct PixelMove {
    area: Rect,
    rise: u32,
    ground: Option<Material>,
}

/// The vertical part of a tick's move.
#[derive(Clone, Copy)]
struct Fall {
    /// The speed at the start of the tick.
    speed: f32,
    /// The offset from the body's pixel at which the tick began.
    start: f32,
    distance: f32,
}

/// Advances `body` by one tick, with no regard for liquids.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn tick(walker: &Walker, terrain: &Terrain, body: &mut Body, walk: f32) -> Step {
    body.pixel = clamped_pixel(body.pixel);
    match walker.step_fast_path(terrain, body, walk) {
        Some(step) => step,
        None => walker.step_general(terrain, body, walk),
    }
}

/// Subtracts the body's climb debt from this tick's `distance` in direction `sign`. Returns how far
/// ahead of its pixel's centre the body ends up, and the remaining debt. Turning around cancels the
/// debt.
#[inline(always)]
fn pay_debt(body: &Body, distance: f32, sign: f32) -> (f32, f32) {
    let debt = (finite(body.climb_debt) * sign).max(0.0);
    let paid = debt.min(distance);
    (clamped_offset(body.offset[0]) * sign + (distance - paid), debt - paid)
}

impl Walker {
    /// The fast path of `step_general`, for the most common case: walking at most one pixel along
    /// the ground with no other velocity. In any other case it returns `None` and changes nothing.
    ///
    /// It does not branch on whether the body reaches the next pixel, because that branch would be
    /// mispredicted.
    #[inline(always)]
    fn step_fast_path(&self, terrain: &Terrain, body: &mut Body, walk: f32) -> Option<Step> {
        let [wind, gravity] = self.acceleration;
        let is_still =
            body.on_ground() & (body.velocity == [0.0; 2]) & (wind == 0.0) & (gravity >= 0.0);
        let is_gentle =
            (walk.abs() <= 1.0) & (body.stride.abs() <= 1.0) & (body.offset[0].abs() <= 0.5);
        let is_usual = self.max_slope.is_none() & self.one_way.is_none();
        if !(is_usual & is_still & is_gentle & body.climb_debt.is_finite()) {
            return None;
        }
        let area = body.area();
        let heading = if walk == 0.0 { body.stride } else { walk };
        let toward = select_unpredictable(heading < 0.0, -1, 1);
        let around = self.surroundings(terrain, area, toward)?;
        let Surroundings { here, next, .. } = around;
        if here.is_blocked() | (here.drop_from(0) > 0) {
            return None;
        }
        let grip = terrain.spec(self.floor(terrain, area, &around)).friction;
        let stride = body.stride * (1.0 - grip) + walk * grip + 0.0;
        let sign = toward as f32;
        let (ahead, debt) = pay_debt(body, stride * sign, sign);

        let rise = next.rise_to_clear().min(self.climb);
        let drop = next.drop_from(rise);
        let is_plain = next.fits_at(rise) & here.has_headroom(rise) & (drop <= self.descend);
        let moves = ahead > 0.5;
        if (stride * sign <= 0.0) | (ahead > 1.5) | (moves & !is_plain) {
            // The body is standing still, turning around, or at a wall or a cliff.
            return None;
        }
        let (after, owed) = self.pay_for_move(ahead, rise);
        let moved_pixel = [area.x + toward, area.y - rise as i32 + drop as i32];
        let [x, y] = select_unpredictable(moves, moved_pixel, body.pixel);
        let [ahead, debt] = select_unpredictable(moves, [after, debt + owed], [ahead, debt]);
        body.pixel = [x, y];
        body.velocity = [0.0; 2];
        body.stride = stride;
        body.offset[0] = clamped_offset(ahead * sign);
        body.climb_debt = debt * sign + 0.0;
        let ground = Some(self.floor(terrain, Rect { x, y, ..area }, &around));
        Some(Step { ground, climbed: rise * u32::from(moves), ..Step::default() })
    }

    #[inline(never)]
    fn step_general(&self, terrain: &Terrain, body: &mut Body, walk: f32) -> Step {
        let mut step = Step::default();
        if self.is_blocked(terrain, body.area()) {
            body.velocity = [0.0; 2];
            body.stride = 0.0;
            body.footing = Footing::Air;
            return Step { inside: true, ..step };
        }
        let acceleration = clamped_velocity(self.acceleration);
        let before = apply_drag(clamped_velocity(body.velocity), self.drag, self.max_fall_speed);
        body.velocity = clamped_fall(
            clamped_velocity(add_scaled(before, acceleration, 1.0)),
            self.max_fall_speed,
        );
        // Using the tick's average speed keeps a jump on an exact parabola.
        let distance = (before[1] + body.velocity[1]) * 0.5;
        let mut fall = Fall { speed: before[1], start: clamped_offset(body.offset[1]), distance };
        step.ground = if distance >= 0.0 { self.ground_under(terrain, body.area()) } else { None };

        match step.ground.and_then(|_| self.steep_slope(terrain, body.area())) {
            Some(slope) => slide(body, slope, acceleration[1]),
            None => self.steer(terrain, body, walk, step.ground),
        }
        if let Some(side) = self.move_across(terrain, body, &mut fall, &mut step) {
            let has_bounced = self.hit_wall(terrain, body, side, before[1], &mut step);
            if has_bounced {
                body.footing = Footing::Air;
                return Step { ground: None, ..step };
            }
        }
        if step.ground.is_some() && body.on_ground() && before[1] == 0.0 {
            body.velocity[1] = 0.0;
        } else {
            self.move_vertically(terrain, body, fall, &mut step);
        }
        step.sliding = step.ground.is_some() && self.steep_slope(terrain, body.area()).is_some();
        let stands = step.ground.is_some() && !step.sliding;
        body.footing = if stands { Footing::Ground } else { Footing::Air };
        step
    }

    #[inline(always)]
    fn surroundings(&self, terrain: &Terrain, area: Rect, toward: i32) -> Option<Surroundings> {
        let reach = [self.climb.min(MAX_CLIMB), self.descend.min(MAX_CLIMB)];
        Surroundings::read(terrain, area, toward, reach, self.layer)
    }

    /// Returns the material under `area`, which must be standing on the ground.
    #[inline(always)]
    fn floor(&self, terrain: &Terrain, area: Rect, around: &Surroundings) -> Material {
        around.only.unwrap_or_else(|| terrain.floor(area.beside(Side::Bottom, 1), self.layer))
    }

    /// Charges for a one-pixel move that climbs by `rise`. Returns what remains of the distance
    /// `ahead`, and the new climb debt.
    #[inline(always)]
    fn pay_for_move(&self, ahead: f32, rise: u32) -> (f32, f32) {
        let cost = rise as f32 * finite(self.climb_cost).clamp(0.0, MAX_SPEED);
        let paid = cost.min(ahead - 0.5);
        (ahead - (1.0 + paid), cost - paid)
    }

    #[inline(always)]
    fn steer(&self, terrain: &Terrain, body: &mut Body, walk: f32, ground: Option<Material>) {
        let [walk, stride] = [walk, body.stride].map(|v| finite(v).clamp(-MAX_SPEED, MAX_SPEED));
        let friction = ground.map(|material| terrain.spec(material).friction);
        let grip = friction.unwrap_or(fraction(self.air_control));
        body.stride = stride * (1.0 - grip) + walk * grip + 0.0;
        let brake = finite(self.braking).max(0.0) * friction.unwrap_or(0.0);
        body.velocity[0] -= body.velocity[0].clamp(-brake, brake);
    }

    /// Moves the body along x. Returns the side on which a wall stopped it, if any.
    #[inline(always)]
    fn move_across(
        &self,
        terrain: &Terrain,
        body: &mut Body,
        fall: &mut Fall,
        step: &mut Step,
    ) -> Option<Side> {
        let speed = (body.velocity[0] + body.stride).clamp(-MAX_SPEED, MAX_SPEED);
        if speed == 0.0 {
            return None;
        }
        let side = Side::leading(0, speed > 0.0);
        let sign = 1f32.copysign(speed);
        let (whole_way, mut debt) = pay_debt(body, speed.abs(), sign);
        let mut ahead = whole_way;
        let mut area = body.area();
        let is_thrown = step.ground.is_none() && body.velocity[0] * sign > 0.0;
        while ahead > 0.5 {
            let footing = match step.ground {
                Some(_) => Footing::Ground,
                None if body.is_swimming() => Footing::Liquid,
                None => Footing::Air,
            };
            let Some(moved) = self.move_one_pixel(terrain, area, side, footing) else { break };
            area = moved.area;
            step.ground = moved.ground;
            step.climbed += moved.rise;
            let owed;
            (ahead, owed) = self.pay_for_move(ahead, moved.rise);
            debt += owed;
        }
        if ahead > 0.5 && is_thrown {
            // Moving along x first may have hit ground that the diagonal path avoids.
            let straight = self.fly_straight(terrain, body, side, whole_way, *fall);
            if straight.ahead < ahead {
                StraightMove {
                    area,
                    ahead,
                    fall: *fall,
                    climbed: step.climbed,
                    speed: body.velocity[0],
                } = straight;
            }
        }
        body.pixel = [area.x, area.y];
        body.offset[0] = clamped_offset(ahead.min(0.5) * sign);
        body.climb_debt = debt * sign + 0.0;
        (ahead > 0.5).then_some(side)
    }

    /// Moves a thrown body along x and y together, toward `side`, until at most half a pixel of
    /// `ahead` remains. The body skims up any step that it could have climbed from the ground just
    /// below.
    #[cold]
    fn fly_straight(
        &self,
        terrain: &Terrain,
        body: &Body,
        side: Side,
        ahead: f32,
        fall: Fall,
    ) -> StraightMove {
        let mut moved =
            StraightMove { area: body.area(), ahead, fall, climbed: 0, speed: body.velocity[0] };
        let start = clamped_offset(body.offset[0]) * side.outward()[0] as f32;
        let vertical = Side::leading(1, fall.distance >= 0.0);
        let mut rows_done = 0;
        while moved.ahead > 0.5 {
            // The fraction of the tick that has passed when the body reaches the next column.
            let part = (ahead - moved.ahead + 0.5 - start) / (ahead - start);
            let rows_due = crossings(fall.start + fall.distance * part).unsigned_abs();
            let rows = self.free_distance(
                terrain,
                moved.area,
                vertical,
                rows_due.saturating_sub(rows_done),
            );
            rows_done += rows;
            moved.area = moved.area.advanced(vertical, rows);
            moved.fall.start -= (vertical.outward()[1] * rows as i32) as f32;

            let Some((area, rise)) = self.climb_to_pass(terrain, moved.area, side, self.climb)
            else {
                break;
            };
            let energy = moved.speed * moved.speed
                - 2.0 * clamped_velocity(self.acceleration)[1].max(0.0) * rise as f32;
            if rise > 0 {
                let slack = self.climb.min(MAX_CLIMB) - rise;
                if energy <= 0.0
                    || self.free_distance(terrain, moved.area, Side::Bottom, slack + 1) > slack
                {
                    break;
                }
                moved.speed = energy.sqrt().copysign(moved.speed);
            }
            moved.area = area;
            moved.climbed += rise;
            moved.ahead -= 1.0;
        }
        moved
    }

    /// Returns `area` moved one pixel toward `side`, and the smallest rise, up to `highest`, that
    /// makes the move possible.
    #[inline]
    pub(super) fn climb_to_pass(
        &self,
        terrain: &Terrain,
        area: Rect,
        side: Side,
        highest: u32,
    ) -> Option<(Rect, u32)> {
        let edge = area.beside(side, 1);
        let is_free = |&rise: &u32| !self.is_blocked(terrain, edge.advanced(Side::Top, rise));
        let rise = (0..=highest.min(MAX_CLIMB)).find(is_free)?;
        let has_headroom = rise == 0 || !self.is_blocked(terrain, area.beside(Side::Top, rise));
        has_headroom.then_some((area.advanced(Side::Top, rise).advanced(side, 1), rise))
    }

    /// Moves `area` one pixel toward `side`, stepping up or down to follow the ground. Returns
    /// `None` if it is blocked.
    #[inline]
    fn move_one_pixel(
        &self,
        terrain: &Terrain,
        area: Rect,
        side: Side,
        footing: Footing,
    ) -> Option<PixelMove> {
        let highest = if footing == Footing::Air { 0 } else { self.climb };
        let (mut area, mut rise) = self.climb_to_pass(terrain, area, side, highest)?;
        if footing != Footing::Ground {
            return Some(PixelMove { area, rise, ground: None });
        }
        if self.one_way.is_some() {
            // One-way ground never blocks the move, so stepping up its slopes needs a check of its
            // own.
            let toe = if side == Side::Left { area.x } else { area.right() - 1 };
            let most =
                self.free_distance(terrain, area, Side::Top, self.climb.min(MAX_CLIMB) - rise);
            let is_ledge = |&up: &u32| {
                self.has_ledge(terrain, Rect::new(toe, area.bottom() - up as i32, 1, 1))
            };
            let up = (1..=most).find(is_ledge).unwrap_or(0);
            area = area.advanced(Side::Top, up);
            rise += up;
        }
        if rise > 0 && self.steep_slope(terrain, area).is_some() {
            return None;
        }
        for lowered in
            (0..=self.descend.min(MAX_CLIMB)).map(|drop| area.advanced(Side::Bottom, drop))
        {
            if let ground @ Some(_) = self.ground_under(terrain, lowered) {
                return Some(PixelMove { area: lowered, rise, ground });
            }
        }
        Some(PixelMove { area, rise, ground: None })
    }

    /// Handles a collision with a wall. Returns whether the body bounced off the surface normal,
    /// which ends the tick. `fall_speed` is the vertical speed at the start of the tick.
    fn hit_wall(
        &self,
        terrain: &Terrain,
        body: &mut Body,
        side: Side,
        fall_speed: f32,
        step: &mut Step,
    ) -> bool {
        let sign = side.outward()[0] as f32;
        let wall = self.surface(terrain, body.area().beside(side, 1));
        let into_wall = (body.velocity[0] * sign).max(0.0);
        body.stride = 0.0;
        step.wall = Some(side);
        step.impact_speed = into_wall;
        if self.bounce == Bounce::Normal
            && let Some(velocity) = self.bounce_off_normal(
                terrain,
                body.area(),
                side,
                wall,
                [body.velocity[0], fall_speed],
            )
        {
            body.velocity = velocity;
            return true;
        }
        body.velocity[0] -= sign * (into_wall + self.rebound(terrain, wall, into_wall));
        false
    }

    /// Returns the velocity after a bounce about the surface's normal, if the impact is hard enough
    /// for one.
    fn bounce_off_normal(
        &self,
        terrain: &Terrain,
        area: Rect,
        side: Side,
        material: Option<Material>,
        velocity: [f32; 2],
    ) -> Option<[f32; 2]> {
        let normal = self.normal(terrain, area, side);
        let speed = -dot(velocity, normal);
        let rebound = self.rebound(terrain, material, speed);
        let reflected = add_scaled(velocity, normal, speed + rebound);
        (rebound > 0.0).then(|| clamped_velocity(reflected))
    }

    fn move_vertically(&self, terrain: &Terrain, body: &mut Body, fall: Fall, step: &mut Step) {
        let side = Side::leading(1, fall.distance >= 0.0);
        let sign = side.outward()[1];
        let whole = (crossings(fall.start + fall.distance) * sign).max(0);
        let free = self.free_distance(terrain, body.area(), side, whole as u32);
        let area = body.area().advanced(side, free);
        body.pixel[1] = area.y;
        body.offset[1] = clamped_offset(fall.start + fall.distance - (whole * sign) as f32);
        step.ground = None;
        let met = match side {
            Side::Bottom => self.ground_under(terrain, area),
            _ => self.surface(terrain, area.beside(side, 1)),
        };
        let Some(material) = met else { return };

        // The impact speed is computed from the height fallen, so that a bounce cannot add energy.
        let fallen = (sign * free as i32) as f32 - fall.start;
        let speed = (fall.speed * fall.speed
            + 2.0 * clamped_velocity(self.acceleration)[1] * fallen)
            .max(0.0)
            .sqrt();
        let arrival = clamped_fall([body.velocity[0], sign as f32 * speed], self.max_fall_speed);
        let speed = arrival[1].abs();
        body.offset[1] = 0.0;
        step.impact_speed = step.impact_speed.max(speed);
        step.ceiling = side == Side::Top;
        if self.bounce == Bounce::Normal
            && let Some([across, down]) = self.bounce_off_normal(terrain, area, side, met, arrival)
        {
            // On a steep slope the bounce may still point into the pixel that was hit, so drop that
            // component.
            body.velocity = [across, if down * sign as f32 > 0.0 { 0.0 } else { down }];
            return;
        }
        let rebound = if self.bounce == Bounce::Axis {
            self.rebound(terrain, met, speed).min(MAX_SPEED)
        } else {
            0.0
        };
        body.velocity[1] = 0.0 - sign as f32 * rebound;
        step.ground = (side == Side::Bottom && rebound == 0.0).then_some(material);
        if self.bounce == Bounce::Stop && speed > 0.0 {
            body.velocity[0] = 0.0;
        } else if let Some(slope) =
            step.ground.filter(|_| speed > 0.0).and_then(|_| self.steep_slope(terrain, area))
        {
            // Keep the component of the velocity that runs along the slope.
            body.velocity[0] = (arrival[0] + arrival[1] * slope) / (1.0 + slope * slope);
        }
    }

    fn rebound(&self, terrain: &Terrain, material: Option<Material>, speed: f32) -> f32 {
        if self.bounce == Bounce::Stop || speed < finite(self.min_bounce_speed).max(0.0) {
            return 0.0;
        }
        let own = material.map_or(0.0, |material| terrain.spec(material).restitution);
        speed * own.max(fraction(self.restitution))
    }
}

/// The result of moving a thrown body along x and y together.
struct StraightMove {
    area: Rect,
    ahead: f32,
    /// The vertical move that remains.
    fall: Fall,
    climbed: u32,
    /// The horizontal speed.
    speed: f32,
}

/// Accelerates a body down a frictionless slope. `slope` is positive where the ground descends to
/// the right.
fn slide(body: &mut Body, slope: f32, gravity: f32) {
    body.velocity[0] += gravity.max(0.0) * slope / (1.0 + slope * slope);
    if body.stride * slope < 0.0 {
        body.stride = 0.0;
    }
}
