//! The light map, multiplied into all that is behind it.

use bevy::asset::embedded_asset;
use bevy::ecs::system::SystemParam;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, BlendComponent, BlendFactor, BlendOperation, BlendState, RenderPipelineDescriptor,
    SpecializedMeshPipelineError, TextureFormat,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};
use wormcast::{Lamp, LightMap};

use super::parts::{Owner, Part, as_points, corners, despawn_parts, quads};
use super::uploads::{Uploads, blank};
use crate::terrain::Terrain2d;

/// The light is cut into textures of this many cells a side, and a border of one.
const SIDE: u32 = 2046;

/// Lights its entity's terrain, and all in front of it up to `depth`: daylight that fades underground,
/// the glow of fire and lava, and each [`Lamp2d`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default)]
pub struct Lighting2d {
    /// The light that falls from the map's top. Black is night.
    pub daylight: Color,
    /// The colour where no light reaches.
    pub darkness: Color,
    /// How far in front of the terrain the light lies, along its z. What is nearer is not darkened.
    pub depth: f32,
}

impl Default for Lighting2d {
    fn default() -> Self {
        Self { daylight: Color::WHITE, darkness: Color::srgb_u8(40, 38, 56), depth: 10.0 }
    }
}

/// A light at its entity, which casts shadows in each terrain that has [`Lighting2d`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default)]
#[require(Transform)]
pub struct Lamp2d {
    /// How far it reaches, in world units.
    pub radius: f32,
    /// Its colour at its middle.
    pub colour: Color,
}

impl Default for Lamp2d {
    fn default() -> Self {
        Self { radius: 150.0, colour: Srgba::from_u8_array(Lamp::new([0, 0], 0).colour).into() }
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct Multiplying {
    #[texture(0)]
    #[sampler(1)]
    light: Handle<Image>,
}

impl Material2d for Multiplying {
    fn fragment_shader() -> ShaderRef {
        "embedded://bevy_wormcast/render/light.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let product = BlendComponent {
            src_factor: BlendFactor::Zero,
            dst_factor: BlendFactor::Src,
            operation: BlendOperation::Add,
        };
        for target in descriptor.fragment.iter_mut().flat_map(|stage| &mut stage.targets).flatten()
        {
            target.blend = Some(BlendState { color: product, alpha: product });
        }
        Ok(())
    }
}

pub fn set_up(app: &mut App) {
    embedded_asset!(app, "light.wgsl");
    // It is too late to add a plugin, and it was too early to know that there is a renderer.
    let plugin = Material2dPlugin::<Multiplying>::default();
    plugin.build(app);
    plugin.finish(app);
}

#[derive(Component)]
#[component(on_discard = despawn_parts::<Self>)]
pub struct DrawnLight {
    light: LightMap,
    layout: (Lighting2d, wormcast::Rect),
    /// Each with the cells that it holds.
    sheets: Vec<(Entity, Handle<Image>, wormcast::Rect)>,
}

impl Owner for DrawnLight {
    fn parts(&self) -> Vec<Entity> {
        self.sheets.iter().map(|sheet| sheet.0).collect()
    }
}

#[derive(SystemParam)]
pub struct Workshop<'w, 's> {
    commands: Commands<'w, 's>,
    images: ResMut<'w, Assets<Image>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<Multiplying>>,
    uploads: ResMut<'w, Uploads>,
}

impl Workshop<'_, '_> {
    fn spawn_sheets(&mut self, owner: Entity, terrain: &Terrain2d, drawn: &mut DrawnLight) {
        let ([width, height], cell) = (drawn.light.size(), drawn.light.cell_size() as f32);
        let all = wormcast::Rect::new(0, 0, width, height);
        for [column, row] in
            wormcast::Rect::new(0, 0, width.div_ceil(SIDE), height.div_ceil(SIDE)).pixels()
        {
            let shown = wormcast::Rect::new(column * SIDE as i32, row * SIDE as i32, SIDE, SIDE);
            let cells = shown.grown(1).intersection(all);
            let [shown, held] = [shown, cells]
                .map(as_points)
                .map(|area| Rect { min: area.min * cell, max: area.max * cell });
            let shown = shown.intersect(as_points(terrain.bounds()));
            let uvs = corners(shown).map(|point| (point - held.min) / held.size());
            let mesh = quads(terrain, [shown].into_iter())
                .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs.to_vec());
            let light = self.images.add(blank(
                [cells.width, cells.height],
                TextureFormat::Rgba8UnormSrgb,
                true,
            ));
            let material = MeshMaterial2d(self.materials.add(Multiplying { light: light.clone() }));
            let place = (ChildOf(owner), Transform::from_xyz(0.0, 0.0, drawn.layout.0.depth));
            let entity =
                self.commands.spawn((Part, Mesh2d(self.meshes.add(mesh)), material, place)).id();
            drawn.sheets.push((entity, light, cells));
        }
    }
}

type Lit<'a> = (Entity, &'a Terrain2d, &'a Lighting2d, Option<&'a mut DrawnLight>);

pub fn draw(
    mut terrains: Query<Lit>,
    lamps: Query<(Entity, &Lamp2d)>,
    helper: TransformHelper,
    mut workshop: Workshop,
) {
    let bytes = |colour: Color| colour.to_srgba().to_u8_array();
    let place = |entity| helper.compute_global_transform(entity).unwrap_or_default();
    for (entity, terrain, &lighting, drawn) in &mut terrains {
        let placement = terrain.placement(&place(entity));
        let lamp = |(entity, lamp): (_, &Lamp2d)| {
            let radius = (lamp.radius / placement.pixel_size()) as u32;
            Lamp::new(placement.pixel_at(place(entity).translation().xy()), radius)
                .with_colour(bytes(lamp.colour))
        };
        let (layout, mut fresh) = ((lighting, terrain.bounds()), None);
        let drawn = drawn
            .filter(|drawn| drawn.layout == layout)
            .map(Mut::into_inner)
            .unwrap_or_else(|| {
                let light = LightMap::new()
                    .with_daylight(bytes(lighting.daylight))
                    .with_darkness(bytes(lighting.darkness));
                fresh.insert(DrawnLight { light, layout, sheets: Vec::new() })
            });
        let areas =
            drawn.light.update(terrain, &lamps.iter().map(lamp).collect::<Vec<_>>()).to_vec();
        if drawn.sheets.is_empty() {
            workshop.spawn_sheets(entity, terrain, drawn);
        }
        for (_, image, cells) in &drawn.sheets {
            for area in
                areas.iter().map(|area| area.intersection(*cells)).filter(|area| !area.is_empty())
            {
                workshop.uploads.push_part(
                    image,
                    [cells.x, cells.y],
                    drawn.light.rgba(),
                    drawn.light.size()[0],
                    area,
                );
            }
        }
        if let Some(fresh) = fresh {
            workshop.commands.entity(entity).insert(fresh);
        }
    }
}
