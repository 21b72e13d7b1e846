//! The component that walks.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use wormcast::{Body, Step, Walker};

use super::motion::{Motion, Mover};
use crate::reflection;
use crate::units::Units;

/// Walks its entity over a terrain, as a box that is centred on its `Transform`.
///
/// It starts where the entity is. After that it sets the translation, and glides between ticks.
#[derive(Component, Reflect, MapEntities, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
#[require(Transform)]
#[non_exhaustive]
pub struct Walker2d {
    /// The terrain that it walks on. It waits while that loads.
    #[entities]
    #[cfg_attr(feature = "serde", serde(with = "crate::reflection::entity_bits"))]
    pub terrain: Entity,
    /// How fast it tries to walk, in world units a second. To the right is positive.
    pub walk: f32,
    /// The library's settings, in pixels and 60ths of a second.
    #[reflect(remote = reflection::Walker)]
    pub walker: Walker,
    /// The library's state, in pixels and ticks.
    #[reflect(remote = reflection::Body)]
    pub body: Body,
    /// What happened in the last tick.
    #[reflect(remote = reflection::Step)]
    pub step: Step,
    pub(super) motion: Motion,
}

impl Walker2d {
    /// One of this many pixels, with the default settings.
    pub fn new(terrain: Entity, size: [u32; 2]) -> Self {
        let body = Body::new([0, 0], size);
        Self { terrain, walk: 0.0, walker: default(), body, step: default(), motion: default() }
    }

    /// This, with other settings.
    #[must_use]
    pub fn with_walker(self, walker: Walker) -> Self {
        Self { walker, ..self }
    }

    /// This, starting at a point of the world and not at its `Transform`.
    #[must_use]
    pub fn at(mut self, point: Vec2) -> Self {
        self.teleport(point);
        self
    }

    /// Puts its middle at a point of the world. It keeps its velocity.
    pub fn teleport(&mut self, point: Vec2) {
        self.motion.teleport(point);
    }

    /// Where its middle is in the world. A game's rules should read this, because its `Transform` depends on the frame.
    pub fn position(&self) -> Vec2 {
        self.motion.position
    }

    /// Its velocity after the last tick, in world units a second.
    pub fn velocity(&self) -> Vec2 {
        self.motion.velocity
    }

    /// Adds to its velocity, in world units a second.
    pub fn push(&mut self, velocity: Vec2) {
        self.motion.push += velocity;
    }

    /// Pushes it up, if it stands or swims and is not about to leave the ground. Says whether it did.
    pub fn jump(&mut self, speed: f32) -> bool {
        let jumps = (self.body.on_ground() || self.body.is_swimming()) && self.motion.push.y <= 0.0;
        if jumps {
            self.push(Vec2::Y * speed);
        }
        jumps
    }

    pub(crate) fn is_in(&self, terrain: Entity) -> bool {
        self.terrain == terrain && self.order().is_some()
    }

    pub(crate) fn order(&self) -> Option<u64> {
        self.motion.order
    }

    pub(super) fn half_size(&self) -> Vec2 {
        UVec2::new(self.body.area().width, self.body.area().height).as_vec2() / 2.0
    }
}

impl Mover for Walker2d {
    fn terrain(&self) -> Entity {
        self.terrain
    }

    fn motion(&self) -> &Motion {
        &self.motion
    }

    fn motion_mut(&mut self) -> &mut Motion {
        &mut self.motion
    }

    fn arrive(&mut self, units: &Units) {
        if let Some(middle) = self.motion.take_teleport(units) {
            self.body.set_position(middle - self.half_size());
        }
    }
}
