//! The colliders of the ground that stands.

use std::collections::{BTreeMap, BTreeSet};

use avian2d::parry::shape::SharedShape;
use avian2d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use wormcast::{Chain, Material, Sides, Surface, Terrain};

use super::collider::TerrainCollider;
use super::feel::feel;
use super::smooth::SmoothPolyline;
use crate::breaking::Breakable;
use crate::placement::Placement;
use crate::terrain::Terrain2d;

/// Marks a collider as a stretch of a terrain's surface, or one of its walls.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroundOf {
    /// The terrain's entity.
    pub terrain: Entity,
    /// What it is made of. A wall is rock.
    pub material: Material,
}

#[derive(Component, Default)]
pub struct Built {
    setting: Option<Setting>,
    surface: Surface,
    /// By column and row, and then by material.
    regions: BTreeMap<[i32; 2], BTreeMap<Material, Entity>>,
    walls: Vec<Entity>,
}

/// All but the pixels that colliders depend on.
#[derive(PartialEq)]
struct Setting {
    collider: TerrainCollider,
    layers: CollisionLayers,
    has_events: bool,
    placement: Placement,
    bounds: wormcast::Rect,
    walls: Sides,
    feel: Vec<(Friction, Restitution)>,
}

impl Built {
    fn clear(&mut self, builder: &mut Builder) {
        let old = std::mem::take(self);
        for entity in old.regions.into_values().flat_map(BTreeMap::into_values).chain(old.walls) {
            builder.despawn(entity);
        }
    }
}

#[derive(SystemParam)]
pub struct Builder<'w, 's> {
    pub commands: Commands<'w, 's>,
    contacts: Res<'w, ContactGraph>,
    colliders: Query<'w, 's, &'static ColliderOf>,
}

impl Builder<'_, '_> {
    pub fn reshape(&mut self, entity: Entity, collider: Collider) {
        self.wake_round(entity);
        self.commands.entity(entity).try_insert(collider);
    }

    pub fn despawn(&mut self, entity: Entity) {
        self.wake_round(entity);
        self.commands.entity(entity).try_despawn();
    }

    /// Avian lets what lies on a collider sleep on when that changes its shape or goes.
    fn wake_round(&mut self, entity: Entity) {
        for other in self.colliders.iter_many(self.contacts.entities_colliding_with(entity)) {
            self.commands.entity(other.body).try_remove::<Sleeping>();
        }
    }
}

type Grounds<'a> = (
    Entity,
    &'a Terrain2d,
    &'a GlobalTransform,
    &'a TerrainCollider,
    Option<&'a CollisionLayers>,
    Has<CollisionEventsEnabled>,
    Option<&'a Breakable>,
    Option<&'a mut Built>,
);

pub fn rebuild(mut terrains: Query<Grounds>, mut builder: Builder) {
    for (entity, terrain, transform, &collider, layers, has_events, breakable, built) in
        &mut terrains
    {
        let mut fresh = None;
        let built = built.map_or_else(|| fresh.insert(Built::default()), Mut::into_inner);
        let placement = terrain.placement(transform);
        let layers = layers.copied().unwrap_or_default();
        let spawn = |commands: &mut Commands, material| {
            let of = GroundOf { terrain: entity, material };
            let ground = (RigidBody::Static, of, feel(terrain.spec(material)), layers);
            commands.spawn(ground).insert_if(CollisionEventsEnabled, || has_events).id()
        };
        let setting = Some(Setting {
            collider,
            layers,
            has_events,
            placement,
            bounds: terrain.bounds(),
            walls: terrain.walls(),
            feel: Material::all().map(|material| feel(terrain.spec(material))).collect(),
        });
        if built.setting != setting {
            built.clear(&mut builder);
            built.setting = setting;
            built.surface =
                Surface::new().with_tolerance(collider.tolerance).with_layer(collider.layer);
            for wall in walls(terrain, &placement) {
                let entity = spawn(&mut builder.commands, Material::ROCK);
                builder.commands.entity(entity).insert(wall);
                built.walls.push(entity);
            }
        }
        let fixed = breakable.map(|breakable| breakable.breaker.fixed_ground(terrain));
        for region in built.surface.update(fixed.as_ref().unwrap_or(terrain)) {
            let chains = built.surface.chains(region);
            let entities = built.regions.entry(region).or_default();
            let mut old = std::mem::take(entities);
            for material in chains.iter().map(|chain| chain.material).collect::<BTreeSet<_>>() {
                let own = chains.iter().filter(|chain| chain.material == material);
                let line = SmoothPolyline::new(own.map(|chain| in_world(chain, &placement)));
                let entity = old.remove(&material);
                let entity = entity.unwrap_or_else(|| spawn(&mut builder.commands, material));
                builder.reshape(entity, SharedShape::new(line).into());
                entities.insert(material, entity);
            }
            for entity in old.into_values() {
                builder.despawn(entity);
            }
        }
        if let Some(fresh) = fresh {
            builder.commands.entity(entity).insert(fresh);
        }
    }
}

/// In the world's own space, because Avian would make a plain polyline of one that it had to scale.
fn in_world(chain: &Chain, placement: &Placement) -> Vec<avian2d::parry::math::Vector> {
    let points = [&chain.before].into_iter().chain(&chain.points).chain([&chain.after]);
    let mut points: Vec<_> = points.map(|&point| placement.to_world(point)).collect();
    let is_mirrored = placement.to_world.matrix2.determinant() > 0.0;
    if is_mirrored {
        points.reverse();
    }
    points
}

/// Blocks as large as the map, since Avian's broad phase does badly with a half-space.
fn walls(terrain: &Terrain, placement: &Placement) -> impl Iterator<Item = Collider> {
    let size = UVec2::new(terrain.width(), terrain.height()).as_vec2();
    let Sides { left, top, right, bottom } = terrain.walls();
    let sides = [(left, Vec2::NEG_X), (top, Vec2::NEG_Y), (right, Vec2::X), (bottom, Vec2::Y)];
    sides.into_iter().filter(|side| side.0).filter_map(move |(_, outward)| {
        let middle = size / 2.0 + outward * size;
        let half = size / 2.0 + outward.perp().abs() * size;
        let corners = [half, -half, half.with_x(-half.x), half.with_y(-half.y)];
        Collider::convex_hull(corners.map(|corner| placement.to_world(middle + corner)).to_vec())
    })
}

pub fn clear(
    removed: On<Remove, (Terrain2d, TerrainCollider)>,
    mut all: Query<&mut Built>,
    mut builder: Builder,
) {
    if let Ok(mut built) = all.get_mut(removed.entity) {
        built.clear(&mut builder);
    }
}
