//! Ground that has been cut loose, as dynamic bodies.

use std::collections::{BTreeMap, BTreeSet};

use rapier2d::prelude::*;
use wormcast::{Body, Breaker, Chunk, FallEvent, Terrain};

use crate::colliders::TerrainColliders;
use crate::transform::MapTransform;

/// Gives each chunk of a [`Breaker`] a dynamic rigid body, and moves the chunk as Rapier moves that.
///
/// The chunks' pixels stay in the terrain, so you edit and draw them with it. They split when they are
/// cut through, and become ground again when they fall asleep on it.
///
/// The density is 1 per square metre, as for Rapier's own shapes. If you remove a chunk's body, the
/// chunk is forgotten. A chunk that falls far outside the map is removed.
///
/// ```
/// use wormcast::{Material, Rect, Replace, Shape, Sides, Terrain};
/// use wormcast_rapier::rapier2d::prelude::*;
/// use wormcast_rapier::{Chunks, Settings, TerrainColliders};
///
/// let mut land = Terrain::new(200, 200)?;
/// land.set_walls(Sides::ALL);
/// land.fill(Rect::new(0, 20, 100, 20), Material::DIRT, Replace::Air);
/// let mut world = PhysicsWorld::new();
/// let mut ground = TerrainColliders::new(Settings::default());
/// let mut chunks = Chunks::default();
///
/// for frame in 0..400 {
///     if frame == 1 {
///         land.carve(Shape::circle([30, 30], 15));
///     }
///     chunks.update(&mut land, &mut ground, &mut world);
///     world.step();
/// }
/// assert_eq!(land.material_at([70, 195]), Material::DIRT); // The ledge fell, and settled.
/// # Ok::<(), wormcast::Error>(())
/// ```
#[derive(Clone)]
pub struct Chunks {
    /// It owns the chunks, and the debris, which Rapier does not move.
    pub breaker: Breaker,
    /// The transform at the last update.
    transform: Option<MapTransform>,
    bodies: BTreeMap<u32, ChunkBody>,
}

#[derive(Clone)]
struct ChunkBody {
    /// The copy from which the collider was built.
    chunk: Chunk,
    body: RigidBodyHandle,
    collider: ColliderHandle,
}

impl Default for Chunks {
    fn default() -> Self {
        Self::new(Breaker::default())
    }
}

impl Chunks {
    /// Creates an empty set of chunks. `breaker` decides which ground comes loose.
    pub fn new(breaker: Breaker) -> Self {
        Self { breaker: breaker.with_engine(true), transform: None, bodies: BTreeMap::new() }
    }

    /// Sets whether sleeping chunks become ground again, which is the default, or stay rigid bodies.
    #[must_use]
    pub fn with_settling(self, settles: bool) -> Self {
        Self { breaker: self.breaker.with_settling(settles), ..self }
    }

    /// Updates the chunks and the static colliders in `ground`. Call this once per frame, before
    /// the physics step, instead of [`TerrainColliders::update`].
    pub fn update(
        &mut self,
        terrain: &mut Terrain,
        ground: &mut TerrainColliders,
        world: &mut PhysicsWorld,
    ) {
        self.update_among(terrain, ground, world, []);
    }

