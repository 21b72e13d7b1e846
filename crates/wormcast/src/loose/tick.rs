//! Moving every chunk by one tick, with the bodies that it carries and strikes.

use std::sync::Arc;

use super::bodies::{Arrival, foothold};
use super::debris::{Particle, chance};
use super::dynamics::{Obstacles, advance};
use super::event::FallEvent;
use super::falling::{Falling, Rest};
use super::footprint::Footprint;
use super::state::{EnginePose, State};
use crate::edit::Shape;
use crate::geometry::Rect;
use crate::islands::Sprite;
use crate::material::{Layer, MaterialSet};
use crate::maths::Vector;
use crate::motion::Body;
use crate::terrain::Terrain;

/// A chunk is at rest when no part of it has moved by `STILL_DISTANCE` pixels in `STILL_TICKS`. That
/// is long enough for a tall tower to begin to lean.
const STILL_DISTANCE: f32 = 0.7;
const STILL_TICKS: u32 = 30;

/// After this many ticks on the ground, a chunk that still rocks or rolls is put to rest.
const MAX_CONTACT_TICKS: u32 = 1200;

/// A chunk is lowered by up to this many pixels to join the ground. An engine's colliders stray as far.
const JOINING_REACH: i32 = 3;

/// A chunk that loses less speed than this in a tick, in pixels per tick, is lying and not landing.
const IMPACT_SPEED: f32 = 0.5;

pub struct Tick<'a, 'b> {
    pub terrain: &'a mut Terrain,
    pub bodies: &'a mut [&'b mut Body],
    pub gravity: f32,
    /// Given if an engine moves the chunks.
    pub poses: Option<&'a [EnginePose]>,
    pub settles: bool,
    /// The sprites of the chunks that have struck something in this tick, and where they lie.
    pub landed: &'a mut Vec<(Arc<Sprite>, [i32; 2])>,
}

impl Tick<'_, '_> {
    pub fn move_chunks(&mut self, state: &mut State) {
        // The lowest goes first, so that those above follow it.
        state
            .chunks
            .sort_by_cached_key(|chunk| [-chunk.footprint.area().bottom(), chunk.id.cast_signed()]);
        let mut index = 0;
        while index < state.chunks.len() {
            if self.is_idle(&state.chunks[index]) {
                index += 1;
                continue;
            }
            let mut chunk = state.chunks.remove(index);
            if self.move_chunk(&mut chunk, state) {
                state.chunks.insert(index, chunk);
                index += 1;
            } else {
                state.events.push(FallEvent::Remove { chunk: chunk.id });
            }
        }
    }

    fn pose_of(&self, chunk: &Falling) -> Option<&EnginePose> {
        self.poses?.iter().rfind(|pose| pose.chunk == chunk.id)
    }

    fn is_idle(&self, chunk: &Falling) -> bool {
        match self.poses {
            Some(_) => self.pose_of(chunk).is_none_or(|pose| {
                let has_moved = pose.angle != chunk.motion.angle
                    || (pose.corner - chunk.corner()).length() > STILL_DISTANCE;
                pose.is_asleep && chunk.rest.is_asleep && !has_moved
            }),
            None => chunk.rest.is_asleep,
        }
    }

    /// `others` holds all but this chunk. Returns whether it is still a chunk.
    fn move_chunk(&mut self, chunk: &mut Falling, others: &mut State) -> bool {
        let from = chunk.mapping();
        let previous = chunk.footprint.clone();
        let (pose, gravity, settles) = (self.pose_of(chunk).copied(), self.gravity, self.settles);
        let known_events = others.events.len();
        let drop = previous.hidden(self.terrain, |terrain| {
            chunk.rest.is_asleep = match pose {
                Some(pose) => follow(chunk, &pose),
                None => fall(chunk, terrain, gravity, others),
            };
            (chunk.rest.is_asleep && settles).then(|| gap_below(chunk, terrain, others)).flatten()
        });
        chunk.motion.centre.y += drop.unwrap_or(0) as f32;
        // An impact is the only event that moving adds.
        self.landed.extend((others.events.len() > known_events).then(|| chunk.posed()));
        if from == chunk.mapping() && drop.is_none() && !previous.area().is_empty() {
            return true;
        }

        previous.lift(self.terrain);
        let (sprite, at) = chunk.posed();
        let area = sprite.mask.extent_at(at);
        if from != chunk.mapping() || drop.is_some() {
            others.wake_near(area.union(previous.area()));
        }
        let arrival = Arrival { terrain: self.terrain, mask: &sprite.mask, at };
        for (index, body) in self.bodies.iter_mut().enumerate() {
            let foothold = foothold(body, &previous);
            foothold
                .into_iter()
                .for_each(|foothold| arrival.carry(body, foothold, [from, chunk.mapping()]));
            let was_inside = Arrival { mask: &previous.mask, at: previous.at, ..arrival };
            if arrival.covers(body.area())
                && (foothold.is_some() || !was_inside.covers(body.area()))
            {
                let velocity = chunk.motion.velocity_at(Vector::corner_of(body.area().centre()));
                let speed = (velocity - body.velocity.into()).length();
                let struck = FallEvent::Struck {
                    body: index,
                    chunk: chunk.id,
                    pixels: chunk.pixel_count(),
                    speed,
                };
                others.events.extend(foothold.is_none().then_some(struck));
                arrival.push_aside(body, velocity);
            }
        }
        others.debris.extend(self.scatter_what_stops_nothing(&sprite, at, chunk.motion.velocity));
        chunk.footprint = Footprint::stamp(self.terrain, &sprite, at, &previous);
        if drop.is_some() {
            others.debris.extend(chunk.hidden_pixels());
        }
        let map = self.terrain.bounds();
        let within_reach = map.grown(map.width.max(map.height));
        drop.is_none() && area.y < map.bottom() && area.intersects(within_reach)
    }

