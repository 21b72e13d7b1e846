use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_wormcast::prelude::*;

use crate::support::*;

#[test]
fn a_walker_lands_glides_between_ticks_jumps_and_can_be_put_elsewhere() {
    let mut app = server(());
    let map =
        app.world_mut().spawn((ground(|_| 300), Transform::from_scale(Vec3::splat(2.0)))).id();
    let walker = app
        .world_mut()
        .spawn((Walker2d::new(map, [6, 10]), Transform::from_xyz(0.0, 50.0, 3.0)))
        .id();
    run(&mut app, 90);
    assert!(place(&app, walker).abs_diff_eq(Vec2::new(0.0, 10.0), 0.01), "{}", place(&app, walker));

    app.world_mut().get_mut::<Walker2d>(walker).unwrap().walk = 60.0;
    run(&mut app, 30);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK / 4));
    for _ in 0..20 {
        let before = place(&app, walker);
        run(&mut app, 1);
        assert!((place(&app, walker) - before).abs_diff_eq(Vec2::X * 0.25, 0.01));
    }

    assert!(app.world_mut().get_mut::<Walker2d>(walker).unwrap().jump(300.0));
    run(&mut app, 40);
    assert!(place(&app, walker).y > 30.0);
    app.world_mut().get_mut::<Walker2d>(walker).unwrap().teleport(Vec2::new(-400.0, 50.0));
    run(&mut app, 8);
    assert!((place(&app, walker).x + 400.0).abs() < 5.0);
    assert_eq!(app.world().get::<Transform>(walker).unwrap().translation.z, 3.0);
}

#[test]
fn a_shell_under_a_parent_reports_where_it_hit() {
    let mut app = server(());
    let map =
        app.world_mut().spawn((ground(|_| 300), Transform::from_xyz(1000.0, 100.0, 0.0))).id();
    let flight = Flight::default().with_acceleration([0.0; 2]).with_bounce(Bounce::Stop);
    let shell = Shell2d::new(map, Vec2::new(120.0, -120.0)).with_flight(flight);
    let shell =
        app.world_mut().spawn((shell, Transform::from_xyz(0.0, 40.0, 0.0), ChildOf(map))).id();
    let hit = wait_for(&mut app, |world| world.resource_mut::<Messages<ShellHit>>().drain().next());
    assert_eq!((hit.shell, hit.normal), (shell, Vec2::Y));
    assert!(hit.point.abs_diff_eq(Vec2::new(1040.0, 99.5), 1.0), "{}", hit.point);
    run(&mut app, 2);
    assert!(place(&app, shell).abs_diff_eq(Vec2::new(40.0, 0.0), 1.5));
}

#[test]
fn water_moves_only_in_a_terrain_that_is_flowing() {
    let mut app = server(());
    let map = app.world_mut().spawn(ground(|_| 300)).id();
    run(&mut app, 1);
    with_terrains(&mut app, move |terrains| terrains.pour(map, Rect::new(0.0, 90.0, 10.0, 100.0)));
    let in_the_air = wormcast::Rect::new(450, 200, 10, 10);
    run(&mut app, 20);
    assert_eq!(terrain(&mut app, map).water_in(in_the_air), 100);
    app.world_mut().entity_mut(map).insert(Flowing);
    run(&mut app, 20);
    assert_eq!(terrain(&mut app, map).water_in(in_the_air), 0);
}
