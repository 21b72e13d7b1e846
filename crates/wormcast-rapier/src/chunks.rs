//! Ground that has been cut loose, as dynamic bodies.

use rapier2d::prelude::*;
use wormcast::{Breaker, Chunk, Terrain};

use crate::colliders::TerrainColliders;
use crate::frame::Frame;

/// Makes a dynamic body of each piece that is cut loose. It can be carved, splits when it is cut
/// through, and becomes ground again when it sleeps there.
///
/// A square metre weighs 1, as with Rapier's own shapes. A chunk is forgotten if you remove its body,
/// and removed once it has fallen well clear of the map.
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
    /// As of the last update.
    frame: Option<Frame>,
    falling: Vec<Falling>,
}

#[derive(Clone)]
struct Falling {
    chunk: Chunk,
    body: RigidBodyHandle,
    collider: ColliderHandle,
    /// That of the pixels which the collider was made from.
    checksum: u64,
    /// Whether it has tried to settle since it last moved.
    has_tried: bool,
}

impl Default for Chunks {
    fn default() -> Self {
        Self::new(Breaker::default())
    }
}

impl Chunks {
    /// None yet. `breaker` says what comes loose.
    pub fn new(breaker: Breaker) -> Self {
        Self { breaker, settles: true, frame: None, falling: Vec::new() }
    }

    /// This, with chunks that become ground again when they sleep, as by default, or that stay bodies.
    #[must_use]
    pub fn with_settling(self, settles: bool) -> Self {
        Self { settles, ..self }
    }

    /// Brings the chunks and `ground` up to date. Call it once a frame, before the physics step, in
    /// place of [`TerrainColliders::update`].
    pub fn update(
        &mut self,
        terrain: &mut Terrain,
        ground: &mut TerrainColliders,
        world: &mut PhysicsWorld,
    ) {
        let frame = ground.frame(terrain);
        self.frame = Some(frame);
        for chunk in self.breaker.update(terrain) {
            self.add(&frame, chunk, None, world);
        }
        for mut falling in std::mem::take(&mut self.falling) {
            if self.follow(&frame, &mut falling, terrain, world) {
                self.falling.push(falling);
            } else {
                world.remove_body(falling.body);
            }
        }
        ground.update(terrain, &mut world.colliders);
    }

    /// Each chunk where it now lies, with its body: to draw it, or to cast a ray at it.
    pub fn iter(&self, world: &PhysicsWorld) -> impl Iterator<Item = (RigidBodyHandle, Chunk)> {
        self.falling.iter().filter_map(|falling| {
            let mut chunk = falling.chunk.clone();
            self.frame?.move_to(&mut chunk, world.bodies.get(falling.body)?.position());
            Some((falling.body, chunk))
        })
    }

    /// Has `edit` change each chunk's terrain. It is given the pixel of that terrain which lies at
    /// `point` of the map, even if that is far outside it.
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
        for Falling { chunk, body, .. } in &mut self.falling {
            if let Some((frame, body)) = self.frame.zip(world.bodies.get(*body)) {
                frame.move_to(chunk, body.position());
                let pixel = chunk.pixel_at(point);
                edit(&mut chunk.terrain, pixel);
            }
        }
    }

    /// A part that splits off goes on moving as it did in its `parent`.
    fn add(
        &mut self,
        frame: &Frame,
        chunk: Chunk,
        parent: Option<RigidBodyHandle>,
        world: &mut PhysicsWorld,
    ) {
        let Some((shape, mass)) = self.shape_of(frame, &chunk) else { return };
        let pose = frame.pose_of(&chunk);
        let mut body = RigidBodyBuilder::dynamic().pose(pose);
        if let Some(parent) = parent.map(|parent| &world.bodies[parent]) {
            body = body
                .linvel(parent.velocity_at_point(pose * mass.local_com))
                .angvel(parent.angvel());
        }
        let (body, collider) = world.insert(body, shape.mass_properties(mass));
        let checksum = chunk.terrain.checksum();
        self.falling.push(Falling { chunk, body, collider, checksum, has_tried: false });
    }

    /// Whether it still needs its body.
    fn follow(
        &mut self,
        frame: &Frame,
        falling: &mut Falling,
        terrain: &mut Terrain,
        world: &mut PhysicsWorld,
    ) -> bool {
        let Some(body) = world.bodies.get(falling.body) else { return false };
        let is_asleep = body.is_sleeping();
        frame.move_to(&mut falling.chunk, body.position());
        if falling.checksum != falling.chunk.terrain.checksum() {
            return self.reshape(frame, falling, world);
        }
        let has_tried = std::mem::replace(&mut falling.has_tried, is_asleep);
        let settles = self.settles && is_asleep && !has_tried;
        !(falling.chunk.is_lost_from(terrain)
            || (settles && terrain.settle(&falling.chunk).is_some()))
    }

    /// Whether enough of it is left.
    fn reshape(&mut self, frame: &Frame, falling: &mut Falling, world: &mut PhysicsWorld) -> bool {
        for part in falling.chunk.split() {
            self.add(frame, part, Some(falling.body), world);
        }
        falling.checksum = falling.chunk.terrain.checksum();
        let Some((shape, mass)) = self.shape_of(frame, &falling.chunk) else { return false };
        let Some(collider) = world.colliders.get_mut(falling.collider) else { return false };
        collider.set_shape(shape.shape);
        collider.set_mass_properties(mass);
        // A body's velocity is that of its centre, which has moved.
        let body = &mut world.bodies[falling.body];
        body.set_linvel(body.velocity_at_point(body.position() * mass.local_com), true);
        true
    }

    fn shape_of(&self, frame: &Frame, chunk: &Chunk) -> Option<(ColliderBuilder, MassProperties)> {
        let settings = frame.settings;
        let mass = chunk.mass(settings.layer);
        let polygon = |corners: Vec<[i32; 2]>| {
            let mut points: Vec<_> =
                corners.iter().map(|corner| frame.span(corner.map(|v| v as f32))).collect();
            frame.wind(&mut points);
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
            frame.span(mass.centre),
            mass.pixels as f32 * pixel_area,
            mass.inertia * pixel_area * pixel_area,
        );
        Some((
            frame.collider(SharedShape::compound(parts), chunk.terrain.spec(mass.material)),
            properties,
        ))
    }
}
