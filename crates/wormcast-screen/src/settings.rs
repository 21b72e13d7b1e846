//! What is remembered between runs.

use keyboard_types::Code;
use serde::{Deserialize, Serialize};
use wormcast_duel::Button;

/// These pause, mute and work the menus, or would make shortcuts of other keys.
const RESERVED: [Code; 9] = {
    use Code::*;
    [Escape, KeyM, Unidentified, ControlLeft, ControlRight, AltLeft, AltRight, MetaLeft, MetaRight]
};

/// The players' keys, and whether sound is off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub(crate) muted: bool,
    /// Each player's keys, in the order of [`Button::ALL`].
    pub(crate) keys: [[Code; Button::ALL.len()]; 2],
}

impl Default for Settings {
    fn default() -> Self {
        use Code::*;
        let keys = [
            [KeyA, KeyD, KeyW, KeyS, KeyF, KeyG, KeyH, KeyR, KeyT],
            [ArrowLeft, ArrowRight, ArrowUp, ArrowDown, KeyK, KeyL, Semicolon, KeyI, KeyO],
        ];
        Self { muted: false, keys }
    }
}

impl Settings {
    /// Reads what [`Request::StoreSettings`](crate::Request::StoreSettings) gave.
    pub fn parse(text: &str) -> Result<Self, toml::de::Error> {
        toml::from_str(text)
    }

    pub(crate) fn to_text(&self) -> String {
        let values = toml::to_string(self).expect("plain data always serialises");
        format!(
            "# Each player's keys: left, right, up, down, fire, jump, rope, dig, weapon.\n{values}"
        )
    }

    /// Gives a button a key, unless that is reserved. Whatever had the key takes the old one.
    pub(crate) fn bind(&mut self, player: usize, button: Button, key: Code) -> bool {
        if RESERVED.contains(&key) {
            return false;
        }
        let old = self.keys[player][button as usize];
        self.keys
            .as_flattened_mut()
            .iter_mut()
            .filter(|other| **other == key)
            .for_each(|other| *other = old);
        self.keys[player][button as usize] = key;
        true
    }

    /// A key as it is labelled on a US keyboard.
    pub(crate) fn key_name(&self, player: usize, button: Button) -> String {
        let name = self.keys[player][button as usize].to_string().replace("Semicolon", ";");
        ["Key", "Digit", "Arrow"]
            .iter()
            .find_map(|prefix| name.strip_prefix(prefix))
            .unwrap_or(&name)
            .to_owned()
    }
}

#[test]
fn the_default_keys_are_all_different_and_none_makes_a_shortcut() {
    let keys = Settings::default().keys.concat();
    assert!(
        keys.iter().enumerate().all(|(i, key)| !RESERVED.contains(key) && !keys[..i].contains(key))
    );
}
