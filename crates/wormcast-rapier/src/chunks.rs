//! Ground that has been cut loose, as dynamic bodies.

use rapier2d::prelude::*;
use wormcast::{Breaker, Chunk, Terrain};

use crate::colliders::TerrainColliders;
use crate::transform::MapTransform;

/// Turns each piece of ground that is cut loose into a dynamic rigid body. These chunks can be
/// carved, split when they are cut through, and merge back into the terrain when they fall asleep
/// on it.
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
    breaker: Breaker,
    settles: bool,
    /// The transform at the last update.
    transform: Option<MapTransform>,
    falling: Vec<ChunkBody>,
}

#[derive(Clone)]
struct ChunkBody {
    chunk: Chunk,
    body: RigidBodyHandle,
    collider: ColliderHandle,
    /// The checksum of the chunk's terrain when its collider was built.
    checksum: u64,
    /// Whether the chunk has tried to settle since it last moved.
    has_tried: bool,
}

impl Default for Chunks {
    fn default() -> Self {
        Self::new(Breaker::default())
    }
}

impl Chunks {
    /// Creates an empty set of chunks. `breaker` decides which ground comes loose.
    pub fn new(breaker: Breaker) -> Self {
        Self { breaker, settles: true, transform: None, falling: Vec::new() }
    }

    /// Sets whether sleeping chunks merge back into the terrain, which is the default, or stay
    /// rigid bodies.
    #[must_use]
    pub fn with_settling(self, settles: bool) -> Self {
        Self { settles, ..self }
    }

    /// Updates the chunks and the static colliders in `ground`. Call this once per frame, before
    /// the physics step, instead of [`TerrainColliders::update`].
    pub fn update(
        &mut self,
        terrain: &mut Terrain,
        ground: &mut TerrainColliders,
        world: &mut PhysicsWorld,
    ) {
        let transform = ground.transform(terrain);
        self.transform = Some(transform);
        for chunk in self.breaker.update(terrain) {
            self.add(&transform, chunk, None, world);
        }
        for mut falling in std::mem::take(&mut self.falling) {
            if self.sync(&transform, &mut falling, terrain, world) {
                self.falling.push(falling);
            } else {
                world.remove_body(falling.body);
            }
        }
        ground.update(terrain, &mut world.colliders);
    }

    /// Iterates over the chunks at their current positions, with their body handles, for example to
    /// draw them or cast rays at them.
    pub fn iter(&self, world: &PhysicsWorld) -> impl Iterator<Item = (RigidBodyHandle, Chunk)> {
        self.falling.iter().filter_map(|falling| {
            let mut chunk = falling.chunk.clone();
            self.transform?.move_to(&mut chunk, world.bodies.get(falling.body)?.position());
            Some((falling.body, chunk))
        })
    }

    /// Calls `edit` on each chunk's terrain, for example to apply an explosion. The second argument
    /// is `point`, given in map coordinates, converted to a pixel of that terrain. The pixel may
    /// lie far outside the chunk.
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
        for ChunkBody { chunk, body, .. } in &mut self.falling {
            if let Some((transform, body)) = self.transform.zip(world.bodies.get(*body)) {
                transform.move_to(chunk, body.position());
                let pixel = chunk.pixel_at(point);
                edit(&mut chunk.terrain, pixel);
            }
        }
    }

    /// Creates the body for a chunk. A part that splits off inherits the motion of its `parent`.
    fn add(
        &mut self,
        transform: &MapTransform,
        chunk: Chunk,
        parent: Option<RigidBodyHandle>,
        world: &mut PhysicsWorld,
    ) {
        let Some((shape, mass)) = self.shape_of(transform, &chunk) else { return };
        let pose = transform.pose_of(&chunk);
        let mut body = RigidBodyBuilder::dynamic().pose(pose);
        if let Some(parent) = parent.map(|parent| &world.bodies[parent]) {
            body = body
                .linvel(parent.velocity_at_point(pose * mass.local_com))
                .angvel(parent.angvel());
        }
        let (body, collider) = world.insert(body, shape.mass_properties(mass));
        let checksum = chunk.terrain.checksum();
        self.falling.push(ChunkBody { chunk, body, collider, checksum, has_tried: false });
    }

    /// Syncs a chunk with its body, and reshapes or settles it if necessary. Returns whether the
    /// body is still needed.
    fn sync(
        &mut self,
        transform: &MapTransform,
        falling: &mut ChunkBody,
        terrain: &mut Terrain,
        world: &mut PhysicsWorld,
    ) -> bool {
        let Some(body) = world.bodies.get(falling.body) else { return false };
        let is_asleep = body.is_sleeping();
        transform.move_to(&mut falling.chunk, body.position());
        if falling.checksum != falling.chunk.terrain.checksum() {
            return self.reshape(transform, falling, world);
        }
        let has_tried = std::mem::replace(&mut falling.has_tried, is_asleep);
        let settles = self.settles && is_asleep && !has_tried;
        !(falling.chunk.is_lost_from(terrain)
            || (settles && terrain.settle(&falling.chunk).is_some()))
    }

    /// Splits an edited chunk and rebuilds its collider. Returns false if too little of the chunk
    /// is left.
    fn reshape(
        &mut self,
        transform: &MapTransform,
        falling: &mut ChunkBody,
        world: &mut PhysicsWorld,
    ) -> bool {
        for part in falling.chunk.split() {
            self.add(transform, part, Some(falling.body), world);
        }
        falling.checksum = falling.chunk.terrain.checksum();
        let Some((shape, mass)) = self.shape_of(transform, &falling.chunk) else { return false };
        let Some(collider) = world.colliders.get_mut(falling.collider) else { return false };
        collider.set_shape(shape.shape);
        collider.set_mass_properties(mass);
        // A body's velocity is that of its centre of mass, which has just moved.
        let body = &mut world.bodies[falling.body];
        body.set_linvel(body.velocity_at_point(body.position() * mass.local_com), true);
        true
    }

    fn shape_of(
        &self,
        transform: &MapTransform,
        chunk: &Chunk,
    ) -> Option<(ColliderBuilder, MassProperties)> {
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
        if parts.is_empty() || mass.pixels < self.breaker.min_pixels.into() {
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
}
