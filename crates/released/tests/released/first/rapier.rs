//! Rapier's colliders.

use wormcast::{Material, Rect, Sides, Terrain};
use wormcast_rapier::rapier2d::prelude::*;
use wormcast_rapier::{Settings, TerrainColliders};

use crate::support::*;

fn settings() -> Settings {
    let mut settings = Settings::default();
    (settings.pixels_per_metre, settings.tolerance) = (20.0, 1.0);
    settings
}

#[test]
fn y_points_up_from_the_bottom_unless_that_is_turned_off() {
    let mut settings = settings();
    assert_eq!(TerrainColliders::new(settings).to_world(&field(), [40.0, 20.0]), [2.0, 4.0]);
    settings.y_up = false;
    assert_eq!(TerrainColliders::new(settings).to_world(&field(), [40.0, 20.0]), [2.0, 1.0]);
}

#[test]
fn a_ball_lies_on_the_ground_wakes_when_that_goes_and_lands_on_a_wall() {
    let mut land = field();
    land.set_walls(Sides { left: false, right: false, top: false, bottom: true });
    let (mut world, mut ground) = (PhysicsWorld::new(), TerrainColliders::new(settings()));
    let start = ground.to_world(&land, [100.0, 30.0]);
    let body = RigidBodyBuilder::dynamic().translation(start.into());
    let (ball, _) = world.insert(body, ColliderBuilder::ball(0.25));
    let mut height_on = |land: &Terrain| {
        for _ in 0..300 {
            ground.update(land, &mut world.colliders);
            world.step();
        }
        world.bodies[ball].translation().y
    };
    assert!((height_on(&land) - 2.75).abs() < 0.1);
    land.carve(Rect::new(80, 0, 40, 100));
    assert!((height_on(&land) - 0.25).abs() < 0.1);
}

#[test]
fn colliders_carry_their_materials_friction_and_bounce() {
    for (material, feel) in
        [(Material::DIRT, [1.0, 0.0]), (Material::ICE, [0.03, 0.0]), (Material::BOUNCY, [1.0, 0.9])]
    {
        let mut colliders = ColliderSet::new();
        TerrainColliders::new(settings()).update(&field_of(material), &mut colliders);
        let (_, collider) = colliders.iter().next().unwrap();
        assert_eq!([collider.friction(), collider.restitution()], feel);
    }
}
