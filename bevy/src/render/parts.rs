//! The entities that draw a terrain, which are its children and can be made again from it at any time.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

use crate::placement::Placement;
use crate::terrain::Terrain2d;

#[derive(Component, Default)]
pub struct Part;

/// A component that keeps track of some parts.
pub trait Owner: Component {
    fn parts(&self) -> Vec<Entity>;
}

/// The hook by which an owner takes its parts with it.
pub fn despawn_parts<T: Owner>(mut world: DeferredWorld, context: HookContext) {
    for part in world.get::<T>(context.entity).map(T::parts).unwrap_or_default() {
        world.commands().entity(part).try_despawn();
    }
}

/// Returns upright rectangles of a terrain's points as a mesh in its entity's space.
pub fn quads(terrain: &Terrain2d, areas: impl Iterator<Item = Rect>) -> Mesh {
    let local = Placement::local(terrain);
    let points: Vec<_> =
        areas.flat_map(corners).map(|point| local.to_world(point).extend(0.0)).collect();
    let indices =
        (0..points.len() as u32).step_by(4).flat_map(|first| [0, 1, 2, 0, 2, 3].map(|i| first + i));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_indices(Indices::U32(indices.collect()))
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points)
}

pub fn corners(Rect { min, max }: Rect) -> [Vec2; 4] {
    [min, min.with_y(max.y), max, min.with_x(max.x)]
}

pub fn as_points(area: wormcast::Rect) -> Rect {
    IRect::new(area.x, area.y, area.right(), area.bottom()).as_rect()
}

pub fn share_layers(
    parts: Query<(Entity, Ref<Part>, &ChildOf)>,
    layers: Query<Ref<RenderLayers>>,
    mut commands: Commands,
) {
    for (entity, part, of) in &parts {
        if let Ok(layers) = layers.get(of.parent())
            && (part.is_added() || layers.is_changed())
        {
            commands.entity(entity).try_insert(RenderLayers::clone(&layers));
        }
    }
}
