//! Rapier's chunks and rollback.

use wormcast::{Layer, Material, Rect, Replace, Terrain};
use wormcast_rapier::rapier2d::prelude::*;
use wormcast_rapier::{Chunks, Settings, TerrainColliders, clone_world};

use crate::support::*;

#[test]
fn the_origin_places_the_map_and_colliders_name_their_material() {
    let settings = Settings::default().with_pixels_per_metre(20.0).with_origin([5.0, 7.0]);
    assert_eq!((settings.origin, settings.tolerance), ([5.0, 7.0], 1.5));
    let land = field_of(Material::ICE);
    let mut ground = TerrainColliders::new(settings.with_y_up(true).with_tolerance(1.0));
    assert_eq!(ground.to_world(&land, [0.0, 100.0]), [5.0, 7.0]);
    assert_eq!(ground.to_pixels(&land, [6.0, 8.0]), [20.0, 80.0]);
    let mut colliders = ColliderSet::new();
    ground.update(&land, &mut colliders);
    let (handle, _) = colliders.iter().next().unwrap();
    assert_eq!(ground.material_of(handle), Some(Material::ICE));
}

struct Game {
    land: Terrain,
    ground: TerrainColliders,
    chunks: Chunks,
    world: PhysicsWorld,
}

impl Game {
    /// Gives the mass of each chunk afterwards.
    fn run(&mut self, frames: u32) -> Vec<u64> {
        for _ in 0..frames {
            self.chunks.update(&mut self.land, &mut self.ground, &mut self.world);
            self.world.step();
        }
        let mass = |(body, chunk): (RigidBodyHandle, wormcast::Chunk)| {
            assert!(self.world.bodies[body].is_dynamic());
            chunk.mass(Layer::Bodies).pixels
        };
        self.chunks.iter(&self.world).map(mass).collect()
    }
}

#[test]
fn chunks_fall_split_and_become_ground_and_do_so_again_after_a_rollback() {
    let mut land = field();
    land.fill(Rect::new(0, 30, 60, 10), Material::ICE, Replace::Air);
    let ground = TerrainColliders::new(Settings::default());
    let mut game = Game { land, ground, chunks: Chunks::default(), world: PhysicsWorld::new() };
    assert!(game.run(1).is_empty());
    game.land.carve(Rect::new(0, 30, 19, 10));
    assert_eq!(game.run(1), [410]);
    game.chunks
        .edit(&game.world, [39.5, 35.0], |terrain, [x, _]| terrain.carve(Rect::new(x, -9, 1, 99)));
    assert_eq!(game.run(1), [200, 200]);

    let mut again = Game {
        land: game.land.clone(),
        ground: game.ground.clone(),
        chunks: game.chunks.clone(),
        world: clone_world(&game.world),
    };
    assert!(game.run(900).is_empty() && again.run(900).is_empty());
    assert_eq!(game.land.material_at([30, 45]), Material::ICE);
    assert_eq!(again.land.checksum(), game.land.checksum());
}
