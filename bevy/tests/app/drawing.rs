use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_wormcast::UploadedBytes;
use bevy_wormcast::prelude::*;
use wormcast::{Material, Replace, Shape};

use crate::support::*;

const SIDE: u32 = 200;
const SKY: [u8; 4] = [255, 0, 255, 255];

#[derive(Resource)]
struct Shot(Vec<[u8; 4]>);

fn shot(app: &mut App, target: &Handle<Image>) -> Vec<[u8; 4]> {
    run(app, 5);
    let keep = |captured: On<ScreenshotCaptured>, mut commands: Commands| {
        commands
            .insert_resource(Shot(captured.image.data.as_ref().unwrap().as_chunks().0.to_vec()));
    };
    app.world_mut().spawn(Screenshot::image(target.clone())).observe(keep);
    wait_for(app, World::remove_resource::<Shot>).0
}

fn assert_shows(app: &mut App, target: &Handle<Image>, map: Entity, corner: [i32; 2]) {
    let land = terrain(app, map).0.clone();
    let pixels = wormcast::Rect::new(corner[0], corner[1], SIDE, SIDE).pixels();
    for (pixel, shown) in pixels.zip(shot(app, target)) {
        let colour = Some(land.colour_at(pixel)).filter(|colour| colour[3] != 0).unwrap_or(SKY);
        assert!(
            shown.iter().zip(colour).all(|(a, b)| a.abs_diff(b) <= 1),
            "{pixel:?}: {shown:?} for {colour:?}"
        );
    }
}

fn uploaded(app: &mut App) -> usize {
    app.update();
    app.world().resource::<UploadedBytes>().0
}

#[test]
#[ignore = "needs a GPU, or Mesa's lavapipe"]
fn a_map_wider_than_any_texture_is_drawn_exactly_and_only_its_changes_are_uploaded() {
    let mut app = App::new();
    let windows =
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    let renderer = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    app.add_plugins((
        DefaultPlugins.set(windows).set(renderer).disable::<WinitPlugin>(),
        WormcastPlugin,
    ));
    app.insert_resource(ClearColor(Color::srgb_u8(255, 0, 255)));
    app.finish();
    app.cleanup();
    let target = Image::new_target_texture(SIDE, SIDE, TextureFormat::Rgba8UnormSrgb, None);
    let target = app.world_mut().resource_mut::<Assets<Image>>().add(target);
    app.world_mut().spawn((Camera2d, RenderTarget::from(target.clone())));

    // Four sheets meet at its middle.
    let mut land = Terrain::new(40_961, 1025).unwrap();
    land.fill(wormcast::Rect::new(20_000, 450, 1000, 500), Material::DIRT, Replace::Air);
    let fresh = land.clone();
    let corner = [20_480 - 100, 512 - 100];
    let map = app.world_mut().spawn(Terrain2d(land)).id();
    assert_shows(&mut app, &target, map, corner);
    assert_eq!(uploaded(&mut app), 0);

    terrain(&mut app, map).carve(Shape::circle([20_480, 512], 20));
    assert_eq!([uploaded(&mut app), uploaded(&mut app)], [41 * 41 * 4, 0]);
    assert_shows(&mut app, &target, map, corner);
    terrain(&mut app, map).0 = fresh;
    assert_shows(&mut app, &target, map, corner);

    for (angle, scale) in [(0.0, 2.37), (0.3, 3.1), (2.0, 7.77)] {
        let turned = Transform::from_xyz(0.3, 0.2, 0.0).with_rotation(Quat::from_rotation_z(angle));
        app.world_mut().entity_mut(map).insert(turned.with_scale(Vec3::splat(scale)));
        assert!(
            shot(&mut app, &target).iter().all(|colour| colour[2] < 100),
            "the sky shows at {angle}"
        );
    }

    app.world_mut().entity_mut(map).remove::<Terrain2d>();
    assert!(shot(&mut app, &target).iter().all(|&colour| colour == SKY));
}
