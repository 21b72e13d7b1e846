//! Programs that follow the manual of the second release, 0b1e315. They never change.

use std::time::{Duration, Instant};

use avian2d::prelude::*;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_wormcast::prelude::*;
use bevy_wormcast::wormcast::{Body, Material, Rect, Replace};

/// It needs a window, so it is only compiled.
#[expect(dead_code)]
mod engines_page {
    use bevy::input::common_conditions::input_just_pressed;
    use bevy::prelude::*;
    use bevy_wormcast::prelude::*;

    fn main() {
        App::new()
            .add_plugins((DefaultPlugins, WormcastPlugin))
            .add_systems(Startup, set_up)
            .add_systems(Update, blast.run_if(input_just_pressed(MouseButton::Left)))
            .run();
    }

    fn set_up(mut commands: Commands, assets: Res<AssetServer>) {
        commands.spawn(Camera2d);
        commands
            .spawn((MapRoot(assets.load("island.png")), Transform::from_scale(Vec3::splat(2.0))));
    }

    fn blast(
        mut terrains: Terrains,
        window: Single<&Window>,
        view: Single<(&Camera, &GlobalTransform)>,
    ) {
        let Some(cursor) = window.cursor_position() else { return };
        let Ok(point) = view.0.viewport_to_world_2d(view.1, cursor) else { return };
        terrains.stamp(&Stamp::crater(24), point);
    }
}

/// Likewise.
#[expect(dead_code)]
fn readme() {
    App::new()
        .add_plugins((DefaultPlugins, WormcastPlugin))
        .add_systems(Startup, |mut commands: Commands, assets: Res<AssetServer>| {
            commands.spawn(Camera2d);
            commands.spawn((MapRoot(assets.load("island.png")), Flowing));
        })
        .add_systems(Update, |mut terrains: Terrains| {
            terrains.carve(Brush::circle(Vec2::ZERO, 30.0))
        })
        .run();
}

/// An app with no renderer, in which each update is one tick.
fn server<M>(plugins: impl bevy::app::Plugins<M>) -> App {
    let tick = Duration::from_micros(16_667);
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, WormcastPlugin)).add_plugins(plugins);
    app.insert_resource(Time::<Fixed>::from_duration(tick));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(tick));
    app.finish();
    app
}

fn run(app: &mut App, ticks: u32) {
    (0..ticks).for_each(|_| app.update());
}

/// Its ground lies below the world's origin.
fn field() -> Terrain2d {
    let material = |_, y| if y < 50 { Material::AIR } else { Material::DIRT };
    Terrain2d(Terrain::from_fn(200, 100, material).unwrap())
}

fn height(app: &App, entity: Entity) -> f32 {
    app.world().get::<Transform>(entity).unwrap().translation.y
}

#[test]
fn a_map_root_loads_its_file_and_again_when_that_changes() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("island.png");
    std::fs::write(&file, include_bytes!("../../../crates/released/tests/samples/thirds.png"))
        .unwrap();
    let file_path = folder.path().display().to_string();
    let mut app =
        server(AssetPlugin { file_path, watch_for_changes_override: Some(true), ..default() });
    let handle = app.world().resource::<AssetServer>().load("island.png");
    let map = app.world_mut().spawn((MapRoot(handle), Transform::default())).id();
    let mut await_material = |material| {
        let start = Instant::now();
        while app
            .world()
            .get::<Terrain2d>(map)
            .is_none_or(|land| land.material_at([20, 4]) != material)
        {
            assert!(start.elapsed() < Duration::from_secs(120));
            std::thread::sleep(Duration::from_millis(2));
            app.update();
        }
    };
    await_material(Material::ROCK);
    std::fs::write(&file, field().to_wcmap().unwrap()).unwrap();
    await_material(Material::AIR);
}

#[test]
fn terrains_are_edited_and_asked_in_world_coordinates() {
    let mut app = server(());
    let map = app.world_mut().spawn((field(), Transform::from_scale(Vec3::splat(2.0)))).id();
    run(&mut app, 1);
    let edit = |mut terrains: Terrains| {
        let points = [Vec2::new(-100.0, -50.0), Vec2::new(100.0, -50.0)];
        assert!(points.iter().all(|&point| terrains.is_solid(point, Layer::Bodies)));
        terrains.stamp(&Stamp::crater(9), points[0]);
        terrains.carve(Brush::circle(points[1], 30.0));
        points.map(|point| terrains.material_at(point))
    };
    assert_eq!(app.world_mut().run_system_once(edit).unwrap(), [Material::AIR; 2]);
    let mut messages = app.world_mut().resource_mut::<Messages<TerrainEdited>>();
    assert_eq!(messages.drain().map(|edited| edited.terrain).collect::<Vec<_>>(), [map; 2]);

    // A body of one's own steps against the component.
    let (land, mut body) = (app.world().get::<Terrain2d>(map).unwrap(), Body::new([98, 0], [5, 9]));
    for _ in 0..99 {
        Walker::default().step(land, &mut body, 0.0);
    }
    assert_eq!((body.pixel, land.material_at([50, 75])), ([98, 41], Material::AIR));
}

#[test]
fn walkers_shells_and_water_move_by_themselves() {
    let mut app = server(());
    let (mut land, cloud) = (field(), Rect::new(150, 0, 4, 4));
    land.pour(cloud);
    let map = app.world_mut().spawn((land, Flowing)).id();
    let mut walker = Walker2d::new(map, [6, 10]);
    walker.walk = -10.0;
    let above = Transform::from_xyz(0.0, 30.0, 0.0);
    let walker = app.world_mut().spawn((walker, above)).id();
    let shell = app.world_mut().spawn((Shell2d::new(map, Vec2::new(0.0, 60.0)), above)).id();
    run(&mut app, 300);
    assert!((height(&app, walker) - 5.0).abs() < 1.0 && height(&app, shell).abs() < 2.0);
    assert!(app.world().get::<Transform>(walker).unwrap().translation.x < -30.0);
    assert_eq!(app.world().get::<Terrain2d>(map).unwrap().water_in(cloud), 0);
}

fn physics() -> App {
    let mut app = server(PhysicsPlugins::default().with_length_unit(32.0));
    app.insert_resource(Gravity(Vec2::NEG_Y * 300.0));
    app
}

#[test]
fn a_terrain_collider_holds_a_ball() {
    let mut app = physics();
    app.world_mut().spawn((field(), TerrainCollider::default()));
    let ball = (RigidBody::Dynamic, Collider::circle(8.0), MaxAngularSpeed(47.0));
    let ball = app.world_mut().spawn((ball, Transform::from_xyz(0.0, 30.0, 0.0))).id();
    run(&mut app, 120);
    assert!((height(&app, ball) - 8.0).abs() < 2.0);
}

#[test]
fn what_is_cut_from_a_breakable_terrain_falls() {
    let (mut app, mut land) = (physics(), field());
    land.fill(Rect::new(0, 20, 60, 10), Material::ICE, Replace::Air);
    let map = app.world_mut().spawn((land, Breakable::default())).id();
    run(&mut app, 3);
    app.world_mut().get_mut::<Terrain2d>(map).unwrap().carve(Rect::new(0, 20, 20, 10));
    run(&mut app, 120);
    let ice_at = move |terrains: Terrains| {
        [25.0, 5.0].map(|y| terrains.material_at(Vec2::new(-60.0, y)) == Material::ICE)
    };
    assert_eq!(app.world_mut().run_system_once(ice_at).unwrap(), [false, true]);
}
