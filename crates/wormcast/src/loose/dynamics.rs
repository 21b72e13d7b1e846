//! Rigid-body motion against the pixels of a terrain, for games that have no physics engine.
//!
//! A chunk moves at most a pixel at a time, so it cannot cross a thin wall. Before each such move,
//! the edges of its pixels feel for ground, and sequential impulses resolve the contacts.

use super::hull::{Edge, Hull};
use crate::geometry::Rect;
use crate::geometry::bits::ones;
use crate::material::Layer;
use crate::maths::{Vector, sin_cos};
use crate::terrain::Terrain;

/// The fastest that a chunk's centre moves, and that its rim turns, in pixels per tick.
pub const MAX_SPEED: f32 = 8.0;

/// An edge feels for ground this far from its pixel's centre: a quarter of the way into the next pixel.
const FEELER_LENGTH: f32 = 0.75;

/// The speed at which a pixel that has sunk into the ground is pushed out, in pixels per tick.
const PUSH_OUT_SPEED: f32 = 0.04;

/// Edges are tested for ground nearby in squares of this side, in pixels.
const NEARNESS_CELL: u32 = 8;

/// More contacts than this are thinned out evenly.
const MAX_CONTACTS: usize = 24;
const SOLVER_ITERATIONS: usize = 12;

/// The coefficient of friction on ground of full grip. A chunk slides on slopes above 35°.
const FRICTION: f32 = 0.7;

/// The share of its spin that a chunk loses in a tick on the ground, so that round ones stop rolling.
const ROLLING_RESISTANCE: f32 = 0.004;

/// Under water, the share of its weight and of its speed that a chunk loses in a tick.
const BUOYANCY: f32 = 0.5;
const WATER_DRAG: f32 = 0.04;

/// A heap of powder holds a chunk if it goes on for this many pixels below it.
const HEAP_DEPTH: i32 = 3;

/// Normals are fitted to the pixels within this distance. Each entry is one row of that disc.
const DISC: [u64; 7] = [0x1c, 0x3e, 0x7f, 0x7f, 0x7f, 0x3e, 0x1c];

/// Where a chunk is and how it moves, in pixels, radians and ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Motion {
    /// Its centre of mass.
    pub centre: Vector,
    pub angle: f32,
    pub velocity: Vector,
    pub spin: f32,
}

impl Motion {
    pub fn velocity_at(&self, point: Vector) -> Vector {
        let arm = point - self.centre;
        self.velocity + Vector::new(-arm.y, arm.x) * self.spin
    }
}

/// What a chunk moves among. Its own pixels are not in the terrain.
pub struct Obstacles<'a> {
    pub terrain: &'a Terrain,
    /// The row below the chunk's lowest pixel.
    pub underside: i32,
    /// Returns the velocity of a pixel that belongs to another chunk.
    pub velocity_of: &'a dyn Fn([i32; 2]) -> Option<Vector>,
}

impl Obstacles<'_> {
    #[inline]
    fn is_solid(&self, pixel: [i32; 2]) -> bool {
        if self.terrain.store.contains(pixel) && !self.terrain.store.is_filled(pixel) {
            return false;
        }
        self.terrain.is_solid(pixel, Layer::Bodies) || self.terrain.is_solid(pixel, Layer::Shots)
    }

    /// A grain stops nothing if it is itself falling, or lies on the chunk that it would hold up.
    fn holds(&self, [x, y]: [i32; 2]) -> bool {
        let mut column = (y..=y.max(self.underside) + HEAP_DEPTH).map(|y| [x, y]);
        self.is_solid([x, y])
            && column
                .find(|&pixel| !self.terrain.is_powder(pixel))
                .is_none_or(|base| self.is_solid(base))
    }

    fn any_in(&self, area: Rect) -> bool {
        self.terrain.overlaps(area, Layer::Bodies) || self.terrain.overlaps(area, Layer::Shots)
    }

    fn row(&self, start: [i32; 2]) -> u64 {
        self.terrain.solid_row(start, Layer::Bodies) | self.terrain.solid_row(start, Layer::Shots)
    }
}

/// Returns the sum of the offsets of the set pixels round `[x, y]`. It is longest beside a flat surface.
fn bulk_around([x, y]: [i32; 2], row: impl Fn([i32; 2]) -> u64) -> Vector {
    let mut sum = [0, 0];
    for (dy, disc) in (-3..).zip(DISC) {
        for bit in ones(row([x - 3, y + dy]) & disc) {
            sum = [sum[0] + bit as i32 - 3, sum[1] + dy];
        }
    }
    Vector::corner_of(sum)
}

