//! Walking, climbing and falling.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::body::Body;
use super::shaft::Surroundings;
use super::vector::{GRAVITY, add_scaled, capped, crossings, finite, held_offset, held_pixel};
use crate::catalogue::fraction;
use crate::geometry::{Rect, Side};
use crate::limits::MAX_SPEED;
use crate::material::{Layer, Material};
use crate::terrain::Terrain;

/// Bounds the work of a step, in pixels.
const MAX_CLIMB: u32 = 1024;

/// How bodies move. It holds no state, so one serves any number of them.
///
/// Distances are in pixels and times in ticks. A number that is not finite counts as zero.
///
/// ```
/// use wormcast::{Body, Material, Terrain, Walker};
///
/// // Flat ground, with a step two pixels high at x = 40.
/// let land = Terrain::from_fn(100, 50, |x, y| {
///     if y >= 30 || (x >= 40 && y >= 28) { Material::DIRT } else { Material::AIR }
/// })?;
/// let mut worm = Body::new([10, 21], [5, 9]);
/// for _ in 0..100 {
///     Walker::default().step(&land, &mut worm, 0.5);
/// }
/// assert_eq!(worm.pixel, [58, 19]); // The climb cost it two of its fifty pixels.
/// # Ok::<(), wormcast::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Walker {
    /// Gravity and wind. The ground is always below, whichever way this points. Default `[0, 0.1]`.
    pub acceleration: [f32; 2],
    /// The highest wall that it climbs from the ground, at most 1,024. Default 3.
    pub climb: u32,
    /// The distance that each pixel of a climb costs. Default 1.
    pub climb_cost: f32,
    /// The deepest drop that it follows without falling, at most 1,024. Default 3.
    pub descend: u32,
    /// From 0 to 1: how much of the way to the asked speed it gets in a tick in the air. On the
    /// ground the material's friction says that. It does not slow a push. Default 0.1.
    pub air_control: f32,
    /// The speed that ground of full friction takes from a sliding body each tick. Default 0.15.
    pub braking: f32,
    /// From 0 to 1: how much of its speed it keeps when it bounces. Default 0.
    pub restitution: f32,
    /// A slower impact does not bounce. Default 1.
    pub min_bounce_speed: f32,
    /// What is solid to it. Default [`Layer::Bodies`].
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

/// What happened to a body in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// What it now stands on.
    pub ground: Option<Material>,
    /// The side on which a wall stopped it.
    pub wall: Option<Side>,
    /// Whether it hit a ceiling.
    pub ceiling: bool,
    /// How many pixels it climbed.
    pub climbed: u32,
    /// The speed of its hardest landing or knock, its own walking aside, or 0.
    pub impact_speed: f32,
    /// Whether it began inside something solid. It then stays put until it is dug out or moved to
    /// the [nearest free place](Terrain::nearest_free).
    pub inside: bool,
}

/// Where one pixel's move along x ends.
struct Pace {
    area: Rect,
    rise: u32,
    ground: Option<Material>,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn step(walker: &Walker, terrain: &Terrain, body: &mut Body, walk: f32) -> Step {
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
    /// Moves `body` by one tick, along x and then along y. It tries to walk `walk` pixels: to the
    /// right if that is positive.
    #[inline]
    pub fn step(&self, terrain: &Terrain, body: &mut Body, walk: f32) -> Step {
        step(self, terrain, body, walk)
    }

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
        if !(is_still & is_gentle & body.climb_debt.is_finite()) {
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

    fn ground_under(&self, terrain: &Terrain, area: Rect) -> Option<Material> {
        terrain.surface(area.beside(Side::Bottom, 1), self.layer)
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

    #[inline(always)]
    fn move_across(&self, terrain: &Terrain, body: &mut Body, step: &mut Step) {
        let speed = (body.velocity[0] + body.stride).clamp(-MAX_SPEED, MAX_SPEED);
        if speed == 0.0 {
            return;
        }
        let side = Side::leading(0, speed > 0.0);
        let sign = 1f32.copysign(speed);
        let (mut ahead, mut debt) = pay_debt(body, speed.abs(), sign);
        let mut area = body.area();
        while ahead > 0.5 {
            let Some(pace) = self.pace(terrain, area, side, step.ground.is_some()) else {
                let wall = terrain.surface(area.beside(side, 1), self.layer);
                let into_wall = (body.velocity[0] * sign).max(0.0);
                body.velocity[0] -= sign * (into_wall + self.rebound(terrain, wall, into_wall));
                (body.stride, ahead) = (0.0, 0.5);
                (step.wall, step.impact_speed) = (Some(side), into_wall);
                break;
            };
            area = pace.area;
            step.ground = pace.ground;
            step.climbed += pace.rise;
            let owed;
            (ahead, owed) = self.pay_for_pace(ahead, pace.rise);
            debt += owed;
        }
        body.pixel = [area.x, area.y];
        body.offset[0] = held_offset(ahead * sign);
        body.climb_debt = debt * sign + 0.0;
    }

    /// Moves `area` a pixel toward `side`, up what it climbs and down what it descends, if it can.
    #[inline]
    fn pace(&self, terrain: &Terrain, area: Rect, side: Side, on_ground: bool) -> Option<Pace> {
        let highest = if on_ground { self.climb.min(MAX_CLIMB) } else { 0 };
        let edge = area.beside(side, 1);
        let rise = (0..=highest)
            .find(|&rise| !terrain.overlaps(edge.advanced(Side::Top, rise), self.layer))?;
        if terrain.overlaps(area.beside(Side::Top, rise), self.layer) {
            return None;
        }
        let area = area.advanced(Side::Top, rise).advanced(side, 1);
        let depth = if on_ground { self.descend.min(MAX_CLIMB) + 1 } else { 0 };
        for lowered in (0..depth).map(|drop| area.advanced(Side::Bottom, drop)) {
            if let ground @ Some(_) = self.ground_under(terrain, lowered) {
                return Some(Pace { area: lowered, rise, ground });
            }
        }
        Some(Pace { area, rise, ground: None })
    }

    /// `before` is the vertical speed at the start of the tick.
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
