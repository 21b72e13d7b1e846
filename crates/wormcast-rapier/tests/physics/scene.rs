//! A terrain in a Rapier world.

use rapier2d::prelude::*;
use wormcast::{Material, Terrain};
use wormcast_rapier::{Chunks, Settings, TerrainColliders};

pub struct Scene {
    pub land: Terrain,
    pub world: PhysicsWorld,
    pub ground: TerrainColliders,
    pub chunks: Option<Chunks>,
}

impl Scene {
    pub fn new(land: Terrain, y_up: bool) -> Self {
        let (mut settings, mut world) = (Settings::default(), PhysicsWorld::new());
        settings.y_up = y_up;
        world.gravity.y *= if y_up { 1.0 } else { -1.0 };
        Self { land, world, ground: TerrainColliders::new(settings), chunks: None }
    }

    /// Dirt from `level` down.
    pub fn on(level: impl Fn(i32) -> i32, y_up: bool) -> Self {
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

    pub fn add(&mut self, shape: ColliderBuilder, at: [f32; 2]) -> RigidBodyHandle {
        let body =
            RigidBodyBuilder::dynamic().translation(self.ground.to_world(&self.land, at).into());
        self.world.insert(body, shape).0
    }

    pub fn run(&mut self, frames: u32) {
        for _ in 0..frames {
            match &mut self.chunks {
                Some(chunks) => chunks.update(&mut self.land, &mut self.ground, &mut self.world),
                None => _ = self.ground.update(&self.land, &mut self.world.colliders),
            }
            self.world.step();
        }
    }

    pub fn place(&self, body: RigidBodyHandle) -> [f32; 2] {
        self.ground.to_pixels(&self.land, self.world.bodies[body].translation())
    }
}

pub fn ball() -> ColliderBuilder {
    ColliderBuilder::ball(0.25)
}

pub fn block() -> ColliderBuilder {
    ColliderBuilder::cuboid(0.25, 0.25)
}
