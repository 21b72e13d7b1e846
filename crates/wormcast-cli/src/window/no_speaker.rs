//! A build without the `sound` feature is silent.

pub struct Speaker;

impl Speaker {
    pub fn open() -> Self {
        Self
    }

    pub fn play(&mut self, _: wormcast_screen::Sound) {}
}
