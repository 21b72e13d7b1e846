//! The ground that stands.

use rapier2d::control::KinematicCharacterController;
use rapier2d::prelude::*;
use wormcast::{Layer, Material, Rect, Replace, Shape, Sides, Style, Terrain};
use wormcast_rapier::{Settings, TerrainColliders};

use crate::scene::{Scene, ball, block};

#[test]
fn a_ball_and_a_box_slide_over_seams_without_a_snag() {
    // Flats in a region and on a seam, then slopes with a stair on a seam, downhill and uphill.
    let grounds = [(300, 0), (256, 0), (128, 4), (100, 3), (448, -4), (500, -8), (470, -3)];
    for (y_up, (start, run)) in
        [true, false].into_iter().flat_map(|y_up| grounds.map(|ground| (y_up, ground)))
    {
        for shape in [ball(), block()] {
            let slope = if run == 0 { 0.0 } else { 1.0 / run as f32 };
            let mut scene = Scene::on(|x| start + x.checked_div(run).unwrap_or(0), y_up);
            let body = scene.add(shape.friction(0.0), [40.0, start as f32 + 40.0 * slope - 8.5]);
            let along = Vector::new(1.0, if y_up { -slope } else { slope }).normalize();
            scene.world.bodies[body]
                .set_rotation(Rotation::new(libm::atan2f(along.y, along.x)), true);
            scene.world.bodies[body].set_linvel(along * if run < 0 { 14.0 } else { 4.0 }, true);
            for _ in 0..1000 {
                let before = scene.world.bodies[body].linvel().length();
                scene.run(1);
                let ([x, _], speed) =
                    (scene.place(body), scene.world.bodies[body].linvel().length());
                assert!(
                    x > 700.0 || speed > before * 0.95,
                    "{before} to {speed} at x = {x}, from {start} by {run}"
                );
            }
            assert!(scene.place(body)[0] > 700.0);
        }
    }
}

#[test]
fn a_sleeping_box_falls_when_its_ground_is_carved() {
    // The first leaves the region some surface, and the second takes it all.
    for hole in [Rect::new(170, 300, 60, 50), Rect::new(100, 300, 200, 100)] {
        let mut scene = Scene::on(|_| 300, true);
        let [undermined, distant] = [200.0, 700.0].map(|x| scene.add(block(), [x, 290.0]));
        scene.run(300);
        assert!(scene.world.bodies[undermined].is_sleeping());
        scene.land.carve(hole);
        scene.run(2);
        assert!(scene.world.bodies[distant].is_sleeping());
        scene.run(120);
        assert!((scene.place(undermined)[1] + 8.0 - hole.bottom() as f32).abs() < 1.0);
    }
}

#[test]
fn two_hundred_bodies_under_continuous_carving_stay_out_of_the_ground() {
    let mut land = Terrain::generate(900, 600, Style::Islands, 3).unwrap();
    land.carve(Rect::new(0, 0, 900, 130));
    land.set_walls(Sides::ALL);
    let (mut scene, mut random) = (Scene::new(land, true), oorandom::Rand32::new(1));
    let bodies: Vec<_> = (0..200)
        .map(|i| {
            scene.add(
                if i % 2 == 0 { ball() } else { block() },
                [20 + i % 40 * 22, 15 + i / 40 * 20].map(|v| v as f32),
            )
        })
        .collect();
    let mut removed = 0;
    for frame in 0..900 {
        let [x, y] = scene.place(bodies[random.rand_range(0..200) as usize]);
        removed += scene
            .land
            .carve(Shape::circle([x as i32, y as i32 + 9], random.rand_range(4..22)))
            .total_removed();
        scene.run(1);
        for &body in &bodies {
            let middle = scene.place(body).map(|v| v.floor() as i32);
            let core = Rect::new(middle[0], middle[1], 1, 1).grown(1);
            assert!(
                !core.pixels().all(|pixel| scene.land.is_solid(pixel, Layer::Bodies)),
                "{middle:?} in frame {frame}"
            );
        }
    }
    assert!(removed > 30_000);
}

#[test]
fn materials_give_their_friction_and_bounce_along_one_flat_floor() {
    let mut scene = Scene::on(|_| 300, false);
    scene.land.fill(Rect::new(150, 300, 400, 20), Material::ICE, Replace::Destructible);
    scene.land.fill(Rect::new(700, 300, 40, 20), Material::BOUNCY, Replace::Destructible);
    let sliders = [30.0, 170.0].map(|x| scene.add(block(), [x, 292.0]));
    sliders.iter().for_each(|&body| scene.world.bodies[body].set_linvel(Vector::X * 3.0, true));
    let dropped = [660.0, 720.0].map(|x| scene.add(ball(), [x, 200.0]));
    scene.run(80);
    assert!(scene.place(sliders[0])[0] < 70.0 && scene.place(sliders[1])[0] > 270.0);
    assert!(scene.place(dropped[0])[1] > 290.0 && scene.place(dropped[1])[1] < 260.0);
}