    /// Removes the leaves, and their like, that a chunk is about to cover, and returns them as debris.
    fn scatter_what_stops_nothing(
        &mut self,
        sprite: &Sprite,
        at: [i32; 2],
        velocity: Vector,
    ) -> Vec<Particle> {
        let table = &self.terrain.table;
        let flimsy =
            MaterialSet::NON_AIR.without(table.solid(Layer::Bodies).or(table.solid(Layer::Shots)));
        let area: Rect = sprite.mask.extent_at(at).intersection(self.terrain.bounds());
        if self.terrain.store.materials_in(area, flimsy).is_empty() {
            return Vec::new();
        }
        let edit = self.terrain.carve_among(Shape::mask(&sprite.mask, at), flimsy, true);
        let thrown = |debris: &crate::edit::Debris| {
            let aside = Vector::new(chance(debris.pixel, 0) * 2.0 - 1.0, 0.0);
            Particle::new(debris.pixel, velocity + aside, debris.material, debris.colour)
        };
        edit.debris().iter().map(thrown).collect()
    }
}

/// Moves a chunk by its own physics. Returns whether it has come to rest.
fn fall(chunk: &mut Falling, terrain: &Terrain, gravity: f32, others: &mut State) -> bool {
    let reach = chunk.reach().grown(2 * super::dynamics::MAX_SPEED as u32);
    let near: Vec<_> =
        others.chunks.iter().filter(|other| other.footprint.area().intersects(reach)).collect();
    let velocity_of = |pixel| {
        let other = near.iter().find(|other| other.footprint.contains(pixel))?;
        Some(other.motion.velocity_at(Vector::corner_of(pixel)))
    };
    let obstacles = Obstacles {
        terrain,
        underside: chunk.footprint.area().bottom(),
        velocity_of: &velocity_of,
    };
    let contact = advance(&chunk.hull, &mut chunk.motion, gravity, &obstacles);
    let impact = |speed| FallEvent::Impact { chunk: chunk.id, pixels: chunk.pixel_count(), speed };
    others.events.extend(contact.filter(|&speed| speed > IMPACT_SPEED).map(impact));

    let Falling { motion, rest, hull, .. } = chunk;
    let moved =
        (motion.centre - rest.centre).length() + (motion.angle - rest.angle).abs() * hull.radius;
    if moved > STILL_DISTANCE {
        *rest = Rest { centre: motion.centre, angle: motion.angle, still_ticks: 0, ..*rest };
    }
    rest.still_ticks = rest.still_ticks.saturating_add(1);
    rest.contact_ticks = rest.contact_ticks.saturating_add(contact.is_some().into());
    let is_still = contact.is_some()
        && (rest.still_ticks > STILL_TICKS || rest.contact_ticks > MAX_CONTACT_TICKS);
    if is_still {
        (motion.velocity, motion.spin) = (Vector::ZERO, 0.0);
    }
    is_still
}

/// Returns how far a chunk must be lowered to lie on fixed ground, if that is near.
fn gap_below(chunk: &mut Falling, terrain: &Terrain, others: &State) -> Option<i32> {
    let (sprite, [left, top]) = chunk.posed();
    let reach = chunk.reach().grown(JOINING_REACH as u32 + 1);
    let near: Vec<_> =
        others.chunks.iter().filter(|other| other.footprint.area().intersects(reach)).collect();
    let fixed = |start| {
        let walls = terrain.solid_row(start, Layer::Bodies) & !terrain.bounds().row_mask(start);
        let firm = terrain.store.materials_row(start, terrain.table.firm());
        near.iter().fold(firm, |firm, other| firm & !other.footprint.row(start)) | walls
    };
    let touches = |drop: i32| {
        sprite.mask.words().any(|word| {
            word.bits & fixed([left + word.start[0], top + word.start[1] + drop + 1]) != 0
        })
    };
    (0..=JOINING_REACH).find(|&drop| touches(drop))
}

/// Moves a chunk to where its engine has it. Returns whether it has come to rest.
fn follow(chunk: &mut Falling, pose: &EnginePose) -> bool {
    let old = chunk.motion;
    chunk.motion.centre = pose.corner + chunk.hull.balance.centre.turned(pose.angle);
    chunk.motion.angle = pose.angle;
    chunk.motion.velocity = chunk.motion.centre - old.centre;
    // An engine's angle wraps round.
    let turn = Vector::new(1.0, 0.0).turned(pose.angle - old.angle);
    chunk.motion.spin = crate::maths::atan2(turn.y, turn.x);
    pose.is_asleep
}
