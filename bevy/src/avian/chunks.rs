//! Ground that has been cut loose, as dynamic bodies.

use avian2d::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use wormcast::{Breaker, Chunk};

use super::feel::feel;
use super::ground::{Builder, TerrainCollider};
use crate::placement::Placement;
use crate::terrain::Terrain2d;

/// Makes a dynamic body of each piece that is cut from its entity's terrain.
///
/// Such a chunk is an entity with [`ChunkOf`] and a [`Terrain2d`] of its own. It can be edited like any
/// other, splits when it is cut through, and is despawned once it has fallen well clear of the map.
#[derive(Component, Clone, Debug)]
#[require(TerrainCollider)]
#[non_exhaustive]
pub struct Breakable {
    /// What comes loose.
    pub breaker: Breaker,
    /// Whether a chunk that sleeps on the ground becomes ground again. Default true.
    pub settles: bool,
    /// The mass of a square unit of the world. Default 1, as for Avian's own shapes.
    pub density: f32,
}

impl Default for Breakable {
    fn default() -> Self {
        Self { breaker: default(), settles: true, density: 1.0 }
    }
}

impl Breakable {
    /// This, with that [`breaker`](Self::breaker).
    #[must_use]
    pub fn with_breaker(self, breaker: Breaker) -> Self {
        Self { breaker, ..self }
    }

    /// This, with that [`density`](Self::density).
    #[must_use]
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// This, with chunks that become ground again when they sleep, as by default, or that stay bodies.
    #[must_use]
    pub fn with_settling(self, settles: bool) -> Self {
        Self { settles, ..self }
    }
}

/// Marks a chunk, with the entity of the terrain that it came from. It is despawned with that.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[relationship(relationship_target = Chunks)]
#[require(RigidBody::Dynamic, Shaped, TransformInterpolation)]
pub struct ChunkOf(pub Entity);

/// A terrain's chunks.
#[derive(Component, Debug)]
#[relationship_target(relationship = ChunkOf, linked_spawn)]
pub struct Chunks(Vec<Entity>);

/// The checksum of the pixels that a chunk's collider was made from.
#[derive(Component, Default)]
pub struct Shaped(Option<u64>);

/// A chunk's entity, for one that was cut from `whole` and still lies as it did there.
fn placed(
    chunk: Chunk,
    whole: &wormcast::Terrain,
    transform: &GlobalTransform,
) -> (Terrain2d, Transform, GlobalTransform) {
    let origin = Placement::local(&chunk.terrain).to_pixels(Vec2::ZERO);
    let origin = Placement::local(whole).to_world(chunk.to_map(origin));
    let transform = transform.mul_transform(Transform::from_translation(origin.extend(0.0)));
    (Terrain2d(chunk.terrain), transform.compute_transform(), transform)
}

type Breaking<'a> = (Entity, &'a mut Terrain2d, &'a GlobalTransform, &'a mut Breakable);

