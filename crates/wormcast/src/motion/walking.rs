//! One tick of a body: walking, climbing, sliding, flying and landing.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::body::Body;
use super::clamps::{capped, crossings, finite, held_fall, held_offset, held_pixel, resisted};
use super::flight::Bounce;
use super::immersion::Immersion;
use super::shaft::Surroundings;
use super::walker::{MAX_CLIMB, Step, Walker};
use crate::geometry::{Rect, Side};
use crate::limits::MAX_SPEED;
use crate::material::Material;
use crate::maths::fraction;
use crate::maths::{add_scaled, dot};
use crate::terrain::Terrain;

/// How much more water slows a walk than it drags on a velocity.
const WADING: f32 = 10.0;

/// Where one pixel's move along x ends.
struct Pace {
    area: Rect,
    rise: u32,
    ground: Option<Material>,
}

/// The part of a tick's move that is along y.
#[derive(Clone, Copy)]
struct Fall {
    /// The speed at the start of the tick.
    speed: f32,
    /// The offset from the body's pixel at which the tick began.
    start: f32,
    distance: f32,
}

impl Walker {
    /// Moves `body` by one tick. It tries to walk `walk` pixels: to the right if that is positive.
    ///
    /// It moves along x and then along y. Where that would stop a thrown body, it moves along both
    /// at once, and skims up a step that it could have climbed from the ground.
    #[inline]
    pub fn step(&self, terrain: &Terrain, body: &mut Body, walk: f32) -> Step {
        if self.buoyancy != 0.0 || self.water_drag != 0.0 {
            return self.swim(terrain, body, walk);
        }
        tick(self, terrain, body, walk)
    }

    fn swim(&self, terrain: &Terrain, body: &mut Body, walk: f32) -> Step {
        let Immersion { lift, drag } =
            Immersion::of(terrain, body.area(), self.buoyancy, self.water_drag);
        let [wind, gravity] = self.acceleration;
        let wet =
            Self { acceleration: [wind, gravity * (1.0 - lift)], drag: self.drag + drag, ..*self };
        tick(&wet, terrain, body, walk / (1.0 + WADING * drag))
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn tick(walker: &Walker, terrain: &Terrain, body: &mut Body, walk: f32) -> Step {
    body.pixel = held_pixel(body.pixel);
    match walker.stroll(terrain, body, walk) {
        Some(step) => step,
        None => walker.advance(terrain, body, walk),
    }
}

/// Takes what a body owes for climbing out of a tick's `distance` along `sign`. Gives how far ahead
/// of its pixel's centre that leaves it, and what it still owes. Turning round drops what was owed.
#[inline(always)]
fn pay_debt(body: &Body, distance: f32, sign: f32) -> (f32, f32) {
    let debt = (finite(body.climb_debt) * sign).max(0.0);
    let paid = debt.min(distance);
    (held_offset(body.offset[0]) * sign + (distance - paid), debt - paid)
}

impl Walker {
    /// A tick of `advance` for what most bodies do in most ticks: walk up to a pixel over the
    /// ground, with no other speed. It changes nothing, and gives `None`, in any other case.
    ///
    /// Whether a tick's walk reaches the next pixel cannot be predicted, so this does not branch on it.
    #[inline(always)]
    fn stroll(&self, terrain: &Terrain, body: &mut Body, walk: f32) -> Option<Step> {
        let [wind, gravity] = self.acceleration;
        let is_still =
            body.on_ground & (body.velocity == [0.0; 2]) & (wind == 0.0) & (gravity >= 0.0);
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
            // Standing still, turning round, or at a wall or a cliff.
            return None;
        }
        let (after, owed) = self.pay_for_pace(ahead, rise);
        let paced = [area.x + toward, area.y - rise as i32 + drop as i32];
        let [x, y] = select_unpredictable(moves, paced, body.pixel);
        let [ahead, debt] = select_unpredictable(moves, [after, debt + owed], [ahead, debt]);
        body.pixel = [x, y];
        body.velocity = [0.0; 2];
        body.stride = stride;
        body.offset[0] = held_offset(ahead * sign);
        body.climb_debt = debt * sign + 0.0;
        let ground = Some(self.floor(terrain, Rect { x, y, ..area }, &around));
        Some(Step { ground, climbed: rise * u32::from(moves), ..Step::default() })
    }

    #[inline(never)]
    fn advance(&self, terrain: &Terrain, body: &mut Body, walk: f32) -> Step {
        let mut step = Step::default();
        if terrain.overlaps(body.area(), self.layer) {
            body.velocity = [0.0; 2];
            body.stride = 0.0;
            body.on_ground = false;
            return Step { inside: true, ..step };
        }
        let acceleration = capped(self.acceleration);
        let before = resisted(capped(body.velocity), self.drag, self.max_fall_speed);
        body.velocity =
            held_fall(capped(add_scaled(before, acceleration, 1.0)), self.max_fall_speed);
        // The mean speed over the tick puts a jump on its true parabola.
        let distance = (before[1] + body.velocity[1]) * 0.5;
        let mut fall = Fall { speed: before[1], start: held_offset(body.offset[1]), distance };
        step.ground = if distance >= 0.0 { self.ground_under(terrain, body.area()) } else { None };

        match step.ground.and_then(|_| self.slip(terrain, body.area())) {
            Some(slope) => slide(body, slope, acceleration[1]),
            None => self.steer(terrain, body, walk, step.ground),
        }
        if let Some(side) = self.move_across(terrain, body, &mut fall, &mut step) {
            let has_glanced = self.hit_wall(terrain, body, side, before[1], &mut step);
            if has_glanced {
                body.on_ground = false;
                return Step { ground: None, ..step };
            }
        }
        if step.ground.is_some() && body.on_ground && before[1] == 0.0 {
            body.velocity[1] = 0.0;
        } else {
            self.move_vertically(terrain, body, fall, &mut step);
        }
        step.sliding = step.ground.is_some() && self.slip(terrain, body.area()).is_some();
        body.on_ground = step.ground.is_some() && !step.sliding;
        step
    }

    #[inline(always)]
    fn surroundings(&self, terrain: &Terrain, area: Rect, toward: i32) -> Option<Surroundings> {
        let reach = [self.climb.min(MAX_CLIMB), self.descend.min(MAX_CLIMB)];
        Surroundings::read(terrain, area, toward, reach, self.layer)
    }

    /// What `area` is known to stand on.
    #[inline(always)]
    fn floor(&self, terrain: &Terrain, area: Rect, around: &Surroundings) -> Material {
        around.only.unwrap_or_else(|| terrain.floor(area.beside(Side::Bottom, 1), self.layer))
    }

    /// What is left of the way `ahead` after a pixel's move with this rise, and what is then owed.
    #[inline(always)]
    fn pay_for_pace(&self, ahead: f32, rise: u32) -> (f32, f32) {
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

    /// Gives the side on which a wall stopped it, if one did.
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
            let Some(pace) = self.pace(terrain, area, side, step.ground.is_some()) else { break };
            area = pace.area;
            step.ground = pace.ground;
            step.climbed += pace.rise;
            let owed;
            (ahead, owed) = self.pay_for_pace(ahead, pace.rise);
            debt += owed;
        }
        if ahead > 0.5 && is_thrown {
            // Going along x first may have met what the straight way passes by.
            let straight = self.fly_straight(terrain, body, side, whole_way, *fall);
            if straight.ahead < ahead {
                Flown {
                    area,
                    ahead,
                    fall: *fall,
                    climbed: step.climbed,
                    speed: body.velocity[0],
                } = straight;
            }
        }
        body.pixel = [area.x, area.y];
        body.offset[0] = held_offset(ahead.min(0.5) * sign);
        body.climb_debt = debt * sign + 0.0;
        (ahead > 0.5).then_some(side)
    }

