use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_wormcast::GroundOf;
use bevy_wormcast::prelude::*;
use wormcast::{Material, Replace};

use crate::support::*;
use crate::trial::{FRAMES, trials};

fn world() -> App {
    let mut app = server(PhysicsPlugins::default().with_length_unit(32.0));
    app.insert_resource(Gravity(Vec2::NEG_Y * 9.81 * 32.0));
    app
}

fn add(app: &mut App, shape: impl Bundle, at: Vec2) -> Entity {
    app.world_mut()
        .spawn((RigidBody::Dynamic, shape, Transform::from_translation(at.extend(0.0))))
        .id()
}

fn chunks(app: &mut App) -> Vec<Entity> {
    app.world_mut().query_filtered::<Entity, With<ChunkOf>>().iter(app.world()).collect()
}

fn carve(app: &mut App, brush: impl Into<Brush>) {
    let brush = brush.into();
    with_terrains(app, move |terrains| terrains.carve(brush.clone()));
}

#[test]
fn a_ball_and_a_box_slide_over_seams_without_a_snag() {
    for (start, run_per_rise) in [(300, 0), (256, 0), (128, 4), (100, 3), (448, -4), (500, -8)] {
        for shape in [Collider::circle(8.0), Collider::rectangle(16.0, 16.0)] {
            let mut app = world();
            let land = ground(|x| start + x.checked_div(run_per_rise).unwrap_or(0));
            app.world_mut().spawn((land, TerrainCollider::default()));
            run(&mut app, 2);
            let slope = if run_per_rise == 0 { 0.0 } else { 1.0 / run_per_rise as f32 };
            let along = Vec2::new(1.0, -slope).normalize();
            let velocity = LinearVelocity(along * if slope < 0.0 { 450.0 } else { 130.0 });
            let at = Vec2::new(-410.0, 300.0 - start as f32 - 40.0 * slope + 8.5);
            let body = add(&mut app, (shape, Friction::ZERO, velocity), at);
            app.world_mut().get_mut::<Transform>(body).unwrap().rotate_z(along.to_angle());
            let speed = |app: &App| app.world().get::<LinearVelocity>(body).unwrap().length();
            while place(&app, body).x < 250.0 {
                let before = speed(&app);
                run(&mut app, 1);
                assert!(
                    speed(&app) > before * 0.95,
                    "{before} to {} at {}",
                    speed(&app),
                    place(&app, body)
                );
            }
        }
    }
}

#[test]
fn a_sleeping_box_falls_when_its_ground_is_carved_and_colliders_go_with_their_terrain() {
    // The first leaves the region some surface, and the second takes it all.
    for hole in [Rect::new(-560.0, 0.0, -440.0, -100.0), Rect::new(-700.0, 0.0, -300.0, -200.0)] {
        let mut app = world();
        let scale = Transform::from_scale(Vec3::splat(2.0));
        let map = app.world_mut().spawn((ground(|_| 300), scale, TerrainCollider::default())).id();
        let body = add(&mut app, Collider::rectangle(16.0, 16.0), Vec2::new(-500.0, 10.0));
        run(&mut app, 200);
        assert!(app.world().entity(body).contains::<Sleeping>());
        carve(&mut app, hole);
        run(&mut app, 150);
        assert!((place(&app, body).y - 8.0 - hole.min.y).abs() < 1.0, "{}", place(&app, body));

        app.world_mut().despawn(map);
        run(&mut app, 1);
        assert_eq!(app.world_mut().query::<&GroundOf>().iter(app.world()).count(), 0);
    }
}

/// A slab of ice from (-320, 160) to (-120, 200) that has just been cut from its pillar, above a floor at 0.
fn ledge(app: &mut App) -> (Entity, Entity) {
    let mut land = ground(|_| 300);
    land.fill(wormcast::Rect::new(100, 100, 20, 200), Material::DIRT, Replace::Air);
    land.fill(wormcast::Rect::new(120, 100, 210, 40), Material::ICE, Replace::Air);
    let map = app.world_mut().spawn((land, Breakable::default())).id();
    run(app, 2);
    carve(app, Rect::new(-330.0, 160.0, -320.0, 200.0));
    run(app, 1);
    let [chunk] = chunks(app)[..] else { panic!() };
    (map, chunk)
}

#[test]
fn a_ledge_falls_tips_over_a_mound_and_settles_as_it_lay() {
    let mut app = world();
    let (map, chunk) = ledge(&mut app);
    with_terrains(&mut app, move |terrains| {
        terrains.fill(map, Rect::new(-280.0, 0.0, -260.0, 40.0), Material::ROCK);
        terrains.fill(map, Rect::new(-100.0, 0.0, -80.0, 100.0), Material::ROCK);
    });
    let mut last = Transform::IDENTITY;
    for _ in 0..1500 {
        let Some(&transform) = app.world().get::<Transform>(chunk) else { break };
        last = transform;
        run(&mut app, 1);
    }
    assert_eq!(chunks(&mut app), []);
    assert!(last.rotation.to_scaled_axis().z < -0.15, "{last:?}");
    for corner in
        [Vec3::new(-95.0, 15.0, 0.0), Vec3::new(95.0, 15.0, 0.0), Vec3::new(95.0, -15.0, 0.0)]
    {
        let point = last.transform_point(corner).xy();
        assert_eq!(
            with_terrains(&mut app, move |terrains| terrains.material_at(point)),
            Material::ICE
        );
    }
}

