//! What a player does in one tick.

use serde::{Deserialize, Serialize};
use wormcast::maths::Vector;

use crate::aim::elevation;

/// Above the buttons' bits is where a mouse points: 0 for nowhere, or one more than the half degrees
/// from straight down. The top bit says that this is to the left.
const POINTING_SHIFT: u32 = Button::ALL.len() as u32;
const HALF_DEGREES: u32 = 0x1ff;
const LEFTWARD: u32 = 0x200;

/// One of a player's controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// Walk left.
    Left,
    /// Walk right.
    Right,
    /// Aim up. With `Rope` held, shorten the rope.
    Up,
    /// Aim down. With `Rope` held, lengthen the rope.
    Down,
    /// Fire the chosen weapon.
    Fire,
    /// Jump, swim up, or let go of the rope.
    Jump,
    /// Throw the rope. Held, it winds the rope that is out.
    Rope,
    /// Dig along the aim.
    Dig,
    /// Choose the next weapon.
    Weapon,
}

impl Button {
    /// Every button, in the order of their numbers.
    pub const ALL: [Self; 9] = [
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::Fire,
        Self::Jump,
        Self::Rope,
        Self::Dig,
        Self::Weapon,
    ];
}

/// The buttons that are down, and where any mouse points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input(u32);

impl Input {
    /// Returns the input that has a bit for each button, in their order.
    pub fn from_bits(bits: u16) -> Self {
        Self(bits.into())
    }

    /// Returns this with the worm aiming along `direction`, as it does by mouse.
    pub fn pointed(self, direction: Vector) -> Self {
        let steps = ((elevation(direction) + 90.0) * 2.0).round() as u32 + 1;
        let pointing = steps | if direction.x < 0.0 { LEFTWARD } else { 0 };
        Self(self.0 & ((1 << POINTING_SHIFT) - 1) | pointing << POINTING_SHIFT)
    }

    /// Returns the way to face and the degrees above level, if a mouse points.
    pub(crate) fn pointing(self) -> Option<(f32, f32)> {
        let pointing = self.0 >> POINTING_SHIFT;
        let degrees = ((pointing & HALF_DEGREES).checked_sub(1)? as f32 / 2.0 - 90.0).min(90.0);
        Some((if pointing & LEFTWARD == 0 { 1.0 } else { -1.0 }, degrees))
    }

    /// Whether `button` is down.
    pub fn has(self, button: Button) -> bool {
        self.0 >> button as u32 & 1 != 0
    }

    /// Adds `button`, if `down`.
    pub fn press(&mut self, button: Button, down: bool) {
        self.0 |= u32::from(down) << button as u32;
    }

    /// The buttons that are down now and were not in `earlier`.
    pub(crate) fn since(self, earlier: Self) -> Self {
        Self(self.0 & !earlier.0)
    }

    /// -1, 0 or 1, from two opposite buttons.
    pub(crate) fn axis(self, negative: Button, positive: Button) -> f32 {
        f32::from(i8::from(self.has(positive)) - i8::from(self.has(negative)))
    }
}

impl std::ops::BitOrAssign for Input {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<Button> for Input {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        Self(buttons.into_iter().fold(0, |bits, button| bits | 1 << button as u32))
    }
}
