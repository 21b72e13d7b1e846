//! Ground that has been cut loose, as dynamic bodies.

use avian2d::prelude::*;
use bevy::ecs::query::QueryData;
use bevy::math::Affine2;
use bevy::prelude::*;
use wormcast::{Chunk, FallEvent};

use super::collider::TerrainCollider;
use super::feel::feel;
use super::ground::Builder;
use crate::breaking::{Breakable, Stepper};
use crate::placement::Placement;
use crate::terrain::Terrain2d;
use crate::units::{Setting, TickRate};

/// Marks a chunk's body, with the entity of the terrain that it came from. It is despawned with that.
/// If you despawn it, the chunk's pixels go too.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug)]
#[relationship(relationship_target = Chunks)]
#[require(RigidBody::Dynamic)]
pub struct ChunkOf(pub Entity);

/// A terrain's chunks.
#[derive(Component, Debug)]
#[relationship_target(relationship = ChunkOf, linked_spawn)]
pub struct Chunks(Vec<Entity>);

/// Which of the breaker's chunks a body moves.
#[derive(Component)]
pub struct Moves {
    chunk: u32,
    /// From the chunk's pixels to the space of its body, which is not scaled.
    local: Affine2,
}

/// The number of steps after which a terrain's chunks have their present bodies.
#[derive(Component, Default)]
pub struct BodySteps(u64);

#[derive(QueryData)]
pub struct ChunkBody {
    entity: Entity,
    of: &'static ChunkOf,
    moves: &'static Moves,
    position: &'static Position,
    rotation: &'static Rotation,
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
    steps: &'static mut BodySteps,
    collider: &'static TerrainCollider,
    layers: Option<&'static CollisionLayers>,
    has_events: Has<CollisionEventsEnabled>,
    setting: Setting,
}

pub fn step(
    mut maps: Query<Breaking>,
    bodies: Query<ChunkBody>,
    mut builder: Builder,
    mut stepper: Stepper,
    rate: Res<TickRate>,
) {
    for mut map in &mut maps {
        let own: Vec<_> = bodies.iter().filter(|body| body.of.0 == map.entity).collect();
        let breakable = map.breakable.bypass_change_detection();
        breakable.follow(&map.terrain);
        let is_restored = breakable.engine_steps == 0 || breakable.engine_steps != map.steps.0;
        map.steps.0 += 1;
        breakable.engine_steps = map.steps.0;
        // The bodies belong to another time, and the breaker knows where its chunks are.
        let (stale, own) = if is_restored { (own, Vec::new()) } else { (Vec::new(), own) };
        stale.iter().for_each(|body| builder.despawn(body.entity));
        let body_of = |chunk: u32| own.iter().find(|body| body.moves.chunk == chunk);
        let units = map.setting.units(&map.terrain, *rate);
        let breaker = &mut breakable.breaker;
        breaker.has_engine = true;
        for chunk in breaker.chunk_ids().filter(|_| !is_restored).collect::<Vec<_>>() {
            let Some(body) = body_of(chunk) else {
                breaker.take_chunk(chunk, &mut map.terrain);
                continue;
            };
            let pose = units.placement.to_world.inverse() * body.pose() * body.moves.local;
            breaker.set_pose(chunk, pose.translation, pose.x_axis.to_angle(), body.is_asleep);
        }
        let events = stepper.step(map.entity, &mut map.terrain, &mut map.breakable, units);
        if is_restored {
            for chunk in map.breakable.breaker.chunk_ids().collect::<Vec<_>>() {
                build(&mut map, chunk, None, &mut builder);
            }
            continue;
        }
        for event in events {
            match event {
                FallEvent::Spawn { chunk, parent, .. } => {
                    build(&mut map, chunk, parent.and_then(body_of), &mut builder)
                }
                FallEvent::Reshape { chunk } => {
                    build(&mut map, chunk, body_of(chunk), &mut builder)
                }
                _ => {}
            }
        }
        for body in &own {
            if map.breakable.breaker.chunk_ids().all(|chunk| chunk != body.moves.chunk) {
                builder.despawn(body.entity);
            }
        }
    }
}

impl ChunkBodyItem<'_, '_> {
    /// As it is simulated. Its `Transform` may be interpolated, and so depend on the frame.
    fn pose(&self) -> Affine2 {
        let Rotation { cos, sin } = *self.rotation;
        Affine2::from_cols(Vec2::new(cos, sin), Vec2::new(-sin, cos), self.position.0)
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
        let old_centre = whole.pose().transform_point2(whole.centre.0);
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
        Moves { chunk: id, local: Affine2::from_scale(scale) * local.to_world },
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
            let pose = (Position(place.translation().xy()), Rotation::from(place));
            builder
                .commands
                .spawn((ChunkOf(map.entity), place.compute_transform(), place, pose))
                .id()
        }
    };
    builder
        .commands
        .entity(entity)
        .insert(body)
        .insert_if(CollisionEventsEnabled, || map.has_events)
        .remove::<Sleeping>();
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
