//! A build without the `gamepad` feature sees none.

pub struct Gamepads;

impl Gamepads {
    pub fn open() -> Self {
        Self
    }

    pub fn poll(&mut self) -> Vec<wormcast_screen::Event> {
        Vec::new()
    }
}
