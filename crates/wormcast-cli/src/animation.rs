//! Frames as a looping GIF, each holding only what changed.

use std::collections::HashMap;
use std::io::Write;

use anyhow::Result;
use color_quant::NeuQuant;
use wormcast::{Colour, Rect};
use wormcast_screen::Canvas;

/// Three ticks are five of a GIF's hundredths of a second.
const TICKS_A_FRAME: u32 = 3;
const DELAY: u16 = 5;

/// The last entry of each palette lets the frame before show through.
const UNCHANGED: u8 = 255;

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
        let area =
            new.changed_since(old).into_iter().reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1));
        let pairs =
            (area.y..area.bottom()).flat_map(|y| new.row(area, y).iter().zip(old.row(area, y)));
        let changes: Vec<_> = pairs.map(|(new, old)| (new != old).then_some(*new)).collect();
        let (palette, indices) = index(&changes);
        let frame = gif::Frame {
            delay: DELAY,
            left: area.x as u16,
            top: area.y as u16,
            ..gif::Frame::from_palette_pixels(
                area.width as u16,
                area.height as u16,
                indices,
                palette,
                Some(UNCHANGED),
            )
        };
        Ok(self.encoder.write_frame(&frame)?)
    }
}

/// A palette for the changed pixels, and each pixel's place in it.
fn index(changes: &[Option<Colour>]) -> (Vec<u8>, Vec<u8>) {
    let mut colours: Vec<Colour> = changes.iter().flatten().copied().collect();
    let sample = colours.concat();
    colours.sort_unstable();
    colours.dedup();
    let (mut palette, places): (Vec<u8>, HashMap<Colour, u8>) = if colours.len() <= UNCHANGED.into()
    {
        (
            colours.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect(),
            colours.into_iter().zip(0..=UNCHANGED).collect(),
        )
    } else {
        let fitted =
            NeuQuant::new((sample.len() / 80_000).clamp(1, 30) as i32, UNCHANGED.into(), &sample);
        (
            fitted.color_map_rgb(),
            colours.into_iter().map(|colour| (colour, fitted.index_of(&colour) as u8)).collect(),
        )
    };
    palette.resize(256 * 3, 0);
    (
        palette,
        changes.iter().map(|change| change.map_or(UNCHANGED, |colour| places[&colour])).collect(),
    )
}
