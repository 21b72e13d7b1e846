//! Single pixels that fly, bounce, and become ground again.

use super::liquids::displace_pixel;
use crate::edit::Debris;
use crate::geometry::Rect;
use crate::limits::MAX_SIDE;
use crate::material::Material;
use crate::maths::Vector;
use crate::picture::Colour;
use crate::store::{Effect, TILE};
use crate::terrain::Terrain;

/// The fastest that debris flies along each axis, in pixels per tick.
pub const MAX_SPEED: f32 = 8.0;

/// A slower landing than this, in pixels per tick, does not bounce.
const BOUNCE_SPEED: f32 = 1.0;

/// The shares of its speed that debris keeps in a bounce, into the ground and along it.
const RESTITUTION: f32 = 0.3;
const SKID: f32 = 0.6;

/// The share of its speed that debris keeps in a tick under water.
const KEPT_IN_WATER: f32 = 0.85;

/// The speed at which it rolls down a heap, and hops out from under a body's feet.
const ROLL_SPEED: f32 = 0.4;
const HOP_SPEED: f32 = 0.8;

/// Buried debris looks for air this far away. If there is none, it rises by as much and looks again.
const ESCAPE_REACH: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub position: Vector,
    pub velocity: Vector,
    pub material: Material,
    pub colour: Colour,
    /// Whether it lies under liquid that has nowhere to go, and so cannot become ground.
    pub is_stuck: bool,
}

/// What debris lands among.
pub struct Scene<'a> {
    pub gravity: f32,
    /// It never lands inside one of these.
    pub bodies: &'a [Rect],
    /// Returns whether the chunk that a pixel belongs to is moving, if it belongs to one.
    pub chunk_at: &'a dyn Fn([i32; 2]) -> Option<bool>,
}

fn is_blocked(terrain: &Terrain, pixel: [i32; 2]) -> bool {
    match terrain.store.contains(pixel) {
        true => terrain.store.is_filled(pixel),
        false => terrain.crosses_wall(Rect::of_pixel(pixel)),
    }
}

/// Returns a number from 0 to 1 that depends only on `pixel` and `salt`.
pub fn chance([x, y]: [i32; 2], salt: u32) -> f32 {
    let bytes = [x.cast_unsigned(), y.cast_unsigned(), salt].map(u32::to_le_bytes);
    (xxhash_rust::xxh3::xxh3_64(bytes.as_flattened()) >> 40) as f32 / (1 << 24) as f32
}

impl Particle {
    pub fn new(pixel: [i32; 2], velocity: Vector, material: Material, colour: Colour) -> Self {
        Self { position: centre_of(pixel), velocity, material, colour, is_stuck: false }
    }

    pub fn debris(&self) -> Debris {
        Debris { pixel: self.position.pixel(), material: self.material.firm(), colour: self.colour }
    }

    /// Returns whether it has come to lie on something.
    fn fly(&mut self, terrain: &Terrain, gravity: f32) -> bool {
        let start = self.position.pixel();
        if is_blocked(terrain, start) {
            self.escape(terrain, start);
            return false;
        }
        let kept = if terrain.is_liquid(start) { KEPT_IN_WATER } else { 1.0 };
        let Vector { x, y } = (self.velocity + Vector::new(0.0, gravity)) * kept;
        self.velocity = Vector::new(x.clamp(-MAX_SPEED, MAX_SPEED), y.clamp(-MAX_SPEED, MAX_SPEED));
        let steps = self.velocity.x.abs().max(self.velocity.y.abs()) as u32 + 1;
        let stride = self.velocity / steps as f32;
        // One axis at a time, so that it cannot slip through a diagonal wall.
        for _ in 0..steps {
            let across = self.position + Vector::new(stride.x, 0.0);
            if is_blocked(terrain, across.pixel()) {
                self.velocity.x *= -RESTITUTION;
                return false;
            }
            self.position = across;
            let down = across + Vector::new(0.0, stride.y);
            if is_blocked(terrain, down.pixel()) {
                let is_spent = (0.0..BOUNCE_SPEED).contains(&self.velocity.y);
                self.velocity = Vector::new(self.velocity.x * SKID, self.velocity.y * -RESTITUTION);
                return is_spent;
            }
            self.position = down;
        }
        false
    }

    fn escape(&mut self, terrain: &Terrain, [x, y]: [i32; 2]) {
        self.velocity = Vector::ZERO;
        let map = terrain.bounds();
        let above = match y > ESCAPE_REACH || !terrain.walls.top {
            true => [x.clamp(0, map.right() - 1), (y - ESCAPE_REACH).min(map.bottom() - 1)],
            // This column is full to the roof, so try another.
            false => [(x + 2 * ESCAPE_REACH + 1).rem_euclid(map.right()), map.bottom() - 1],
        };
        self.position = centre_of(nearest_air(terrain, [x, y], ESCAPE_REACH).unwrap_or(above));
    }

