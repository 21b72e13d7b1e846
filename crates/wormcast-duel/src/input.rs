//! What a player does in one tick.

use serde::{Deserialize, Serialize};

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

/// The buttons that are down, in two bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input(u16);

impl Input {
    /// A bit for each button.
    pub fn to_bits(self) -> u16 {
        self.0
    }

    /// What [`to_bits`](Self::to_bits) gave.
    pub fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// Whether `button` is down.
    pub fn has(self, button: Button) -> bool {
        self.0 >> button as u16 & 1 != 0
    }

    /// Adds `button`, if `down`.
    pub fn press(&mut self, button: Button, down: bool) {
        self.0 |= u16::from(down) << button as u16;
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
        Self(buttons.into_iter().fold(0, |bits, button| bits | 1 << button as u16))
    }
}
