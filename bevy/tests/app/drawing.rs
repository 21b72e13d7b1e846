use std::collections::HashSet;

use bevy::app::Plugins;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::render::render_resource::{Extent3d, PollType, TextureDimension, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_wormcast::UploadedBytes;
use bevy_wormcast::prelude::*;
use wormcast::{Material, Replace, Shape};

use crate::support::*;
use crate::{rules, screen, worms};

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

/// An app that draws into an image.
fn renderer<M>([width, height]: [u32; 2], plugins: impl Plugins<M>) -> (App, Handle<Image>) {
    let mut app = App::new();
    let windows =
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    let renderer = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    app.add_plugins((
        DefaultPlugins.set(windows).set(renderer).disable::<WinitPlugin>(),
        WormcastPlugin,
    ));
    app.add_plugins(plugins);
    app.insert_resource(ClearColor(Color::srgb_u8(255, 0, 255)));
    app.finish();
    app.cleanup();
    let target = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
    let target = app.world_mut().resource_mut::<Assets<Image>>().add(target);
    app.world_mut().spawn((Camera2d, RenderTarget::from(target.clone())));
    (app, target)
}

#[test]
#[ignore = "needs a GPU, or Mesa's lavapipe"]
fn a_map_wider_than_any_texture_is_drawn_exactly_and_only_its_changes_are_uploaded() {
    let (mut app, target) = renderer([SIDE; 2], ());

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

#[test]
#[ignore = "needs a GPU, or Mesa's lavapipe"]
fn a_tint_smooth_zoom_light_and_a_new_device_each_show() {
    let (mut app, target) = renderer([SIDE; 2], ());
    let mut land = Terrain::new(1024, 1024).unwrap();
    land.fill(wormcast::Rect::new(0, 512, 1024, 512), Material::DIRT, Replace::Air);
    land.paint(land.bounds(), [255; 4]);
    let map = spawn(&mut app, Terrain2d(land));
    let at = |shot: &[[u8; 4]], y: u32| shot[(y * SIDE + SIDE / 2) as usize];

    let style = TerrainStyle { tint: Color::srgb(1.0, 1.0, 0.0), is_smooth: true };
    app.world_mut().entity_mut(map).insert((style, Transform::from_scale(Vec3::splat(20.0))));
    let zoomed = shot(&mut app, &target);
    assert_eq!([at(&zoomed, 85), at(&zoomed, 115)], [SKY, [255, 255, 0, 255]]);
    // Across the seam, it fades from the sky's colour to the ground's with no dark fringe.
    assert!(
        (90..109).all(|y| at(&zoomed, y)[0] > 252 && at(&zoomed, y)[1] < at(&zoomed, y + 1)[1])
    );

    app.world_mut()
        .entity_mut(map)
        .remove::<TerrainStyle>()
        .insert((Transform::IDENTITY, Lighting2d::default()));
    let dark = shot(&mut app, &target);
    assert!(
        at(&dark, 50) == SKY && at(&dark, 105)[0] > 150 && at(&dark, 180)[0] < 60,
        "{:?}",
        at(&dark, 180)
    );
    terrain(&mut app, map).carve(Shape::circle([512, 590], 15));
    spawn(&mut app, (Lamp2d::default(), Transform::from_xyz(0.0, -78.0, 0.0)));
    assert!(at(&shot(&mut app, &target), 180)[0] > 200);

    app.world_mut().entity_mut(map).remove::<Lighting2d>();
    app.insert_resource(RenderErrorHandler(|_, _, _| RenderErrorPolicy::Recover(default())));
    let device = app.world().resource::<RenderDevice>().clone();
    device.wgpu_device().destroy();
    _ = device.poll(PollType::Poll);
    let lost_at = app.world().resource_ref::<RenderDevice>().last_changed();
    wait_for(&mut app, |world| {
        (world.resource_ref::<RenderDevice>().last_changed() != lost_at).then_some(())
    });
    run(&mut app, 9);
    assert_shows(&mut app, &target, map, [412, 412]);
}

#[test]
#[ignore = "needs a GPU, or Mesa's lavapipe"]
fn the_example_is_drawn_by_its_shader_and_plays_as_it_does_on_a_server() {
    const SIZE: [u32; 2] = [1280, 720];
    let (mut app, target) = renderer(SIZE, TerrainMaterialPlugin::<screen::Glinting>::default());
    worms::add_match(&mut app, FixedUpdate);
    app.add_systems(Startup, screen::set_up.after(rules::set_up)).add_systems(Update, screen::draw);
    std::fs::create_dir_all("target/shots").unwrap();
    for tick in [250, 365, 410, 640, 1080] {
        set_rates(&mut app, 60.0, 4.0);
        let played = worms::play_to(&mut app, tick - 14);
        assert!(played == worms::CHECKSUMS[..played.len()]);
        set_rates(&mut app, 60.0, 1e6);
        let pixels = shot(&mut app, &target);
        let size = Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 };
        let format = TextureFormat::Rgba8UnormSrgb;
        let picture = Image::new(size, TextureDimension::D2, pixels.concat(), format, default());
        picture.try_into_dynamic().unwrap().save(format!("target/shots/worms-{tick}.png")).unwrap();

        let sea: HashSet<_> = (700..716).map(|y| pixels[y * 1280 + 5]).collect();
        assert!(sea.len() == 2 && sea.iter().all(|[red, _, blue, _]| blue > red), "{sea:?}");
        assert_ne!(pixels[120 * 1280 + 1130], pixels[0], "there is no minimap");
    }
}
