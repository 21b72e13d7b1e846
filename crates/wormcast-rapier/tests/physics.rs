//! Rapier's bodies on a terrain.

use rapier2d::prelude::*;
use wormcast::{Layer, Material, Rect, Replace, Shape, Sides, Style, Terrain};
use wormcast_rapier::{Settings, TerrainColliders};

struct Scene {
    land: Terrain,
    world: PhysicsWorld,
    ground: TerrainColliders,
}

impl Scene {
    fn new(land: Terrain, y_up: bool) -> Self {
        let (mut settings, mut world) = (Settings::default(), PhysicsWorld::new());
        settings.y_up = y_up;
        world.gravity.y *= if y_up { 1.0 } else { -1.0 };
        Self { land, world, ground: TerrainColliders::new(settings) }
    }

    /// Dirt from `level` down.
    fn on(level: impl Fn(i32) -> i32, y_up: bool) -> Self {
        Self::new(
            Terrain::from_fn(
                900,
                600,
                |x, y| if y >= level(x) { Material::DIRT } else { Material::AIR },
            )
            .unwrap(),
            y_up,
        )
    }

    fn add(&mut self, shape: ColliderBuilder, at: [f32; 2]) -> RigidBodyHandle {
        let body =
            RigidBodyBuilder::dynamic().translation(self.ground.to_world(&self.land, at).into());
        self.world.insert(body, shape).0
    }

    fn run(&mut self, frames: u32) {
        for _ in 0..frames {
            self.ground.update(&self.land, &mut self.world.colliders);
            self.world.step();
        }
    }

    fn place(&self, body: RigidBodyHandle) -> [f32; 2] {
        self.ground.to_pixels(&self.land, self.world.bodies[body].translation())
    }
}

fn ball() -> ColliderBuilder {
    ColliderBuilder::ball(0.25)
}

fn block() -> ColliderBuilder {
    ColliderBuilder::cuboid(0.25, 0.25)
}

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
    let Scene { mut land, mut world, mut ground } = Scene::on(|_| 300, true);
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
