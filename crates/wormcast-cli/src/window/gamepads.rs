//! Gamepads, if the system has any.

use gilrs::{Axis, Button, Gilrs};
use wormcast_screen::{Event, Pad};

/// In the order of the W3C's standard gamepad.
const BUTTONS: [Button; 16] = {
    use Button::*;
    [
        South,
        East,
        West,
        North,
        LeftTrigger,
        RightTrigger,
        LeftTrigger2,
        RightTrigger2,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
    ]
};

pub struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn open() -> Self {
        Self(Gilrs::new().ok())
    }

    /// A pad's state after each of its changes since the last call.
    pub fn poll(&mut self) -> Vec<Event> {
        let Some(gilrs) = &mut self.0 else { return Vec::new() };
        let changes = std::iter::from_fn(|| {
            let id = gilrs.next_event()?.id;
            let state = gilrs.connected_gamepad(id).map(|pad| Pad {
                buttons: (0..)
                    .zip(BUTTONS)
                    .map(|(bit, button)| u16::from(pad.is_pressed(button)) << bit)
                    .sum(),
                stick: [pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY)],
            });
            Some(Event::Pad(id.into(), state.unwrap_or_default()))
        });
        changes.collect()
    }
}