#[test]
fn only_the_regions_whose_surface_changed_are_rebuilt() {
    let Scene { mut land, mut world, mut ground, .. } = Scene::on(|_| 300, true);
    let before = land.clone();
    let mut update = |land: &Terrain| ground.update(land, &mut world.colliders);
    assert!(update(&land) >= 8);
    land.paint(Shape::circle([200, 300], 90), [255, 0, 0, 255]);
    assert_eq!(update(&land), 0);
    land.carve(Shape::circle([200, 300], 20));
    assert_eq!([update(&land), update(&land), update(&before)], [1, 0, 1]);

    let mut slippery = land.spec(Material::DIRT).clone();
    slippery.friction = 0.25;
    land.define(Material::DIRT, slippery);
    update(&land);
    assert!(ground.handles().all(|handle| world.colliders[handle].friction() == 0.25));
    assert_eq!(ground.handles().count(), world.colliders.len());
}

#[test]
fn a_ball_does_not_sink_into_a_peak_on_a_seam_or_between_materials() {
    for (peak, steepness, y_up) in [(128, 1, true), (128, 3, false), (256, 2, true), (200, 2, true)]
    {
        for offset in -7..=7 {
            let mut scene = Scene::on(|x| 300 + (2 * (x - peak) + 1).abs() / 2 * steepness, y_up);
            if peak == 200 {
                let right = Rect::new(peak, 0, 300, 600);
                for pixel in right.pixels().filter(|&[x, y]| y >= 300 + (x - peak) * steepness) {
                    scene.land.fill(
                        Rect::new(pixel[0], pixel[1], 1, 1),
                        Material::ICE,
                        Replace::Destructible,
                    );
                }
            }
            let body = scene.add(ball(), [peak as f32 + offset as f32 * 0.3, 280.0]);
            for _ in 0..70 {
                scene.run(1);
                let middle = scene.place(body).map(|v| v.floor() as i32);
                let core = Rect::new(middle[0], middle[1], 1, 1).grown(2);
                assert!(
                    !scene.land.overlaps(core, Layer::Bodies),
                    "{middle:?}, off {peak} by {offset}"
                );
            }
        }
    }
}

#[test]
fn the_default_character_walks_up_every_even_slope_to_forty_degrees() {
    let shapes = [
        SharedShape::capsule_y(0.25, 0.25),
        SharedShape::cuboid(0.25, 0.5),
        SharedShape::ball(0.5),
    ];
    let mut stuck = Vec::new();
    for degrees in 1..=40 {
        for heading in [1.0, -1.0] {
            let rise = libm::tanf((degrees as f32).to_radians());
            let level = |x: f32| 310.0 - (x - 450.0) * heading * rise;
            let mut scene = Scene::on(|x| level(x as f32) as i32, true);
            scene.run(1);
            for (index, shape) in shapes.iter().enumerate() {
                let x = 450.0 - 300.0 * heading;
                let mut at = Vector::from(scene.ground.to_world(&scene.land, [x, level(x) - 30.0]));
                for _ in 0..700 {
                    at += KinematicCharacterController::default()
                        .move_shape(
                            1.0 / 60.0,
                            &scene.world.query_pipeline(),
                            &**shape,
                            &Pose::from_translation(at),
                            Vector::new(0.06 * heading, -0.01),
                            |_| (),
                        )
                        .translation;
                    if (at.x * 32.0 - x).abs() > 550.0 {
                        break;
                    }
                }
                if (at.x * 32.0 - x).abs() <= 550.0 {
                    stuck.push((degrees, heading, index, at.x * 32.0));
                }
            }
        }
    }
    assert_eq!(stuck, []);
}

#[test]
fn a_collider_keeps_its_data_and_tells_its_material() {
    let mut scene = Scene::on(|_| 300, true);
    scene.land.fill(Rect::new(150, 300, 40, 20), Material::ICE, Replace::Destructible);
    let before = scene.land.clone();
    scene.run(1);
    let is_ice = |&handle: &_| scene.ground.material_of(handle) == Some(Material::ICE);
    let ice = scene.ground.handles().find(is_ice).unwrap();
    scene.world.colliders[ice].user_data = 7;
    scene.world.colliders[ice].set_active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);

    scene.land.carve(Rect::new(140, 300, 60, 30));
    scene.run(1);
    assert!(!scene.world.colliders[ice].is_enabled());
    scene.land = before;
    scene.run(1);
    let collider = &scene.world.colliders[ice];
    assert!(collider.is_enabled() && collider.user_data == 7);
    assert_eq!(collider.active_hooks(), ActiveHooks::MODIFY_SOLVER_CONTACTS);
}

#[test]
fn an_origin_moves_the_ground_and_its_walls() {
    let mut scene = Scene::on(|_| 280, true);
    scene.land.set_walls(Sides::ALL);
    scene.ground = TerrainColliders::new(Settings::default().with_origin([-100.0, 50.0]));
    let body = scene.add(ball(), [30.0, 200.0]);
    scene.world.bodies[body].set_linvel(Vector::X * -3.0, true);
    scene.world.gravity.x = -2.0;
    scene.run(200);
    let rest = scene.world.bodies[body].translation();
    assert!(rest.abs_diff_eq(Vector::new(-99.75, 60.25), 0.02), "{rest}");
}