    /// Rolls, waits or becomes ground. Returns whether it became ground.
    ///
    /// Finding that a pool is sealed takes a search of all of it, so `may_search` allows one such failure.
    fn come_to_rest(
        &mut self,
        terrain: &mut Terrain,
        scene: &Scene,
        may_search: &mut bool,
    ) -> bool {
        let pixel @ [x, y] = self.position.pixel();
        let onward = if self.velocity.x < 0.0 || self.velocity.x == 0.0 && (x + y) % 2 == 0 {
            -1
        } else {
            1
        };
        let is_downhill =
            |&dx: &i32| !is_blocked(terrain, [x + dx, y]) && !is_blocked(terrain, [x + dx, y + 1]);
        if let Some(dx) = [onward, -onward].into_iter().find(is_downhill) {
            self.position = centre_of([x + dx, y + 1]);
            self.velocity = Vector::new(dx as f32 * ROLL_SPEED * 0.25, ROLL_SPEED * 2.0);
            return false;
        }
        if let Some(body) = scene.bodies.iter().find(|body| body.contains(pixel)) {
            let away = if x < body.centre()[0] { -HOP_SPEED } else { HOP_SPEED };
            self.velocity = Vector::new(away, -HOP_SPEED * (1.0 + chance(pixel, 0)));
            return false;
        }
        let below = [x, y + 1];
        let chunk = (scene.chunk_at)(below);
        if chunk == Some(true) || terrain.is_liquid(pixel) && (self.is_stuck || !*may_search) {
            return false;
        }
        if !displace_pixel(terrain, pixel) {
            (self.is_stuck, *may_search) = (true, false);
            return false;
        }
        // On anything that may move away, it must be able to fall again.
        let is_held = !terrain.store.contains(below)
            || terrain.table.firm().contains(terrain.store.material_at(below));
        let stays_as_it_is =
            is_held && chunk.is_none() || terrain.table.powders().contains(self.material);
        if terrain.store.contains(pixel) {
            let material = if stays_as_it_is { self.material } else { self.material.loose() };
            let has_art = terrain.has_ground_art();
            terrain.store.add_pixel(pixel, material, self.colour, has_art);
        }
        true
    }
}

fn centre_of(pixel: [i32; 2]) -> Vector {
    Vector::corner_of(pixel) + Vector::new(0.5, 0.5)
}

/// Returns the nearest pixel of air in the map within `reach` along each axis, preferring high ones.
pub fn nearest_air(terrain: &Terrain, pixel: [i32; 2], reach: i32) -> Option<[i32; 2]> {
    let area = Rect::of_pixel(pixel).grown(reach as u32).intersection(terrain.bounds());
    let air = (area.y..area.bottom()).flat_map(|y| {
        let filled =
            terrain.store.materials_row([area.x, y], crate::material::MaterialSet::NON_AIR);
        crate::geometry::bits::ones(!filled & crate::geometry::bits::first(area.width))
            .map(move |x| [area.x + x as i32, y])
    });
    air.min_by_key(|&[x, y]| (x - pixel[0]).pow(2) + (y - pixel[1]).pow(2))
}

/// Moves all debris by one tick.
pub fn step(particles: &mut Vec<Particle>, terrain: &mut Terrain, scene: &Scene) {
    let map = terrain.bounds();
    // What flies out of the top falls back.
    let sides = map.grown(map.height);
    let reach = Rect::between([sides.x, -(MAX_SIDE as i32)], [sides.right(), map.bottom()]);
    let mut may_search = true;
    let mut landings = Vec::new();
    particles.retain_mut(|particle| {
        let start = particle.position.pixel();
        let has_landed = particle.fly(terrain, scene.gravity)
            && particle.come_to_rest(terrain, scene, &mut may_search);
        let pixel = particle.position.pixel();
        particle.is_stuck &= pixel == start;
        landings.extend((has_landed && map.contains(pixel)).then(|| Rect::of_pixel(pixel)));
        !has_landed && reach.contains(pixel)
    });
    // One entry for each tile, so that a shower does not overflow the log.
    let tile = |area: &Rect| [area.y / TILE, area.x / TILE];
    landings.sort_by_cached_key(tile);
    landings.dedup_by(|next, last| {
        let is_same_tile = tile(next) == tile(last);
        *last = if is_same_tile { last.union(*next) } else { *last };
        is_same_tile
    });
    terrain.store.log_moves(&landings, Effect::Materials);
}
