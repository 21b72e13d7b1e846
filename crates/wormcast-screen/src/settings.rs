//! What is remembered between runs.

use keyboard_types::Code;
use serde::{Deserialize, Serialize};
use wormcast_duel::Button;

use crate::set_up::SetUp;

/// The most people at one machine.
pub const MAX_PEOPLE: usize = 4;

/// One person's keys, in the order of [`Button::ALL`].
type Keys = [Code; Button::ALL.len()];

const DEFAULT_KEYS: [[Keys; 2]; 2] = {
    use Code::*;
    [
        [
            [KeyA, KeyD, KeyW, KeyS, KeyF, KeyG, KeyH, KeyR, KeyT],
            [ArrowLeft, ArrowRight, ArrowUp, ArrowDown, KeyK, KeyL, Semicolon, KeyI, KeyO],
        ],
        [
            [Numpad4, Numpad6, Numpad8, Numpad5, Numpad0, Numpad1, Numpad2, Numpad7, Numpad9],
            [Delete, PageDown, Home, End, Digit8, Digit9, Digit0, Minus, Equal],
        ],
    ]
};

/// The players' keys, whether sound is off, what was last typed for online play, and the match's
/// set-up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub(crate) muted: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) aims_by_mouse: bool,
    /// Those of the first two people, and of the other two.
    keys: [Keys; 2],
    #[serde(skip_serializing_if = "are_default")]
    more_keys: [Keys; 2],
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) server: String,
    #[serde(rename = "match")]
    pub(crate) set_up: Option<SetUp>,
}

fn are_default(more_keys: &[Keys; 2]) -> bool {
    *more_keys == DEFAULT_KEYS[1]
}

impl Default for Settings {
    fn default() -> Self {
        let [keys, more_keys] = DEFAULT_KEYS;
        Self {
            muted: false,
            aims_by_mouse: false,
            keys,
            more_keys,
            name: String::new(),
            server: String::new(),
            set_up: None,
        }
    }
}

/// What the player has just changed. Another tab or window may have changed something else.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub(crate) before: Settings,
    pub(crate) after: Settings,
}

impl Change {
    /// The settings that are `stored` now, with this change made.
    pub fn made_to(&self, mut stored: Settings) -> Settings {
        fn carry<T: Clone + PartialEq>(stored: &mut T, before: &T, after: &T) {
            if before != after {
                stored.clone_from(after);
            }
        }
        let Self { before, after } = self;
        carry(&mut stored.muted, &before.muted, &after.muted);
        carry(&mut stored.aims_by_mouse, &before.aims_by_mouse, &after.aims_by_mouse);
        carry(&mut stored.name, &before.name, &after.name);
        carry(&mut stored.server, &before.server, &after.server);
        carry(&mut stored.set_up, &before.set_up, &after.set_up);
        for (person, button) in every_button() {
            if before.key(person, button) != after.key(person, button) {
                stored.bind(person, button, after.key(person, button));
            }
        }
        stored
    }
}

fn every_button() -> impl Iterator<Item = (usize, Button)> {
    (0..MAX_PEOPLE).flat_map(|person| Button::ALL.map(|button| (person, button)))
}

/// Why a key cannot be a worm's, if it cannot.
pub fn objection_to(key: Code) -> Option<&'static str> {
    use Code::*;
    Some(match key {
        Escape => "Escape pauses",
        KeyM => "M mutes",
        Tab => "Tab leaves the game",
        ControlLeft | ControlRight | AltLeft | AltRight | MetaLeft | MetaRight => {
            "Ctrl, Alt and Meta would make shortcuts of the other keys"
        }
        F1 | F2 | F3 | F4 | F5 | F6 | F7 | F8 | F9 | F10 | F11 | F12 => {
            "A browser keeps the F keys"
        }
        Unidentified => "That key has no name",
        _ => return None,
    })
}

impl Settings {
    /// Reads what [`to_text`](Self::to_text) gave.
    pub fn parse(text: &str) -> Result<Self, toml::de::Error> {
        toml::from_str(text)
    }

    /// As TOML.
    pub fn to_text(&self) -> String {
        let values = toml::to_string(self).expect("plain data always serialises");
        format!(
            "# Each player's keys: left, right, up, down, fire, jump, rope, dig, weapon.\n{values}"
        )
    }

    pub(crate) fn key(&self, person: usize, button: Button) -> Code {
        [&self.keys, &self.more_keys][person / 2][person % 2][button as usize]
    }

    fn key_mut(&mut self, person: usize, button: Button) -> &mut Code {
        let pair = if person < 2 { &mut self.keys } else { &mut self.more_keys };
        &mut pair[person % 2][button as usize]
    }

    /// Whose a key is, and what it does. If a file gives it twice, the first has it.
    pub(crate) fn use_of(&self, key: Code) -> Option<(usize, Button)> {
        every_button().find(|&(person, button)| self.key(person, button) == key)
    }

    /// Gives a button a key. Any other that had the key takes the old one, and is given back.
    pub(crate) fn bind(
        &mut self,
        person: usize,
        button: Button,
        key: Code,
    ) -> Option<(usize, Button)> {
        let other = self.use_of(key).filter(|&other| other != (person, button));
        let old = std::mem::replace(self.key_mut(person, button), key);
        if let Some((person, button)) = other {
            *self.key_mut(person, button) = old;
        }
        other
    }

    pub(crate) fn reset_keys(&mut self) {
        [self.keys, self.more_keys] = DEFAULT_KEYS;
    }

    /// A key as it is labelled on a US keyboard.
    pub(crate) fn key_name(&self, person: usize, button: Button) -> String {
        let name =
            self.key(person, button).to_string().replace("Semicolon", ";").replace("Numpad", "Num");
        let prefixes = ["Key", "Digit", "Arrow"];
        prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name).to_owned()
    }
}

#[test]
fn the_default_keys_are_all_different_and_none_makes_a_shortcut() {
    let settings = Settings::default();
    for (person, button) in every_button() {
        let key = settings.key(person, button);
        assert_eq!((settings.use_of(key), objection_to(key)), (Some((person, button)), None));
    }
}
