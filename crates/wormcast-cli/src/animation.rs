//! Frames as a looping GIF, each holding only what changed.

use std::io::Write;

use anyhow::Result;
use wormcast_screen::{Canvas, IndexedChanges};

/// Three ticks are five of a GIF's hundredths of a second.
const TICKS_A_FRAME: u32 = 3;
const DELAY: u16 = 5;

pub struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    /// The last frame, and the one before it.
    frames: [Canvas; 2],
    ticks: u32,
}

impl<W: Write> Animation<W> {
    pub fn new(output: W, size: [u32; 2]) -> Result<Self> {
        let mut encoder = gif::Encoder::new(output, size[0].try_into()?, size[1].try_into()?, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, frames: [Canvas::new(size), Canvas::new(size)], ticks: 0 })
    }

    /// Lets a tick pass, and has it drawn if a frame is due.
    pub fn tick(&mut self, draw: &mut dyn FnMut(&mut Canvas)) -> Result<()> {
        self.ticks += 1;
        if self.ticks % TICKS_A_FRAME != 1 {
            return Ok(());
        }
        self.frames.swap(0, 1);
        let [new, old] = &mut self.frames;
        draw(new);
        let IndexedChanges { area, palette, indices } = new.indexed_changes(old);
        let frame = gif::Frame {
            delay: DELAY,
            left: area.x as u16,
            top: area.y as u16,
            ..gif::Frame::from_palette_pixels(
                area.width as u16,
                area.height as u16,
                indices,
                palette,
                Some(IndexedChanges::UNCHANGED),
            )
        };
        Ok(self.encoder.write_frame(&frame)?)
    }
}
