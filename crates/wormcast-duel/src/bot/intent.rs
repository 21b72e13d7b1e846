//! From what a bot wants to the buttons that bring it about.

use wormcast::maths::Vector;

use crate::aim::elevation;
use crate::input::{Button, Input};
use crate::state::Worm;

/// In degrees: how far off a throw of the rope may be.
const THROW_TOLERANCE: f32 = 3.0;

/// Whether a worm aims high enough, and no higher, for this throw of its rope.
pub fn has_elevation(worm: &Worm, throw: Vector) -> bool {
    (worm.aim - elevation(throw)).abs() < THROW_TOLERANCE
}

/// What a bot wants in one tick.
#[derive(Default)]
pub struct Intent {
    pub look: Vector,
    /// Only its sign counts.
    pub walk: f32,
    pub winds_in: bool,
    pub input: Input,
}

impl Intent {
    pub fn looking(look: Vector) -> Self {
        Self { look, ..Self::default() }
    }

    pub fn buttons(self, worm: &Worm) -> Input {
        let Self { look, walk, winds_in, mut input } = self;
        let sideways = if walk == 0.0 && worm.facing * look.x < 0.0 { look.x } else { walk };
        input.press(Button::Left, sideways < 0.0);
        input.press(Button::Right, sideways > 0.0);
        // Letting go as the aim is about to overshoot starts it again slowly.
        let off = elevation(look) - worm.aim;
        let turns = !winds_in && off.abs() > worm.aim_speed.abs() + 0.3;
        input.press(Button::Up, winds_in || (turns && off > 0.0));
        input.press(Button::Down, turns && off < 0.0);
        input.press(Button::Rope, winds_in);
        input
    }
}
