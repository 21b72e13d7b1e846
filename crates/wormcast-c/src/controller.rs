//! A player's buttons.

use wormcast::{Buttons, Controller, ControllerState};

use crate::boundary::{check_reserved, given, length, report};
use crate::errors::{WcStatus, guard};
use crate::forms::read;
use crate::settings::WcController;
use crate::terrain::WcTerrain;
use crate::walking::{WcBody, WcStep};

/// The buttons that a player holds in one tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcButtons {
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

/// What a controller remembers of one player between ticks. A copy is its snapshot.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WcControllerState {
    /// The ticks that are left in which the body may jump from mid-air.
    pub grace: i32,
    /// The ticks that are left in which a press of the jump button still counts.
    pub buffer: i32,
    /// Whether the jump button was held in the last tick.
    pub holds_jump: bool,
    /// Whether the body is rising in a jump that letting go would cut short.
    pub is_rising: bool,
    /// Whether the body jumped in the last tick.
    pub has_jumped: bool,
    /// Zero.
    pub reserved: [u32; 5],
}

/// The state of a player who has pressed nothing.
#[unsafe(no_mangle)]
pub extern "C" fn wc_controller_state_new() -> WcControllerState {
    WcControllerState::default()
}

/// Moves `body` by one tick, as the held `buttons` say.
#[unsafe(no_mangle)]
pub extern "C" fn wc_controller_step(
    controller: Option<&WcController>,
    terrain: Option<&WcTerrain>,
    body: Option<&mut WcBody>,
    state: Option<&mut WcControllerState>,
    buttons: WcButtons,
    out_step: Option<&mut WcStep>,
) -> WcStatus {
    guard(|| {
        given!(controller, terrain, body, state);
        let controller = read::<Controller>(controller)?;
        check_reserved(&state.reserved, "WcControllerState")?;
        let mut own = ControllerState::default();
        (own.grace, own.buffer) = (length(state.grace, "grace")?, length(state.buffer, "buffer")?);
        (own.holds_jump, own.is_rising) = (state.holds_jump, state.is_rising);
        let WcButtons { left, right, up, down, jump } = buttons;
        let buttons = Buttons { left, right, up, down, jump };
        report(
            out_step,
            body.change(|body| controller.step(&terrain.map, body, &mut own, buttons)),
        );
        let ControllerState { holds_jump, is_rising, has_jumped, .. } = own;
        let [grace, buffer] = [own.grace, own.buffer].map(u32::cast_signed);
        *state = WcControllerState {
            grace,
            buffer,
            holds_jump,
            is_rising,
            has_jumped,
            reserved: [0; 5],
        };
        Ok(())
    })
}
