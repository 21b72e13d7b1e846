//! Ground that falls.

use rapier2d::prelude::*;
use wormcast::{Body, Chunk, Layer, Material, Rect, Replace, Shape, Walker};
use wormcast_rapier::{Chunks, clone_world};

use crate::scene::{Scene, ball};

/// A slab of 200×40 pixels that has just been cut from its pillar, above a floor at 300.
fn ledge(y_up: bool, chunks: Chunks) -> Scene {
    let mut scene = Scene::on(|_| 300, y_up);
    scene.land.fill(Rect::new(100, 100, 20, 200), Material::DIRT, Replace::Air);
    scene.land.fill(Rect::new(120, 100, 210, 40), Material::ICE, Replace::Air);
    scene.chunks = Some(chunks);
    scene.run(1);
    scene.land.carve(Rect::new(120, 100, 10, 40));
    scene.run(1);
    scene
}

fn all(scene: &Scene) -> Vec<(RigidBodyHandle, Chunk)> {
    scene.chunks.as_ref().unwrap().iter(&scene.world).collect()
}

fn carve(scene: &mut Scene, at: [f32; 2], radius: u32) {
    let chunks = scene.chunks.as_mut().unwrap();
    chunks.edit(&scene.world, at, |terrain, pixel| terrain.carve(Shape::circle(pixel, radius)));
}

fn ice(scene: &Scene) -> u64 {
    scene
        .land
        .material_counts()
        .iter()
        .find(|count| count.0 == Material::ICE)
        .map_or(0, |count| count.1)
}

#[test]
fn a_ledge_falls_tips_over_a_mound_and_settles_as_it_lay() {
    for y_up in [true, false] {
        let mut scene = ledge(y_up, Chunks::default());
        scene.land.fill(Rect::new(170, 260, 20, 40), Material::ROCK, Replace::Air);
        scene.land.fill(Rect::new(350, 200, 20, 100), Material::ROCK, Replace::Air);
        assert_eq!(ice(&scene), 8000);
        let mut last = None;
        for _ in 0..1500 {
            last = all(&scene).pop().or(last);
            scene.run(1);
        }
        let (_, chunk) = last.unwrap();
        assert!(all(&scene).is_empty() && scene.world.bodies.is_empty());
        assert!(chunk.angle > 0.15, "{}", chunk.angle);
        assert_eq!(ice(&scene), 8000);
        for point in [[5.0, 5.0], [195.0, 5.0], [195.0, 35.0]] {
            assert_eq!(
                scene.land.material_at(chunk.to_map(point).map(|v| v as i32)),
                Material::ICE
            );
        }
    }
}

#[test]
fn a_hole_in_a_chunk_takes_its_share_of_the_mass_and_lets_a_ball_through() {
    let mut scene = ledge(true, Chunks::default());
    let [(body, _)] = all(&scene)[..] else { panic!() };
    scene.world.bodies[body].set_body_type(RigidBodyType::KinematicVelocityBased, true);
    scene.world.bodies[body].set_linvel(Vector::ZERO, true);
    let whole = scene.world.bodies[body].mass();
    assert!((whole - 8000.0 / 1024.0).abs() < 1e-3);

    // A closed hollow, into which the ball is put: it falls through that, to the hollow's floor.
    carve(&mut scene, [230.0, 120.0], 17);
    let inside = scene.add(ball(), [230.0, 113.0]);
    let on_top = scene.add(ball(), [230.0, 80.0]);
    scene.run(60);
    let pixels = all(&scene)[0].1.mass(Layer::Bodies).pixels;
    assert_eq!(pixels, 8000 - 901);
    assert!((scene.world.bodies[body].mass() / whole - pixels as f32 / 8000.0).abs() < 1e-4);
    assert!((scene.place(inside)[1] - 129.0).abs() < 2.5, "{:?}", scene.place(inside));
    assert!((scene.place(on_top)[1] - 92.0).abs() < 1.0);

    // Opened below, the ring is an arch.
    carve(&mut scene, [230.0, 138.0], 14);
    scene.run(90);
    assert_eq!(all(&scene).len(), 1);
    assert!(scene.place(inside)[1] > 290.0 && scene.place(on_top)[1] < 95.0);
}

#[test]
fn a_chunk_that_is_cut_through_splits_and_its_parts_keep_their_motion() {
    let mut scene = ledge(true, Chunks::default());
    scene.world.gravity = Vector::ZERO;
    let [(body, _)] = all(&scene)[..] else { panic!() };
    scene.world.bodies[body].set_linvel(Vector::X, true);
    scene.world.bodies[body].set_angvel(0.3, true);
    scene.run(20);
    let before = scene.world.bodies[body].clone();
    let middle = all(&scene)[0].1.to_map([100.0, 20.0]);
    carve(&mut scene, middle, 25);
    let Scene { land, world, ground, chunks } = &mut scene;
    chunks.as_mut().unwrap().update(land, ground, world);

    assert_eq!(all(&scene).len(), 2);
    for (part, chunk) in all(&scene) {
        let centre =
            scene.ground.to_world(&scene.land, chunk.to_map(chunk.mass(Layer::Bodies).centre));
        let part = &scene.world.bodies[part];
        assert!(part.linvel().abs_diff_eq(before.velocity_at_point(centre.into()), 1e-3));
        assert!((part.angvel() - 0.3).abs() < 1e-4);
    }
    carve(&mut scene, middle, 120);
    scene.run(1);
    assert!(scene.world.bodies.is_empty());
}

#[test]
fn a_chunk_stays_a_body_if_asked_and_is_removed_when_it_falls_off_the_map() {
    let mut scene = ledge(true, Chunks::default().with_settling(false));
    scene.run(400);
    assert_eq!((all(&scene).len(), ice(&scene)), (1, 8000));
    scene.land.carve(Rect::new(125, 300, 300, 300));
    scene.run(400);
    assert!(scene.world.bodies.is_empty());
}

#[test]
fn a_rolled_back_world_goes_on_as_the_first_did() {
    let mut scene = ledge(true, Chunks::default());
    for i in 0..10 {
        scene.add(ball(), [140.0 + 19.0 * i as f32, 60.0]);
    }
    scene.run(75);
    let mut again = Scene {
        land: scene.land.clone(),
        world: clone_world(&scene.world),
        ground: scene.ground.clone(),
        chunks: scene.chunks.clone(),
    };
    let play = |scene: &mut Scene| {
        carve(scene, [230.0, 280.0], 28);
        scene.land.carve(Shape::circle([190, 300], 50));
        scene.run(200);
        let poses: Vec<_> = scene.world.bodies.iter().map(|(_, body)| *body.position()).collect();
        (poses, scene.land.checksum())
    };
    assert_eq!(play(&mut scene), play(&mut again));
}

#[test]
fn a_walker_rides_a_chunk_down_and_an_edit_of_the_map_reaches_its_body() {
    let mut scene = ledge(true, Chunks::default());
    let Scene { land, world, ground, chunks: Some(chunks) } = &mut scene else { panic!() };
    let mut worm = Body::new([300, 91], [5, 9]);
    land.carve(Rect::new(200, 100, 10, 40));
    for frame in 0..400 {
        chunks.update_among(land, ground, world, [&mut worm]);
        assert!(frame > 0 || world.bodies.len() == 2);
        assert!(Walker::default().step(land, &mut worm, 0.0).ground.is_some(), "{frame}");
        world.step();
    }
    assert!(worm.pixel[1].abs_diff(251) <= 1, "{worm:?}");
    assert_eq!((ice(&scene), scene.world.bodies.len()), (7600, 0));
}
