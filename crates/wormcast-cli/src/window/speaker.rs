//! Sound, on a thread of its own, since opening a device takes longer than a frame.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};
use wormcast_screen::{SAMPLE_RATE, Sound};

const RATE: NonZero<u32> = NonZero::new(SAMPLE_RATE).unwrap();

/// With no device, one is looked for this often.
const RETRY: Duration = Duration::from_secs(3);

/// More sounds than this do not wait for a device that is being opened.
const MOST_WAITING: usize = 32;

pub struct Speaker(SyncSender<Sound>);

impl Speaker {
    pub fn open() -> Self {
        let (sender, sounds) = sync_channel(MOST_WAITING);
        std::thread::spawn(|| keep_playing(sounds));
        Self(sender)
    }

    pub fn play(&mut self, sound: Sound) {
        _ = self.0.try_send(sound);
    }
}

fn keep_playing(sounds: Receiver<Sound>) {
    let is_lost = Arc::new(AtomicBool::new(false));
    let (mut sink, mut tried_at) = (open_device(&is_lost), Instant::now());
    for sound in sounds {
        if is_lost.swap(false, Ordering::Relaxed) || (sink.is_none() && tried_at.elapsed() > RETRY)
        {
            drop(sink);
            (sink, tried_at) = (open_device(&is_lost), Instant::now());
        }
        if let Some(sink) = &sink {
            sink.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, RATE, sound.samples()));
        }
    }
}

/// `is_lost` is set when the device fails, as one does when it is unplugged.
fn open_device(is_lost: &Arc<AtomicBool>) -> Option<MixerDeviceSink> {
    use rodio::cpal::ErrorKind::{DeviceChanged, Xrun};
    let alarm = is_lost.clone();
    let builder =
        DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(move |error| {
            // After these two the stream goes on by itself.
            alarm.fetch_or(!matches!(error.kind(), Xrun | DeviceChanged), Ordering::Relaxed);
        });
    let mut sink = builder.open_sink_or_fallback().ok()?;
    sink.log_on_drop(false);
    Some(sink)
}
