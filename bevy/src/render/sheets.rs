//! A terrain's picture, as a grid of textured quads. Any one is far within a GPU's limits.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use wormcast::{Rect, Terrain, Watcher};

use super::uploads::{Upload, Uploads};
use crate::placement::Placement;
use crate::terrain::Terrain2d;

const SIDE: u32 = 512;

#[derive(Component)]
pub struct Sheets {
    watcher: Watcher,
    bounds: Rect,
    /// By their top left pixels. There are none where all has been transparent so far.
    sheets: HashMap<[i32; 2], Sheet>,
}

struct Sheet {
    entity: Entity,
    image: AssetId<Image>,
}

impl Default for Sheets {
    fn default() -> Self {
        Self { watcher: Watcher::new().with_grid(SIDE), bounds: default(), sheets: default() }
    }
}

impl Sheets {
    fn clear(&mut self, commands: &mut Commands) {
        for sheet in std::mem::take(self).sheets.into_values() {
            commands.entity(sheet.entity).try_despawn();
        }
    }
}

#[derive(SystemParam)]
pub struct Workshop<'w, 's> {
    commands: Commands<'w, 's>,
    images: ResMut<'w, Assets<Image>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<ColorMaterial>>,
}

impl Workshop<'_, '_> {
    fn sheet(&mut self, parent: Entity, terrain: &Terrain, area: Rect) -> Sheet {
        let size = Extent3d { width: area.width, height: area.height, ..default() };
        let format = TextureFormat::Rgba8UnormSrgb;
        let blank = Image::new_uninit(size, TextureDimension::D2, format, default());
        let image = self.images.add(Image { sampler: ImageSampler::nearest(), ..blank });
        let material = MeshMaterial2d(self.materials.add(image.clone()));
        let mesh = Mesh2d(self.meshes.add(quad(terrain, area)));
        Sheet {
            entity: self.commands.spawn((mesh, material, ChildOf(parent))).id(),
            image: image.id(),
        }
    }
}

/// Neighbours have the very same corners and transform, so no scale or angle opens a seam.
fn quad(terrain: &Terrain, area: Rect) -> Mesh {
    let uvs = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X];
    let size = UVec2::new(area.width, area.height).as_vec2();
    let corner = |uv| IVec2::new(area.x, area.y).as_vec2() + uv * size;
    let corners = uvs.map(|uv| Placement::local(terrain).to_world(corner(uv)).extend(0.0));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners.to_vec())
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs.to_vec())
        .with_inserted_indices(Indices::U16(vec![0, 1, 2, 0, 2, 3]))
}

pub fn draw(
    mut terrains: Query<(Entity, &Terrain2d, &mut Sheets), Changed<Terrain2d>>,
    mut workshop: Workshop,
    mut uploads: ResMut<Uploads>,
) {
    for (entity, terrain, mut sheets) in &mut terrains {
        if sheets.bounds != terrain.bounds() {
            sheets.clear(&mut workshop.commands);
            sheets.bounds = terrain.bounds();
        }
        let Sheets { watcher, sheets, .. } = &mut *sheets;
        for &area in watcher.changes(terrain) {
            let [x, y] = [area.x, area.y].map(|v| v - v % SIDE as i32);
            let mut rgba = Vec::new();
            terrain.write_rgba(area, &mut rgba);
            if !sheets.contains_key(&[x, y]) && rgba.chunks(4).all(|colour| colour[3] == 0) {
                continue;
            }
            let whole = Rect::new(x, y, SIDE, SIDE).intersection(terrain.bounds());
            let sheet =
                sheets.entry([x, y]).or_insert_with(|| workshop.sheet(entity, terrain, whole));
            uploads.push(Upload { image: sheet.image, area: area.shifted([-x, -y]), rgba });
        }
    }
}

type Relayered = Or<(Changed<Sheets>, Changed<RenderLayers>)>;

pub fn share_layers(mut commands: Commands, terrains: Query<(&Sheets, &RenderLayers), Relayered>) {
    for (sheets, layers) in &terrains {
        for sheet in sheets.sheets.values() {
            commands.entity(sheet.entity).try_insert(layers.clone());
        }
    }
}

pub fn clear(removed: On<Remove, Terrain2d>, mut all: Query<&mut Sheets>, mut commands: Commands) {
    if let Ok(mut sheets) = all.get_mut(removed.entity) {
        sheets.clear(&mut commands);
    }
}
