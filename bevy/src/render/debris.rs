//! Pixels in flight, as one mesh for each terrain.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;

use super::parts::{Owner, Part, as_points, despawn_parts, quads};
use crate::breaking::Breakable;
use crate::terrain::Terrain2d;

/// How far in front of its terrain debris is.
const DEPTH: f32 = 0.01;

#[derive(Component)]
#[component(on_discard = despawn_parts::<Self>)]
pub struct DrawnDebris {
    entity: Entity,
    mesh: Handle<Mesh>,
}

impl Owner for DrawnDebris {
    fn parts(&self) -> Vec<Entity> {
        vec![self.entity]
    }
}

pub fn draw(
    terrains: Query<(Entity, &Terrain2d, Ref<Breakable>, Option<&DrawnDebris>)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut commands: Commands,
) {
    for (owner, terrain, breakable, drawn) in &terrains {
        let mesh = || {
            let debris = || breakable.breaker.debris();
            let areas = debris()
                .map(|own| as_points(wormcast::Rect::new(own.pixel[0], own.pixel[1], 1, 1)));
            let colours = debris().flat_map(|own| {
                [LinearRgba::from(Srgba::from_u8_array(own.colour)).to_f32_array(); 4]
            });
            quads(terrain, areas)
                .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours.collect::<Vec<_>>())
        };
        match (drawn, breakable.breaker.debris().len()) {
            (None, 0) => {}
            (Some(_), 0) => _ = commands.entity(owner).remove::<DrawnDebris>(),
            (Some(_), _) if !breakable.is_changed() => {}
            (Some(drawn), _) => _ = meshes.insert(&drawn.mesh, mesh()),
            (None, _) => {
                let mesh = meshes.add(mesh());
                let look =
                    (Mesh2d(mesh.clone()), MeshMaterial2d(materials.add(ColorMaterial::default())));
                let place =
                    (ChildOf(owner), Transform::from_xyz(0.0, 0.0, DEPTH), NoFrustumCulling);
                let entity = commands.spawn((Part, look, place)).id();
                commands.entity(owner).insert(DrawnDebris { entity, mesh });
            }
        }
    }
}
