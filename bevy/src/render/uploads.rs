//! Writing rectangles straight into textures. Changing an `Image` would upload the whole of it.

use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_asset::{RenderAssets, prepare_assets};
use bevy::render::render_resource::{
    Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo, TextureDimension,
    TextureFormat,
};
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{MainWorld, Render, RenderApp, RenderStartup, RenderSystems};

/// How many bytes of terrain the last frame sent to the GPU.
///
/// Shared with the tests, and not part of the API.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UploadedBytes(pub usize);

pub struct Upload {
    pub image: AssetId<Image>,
    pub area: wormcast::Rect,
    pub bytes: Vec<u8>,
}

/// Those that are waiting, in order. Each of the two worlds has one.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Uploads(Vec<Upload>);

impl Uploads {
    /// Adds the `area` of a picture that is `width` pixels wide, for an image that starts at its pixel `[x, y]`.
    pub fn push_part(
        &mut self,
        image: &Handle<Image>,
        [x, y]: [i32; 2],
        rgba: &[u8],
        width: u32,
        area: wormcast::Rect,
    ) {
        let row = |y: i32| {
            &rgba[(y as usize * width as usize + area.x as usize) * 4..][..area.width as usize * 4]
        };
        let bytes = (area.y..area.bottom()).map(row).collect::<Vec<_>>().concat();
        self.push(Upload { image: image.id(), area: area.shifted([-x, -y]), bytes });
    }
}

/// Returns an image whose pixels are only ever on the GPU.
pub fn blank([width, height]: [u32; 2], format: TextureFormat, is_smooth: bool) -> Image {
    let size = Extent3d { width, height, ..default() };
    let sampler = if is_smooth { ImageSampler::linear() } else { ImageSampler::nearest() };
    Image { sampler, ..Image::new_uninit(size, TextureDimension::D2, format, default()) }
}

/// Whether the renderer has started again on a new device. Each of the two worlds has one.
#[derive(Resource, Default)]
pub struct DeviceLost(pub bool);

pub fn set_up(app: &mut App) {
    app.init_resource::<Uploads>().init_resource::<UploadedBytes>().init_resource::<DeviceLost>();
    let write = write.in_set(RenderSystems::PrepareAssets).after(prepare_assets::<GpuImage>);
    let renderer =
        app.sub_app_mut(RenderApp).init_resource::<Uploads>().init_resource::<DeviceLost>();
    renderer
        .add_systems(RenderStartup, notice_restart)
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, write);
}

fn notice_restart(mut has_started: Local<bool>, mut is_lost: ResMut<DeviceLost>) {
    is_lost.0 = std::mem::replace(&mut has_started, true);
}

fn extract(
    mut main: ResMut<MainWorld>,
    mut uploads: ResMut<Uploads>,
    mut is_lost: ResMut<DeviceLost>,
) {
    main.resource_mut::<DeviceLost>().0 |= std::mem::take(&mut is_lost.0);
    let new = std::mem::take(&mut main.resource_mut::<Uploads>().0);
    main.insert_resource(UploadedBytes(new.iter().map(|upload| upload.bytes.len()).sum()));
    uploads.extend(new);
    let images = main.resource::<Assets<Image>>();
    uploads.retain(|upload| images.contains(upload.image));
}

fn write(
    mut uploads: ResMut<Uploads>,
    images: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
) {
    uploads.retain(|Upload { image, area, bytes }| {
        let Some(image) = images.get(*image) else { return true };
        let origin = Origin3d { x: area.x as u32, y: area.y as u32, z: 0 };
        queue.write_texture(
            TexelCopyTextureInfo { origin, ..image.texture.as_image_copy() },
            bytes,
            TexelCopyBufferLayout {
                bytes_per_row: Some(bytes.len() as u32 / area.height),
                ..default()
            },
            Extent3d { width: area.width, height: area.height, ..default() },
        );
        false
    });
}