#[test]
fn a_walker_rides_a_chunk_down() {
    let mut app = world();
    let (map, _) = ledge(&mut app);
    let rider = (Walker2d::new(map, [6, 10]), Transform::from_xyz(-200.0, 205.0, 0.0));
    let rider = app.world_mut().spawn(rider).id();
    run(&mut app, 600);
    let body = app.world().get::<Walker2d>(rider).unwrap().body;
    assert!(chunks(&mut app).is_empty() && body.area().bottom().abs_diff(260) <= 1, "{body:?}");
}

#[test]
fn a_hole_in_a_chunk_takes_its_share_of_the_mass_and_lets_a_ball_through() {
    let mut app = world();
    let (_, chunk) = ledge(&mut app);
    app.world_mut().entity_mut(chunk).insert((LockedAxes::ALL_LOCKED, LinearVelocity::ZERO));
    run(&mut app, 2);
    let mass = |app: &App| app.world().get::<ComputedMass>(chunk).unwrap().value().round();
    assert_eq!(mass(&app), 8000.0);

    let middle = place(&app, chunk) + Vec2::new(0.5, -0.5);
    carve(&mut app, Brush::circle(middle, 17.0));
    let inside = add(&mut app, Collider::circle(8.0), middle + Vec2::Y * 7.0);
    let on_top = add(&mut app, Collider::circle(8.0), middle + Vec2::Y * 40.0);
    run(&mut app, 60);
    assert_eq!(mass(&app), 8000.0 - 901.0);
    assert!((place(&app, inside).y - middle.y + 9.0).abs() < 2.5, "{}", place(&app, inside));

    carve(&mut app, Brush::circle(middle - Vec2::Y * 18.0, 14.0));
    run(&mut app, 90);
    assert!(place(&app, inside).y < 10.0 && place(&app, on_top).y > 200.0);
}

#[test]
fn a_chunk_that_is_cut_through_splits_and_its_parts_keep_their_motion() {
    let mut app = world();
    app.insert_resource(Gravity::ZERO);
    let (_, chunk) = ledge(&mut app);
    app.world_mut()
        .entity_mut(chunk)
        .insert((LinearVelocity(Vec2::X * 30.0), AngularVelocity(0.3)));
    run(&mut app, 20);
    let middle = place(&app, chunk);
    carve(&mut app, Brush::circle(middle, 25.0));
    run(&mut app, 2);

    let velocities =
        chunks(&mut app).into_iter().map(|part| app.world().get::<LinearVelocity>(part).unwrap().0);
    let [a, b] = velocities.collect::<Vec<_>>()[..] else { panic!() };
    assert!(
        a.midpoint(b).abs_diff_eq(Vec2::X * 30.0, 0.5) && (a.distance(b) - 36.5).abs() < 1.0,
        "{a} {b}"
    );
    for (along, is_solid) in [(-90.0, true), (0.0, false), (90.0, true)] {
        let point = middle + Vec2::from_angle(0.1) * along;
        assert_eq!(
            with_terrains(&mut app, move |terrains| terrains.is_solid(point, Layer::Bodies)),
            is_solid
        );
    }
    carve(&mut app, Brush::circle(middle, 120.0));
    run(&mut app, 1);
    assert_eq!(chunks(&mut app), []);
}

#[test]
fn a_chunk_in_mid_fall_lands_whole_after_a_load_and_after_a_rollback() {
    let mut app = world();
    let (map, _) = ledge(&mut app);
    run(&mut app, 20);
    let kept = (terrain(&mut app, map).clone(), get::<Breakable>(&mut app, map).clone());
    let loaded: (Terrain2d, Breakable) =
        postcard::from_bytes(&postcard::to_allocvec(&kept).unwrap()).unwrap();
    let mut other = world();
    let other_map = spawn(&mut other, loaded);
    run(&mut app, 15);
    app.world_mut().entity_mut(map).insert(kept.clone());

    for (app, map) in [(&mut app, map), (&mut other, other_map)] {
        run(app, 2);
        assert_eq!(chunks(app).len(), 1);
        assert!(terrain(app, map).changed_since(&kept.0).iter().all(|area| area.bottom() <= 256));
        run(app, 400);
        assert_eq!(chunks(app), []);
        assert_eq!(terrain(app, map).material_counts(), kept.0.material_counts());
        assert!(terrain(app, map).is_solid([220, 290], Layer::Bodies));
    }
}

