//! The components that steer walkers, and what shells and falling ground do to them.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_wormcast::prelude::*;
use wormcast::{FallEvent, Fluid, Material, Progress, Replace};

use crate::support::*;

fn position(app: &mut App, walker: Entity) -> Vec2 {
    get::<Walker2d>(app, walker).position()
}

#[test]
fn a_jump_a_throw_and_a_spill_go_as_far_at_any_tick_rate() {
    let outcomes = [30, 64, 120].map(|rate| {
        let mut app = server(());
        set_rates(&mut app, rate.into(), rate.into());
        let mut land = ground(|_| 300);
        land.pour(wormcast::Rect::new(800, 0, 1, 1));
        let map = spawn(&mut app, (land, Flowing));
        let walker = spawn(&mut app, Walker2d::new(map, [6, 10]).at(Vec2::new(-99.0, 6.0)));
        let shell = spawn(&mut app, Shell2d::new(map, Vec2::new(100.0, 200.0)).at(Vec2::Y * 9.0));
        app.update();
        run(&mut app, rate / 2);
        let thrown = get::<Shell2d>(&mut app, shell).position();
        let land = terrain(&mut app, map).0.clone();
        let drop = land.bounds().pixels().find(|&pixel| land.is_water(pixel));
        assert!(get::<Walker2d>(&mut app, walker).jump(200.0));
        let heights = (0..rate).map(|_| {
            app.update();
            position(&mut app, walker).y - 5.0
        });
        (heights.fold(0.0, f32::max), thrown, drop.unwrap()[1])
    });
    for (height, thrown, drop) in outcomes {
        assert!((height - 200.0 * 200.0 / 720.0).abs() < 1.0, "{outcomes:?}");
        assert!(
            thrown.distance(Vec2::new(50.0, 64.0)) < 1.0 && drop == outcomes[0].2,
            "{outcomes:?}"
        );
    }
}

#[test]
fn a_controller_a_rope_and_a_follower_move_in_world_units() {
    let mut app = server(());
    let mut land = ground(|x| if (500..520).contains(&x) { 0 } else { 300 });
    land.fill(wormcast::Rect::new(0, 190, 300, 10), Material::DIRT, Replace::Air);
    let map = spawn(&mut app, (land, Transform::from_scale(Vec3::splat(2.0))));
    let at = |x| Walker2d::new(map, [6, 10]).at(Vec2::new(x, 11.0));
    let mut controller = Controller2d { speed: 100.0, ..default() };
    controller.buttons.right = true;
    let player = spawn(&mut app, (at(300.0), controller));
    let goal = Vec2::new(180.0, 10.0);
    let digger = spawn(
        &mut app,
        (at(50.0), Follower2d { goal, speed: 80.0, dig_cost: Some(0.001), ..default() }),
    );
    let swinger = spawn(&mut app, (at(-500.0), Rope2d::default()));
    let mut rope = get::<Rope2d>(&mut app, swinger);
    rope.reel = 25.0;
    rope.throw(Vec2::new(-500.0, 500.0));
    run(&mut app, 241);

    assert!((position(&mut app, player).x - 700.0).abs() < 5.0);
    assert!((position(&mut app, swinger).y - 110.0).abs() < 6.0, "{}", position(&mut app, swinger));
    assert!(get::<Rope2d>(&mut app, swinger).points()[0].distance(Vec2::new(-500.0, 199.0)) < 2.0);
    run(&mut app, 400);
    assert_eq!(get::<Follower2d>(&mut app, digger).progress(), Progress::Arrived);
    assert!(position(&mut app, digger).distance(goal) < 6.0);
}

