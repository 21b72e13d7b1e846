//! A walker that a player steers.

use bevy::prelude::*;
use wormcast::{Body, Buttons, Controller, ControllerState, Step, Terrain, Walker};

use crate::reflection;
use crate::units::Units;

/// Moves its entity's [`Walker2d`](crate::Walker2d) by held buttons, as in a platform game.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
pub struct Controller2d {
    /// What the player holds.
    #[reflect(remote = reflection::Buttons)]
    pub buttons: Buttons,
    /// How fast it walks, in world units a second.
    pub speed: f32,
    /// How fast it leaves the ground in a jump, likewise.
    pub jump: f32,
    /// The share of its upward speed that a jump keeps when the button is let go.
    pub jump_cut: f32,
    /// For how many seconds after walking off a ledge it can still jump.
    pub grace: f32,
    /// For how many seconds before a landing a press of the jump button is remembered.
    pub buffer: f32,
    /// What it remembers between ticks.
    #[reflect(remote = reflection::ControllerState)]
    pub state: ControllerState,
}

impl Default for Controller2d {
    fn default() -> Self {
        let (buttons, state) = default();
        Self { buttons, speed: 60.0, jump: 144.0, jump_cut: 0.45, grace: 0.1, buffer: 0.1, state }
    }
}

impl Controller2d {
    pub(super) fn step(
        &mut self,
        terrain: &Terrain,
        walker: Walker,
        body: &mut Body,
        units: &Units,
    ) -> Step {
        let controller = Controller::default()
            .with_walker(walker)
            .with_speed(units.speed(self.speed))
            .with_jump(units.speed(self.jump))
            .with_jump_cut(self.jump_cut)
            .with_grace_ticks(units.ticks(self.grace))
            .with_buffer_ticks(units.ticks(self.buffer));
        controller.step(terrain, body, &mut self.state, self.buttons)
    }
}
