//! Ground that has been cut loose, as dynamic bodies.

use avian2d::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::math::Affine2;
use bevy::prelude::*;
use wormcast::{Chunk, FallEvent};

use super::breakable::Breakable;
use super::collider::TerrainCollider;
use super::feel::feel;
use super::ground::Builder;
use crate::movers::Walker2d;
use crate::placement::{Placement, flattened};
use crate::terrain::Terrain2d;

/// Marks a chunk's body, with the entity of the terrain that it came from. It is despawned with that.
/// If you despawn it, the chunk's pixels go too.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[relationship(relationship_target = Chunks)]
#[require(RigidBody::Dynamic)]
pub struct ChunkOf(pub Entity);

/// A terrain's chunks.
#[derive(Component, Debug)]
#[relationship_target(relationship = ChunkOf, linked_spawn)]
pub struct Chunks(Vec<Entity>);

/// Something has happened to a [`Breakable`] terrain's loose ground.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GroundFell {
    /// The terrain's entity.
    pub terrain: Entity,
    /// The walker that was struck or crushed, if any.
    pub walker: Option<Entity>,
    /// The library's report, in pixels and ticks.
    pub event: FallEvent,
}

/// Which of the breaker's chunks a body moves.
#[derive(Component)]
pub struct Moves {
    chunk: u32,
    /// From the chunk's pixels to the space of its entity.
    local: Affine2,
}

#[derive(QueryData)]
pub struct ChunkBody {
    entity: Entity,
    of: &'static ChunkOf,
    moves: &'static Moves,
    transform: &'static Transform,
    centre: &'static ComputedCenterOfMass,
    velocity: &'static LinearVelocity,
    spin: &'static AngularVelocity,
    is_asleep: Has<Sleeping>,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Breaking {
    entity: Entity,
    terrain: &'static mut Terrain2d,
    transform: &'static GlobalTransform,
    breakable: &'static mut Breakable,
    collider: &'static TerrainCollider,
    layers: Option<&'static CollisionLayers>,
}

pub fn step(
    mut maps: Query<Breaking>,
    bodies: Query<ChunkBody>,
    mut walkers: Query<(Entity, &mut Walker2d)>,
    mut builder: Builder,
    mut reports: MessageWriter<GroundFell>,
) {
    for mut map in &mut maps {
        let own: Vec<_> = bodies.iter().filter(|body| body.of.0 == map.entity).collect();
        let body_of = |chunk: u32| own.iter().find(|body| body.moves.chunk == chunk);
        let to_pixels = map.terrain.placement(map.transform).to_world.inverse();
        let Breakable { breaker, settles, .. } = &mut *map.breakable;
        let before = map.terrain.0.clone();
        let terrain = &mut map.terrain.bypass_change_detection().0;
        (breaker.has_engine, breaker.settles) = (true, *settles);
        for chunk in breaker.chunk_ids().collect::<Vec<_>>() {
            let Some(body) = body_of(chunk) else {
                breaker.take_chunk(chunk, terrain);
                continue;
            };
            let pose = to_pixels * flattened(&(*body.transform).into()) * body.moves.local;
            breaker.set_pose(chunk, pose.translation, pose.x_axis.to_angle(), body.is_asleep);
        }

        let riders = walkers.iter_mut().filter(|(_, walker)| walker.terrain == map.entity);
        let (entities, riders): (Vec<_>, Vec<_>) =
            riders.map(|(entity, walker)| (entity, &mut walker.into_inner().body)).unzip();
        for event in breaker.step(terrain, riders) {
            let mut walker = None;
            match event {
                FallEvent::Spawn { chunk, parent, .. } => {
                    build(&mut map, chunk, parent.and_then(body_of), &mut builder)
                }
                FallEvent::Reshape { chunk } => {
                    build(&mut map, chunk, body_of(chunk), &mut builder)
                }
                FallEvent::Struck { body, .. } | FallEvent::Crushed { body } => {
                    walker = Some(entities[body])
                }
                _ => {}
            }
            reports.write(GroundFell { terrain: map.entity, walker, event });
        }
        for body in &own {
            if map.breakable.breaker.chunk_ids().all(|chunk| chunk != body.moves.chunk) {
                builder.despawn(body.entity);
            }
        }
        if !map.terrain.changed_since(&before).is_empty() {
            map.terrain.set_changed();
        }
    }
}

/// Creates or rebuilds a chunk's body. It goes on moving as it did when it was part of `whole`.
fn build(map: &mut BreakingItem, id: u32, whole: Option<&ChunkBodyItem>, builder: &mut Builder) {
    let Some(chunk) = map.breakable.breaker.chunk(id, &map.terrain) else { return };
    let Some(shape) = shape_of(&chunk, map.collider) else {
        return map.breakable.breaker.crumble(id, &mut map.terrain);
    };
    let mass = chunk.mass(map.collider.layer);
    let centre = map.terrain.placement(map.transform).to_world(chunk.to_map(mass.centre));
    let motion = |whole: &ChunkBodyItem| {
        let Transform { translation, rotation, .. } = *whole.transform;
        let old_centre = (translation + rotation * whole.centre.0.extend(0.0)).xy();
        (
            LinearVelocity(whole.velocity.0 + (centre - old_centre).perp() * whole.spin.0),
            *whole.spin,
        )
    };

    let local = Placement::local(&chunk.terrain);
    let origin = Placement::local(&map.terrain).to_world(chunk.to_map(local.to_pixels(Vec2::ZERO)));
    let on_map = Transform::from_translation(origin.extend(0.0))
        .with_rotation(Quat::from_rotation_z(-chunk.angle));
    let place = map.transform.mul_transform(on_map);
    let scale = place.scale().xy();
    let pixel_mass = scale.element_product().abs() * map.breakable.density;
    let body = (
        Moves { chunk: id, local: local.to_world },
        Mass(mass.pixels as f32 * pixel_mass),
        AngularInertia(mass.inertia * pixel_mass * scale.element_product().abs()),
        CenterOfMass(local.to_world(mass.centre) * scale),
        whole.map(motion).unwrap_or_default(),
        feel(chunk.terrain.spec(mass.material)),
        map.layers.copied().unwrap_or_default(),
    );
    let entity = match whole.filter(|whole| whole.moves.chunk == id) {
        Some(own) => own.entity,
        None => {
            builder.commands.spawn((ChunkOf(map.entity), place.compute_transform(), place)).id()
        }
    };
    builder.commands.entity(entity).insert(body).remove::<Sleeping>();
    builder.reshape(entity, shape);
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