pub fn break_off(mut commands: Commands, mut terrains: Query<Breaking>) {
    for (entity, mut terrain, transform, mut breakable) in &mut terrains {
        if terrain.is_changed() || breakable.is_added() {
            for chunk in breakable.breaker.update(&mut terrain) {
                commands.spawn((ChunkOf(entity), placed(chunk, &terrain, transform)));
            }
        }
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Falling {
    entity: Entity,
    of: &'static ChunkOf,
    terrain: &'static mut Terrain2d,
    shaped: &'static mut Shaped,
    transform: &'static Transform,
    centre: &'static ComputedCenterOfMass,
    velocity: &'static LinearVelocity,
    spin: &'static AngularVelocity,
}

type Source<'a> = (&'a Breakable, &'a TerrainCollider, Option<&'a CollisionLayers>);

pub fn reshape(mut chunks: Query<Falling>, sources: Query<Source>, mut builder: Builder) {
    for mut falling in &mut chunks {
        let Ok((breakable, collider, layers)) = sources.get(falling.of.0) else { continue };
        if falling.shaped.0 == Some(falling.terrain.checksum()) {
            continue;
        }
        let transform = GlobalTransform::from(*falling.transform);
        let old_centre = falling.transform.translation.xy()
            + (falling.transform.rotation * falling.centre.0.extend(0.0)).xy();
        let mut whole = Chunk::new(falling.terrain.0.clone(), [0.0; 2], 0.0);
        let parts = whole.split();
        falling.terrain.0 = whole.terrain.clone();

        let parts = parts.into_iter().map(|part| (None, part));
        for (entity, chunk) in parts.chain([(Some(falling.entity), whole)]) {
            let mass = chunk.mass(collider.layer);
            let shape = shape_of(&chunk, collider);
            let Some(shape) = shape.filter(|_| mass.pixels >= breakable.breaker.min_pixels.into())
            else {
                if let Some(entity) = entity {
                    builder.despawn(entity);
                }
                continue;
            };
            // Each part goes on moving as it did in the whole.
            let centre = falling.terrain.placement(&transform).to_world(chunk.to_map(mass.centre));
            let velocity = falling.velocity.0 + (centre - old_centre).perp() * falling.spin.0;
            let scale = falling.transform.scale.xy();
            let pixel_area = scale.element_product().abs();
            let body = (
                Shaped(Some(chunk.terrain.checksum())),
                Mass(mass.pixels as f32 * pixel_area * breakable.density),
                AngularInertia(mass.inertia * pixel_area * pixel_area * breakable.density),
                CenterOfMass(Placement::local(&chunk.terrain).to_world(mass.centre) * scale),
                LinearVelocity(velocity),
                *falling.spin,
                feel(chunk.terrain.spec(mass.material)),
                layers.copied().unwrap_or_default(),
            );
            let entity = entity.unwrap_or_else(|| {
                builder
                    .commands
                    .spawn((*falling.of, placed(chunk, &falling.terrain, &transform)))
                    .id()
            });
            builder.commands.entity(entity).insert(body).remove::<Sleeping>();
            builder.reshape(entity, shape);
        }
    }
}

fn shape_of(chunk: &Chunk, collider: &TerrainCollider) -> Option<Collider> {
    let terrain = &chunk.terrain;
    let local = Placement::local(terrain);
    let polygon = |corners: Vec<[i32; 2]>| {
        let points =
            corners.iter().rev().map(|&corner| local.to_world(IVec2::from(corner).as_vec2()));
        Some((Vec2::ZERO, 0.0, Collider::convex_polyline(points.collect())?))
    };
    let parts = terrain.convex_parts(terrain.bounds(), collider.tolerance, collider.layer);
    let parts: Vec<_> = parts.into_iter().filter_map(polygon).collect();
    (!parts.is_empty()).then(|| Collider::compound(parts))
}

type Resting<'a> = (Entity, &'a ChunkOf, &'a Terrain2d, &'a Transform, Option<Ref<'a, Sleeping>>);

pub fn settle(
    mut commands: Commands,
    chunks: Query<Resting>,
    mut maps: Query<(&mut Terrain2d, &GlobalTransform, &Breakable), Without<ChunkOf>>,
) {
    for (entity, of, terrain, &transform, sleeping) in &chunks {
        let Ok((mut map, place, breakable)) = maps.get_mut(of.0) else { continue };
        let on_map =
            map.placement(place).to_world.inverse() * terrain.placement(&transform.into()).to_world;
        let chunk =
            Chunk::new(terrain.0.clone(), on_map.translation.into(), on_map.x_axis.to_angle());
        let settles = breakable.settles && sleeping.is_some_and(|sleeping| sleeping.is_added());
        if chunk.is_lost_from(&map) || (settles && map.settle(&chunk).is_some()) {
            commands.entity(entity).despawn();
        }
    }
}
