//! Sound, if there is a device for it.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};
use wormcast_screen::{SAMPLE_RATE, Sound};

const RATE: NonZero<u32> = NonZero::new(SAMPLE_RATE).unwrap();

pub struct Speaker {
    sink: Option<MixerDeviceSink>,
    /// Whether its device has failed, as one does when it is unplugged or another is chosen.
    is_lost: Arc<AtomicBool>,
}

impl Speaker {
    pub fn open() -> Self {
        let is_lost = Arc::new(AtomicBool::new(false));
        let alarm = is_lost.clone();
        let builder = DeviceSinkBuilder::from_default_device().ok();
        let builder = builder.map(|builder| {
            builder.with_error_callback(move |_| alarm.store(true, Ordering::Relaxed))
        });
        let mut sink = builder.and_then(|builder| builder.open_sink_or_fallback().ok());
        if let Some(sink) = &mut sink {
            sink.log_on_drop(false);
        }
        Self { sink, is_lost }
    }

    pub fn play(&mut self, sound: Sound) {
        if self.is_lost.load(Ordering::Relaxed) {
            *self = Self::open();
        }
        if let Some(sink) = &self.sink {
            sink.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, RATE, sound.samples()));
        }
    }
}
