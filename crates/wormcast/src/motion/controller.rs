//! Turning a player's held buttons into motion.

use super::body::Body;
use super::walker::{Step, Walker};
use crate::maths::fraction;
use crate::settings::settings;
use crate::terrain::Terrain;

/// The buttons that a player holds in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Buttons {
    /// Walk or swim to the left.
    pub left: bool,
    /// Walk or swim to the right.
    pub right: bool,
    /// Swim upward.
    pub up: bool,
    /// Dive, or drop through one-way ground.
    pub down: bool,
    /// Jump. Each jump takes a press of its own.
    pub jump: bool,
}

/// What a [`Controller`] remembers of one player between ticks. Keep it beside the player's body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ControllerState {
    /// The ticks that are left in which the body may jump from mid-air.
    pub grace: u32,
    /// The ticks that are left in which a press of the jump button still counts.
    pub buffer: u32,
    /// Whether the jump button was held in the last tick.
    pub holds_jump: bool,
    /// Whether the body is rising in a jump that letting go would cut short.
    pub is_rising: bool,
    /// Whether the body jumped in the last tick, as for a sound.
    pub has_jumped: bool,
}

settings! {
    /// The controls of a platform game, which turn held [`Buttons`] into a body's motion. It holds
    /// only settings, so one serves any number of players.
    ///
    /// ```
    /// use wormcast::{Body, Buttons, Controller, ControllerState, Material, Terrain};
    ///
    /// let land = Terrain::from_fn(200, 100, |_, y| if y < 80 { Material::AIR } else { Material::DIRT })?;
    /// let (mut player, mut state) = (Body::new([10, 71], [5, 9]), ControllerState::default());
    /// let held = Buttons { right: true, jump: true, ..Buttons::default() };
    /// for _ in 0..20 {
    ///     Controller::default().step(&land, &mut player, &mut state, held);
    /// }
    /// assert!(player.pixel[0] > 20 && player.pixel[1] < 50);
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    #[derive(Copy, PartialEq)]
    pub struct Controller: Stored {
        /// The walker that moves the body.
        pub walker: Walker = Walker::default(),
        /// How fast the body walks, in pixels per tick. Liquids slow it.
        pub speed: f32 = 1.0,
        /// The speed at which the body jumps, in pixels per tick.
        pub jump: f32 = 2.4,
        /// The share of its upward speed that a jump keeps when the button is let go, from 0 to 1.
        pub jump_cut: f32 = 0.45,
        /// For how many ticks after walking off a ledge the body can still jump ("coyote time").
        pub grace_ticks: u32 = 6,
        /// For how many ticks before a landing a press of the jump button is remembered.
        pub buffer_ticks: u32 = 6,
    }
}

impl Controller {
    /// Advances `body` by one tick. Call this instead of [`Walker::step`].
    pub fn step(
        &self,
        terrain: &Terrain,
        body: &mut Body,
        state: &mut ControllerState,
        buttons: Buttons,
    ) -> Step {
        if buttons.jump && !state.holds_jump {
            state.buffer = self.buffer_ticks.saturating_add(1);
        }
        if body.has_footing() {
            state.grace = self.grace_ticks.saturating_add(1);
        }
        state.has_jumped = state.buffer > 0 && state.grace > 0;
        if state.has_jumped {
            body.take_off(self.jump);
            *state = ControllerState { grace: 0, buffer: 0, is_rising: true, ..*state };
        }
        state.is_rising &= body.velocity[1] < 0.0;
        if state.is_rising && !buttons.jump {
            body.velocity[1] *= fraction(self.jump_cut);
            state.is_rising = false;
        }
        state.grace = state.grace.saturating_sub(1);
        state.buffer = state.buffer.saturating_sub(1);
        state.holds_jump = buttons.jump;

        let axis = |back: bool, forward: bool| f32::from(i8::from(forward) - i8::from(back));
        // Strokes would slow a jump out of the water to the speed of swimming.
        let down = axis(buttons.up && !state.is_rising, buttons.down);
        let wanted = [axis(buttons.left, buttons.right), down].map(|way| way * self.speed);
        self.walker.step_toward(terrain, body, wanted)
    }
}
