//! Change detection, observers, reflection and schedules, as Bevy's users expect them.

use std::any::TypeId;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::reflect::ReflectPath;
use bevy_wormcast::prelude::*;

use crate::support::*;

#[derive(Resource, Default)]
struct Count(usize);

fn count(app: &mut App) -> usize {
    std::mem::take(&mut app.world_mut().resource_mut::<Count>().0)
}

#[test]
fn what_is_idle_is_not_changed() {
    type Any = Or<(
        Changed<Terrain2d>,
        Changed<Breakable>,
        Changed<Walker2d>,
        Changed<Controller2d>,
        Changed<Rope2d>,
        Changed<Follower2d>,
        Changed<Shell2d>,
        Changed<Transform>,
    )>;
    let mut app = server(());
    app.init_resource::<Count>()
        .add_systems(Last, |all: Query<(), Any>, mut count: ResMut<Count>| count.0 += all.count());
    let map = spawn(&mut app, (ground(|_| 300), Flowing, Breakable::default()));
    let walker = Walker2d::new(map, [6, 10]).at(Vec2::Y * 20.0);
    spawn(&mut app, (walker.clone(), Controller2d::default(), Rope2d::default()));
    spawn(&mut app, (walker, Follower2d { goal: Vec2::new(30.0, 5.0), ..default() }));
    spawn(&mut app, Shell2d::new(map, Vec2::X * 9.0).at(Vec2::Y * 9.0));
    run(&mut app, 300);
    assert!(count(&mut app) > 0);
    let underground = Brush::circle(Vec2::NEG_Y * 100.0, 9.0);
    with_terrains(&mut app, move |terrains| {
        terrains.pour(map, underground.clone());
        terrains.ignite(map, underground.clone());
    });
    run(&mut app, 30);
    assert_eq!(count(&mut app), 0);
}

#[test]
fn observers_hear_of_edits_and_once_of_a_buried_shell() {
    let mut app = server(());
    app.init_resource::<Count>();
    let map = app
        .world_mut()
        .spawn(ground(|_| 300))
        .observe(|_: On<TerrainEdited>, mut count: ResMut<Count>| count.0 += 1)
        .id();
    let buried = Shell2d::new(map, Vec2::ZERO).at(Vec2::NEG_Y * 50.0);
    app.world_mut()
        .spawn(buried)
        .observe(|_: On<ShellHit>, mut count: ResMut<Count>| count.0 += 10);
    run(&mut app, 20);
    with_terrains(&mut app, |terrains| terrains.carve(Brush::circle(Vec2::ZERO, 9.0)));
    assert_eq!(count(&mut app), 11);
}

#[test]
fn a_reflected_copy_of_a_walker_in_mid_air_is_whole() {
    let mut app = server(());
    let map = spawn(&mut app, ground(|_| 300));
    let walker = spawn(&mut app, Walker2d::new(map, [6, 10]).at(Vec2::Y * 99.0));
    run(&mut app, 9);
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let component =
        registry.read().get_type_data::<ReflectComponent>(TypeId::of::<Walker2d>()).cloned();
    let mut copy = component.unwrap().reflect(app.world().entity(walker)).unwrap().to_dynamic();
    assert_eq!(Walker2d::from_reflect(&*copy).as_ref(), app.world().get::<Walker2d>(walker));
    *"walk".element_mut::<f32>(&mut *copy).unwrap() = 5.0;
    assert_eq!(Walker2d::from_reflect(&*copy).unwrap().walk, 5.0);
}

#[test]
fn things_move_in_the_schedule_that_is_named() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Own;
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, WormcastPlugin::in_schedule(Own))).finish();
    let map = spawn(&mut app, (ground(|_| 600), Transform::from_xyz(0.0, 1000.0, 0.0)));
    let shell = spawn(&mut app, Shell2d::new(map, Vec2::X * 60.0).at(Vec2::Y * 1000.0));
    set_rates(&mut app, 60.0, 60.0);
    run(&mut app, 5);
    assert_eq!(place(&app, shell).x, 0.0);
    (0..10).for_each(|_| app.world_mut().run_schedule(Own));
    app.update();
    assert!((place(&app, shell).x - 10.0).abs() < 0.01);
}
