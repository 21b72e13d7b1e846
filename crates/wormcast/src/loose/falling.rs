//! One chunk that a breaker owns.
//!
//! Between ticks its pixels lie in the terrain, so that everything meets them, edits them and draws
//! them as ground. Each tick it reads back those edits. If it then moves, it is lifted out and stamped again.

use std::sync::Arc;

use super::chunk::Chunk;
use super::debris::Particle;
use super::dynamics::Motion;
use super::footprint::Footprint;
use super::hull::Hull;
use super::shear::Shear;
use crate::geometry::Rect;
use crate::islands::{Island, Sprite, connected_sets};
use crate::material::MaterialSet;
use crate::maths::Vector;
use crate::store::{Word, windows};
use crate::terrain::Terrain;

#[derive(Clone, Debug)]
pub struct Falling {
    pub id: u32,
    pub hull: Hull,
    pub motion: Motion,
    pub footprint: Footprint,
    pub rest: Rest,
    /// The sprite as it was last rotated.
    pub turned: Option<Turned>,
}

/// How near a chunk is to lying still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rest {
    /// Where it was when it last moved by a pixel, and the ticks since then.
    pub centre: Vector,
    pub angle: f32,
    pub still_ticks: u32,
    /// The ticks that it has spent on the ground, still or not.
    pub contact_ticks: u32,
    /// Whether it lies still on something that it cannot join, such as sand.
    pub is_asleep: bool,
}

#[derive(Clone, Debug)]
pub struct Turned {
    shear: Shear,
    sprite: Arc<Sprite>,
    /// Its top left pixel, from the pivot.
    offset: [i32; 2],
}

/// The exact mapping between a chunk's own pixels and those of the map.
#[derive(Clone, Copy, PartialEq)]
pub struct Mapping {
    shear: Shear,
    pivot: [i32; 2],
    pivot_on_map: [i32; 2],
}

impl Mapping {
    pub fn to_map(self, [x, y]: [i32; 2]) -> [i32; 2] {
        let [x, y] = self.shear.apply([x - self.pivot[0], y - self.pivot[1]]);
        [x + self.pivot_on_map[0], y + self.pivot_on_map[1]]
    }

    pub fn to_chunk(self, [x, y]: [i32; 2]) -> [i32; 2] {
        let [x, y] = self.shear.undo([x - self.pivot_on_map[0], y - self.pivot_on_map[1]]);
        [x + self.pivot[0], y + self.pivot[1]]
    }
}

impl Falling {
    /// Creates a chunk that is not yet in the terrain, with its top left corner at `corner`.
    pub fn new(id: u32, sprite: Sprite, corner: Vector, angle: f32) -> Self {
        let hull = Hull::new(Arc::new(sprite));
        let motion = Motion {
            centre: corner + hull.balance.centre.turned(angle),
            angle,
            ..Motion::default()
        };
        Self { id, hull, motion, footprint: Footprint::none(), rest: Rest::default(), turned: None }
    }

    /// Creates a chunk from pixels that stay where they are in the terrain.
    pub fn of_island(id: u32, terrain: &Terrain, island: &Island) -> Self {
        let at = [island.area().x, island.area().y];
        let sprite = terrain.copy_sprite(island.mask(), at, MaterialSet::NON_AIR);
        let footprint = Footprint { mask: Arc::new(sprite.mask.clone()), at };
        Self { footprint, ..Self::new(id, sprite, Vector::corner_of(at), 0.0) }
    }

    pub fn pixel_count(&self) -> u64 {
        self.hull.balance.pixels
    }

    pub fn corner(&self) -> Vector {
        self.motion.centre - self.hull.balance.centre.turned(self.motion.angle)
    }

    /// Returns a rectangle that holds it at any angle.
    pub fn reach(&self) -> Rect {
        Rect::of_pixel(self.motion.centre.pixel()).grown(self.hull.radius as u32 + 3)
    }