    /// Moves a thrown body along x and y together, toward `side` until it is no more than half a
    /// pixel `ahead`. It skims up a step that it could have climbed from the ground just below.
    #[cold]
    fn fly_straight(
        &self,
        terrain: &Terrain,
        body: &Body,
        side: Side,
        ahead: f32,
        fall: Fall,
    ) -> Flown {
        let mut flown =
            Flown { area: body.area(), ahead, fall, climbed: 0, speed: body.velocity[0] };
        let start = held_offset(body.offset[0]) * side.outward()[0] as f32;
        let vertical = Side::leading(1, fall.distance >= 0.0);
        let mut rows_done = 0;
        while flown.ahead > 0.5 {
            // The part of the tick that is over when it reaches the next column.
            let part = (ahead - flown.ahead + 0.5 - start) / (ahead - start);
            let rows_due = crossings(fall.start + fall.distance * part).unsigned_abs();
            let rows = self.room(terrain, flown.area, vertical, rows_due.saturating_sub(rows_done));
            rows_done += rows;
            flown.area = flown.area.advanced(vertical, rows);
            flown.fall.start -= (vertical.outward()[1] * rows as i32) as f32;

            let Some((area, rise)) = self.climb_to_pass(terrain, flown.area, side, self.climb)
            else {
                break;
            };
            let energy = flown.speed * flown.speed
                - 2.0 * capped(self.acceleration)[1].max(0.0) * rise as f32;
            if rise > 0 {
                let slack = self.climb.min(MAX_CLIMB) - rise;
                if energy <= 0.0 || self.room(terrain, flown.area, Side::Bottom, slack + 1) > slack
                {
                    break;
                }
                flown.speed = energy.sqrt().copysign(flown.speed);
            }
            flown.area = area;
            flown.climbed += rise;
            flown.ahead -= 1.0;
        }
        flown
    }

    /// `area` a pixel toward `side`, and the least rise up to `highest` that gets it there.
    #[inline]
    fn climb_to_pass(
        &self,
        terrain: &Terrain,
        area: Rect,
        side: Side,
        highest: u32,
    ) -> Option<(Rect, u32)> {
        let edge = area.beside(side, 1);
        let is_free = |&rise: &u32| !terrain.overlaps(edge.advanced(Side::Top, rise), self.layer);
        let rise = (0..=highest.min(MAX_CLIMB)).find(is_free)?;
        let has_headroom = rise == 0 || !terrain.overlaps(area.beside(Side::Top, rise), self.layer);
        has_headroom.then_some((area.advanced(Side::Top, rise).advanced(side, 1), rise))
    }