/// A chunk's position and rotation, ready to be applied to many points.
#[derive(Clone, Copy)]
struct Frame {
    origin: Vector,
    sin: f32,
    cos: f32,
}

impl Frame {
    fn of(hull: &Hull, motion: &Motion) -> Self {
        let (sin, cos) = sin_cos(motion.angle);
        let frame = Self { origin: Vector::ZERO, sin, cos };
        Self {
            origin: motion.centre + frame.turn(Vector::new(0.5, 0.5) - hull.balance.centre),
            ..frame
        }
    }

    fn turn(self, Vector { x, y }: Vector) -> Vector {
        Vector::new(x * self.cos - y * self.sin, x * self.sin + y * self.cos)
    }

    fn centre_of(self, pixel: [i32; 2]) -> Vector {
        self.origin + self.turn(Vector::corner_of(pixel))
    }

    fn outward(self, edge: Edge) -> Vector {
        self.turn(Vector::corner_of(edge.side.outward()))
    }

    fn feeler(self, edge: Edge) -> Vector {
        self.centre_of(edge.pixel) + self.outward(edge) * FEELER_LENGTH
    }
}

struct Contact {
    point: Vector,
    /// The unit vector out of the obstacle.
    normal: Vector,
    /// The velocity that the chunk should have there.
    target: Vector,
    friction: f32,
    normal_impulse: f32,
    friction_impulse: f32,
}

impl Contact {
    fn new(hull: &Hull, frame: Frame, edge: Edge, obstacles: &Obstacles) -> Self {
        let point = frame.feeler(edge);
        let inward = frame.outward(edge) * -1.0;
        // Where a corner meets a face, the face decides the normal.
        let of_ground = bulk_around(point.pixel(), |start| obstacles.row(start)) * -1.0;
        let of_chunk = frame.turn(bulk_around(edge.pixel, |start| hull.sprite.mask.row(start)));
        let fitted = if of_ground.length() >= of_chunk.length() { of_ground } else { of_chunk };
        let normal = if fitted.dot(inward) > 0.0 { fitted.resized(1.0) } else { inward };
        let is_sunk = obstacles.holds(frame.centre_of(edge.pixel).pixel());
        let push_out = normal * if is_sunk { PUSH_OUT_SPEED } else { 0.0 };
        let terrain = obstacles.terrain;
        Self {
            point,
            normal,
            target: (obstacles.velocity_of)(point.pixel()).unwrap_or(push_out),
            friction: FRICTION * terrain.spec(terrain.material_at(point.pixel())).friction,
            normal_impulse: 0.0,
            friction_impulse: 0.0,
        }
    }

    /// Impulses are per unit of mass, and `agility` is the mass over the moment of inertia.
    fn solve(&mut self, motion: &mut Motion, agility: f32) {
        let arm = self.point - motion.centre;
        let mut push = |direction: Vector, total: &mut f32, least: f32, most: f32| {
            let leverage = arm.x * direction.y - arm.y * direction.x;
            let excess = (motion.velocity_at(self.point) - self.target).dot(direction);
            let wanted = *total - excess / (1.0 + leverage * leverage * agility);
            let impulse = wanted.max(least).min(most) - *total;
            *total += impulse;
            motion.velocity = motion.velocity + direction * impulse;
            motion.spin += leverage * agility * impulse;
        };
        push(self.normal, &mut self.normal_impulse, 0.0, f32::MAX);
        let grip = self.friction * self.normal_impulse;
        push(Vector::new(-self.normal.y, self.normal.x), &mut self.friction_impulse, -grip, grip);
    }
}

/// Advances a chunk by one tick. Returns the speed that contacts took from it, if there were any.
pub fn advance(
    hull: &Hull,
    motion: &mut Motion,
    gravity: f32,
    obstacles: &Obstacles,
) -> Option<f32> {
    let frame = Frame::of(hull, motion);
    let immersion = immersion(hull, frame, obstacles.terrain);
    let kept = 1.0 - WATER_DRAG * immersion;
    let gravity = gravity * (1.0 - BUOYANCY * immersion);
    motion.velocity = motion.velocity * kept;
    motion.spin *= kept;

    let speed = motion.velocity.length() + motion.spin.abs() * hull.radius + gravity.abs();
    // An impact can turn a fall into a spin whose rim is faster.
    let reach = (speed * 2.0) as u32 + 3;
    let near = edges_near(hull, frame, motion, reach, obstacles);

    let mut lost_speed = None;
    let mut time_left = 1.0_f32;
    while time_left > 0.0 {
        let pace = |motion: &Motion| {
            motion.velocity.length() + motion.spin.abs() * hull.radius + gravity.abs()
        };
        let step = time_left.min(1.0 / pace(motion).max(1.0));
        motion.velocity.y += gravity * step;
        let before = motion.velocity;
        if resolve_contacts(hull, motion, &near, obstacles) {
            motion.spin *= 1.0 - ROLLING_RESISTANCE * step;
            *lost_speed.get_or_insert(0.0) += (motion.velocity - before).length();
        }
        motion.velocity = motion.velocity.resized(motion.velocity.length().min(MAX_SPEED));
        motion.spin = motion.spin.clamp(-MAX_SPEED / hull.radius, MAX_SPEED / hull.radius);
        let moved = step.min(1.0 / pace(motion).max(1.0));
        motion.centre = motion.centre + motion.velocity * moved;
        motion.angle += motion.spin * moved;
        time_left -= step;
    }
    lost_speed
}