#[test]
#[ignore = "needs WORMCAST_MAPS"]
fn real_maps_bury_none_of_ten_thousand_bodies_and_snag_none_on_a_seam() {
    let mut faults = Vec::new();
    let mut seam_contacts = 0;
    for trial in trials() {
        let mut app = world();
        let land = Terrain2d(trial.land.clone());
        let placement = land.placement(&GlobalTransform::IDENTITY);
        app.world_mut().spawn((land, TerrainCollider::default()));
        run(&mut app, 2);
        let mut bodies = Vec::new();
        for throw in &trial.throws {
            let shape = match throw.is_ball {
                true => Collider::circle(throw.radius),
                false => Collider::rectangle(2.0 * throw.radius, 2.0 * throw.radius),
            };
            let velocity = LinearVelocity(throw.velocity.into());
            bodies.push(add(
                &mut app,
                (shape, velocity, CollisionLayers::new(2, 1)),
                placement.to_world(throw.at),
            ));
        }
        for _ in 0..FRAMES {
            run(&mut app, 1);
            for (point, normal) in pushes(app.world()) {
                let point = placement.to_pixels(point);
                let is_snag = trial.is_snag(point.into(), [normal.x, -normal.y]);
                seam_contacts += usize::from(is_snag.is_some());
                if is_snag == Some(true) {
                    faults.push(format!("{}: snag at {point} along {normal}", trial.name));
                }
            }
            for place in bodies.iter().map(|&body| placement.to_pixels(place(&app, body))) {
                if trial.is_buried(place.into()) {
                    faults.push(format!("{}: buried at {place}", trial.name));
                }
            }
        }
    }
    println!("{seam_contacts} contacts on seams");
    assert!(seam_contacts > 1000);
    assert!(faults.is_empty(), "{} faults: {faults:#?}", faults.len());
}

/// Where the ground's polylines pushed in the last step, and which way.
fn pushes(world: &World) -> Vec<(Vec2, Vec2)> {
    let is_line =
        |entity| world.get::<Collider>(entity).unwrap().shape().as_composite_shape().is_some();
    let mut pushes = Vec::new();
    for pair in world.resource::<ContactGraph>().iter_active_touching() {
        let Some(side) = [pair.collider1, pair.collider2].into_iter().position(is_line) else {
            continue;
        };
        for manifold in &pair.manifolds {
            let normal = [manifold.normal, -manifold.normal][side];
            let pushing = manifold.points.iter().filter(|contact| contact.normal_impulse > 0.0);
            pushes.extend(
                pushing.map(|contact| (contact.point + normal * contact.penetration / 2.0, normal)),
            );
        }
    }
    pushes
}

#[test]
fn a_chunk_that_is_carved_as_it_falls_gives_one_map_at_any_frame_rate() {
    let [slow, fast] = [60.0, 144.0].map(|frames| {
        let mut app = server(
            PhysicsPlugins::default()
                .with_length_unit(32.0)
                .set(PhysicsInterpolationPlugin::interpolate_all()),
        );
        app.insert_resource(Gravity(Vec2::NEG_Y * 300.0));
        set_rates(&mut app, 60.0, frames);
        let mut land = ground(|_| 300);
        land.fill(wormcast::Rect::new(100, 100, 20, 200), Material::DIRT, Replace::Air);
        land.fill(wormcast::Rect::new(120, 100, 210, 40), Material::STONE, Replace::Air);
        let map = spawn(&mut app, (land, Breakable::default()));
        app.add_systems(
            FixedUpdate,
            (|clock: Single<&TerrainClock>, mut terrains: Terrains| match clock.ticks {
                5 => terrains.carve(Rect::new(-330.0, 160.0, -320.0, 200.0)),
                40 => terrains.carve(Brush::circle(Vec2::new(-250.0, 130.0), 15.0)),
                _ => {}
            })
            .before(WormcastSystems::Step),
        );
        while get::<TerrainClock>(&mut app, map).ticks < 120 {
            app.update();
        }
        let land = terrain(&mut app, map);
        assert!(land.amount_in(land.bounds(), Material::STONE) < 7500);
        land.checksum()
    });
    assert_eq!(slow, fast);
}

#[test]
fn ground_and_chunks_send_collision_events_and_go_with_a_restart() {
    let mut app = world();
    let (map, _) = ledge(&mut app);
    app.world_mut().entity_mut(map).insert((ground(|_| 300), CollisionEventsEnabled));
    let wheel = add(&mut app, Collider::circle(8.0), Vec2::new(99.0, 12.0));
    run(&mut app, 1);
    assert_eq!(chunks(&mut app), []);
    let start =
        wait_for(&mut app, |world| world.resource_mut::<Messages<CollisionStart>>().drain().next());
    assert!([start.collider1, start.collider2].contains(&wheel));
    assert!(!app.world().entity(wheel).contains::<MaxAngularSpeed>());

    with_terrains(&mut app, move |terrains| {
        terrains.fill(map, Rect::new(0.0, 0.0, 20.0, 99.0), Material::DIRT)
    });
    run(&mut app, 1);
    carve(&mut app, Rect::new(0.0, 0.0, 20.0, 9.0));
    run(&mut app, 1);
    let [chunk] = chunks(&mut app)[..] else { panic!() };
    assert!(app.world().entity(chunk).contains::<CollisionEventsEnabled>());
}