    /// Moves `area` a pixel toward `side`, up what it climbs and down what it descends, if it can.
    #[inline]
    fn pace(&self, terrain: &Terrain, area: Rect, side: Side, on_ground: bool) -> Option<Pace> {
        let (mut area, mut rise) =
            self.climb_to_pass(terrain, area, side, if on_ground { self.climb } else { 0 })?;
        if !on_ground {
            return Some(Pace { area, rise, ground: None });
        }
        if self.one_way.is_some() {
            // One-way ground stops nothing, so its slopes are climbed by choice.
            let toe = if side == Side::Left { area.x } else { area.right() - 1 };
            let most = self.room(terrain, area, Side::Top, self.climb.min(MAX_CLIMB) - rise);
            let is_ledge = |&up: &u32| {
                self.has_ledge(terrain, Rect::new(toe, area.bottom() - up as i32, 1, 1))
            };
            let up = (1..=most).find(is_ledge).unwrap_or(0);
            area = area.advanced(Side::Top, up);
            rise += up;
        }
        if rise > 0 && self.slip(terrain, area).is_some() {
            return None;
        }
        for lowered in
            (0..=self.descend.min(MAX_CLIMB)).map(|drop| area.advanced(Side::Bottom, drop))
        {
            if let ground @ Some(_) = self.ground_under(terrain, lowered) {
                return Some(Pace { area: lowered, rise, ground });
            }
        }
        Some(Pace { area, rise, ground: None })
    }

    /// Says whether it glanced off, which takes the rest of the tick. `fall_speed` is that at its start.
    fn hit_wall(
        &self,
        terrain: &Terrain,
        body: &mut Body,
        side: Side,
        fall_speed: f32,
        step: &mut Step,
    ) -> bool {
        let sign = side.outward()[0] as f32;
        let wall = terrain.surface(body.area().beside(side, 1), self.layer);
        let into_wall = (body.velocity[0] * sign).max(0.0);
        body.stride = 0.0;
        step.wall = Some(side);
        step.impact_speed = into_wall;
        if self.bounce == Bounce::Normal
            && let Some(velocity) =
                self.glance(terrain, body.area(), side, wall, [body.velocity[0], fall_speed])
        {
            body.velocity = velocity;
            return true;
        }
        body.velocity[0] -= sign * (into_wall + self.rebound(terrain, wall, into_wall));
        false
    }

    /// The velocity after a bounce about the surface's normal, if the impact is hard enough for one.
    fn glance(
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
        (rebound > 0.0).then(|| capped(reflected))
    }

    fn move_vertically(&self, terrain: &Terrain, body: &mut Body, fall: Fall, step: &mut Step) {
        let side = Side::leading(1, fall.distance >= 0.0);
        let sign = side.outward()[1];
        let whole = (crossings(fall.start + fall.distance) * sign).max(0);
        let free = self.room(terrain, body.area(), side, whole as u32);
        let area = body.area().advanced(side, free);
        body.pixel[1] = area.y;
        body.offset[1] = held_offset(fall.start + fall.distance - (whole * sign) as f32);
        step.ground = None;
        let met = match side {
            Side::Bottom => self.ground_under(terrain, area),
            _ => terrain.surface(area.beside(side, 1), self.layer),
        };
        let Some(material) = met else { return };

        // The speed on arrival comes from the height, so that a bounce cannot add energy.
        let fallen = (sign * free as i32) as f32 - fall.start;
        let speed =
            (fall.speed * fall.speed + 2.0 * capped(self.acceleration)[1] * fallen).max(0.0).sqrt();
        let arrival = held_fall([body.velocity[0], sign as f32 * speed], self.max_fall_speed);
        let speed = arrival[1].abs();
        body.offset[1] = 0.0;
        step.impact_speed = step.impact_speed.max(speed);
        step.ceiling = side == Side::Top;
        if self.bounce == Bounce::Normal
            && let Some([across, down]) = self.glance(terrain, area, side, met, arrival)
        {
            // On a steep slope it may still point into the pixel that was hit, and slips off that.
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
            step.ground.filter(|_| speed > 0.0).and_then(|_| self.slip(terrain, area))
        {
            // It keeps the part of its speed that runs along the slope.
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

/// Where a thrown body's straight way along x ends.
struct Flown {
    area: Rect,
    ahead: f32,
    /// What is left of it.
    fall: Fall,
    climbed: u32,
    /// Along x.
    speed: f32,
}

/// Gravity's pull along a slope that gives no grip. `slope` falls to the right if it is positive.
fn slide(body: &mut Body, slope: f32, gravity: f32) {
    body.velocity[0] += gravity.max(0.0) * slope / (1.0 + slope * slope);
    if body.stride * slope < 0.0 {
        body.stride = 0.0;
    }
}