/// Returns the edges that may have an obstacle within `reach`.
fn edges_near(
    hull: &Hull,
    frame: Frame,
    motion: &Motion,
    reach: u32,
    obstacles: &Obstacles,
) -> Vec<Edge> {
    if !obstacles.any_in(Rect::of_pixel(motion.centre.pixel()).grown(hull.radius as u32 + reach)) {
        return Vec::new();
    }
    let mask = &hull.sprite.mask;
    let [columns, rows] = [mask.width(), mask.height()].map(|side| side.div_ceil(NEARNESS_CELL));
    let mut cells = vec![None; (columns * rows) as usize];
    // Every edge is written, and only a near one is kept. A branch here would be unpredictable.
    let (mut near, mut count) = (hull.edges.to_vec(), 0);
    for &edge in hull.edges.iter() {
        let [x, y] = [edge.pixel[0] as u32 / NEARNESS_CELL, edge.pixel[1] as u32 / NEARNESS_CELL];
        let is_near = *cells[(y * columns + x) as usize].get_or_insert_with(|| {
            let middle = [x, y].map(|v| (v * NEARNESS_CELL + NEARNESS_CELL / 2) as i32);
            let middle = Rect::of_pixel(frame.centre_of(middle).pixel());
            obstacles.any_in(middle.grown(reach + NEARNESS_CELL * 3 / 4 + 1))
        });
        near[count] = edge;
        count += usize::from(is_near);
    }
    near.truncate(count);
    near
}

/// Returns whether any edge touches an obstacle.
fn resolve_contacts(
    hull: &Hull,
    motion: &mut Motion,
    edges: &[Edge],
    obstacles: &Obstacles,
) -> bool {
    if edges.is_empty() {
        return false;
    }
    let frame = Frame::of(hull, motion);
    let mut touching: Vec<(Vector, Edge)> = edges
        .iter()
        .map(|&edge| (frame.feeler(edge), edge))
        .filter(|(point, _)| obstacles.holds(point.pixel()))
        .collect();
    // From left to right, so that thinning keeps the two ends on which a chunk would tip.
    touching.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let count = touching.len().min(MAX_CONTACTS);
    let pick = |index: usize| touching[index * (touching.len() - 1) / (count - 1).max(1)].1;
    // Solving from both ends inward converges faster, and leans neither way.
    let order =
        (0..count).map(|index| if index % 2 == 0 { index / 2 } else { count - 1 - index / 2 });
    let mut contacts: Vec<_> =
        order.map(|index| Contact::new(hull, frame, pick(index), obstacles)).collect();
    let agility = hull.balance.pixels as f32 / hull.balance.inertia.max(1.0);
    for _ in 0..SOLVER_ITERATIONS {
        contacts.iter_mut().for_each(|contact| contact.solve(motion, agility));
    }
    count > 0
}

/// Returns the share of a chunk's outline that is in liquid, from a sample of its edges.
fn immersion(hull: &Hull, frame: Frame, terrain: &Terrain) -> f32 {
    const SAMPLES: usize = 32;
    let around =
        Rect::of_pixel(frame.centre_of(hull.pivot()).pixel()).grown(hull.radius as u32 + 4);
    if terrain
        .store
        .fluid_in(around.intersection(terrain.bounds()), terrain.table.chemistry.liquids())
        == 0
    {
        return 0.0;
    }
    let sample = hull.edges.iter().step_by(hull.edges.len() / SAMPLES + 1);
    let is_wet =
        |edge: &&Edge| terrain.is_liquid((frame.feeler(**edge) + frame.outward(**edge)).pixel());
    sample.clone().filter(is_wet).count() as f32 / sample.len().max(1) as f32
}
