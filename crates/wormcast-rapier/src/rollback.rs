//! Snapshots of Rapier's world.

use rapier2d::prelude::PhysicsWorld;

/// Returns a copy of `world` that simulates exactly like the original.
///
/// To roll back, keep the copy together with clones of the terrain, its
/// [`TerrainColliders`](crate::TerrainColliders) and its [`Chunks`](crate::Chunks).
pub fn clone_world(world: &PhysicsWorld) -> PhysicsWorld {
    PhysicsWorld {
        gravity: world.gravity,
        integration_parameters: world.integration_parameters,
        islands: world.islands.clone(),
        broad_phase: world.broad_phase.clone(),
        narrow_phase: world.narrow_phase.clone(),
        bodies: world.bodies.clone(),
        colliders: world.colliders.clone(),
        impulse_joints: world.impulse_joints.clone(),
        multibody_joints: world.multibody_joints.clone(),
        soft_bodies: world.soft_bodies.clone(),
        // The remaining fields are scratch space.
        ..PhysicsWorld::default()
    }
}
