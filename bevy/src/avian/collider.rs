//! The component that gives ground its colliders.

use bevy::prelude::*;
use wormcast::Layer;

/// Gives its entity's terrain static colliders, with its materials' friction and bounce and the
/// entity's `CollisionLayers` and `CollisionEventsEnabled`. Each is an entity with [`GroundOf`](crate::GroundOf).
///
/// An edit rebuilds those of the 128×128 pixels round it, and moving the terrain rebuilds all. They are
/// surfaces with no inside: ask [`Terrains`](crate::Terrains) whether a point is in the ground.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
#[non_exhaustive]
pub struct TerrainCollider {
    /// How far colliders may stray from the pixels' edges, in pixels. Default 1.5.
    pub tolerance: f32,
    /// What is solid. Default [`Layer::Bodies`].
    #[reflect(remote = crate::reflection::Layer)]
    pub layer: Layer,
}

impl Default for TerrainCollider {
    fn default() -> Self {
        Self { tolerance: 1.5, layer: Layer::Bodies }
    }
}

impl TerrainCollider {
    /// This, with that [`tolerance`](Self::tolerance).
    #[must_use]
    pub fn with_tolerance(self, tolerance: f32) -> Self {
        Self { tolerance, ..self }
    }

    /// This, with that [`layer`](Self::layer).
    #[must_use]
    pub fn with_layer(self, layer: Layer) -> Self {
        Self { layer, ..self }
    }
}
