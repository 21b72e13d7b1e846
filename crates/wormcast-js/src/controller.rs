//! A player's buttons.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::bodies::{Body, Step, Walker};
use crate::convert::write_as;
use crate::error::Thrown;
use crate::movers::stored;
use crate::options::{options, settings};
use crate::settings::ControllerOptions;
use crate::terrain::Terrain;

options! {
    /// The buttons that a player holds in one tick.
    Buttons {
        left: bool,
        right: bool,
        /// Swim upward.
        up: bool,
        /// Dive, or drop through one-way ground.
        down: bool,
        jump: bool,
    }
}

/// What a controller remembers of one player between ticks.
#[wasm_bindgen]
#[derive(Default)]
pub struct ControllerState(wormcast::ControllerState);
stored!(ControllerState);

#[wasm_bindgen]
impl ControllerState {
    /// That of a player who has pressed nothing.
    #[wasm_bindgen(constructor)]
    pub fn new() -> ControllerState {
        Self::default()
    }

    /// Whether the body jumped in the last tick, as for a sound.
    #[wasm_bindgen(getter, js_name = hasJumped)]
    pub fn has_jumped(&self) -> bool {
        self.0.has_jumped
    }
}

/// Turns held buttons into a body's motion. One serves any number of players.
#[wasm_bindgen]
pub struct Controller(wormcast::Controller);
settings!(Controller, ControllerOptions);

#[wasm_bindgen(typescript_custom_section)]
const PROPERTIES: &str = "export interface Controller extends Required<ControllerOptions> {}";

#[wasm_bindgen]
impl Controller {
    /// One for bodies that `walker`, as it is now, moves.
    #[wasm_bindgen(constructor)]
    pub fn new(walker: &Walker, options: Option<Ts<ControllerOptions>>) -> Thrown<Controller> {
        ControllerOptions::change(wormcast::Controller::default().with_walker(walker.0), options)
            .map(Self)
    }

    /// Moves `body` by one tick, as the held `buttons` say.
    pub fn step(
        &self,
        terrain: &Terrain,
        body: &mut Body,
        state: &mut ControllerState,
        buttons: Ts<Buttons>,
    ) -> Thrown<Ts<Step>> {
        let Buttons { left, right, up, down, jump } = Buttons::read(Some(buttons))?;
        let [left, right, up, down, jump] =
            [left, right, up, down, jump].map(Option::unwrap_or_default);
        let buttons = wormcast::Buttons { left, right, up, down, jump };
        Ok(write_as(self.0.step(&terrain.0, &mut body.0, &mut state.0, buttons)))
    }
}