    pub fn mapping(&self) -> Mapping {
        let Motion { centre, angle, .. } = self.motion;
        let pivot = self.hull.pivot();
        let arm = Vector::corner_of(pivot) + Vector::new(0.5, 0.5) - self.hull.balance.centre;
        Mapping {
            shear: Shear::new(angle, self.hull.radius),
            pivot,
            pivot_on_map: (centre + arm.turned(angle)).pixel(),
        }
    }

    /// Returns its pixels as they lie now, and the map's pixel under their top left one.
    pub fn posed(&mut self) -> (Arc<Sprite>, [i32; 2]) {
        let Mapping { shear, pivot, pivot_on_map: [x, y] } = self.mapping();
        self.turned.take_if(|turned| turned.shear != shear);
        let Turned { sprite, offset, .. } = self.turned.get_or_insert_with(|| {
            let (sprite, offset) = shear.turn(&self.hull.sprite, pivot);
            Turned {
                shear,
                sprite: sprite.map_or_else(|| self.hull.sprite.clone(), Arc::new),
                offset,
            }
        });
        (sprite.clone(), [x + offset[0], y + offset[1]])
    }

    /// Returns it as a terrain of its own, with the materials of `map`.
    pub fn to_chunk(&self, map: &Terrain) -> Chunk {
        Chunk::of_sprite(map, &self.hull.sprite, self.corner().into(), self.motion.angle)
    }

    /// Replaces its pixels by others in the same frame, without moving them.
    pub fn reshape(&mut self, sprite: Arc<Sprite>) {
        let (old, corner) = (self.motion, self.corner());
        self.hull = Hull::new(sprite);
        self.motion.centre = corner + self.hull.balance.centre.turned(old.angle);
        self.turned = None;
        // The rest of `rest` stays: one that burns is reshaped in every tick, and must still come to rest.
        self.rest.is_asleep = false;
        self.inherit(&old);
    }

    fn inherit(&mut self, parent: &Motion) {
        self.motion.velocity = parent.velocity_at(self.motion.centre);
        self.motion.spin = parent.spin;
    }

    /// Keeps its largest connected part, and returns the others with no ID yet.
    pub fn split(&mut self) -> Vec<Self> {
        let sprite = self.hull.sprite.clone();
        let bounds = sprite.image.bounds();
        let tiles = windows(bounds).map(|window| {
            (window.origin, std::array::from_fn(|y| sprite.mask.row(window.pixel(0, y))))
        });
        let sets = connected_sets(bounds, tiles.collect());
        if sets.len() < 2 {
            return Vec::new();
        }
        let mut islands: Vec<_> = sets
            .iter()
            .map(|(area, parts)| Island::of_parts(parts, *area, MaterialSet::NON_AIR))
            .collect();
        islands.sort_by_key(Island::pixel_count);
        let (old, corner) = (self.motion, self.corner());
        let corner_of = |island: &Island| [island.area().x, island.area().y];
        if let Some(largest) = islands.pop() {
            let [left, top] = corner_of(&largest);
            self.reshape(Arc::new(
                sprite.filtered(|[x, y]| largest.mask().row([x - left, y - top])),
            ));
        }
        let part = |island: &Island| {
            let at = corner_of(island);
            let corner = corner + Vector::corner_of(at).turned(old.angle);
            let mut part = Self::new(0, sprite.cut_out(island.mask(), at), corner, old.angle);
            part.inherit(&old);
            part
        };
        islands.iter().map(part).collect()
    }

    /// Returns its pixels that are not in its footprint, as debris that moves as they do.
    pub fn hidden_pixels(&mut self) -> Vec<Particle> {
        let (sprite, [left, top]) = self.posed();
        let mut particles = Vec::new();
        for (material, part) in &sprite.parts {
            for Word { start: start @ [x, y], bits } in part.words() {
                for [x, y] in
                    (Word { start, bits: bits & !self.footprint.row([left + x, top + y]) }).pixels()
                {
                    let pixel = [left + x, top + y];
                    let velocity = self.motion.velocity_at(Vector::corner_of(pixel));
                    particles.push(Particle::new(
                        pixel,
                        velocity,
                        *material,
                        sprite.image.colour_at([x, y]),
                    ));
                }
            }
        }
        particles
    }
}
