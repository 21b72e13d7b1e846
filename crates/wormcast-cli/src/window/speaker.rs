//! Sound, if there is a device for it.

use std::num::NonZero;

use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};
use wormcast_screen::{SAMPLE_RATE, Sound};

const RATE: NonZero<u32> = NonZero::new(SAMPLE_RATE).unwrap();

pub struct Speaker(Option<MixerDeviceSink>);

impl Speaker {
    pub fn open() -> Self {
        let mut sink = DeviceSinkBuilder::open_default_sink().ok();
        sink.iter_mut().for_each(|sink| sink.log_on_drop(false));
        Self(sink)
    }

    pub fn play(&self, sound: Sound) {
        if let Some(sink) = &self.0 {
            sink.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, RATE, sound.samples()));
        }
    }
}
