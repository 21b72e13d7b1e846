//! Writing rectangles straight into textures. Changing an `Image` would upload the whole of it.

use bevy::prelude::*;
use bevy::render::render_asset::{RenderAssets, prepare_assets};
use bevy::render::render_resource::{
    Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo,
};
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{MainWorld, Render, RenderApp, RenderSystems};

/// How many bytes of terrain the last frame sent to the GPU.
///
/// Shared with the tests, and not part of the API.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UploadedBytes(pub usize);

pub struct Upload {
    pub image: AssetId<Image>,
    pub area: wormcast::Rect,
    pub rgba: Vec<u8>,
}

/// Those that are waiting, in order. Each of the two worlds has one.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Uploads(Vec<Upload>);

pub fn set_up(app: &mut App) {
    app.init_resource::<Uploads>().init_resource::<UploadedBytes>();
    let write = write.in_set(RenderSystems::PrepareAssets).after(prepare_assets::<GpuImage>);
    let renderer = app.sub_app_mut(RenderApp).init_resource::<Uploads>();
    renderer.add_systems(ExtractSchedule, extract).add_systems(Render, write);
}

fn extract(mut main: ResMut<MainWorld>, mut uploads: ResMut<Uploads>) {
    let new = std::mem::take(&mut main.resource_mut::<Uploads>().0);
    main.insert_resource(UploadedBytes(new.iter().map(|upload| upload.rgba.len()).sum()));
    uploads.extend(new);
    let images = main.resource::<Assets<Image>>();
    uploads.retain(|upload| images.contains(upload.image));
}

fn write(
    mut uploads: ResMut<Uploads>,
    images: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
) {
    uploads.retain(|Upload { image, area, rgba }| {
        let Some(image) = images.get(*image) else { return true };
        let origin = Origin3d { x: area.x as u32, y: area.y as u32, z: 0 };
        queue.write_texture(
            TexelCopyTextureInfo { origin, ..image.texture.as_image_copy() },
            rgba,
            TexelCopyBufferLayout { bytes_per_row: Some(area.width * 4), ..default() },
            Extent3d { width: area.width, height: area.height, ..default() },
        );
        false
    });
}
