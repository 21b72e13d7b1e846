//! What passes between the scenes and the window or page that hosts them.

use keyboard_types::Code;
use wormcast_session::Wire;

use crate::kept::{Errand, Snapshot};
use crate::opened::Opened;
use crate::settings::Change;
use crate::sound::Sound;

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A key went down, or repeated. It is named by its position, whatever the layout.
    KeyDown(Code),
    /// A key came up.
    KeyUp(Code),
    /// A key went down with Ctrl or Command held. This is its letter, a capital with Shift.
    Shortcut(char),
    /// A letter was typed or pasted, for a [`Prompt`] that the host does not show itself.
    Typed(char),
    /// A mouse or a finger did something at a place, in the display's own pixels.
    Pointer(Pointer, Phase, [i32; 2]),
    /// The wheel turned by this many notches, away from the player if positive, at a place.
    Wheel(f32, [i32; 2]),
    /// The gamepad with this number is now in this state.
    Pad(usize, Pad),
    /// Input now goes elsewhere, so nothing that is down will be seen to come up.
    FocusLost,
}

impl Event {
    /// Returns the shortcut of a key that has this `letter` on it. On a keyboard without Latin
    /// letters, that goes by the key's position.
    pub fn shortcut(key: Code, letter: Option<char>, has_shift: bool) -> Option<Self> {
        let by_position = || key.to_string().strip_prefix("Key")?.chars().next();
        let letter = letter.filter(char::is_ascii).or_else(by_position)?;
        Some(Self::Shortcut(if has_shift {
            letter.to_ascii_uppercase()
        } else {
            letter.to_ascii_lowercase()
        }))
    }
}

/// What points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    /// The mouse, or its main button.
    Mouse,
    /// Any other button of the mouse.
    OtherButton,
    /// One finger.
    Touch(u64),
}

/// What a pointer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// It was pressed.
    Down,
    /// It moved, pressed or not.
    Move,
    /// It was let go.
    Up,
    /// The system took it away, so what it had begun is not carried out.
    Cancel,
}

/// The state of a gamepad.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    /// A bit for each button, numbered as in the W3C's standard gamepad.
    pub buttons: u16,
    /// The left stick, from -1 to 1, with y pointing down.
    pub stick: [f32; 2],
}

impl Pad {
    pub(crate) const SOUTH: u16 = 1 << 0;
    pub(crate) const EAST: u16 = 1 << 1;
    pub(crate) const WEST: u16 = 1 << 2;
    pub(crate) const NORTH: u16 = 1 << 3;
    pub(crate) const LEFT_SHOULDERS: u16 = 1 << 4 | 1 << 6;
    pub(crate) const RIGHT_SHOULDERS: u16 = 1 << 5 | 1 << 7;
    pub(crate) const START: u16 = 1 << 9;
    pub(crate) const UP: u16 = 1 << 12;
    pub(crate) const DOWN: u16 = 1 << 13;
    pub(crate) const LEFT: u16 = 1 << 14;
    pub(crate) const RIGHT: u16 = 1 << 15;

    /// Its buttons, with the stick standing in for the direction pad.
    pub(crate) fn held(self) -> u16 {
        const DEAD_ZONE: f32 = 0.5;
        let [x, y] = self.stick;
        let leans = [(-y, Self::UP), (y, Self::DOWN), (-x, Self::LEFT), (x, Self::RIGHT)];
        leans
            .into_iter()
            .filter(|lean| lean.0 > DEAD_ZONE)
            .fold(self.buttons, |held, lean| held | lean.1)
    }
}

/// Something that only the host can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Play this.
    Play(Sound),
    /// Give the player a file with this ending and these bytes.
    Save(&'static str, Vec<u8>),
    /// Make this change to the stored settings.
    StoreSettings(Box<Change>),
    /// Do this with the stored maps, and give any answer to [`App::hear_of_maps`](crate::App::hear_of_maps).
    Maps(Errand),
    /// Put this on the clipboard.
    Copy(String),
    /// Let the player choose a map or a rules file.
    PickFile,
    /// Do this with the WebSocket, and tell [`App::hear`](crate::App::hear) what that does.
    Wire(Wire),
    /// Close the window.
    Quit,
}

/// A question that is answered with a line of text.
#[derive(Clone, Debug, PartialEq)]
pub struct Prompt {
    /// What is asked.
    pub label: &'static str,
    /// The answer so far.
    pub text: String,
    /// The most letters that it may have.
    pub most: usize,
}

/// What a scene needs of the app.
pub(crate) enum Wish {
    Host(Request),
    Say(String),
    /// Go to the other scene.
    Leave,
    /// Open this map in both scenes.
    Open(Box<Opened>),
    /// Start a match on this map.
    FightOn(Snapshot),
    /// Make this, with its name, the map of the next match.
    Offer(String, Snapshot),
}