    /// Like [`update`](Self::update), and also carries and pushes walkers, as [`Breaker::step`] does.
    pub fn update_among<'a>(
        &mut self,
        terrain: &mut Terrain,
        ground: &mut TerrainColliders,
        world: &mut PhysicsWorld,
        walkers: impl IntoIterator<Item = &'a mut Body>,
    ) -> Vec<FallEvent> {
        let transform = ground.transform(terrain);
        self.transform = Some(transform);
        self.bodies.retain(|&id, ChunkBody { chunk, body, .. }| {
            let Some(body) = world.bodies.get(*body) else {
                self.breaker.take_chunk(id, terrain);
                return false;
            };
            transform.move_to(chunk, body.position());
            self.breaker.set_pose(id, chunk.corner, chunk.angle, body.is_sleeping());
            true
        });
        let events = self.breaker.step(terrain, walkers);
        for &event in &events {
            match event {
                FallEvent::Spawn { chunk, parent, .. } => {
                    self.build(chunk, parent, &transform, terrain, world)
                }
                FallEvent::Reshape { chunk } => {
                    self.build(chunk, Some(chunk), &transform, terrain, world)
                }
                _ => {}
            }
        }
        let kept: BTreeSet<_> = self.breaker.chunk_ids().collect();
        for (_, gone) in self.bodies.extract_if(.., |id, _| !kept.contains(id)) {
            world.remove_body(gone.body);
        }
        ground.update(&self.breaker.fixed_ground(terrain), &mut world.colliders);
        events
    }

    /// Iterates over the chunks at their current positions, with their body handles.
    pub fn iter(&self, world: &PhysicsWorld) -> impl Iterator<Item = (RigidBodyHandle, Chunk)> {
        self.bodies.values().filter_map(|ChunkBody { chunk, body, .. }| {
            let mut chunk = chunk.clone();
            self.transform?.move_to(&mut chunk, world.bodies.get(*body)?.position());
            Some((*body, chunk))
        })
    }

    /// Calls `edit` on each chunk's own terrain, to change the chunks and not the ground. The second
    /// argument is `point`, given in map coordinates, converted to a pixel of that terrain. The pixel
    /// may lie far outside the chunk.
    ///
    /// ```
    /// # use wormcast::Stamp;
    /// # let (mut chunks, world) = (wormcast_rapier::Chunks::default(), Default::default());
    /// let crater = Stamp::crater(12);
    /// chunks.edit(&world, [320.0, 200.0], |terrain, pixel| terrain.stamp(&crater, pixel));
    /// ```
    pub fn edit<T>(
        &mut self,
        world: &PhysicsWorld,
        point: [f32; 2],
        mut edit: impl FnMut(&mut Terrain, [i32; 2]) -> T,
    ) {
        for (&id, ChunkBody { chunk, body, .. }) in &mut self.bodies {
            if let Some((transform, body)) = self.transform.zip(world.bodies.get(*body)) {
                transform.move_to(chunk, body.position());
                let (pixel, before) = (chunk.pixel_at(point), chunk.terrain.clone());
                edit(&mut chunk.terrain, pixel);
                if chunk.terrain != before {
                    self.breaker.set_pixels(id, &chunk.terrain);
                }
            }
        }
    }

    /// Creates or rebuilds a chunk's body. It goes on moving as it did when it was part of `whole`.
    fn build(
        &mut self,
        id: u32,
        whole: Option<u32>,
        transform: &MapTransform,
        terrain: &mut Terrain,
        world: &mut PhysicsWorld,
    ) {
        let Some(chunk) = self.breaker.chunk(id, terrain) else { return };
        let Some((shape, mass)) = shape_of(transform, &chunk) else {
            return self.breaker.crumble(id, terrain);
        };
        let pose = transform.pose_of(&chunk);
        // A body's velocity is that of its centre of mass, which has just moved.
        let whole = whole.and_then(|whole| world.bodies.get(self.bodies.get(&whole)?.body));
        let motion =
            |whole: &RigidBody| (whole.velocity_at_point(pose * mass.local_com), whole.angvel());
        let (velocity, spin) = whole.map(motion).unwrap_or_default();
        if let Some(own) = self.bodies.get_mut(&id) {
            own.chunk = chunk;
            world.bodies[own.body].set_linvel(velocity, true);
            if let Some(collider) = world.colliders.get_mut(own.collider) {
                collider.set_shape(shape.shape);
                collider.set_mass_properties(mass);
            }
        } else {
            let body = RigidBodyBuilder::dynamic().pose(pose).linvel(velocity).angvel(spin);
            let (body, collider) = world.insert(body, shape.mass_properties(mass));
            self.bodies.insert(id, ChunkBody { chunk, body, collider });
        }
    }
}

fn shape_of(transform: &MapTransform, chunk: &Chunk) -> Option<(ColliderBuilder, MassProperties)> {
    let settings = transform.settings;
    let mass = chunk.mass(settings.layer);
    let polygon = |corners: Vec<[i32; 2]>| {
        let mut points: Vec<_> =
            corners.iter().map(|corner| transform.span(corner.map(|v| v as f32))).collect();
        transform.wind(&mut points);
        Some((Pose::IDENTITY, SharedShape::convex_polyline_unmodified(points)?))
    };
    let parts =
        chunk.terrain.convex_parts(chunk.terrain.bounds(), settings.tolerance, settings.layer);
    let parts: Vec<_> = parts.into_iter().filter_map(polygon).collect();
    if parts.is_empty() {
        return None;
    }
    let pixel_area = (settings.pixels_per_metre * settings.pixels_per_metre).recip();
    let properties = MassProperties::new(
        transform.span(mass.centre),
        mass.pixels as f32 * pixel_area,
        mass.inertia * pixel_area * pixel_area,
    );
    Some((
        transform.collider(SharedShape::compound(parts), chunk.terrain.spec(mass.material)),
        properties,
    ))
}