#[test]
fn shells_bounce_off_targets_drift_in_the_wind_and_follow_their_preview() {
    let mut app = server(());
    let map =
        spawn(&mut app, (ground(|_| 590), Forces2d { gravity: Vec2::ZERO, wind: Vec2::X * 100.0 }));
    let targets = [
        spawn(&mut app, (Walker2d::new(map, [6, 10]).at(Vec2::new(50.0, 0.0)), Target2d::Walker)),
        spawn(&mut app, (Transform::from_xyz(50.0, 50.0, 0.0), Target2d::Disc(5.0))),
        spawn(&mut app, (Transform::from_xyz(50.0, 100.0, 0.0), Target2d::Box(Vec2::splat(8.0)))),
    ];
    let shell = move |y| Shell2d::new(map, Vec2::ZERO).at(Vec2::Y * y);
    let shells = [0.0, 50.0, 100.0, 150.0].map(|y| spawn(&mut app, shell(y)));
    let preview = move |terrains: TerrainQuery, targets: TargetQuery| {
        [terrains.path(&shell(150.0), 1.1), terrains.path_among(&shell(50.0), 1.1, &targets)]
    };
    let mut hits = Vec::new();
    for _ in 0..67 {
        app.update();
        hits.extend(take::<ShellHit>(&mut app).iter().map(|hit| (hit.shell, hit.target.unwrap())));
    }
    hits.sort_by_key(|hit| shells.iter().position(|&shell| shell == hit.0));
    assert_eq!(hits, shells.into_iter().zip(targets).collect::<Vec<_>>());
    assert!(get::<Shell2d>(&mut app, shells[0]).velocity().x < 0.0);
    let paths = app.world_mut().run_system_once(preview).unwrap();
    for (path, shell) in paths.into_iter().zip([shells[3], shells[1]]) {
        assert_eq!(path.last(), Some(&get::<Shell2d>(&mut app, shell).position()));
    }
}

/// A ledge from (-330, 160) to (-120, 200) on a pillar, above a floor at 0.
fn with_ledge() -> Terrain2d {
    let mut land = ground(|_| 300);
    land.fill(wormcast::Rect::new(100, 100, 20, 200), Material::DIRT, Replace::Air);
    land.fill(wormcast::Rect::new(120, 100, 210, 40), Material::STONE, Replace::Air);
    land
}

fn cut_ledge(app: &mut App) {
    with_terrains(app, |terrains| terrains.carve(Rect::new(-330.0, 160.0, -320.0, 200.0)));
}

#[test]
fn with_no_avian_a_ledge_carries_one_walker_and_pushes_another_aside() {
    let mut app = server(());
    let map = spawn(&mut app, (with_ledge(), Breakable::default()));
    let walkers = [Vec2::new(-200.0, 206.0), Vec2::new(-124.0, 6.0)]
        .map(|at| spawn(&mut app, Walker2d::new(map, [6, 10]).at(at)));
    run(&mut app, 9);
    cut_ledge(&mut app);
    run(&mut app, 1);
    assert_eq!(take::<TerrainEdited>(&mut app)[1].area, wormcast::Rect::new(130, 100, 200, 40));
    assert!(matches!(take::<GroundFell>(&mut app)[0].event, FallEvent::Spawn { .. }));
    run(&mut app, 300);
    assert!((position(&mut app, walkers[0]).y - 45.0).abs() < 2.0);
    assert!(walkers.iter().all(|&walker| !get::<Walker2d>(&mut app, walker).step.inside));
}

#[test]
fn a_terrain_that_is_put_back_or_replaced_starts_afresh() {
    let mut app = server(());
    let mut land = with_ledge();
    land.fill(wormcast::Rect::new(600, 100, 50, 20), Material::DIRT, Replace::Air);
    let map = spawn(&mut app, (land, Breakable::default()));
    run(&mut app, 3);
    let fresh = terrain(&mut app, map).clone();
    for is_inserted in [false, true] {
        // A girder props the cloud up, and the ledge is in mid-air.
        with_terrains(&mut app, move |terrains| {
            terrains.fill(map, Rect::new(160.0, 0.0, 170.0, 180.0), Material::STONE)
        });
        cut_ledge(&mut app);
        run(&mut app, 20);
        assert_eq!(get::<Breakable>(&mut app, map).breaker.chunk_ids().len(), 1);
        match is_inserted {
            true => _ = app.world_mut().entity_mut(map).insert(fresh.clone()),
            false => *terrain(&mut app, map) = fresh.clone(),
        }
        run(&mut app, 60);
        assert!(terrain(&mut app, map).0 == fresh.0);
    }
}

#[test]
fn a_sea_stays_and_rises_and_a_blast_throws_debris() {
    let mut app = server(());
    let land = ground(|x| if (400..500).contains(&x) { 300 } else { 600 });
    let map = spawn(&mut app, (land, Sea2d { level: -200.0, rise: 10.0 }, Breakable::default()));
    run(&mut app, 121);
    let fluids = with_terrains(&mut app, |terrains| {
        terrains.blast(&Stamp::crater(20), Vec2::ZERO);
        [-178.0, -182.0].map(|y| terrains.fluid_at(Vec2::new(-300.0, y)))
    });
    assert_eq!(fluids, [None, Some(Fluid::WATER)]);
    assert!(get::<Breakable>(&mut app, map).breaker.debris().len() > 100);
}
