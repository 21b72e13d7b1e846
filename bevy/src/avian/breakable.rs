//! The component that lets ground fall.

use bevy::prelude::*;
use wormcast::Breaker;

use super::collider::TerrainCollider;

/// Makes a dynamic body of each piece that is cut from its entity's terrain.
///
/// A chunk's body is an entity with [`ChunkOf`](crate::ChunkOf). Its pixels stay in the terrain, where
/// they are drawn and edited, and where they carry walkers and stop shells.
#[derive(Component, Clone, Debug)]
#[require(TerrainCollider)]
#[non_exhaustive]
pub struct Breakable {
    /// What comes loose, and all that is in the air.
    pub breaker: Breaker,
    /// Whether a chunk that sleeps on the ground becomes ground again. Default true.
    pub settles: bool,
    /// The mass of a square unit of the world. Default 1, as for Avian's own shapes.
    pub density: f32,
}

impl Default for Breakable {
    fn default() -> Self {
        Self { breaker: default(), settles: true, density: 1.0 }
    }
}

impl Breakable {
    /// This, with that [`breaker`](Self::breaker).
    #[must_use]
    pub fn with_breaker(self, breaker: Breaker) -> Self {
        Self { breaker, ..self }
    }

    /// This, with that [`density`](Self::density).
    #[must_use]
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// This, with chunks that become ground again when they sleep, as by default, or that stay bodies.
    #[must_use]
    pub fn with_settling(self, settles: bool) -> Self {
        Self { settles, ..self }
    }
}
