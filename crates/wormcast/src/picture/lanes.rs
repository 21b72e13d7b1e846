//! Eight colours at a time, in plain loops that the compiler turns into vector instructions.

use std::array::from_fn;

use crate::picture::image::{Colour, Image};

/// Each colour is a little-endian word: red in the low byte, and alpha in the high one.
pub type Lanes = [u32; 8];

/// Every other byte of a word, so that one product scales two channels.
const EVEN_BYTES: u32 = 0x00ff_00ff;
const ALPHA: u32 = 0xff00_0000;

#[inline(always)]
pub fn load(colours: &[Colour; 8]) -> Lanes {
    from_fn(|i| u32::from_le_bytes(colours[i]))
}

/// The eight colours from a pixel rightward. Those that lie outside the picture mean nothing.
#[inline(always)]
pub fn near(image: &Image, [x, y]: [i32; 2]) -> Lanes {
    let y = y.clamp(0, image.height() as i32 - 1);
    let start = (y * image.width() as i32 + x) as usize;
    match image.colours().get(start..).and_then(<[Colour]>::first_chunk) {
        Some(colours) => load(colours),
        None => near_an_end(image, [x, y]),
    }
}

#[cold]
fn near_an_end(image: &Image, [x, y]: [i32; 2]) -> Lanes {
    from_fn(|i| u32::from_le_bytes(image.colour_at([x + i as i32, y])))
}

#[inline(always)]
fn all_if(condition: bool) -> u32 {
    0u32.wrapping_sub(condition.into())
}

/// `set` where a bit of `bits` is set, and else `unset`.
#[inline(always)]
pub fn select(bits: u8, set: Lanes, unset: Lanes) -> Lanes {
    from_fn(|i| {
        let chosen = all_if(u32::from(bits) & 1 << i != 0);
        set[i] & chosen | unset[i] & !chosen
    })
}

/// `colours` where a bit of `bits` is set and they are not transparent, and else zero.
#[inline(always)]
pub fn only(bits: u8, colours: Lanes) -> Lanes {
    from_fn(|i| {
        colours[i] & all_if(u32::from(bits) & 1 << i != 0) & all_if(colours[i] & ALPHA != 0)
    })
}

/// A bit for each colour that differs.
#[inline(always)]
pub fn differing(a: Lanes, b: Lanes) -> u8 {
    (0..8).fold(0, |bits, i| bits | all_if(a[i] != b[i]) & 1 << i) as u8
}

#[inline(always)]
fn any(lanes: Lanes) -> bool {
    lanes.iter().fold(0, |any, lane| any | lane) != 0
}

/// Lays paint over paint. Where either has none, it is zero.
#[inline(always)]
pub fn lay(bottom: &mut Lanes, top: Lanes) {
    let old = *bottom;
    *bottom = match any(from_fn(|i| top[i].min(old[i]))) {
        true => over(top, old),
        false => from_fn(|i| top[i] | old[i]),
    };
}

/// Lays paint over ground, which is nearly always opaque.
#[inline(always)]
pub fn coat(bottom: &mut Lanes, top: Lanes) {
    let old = *bottom;
    *bottom = match any(from_fn(|i| top[i].min(!old[i] & ALPHA))) {
        true => over(top, old),
        false => from_fn(|i| over_opaque(top[i], old[i])),
    };
}

/// `image::over`, where `bottom` is opaque or `top` is transparent.
#[inline(always)]
fn over_opaque(top: u32, bottom: u32) -> u32 {
    let alpha = top >> 24;
    let mix = |top: u32, bottom: u32| {
        let sum = (top & EVEN_BYTES) * alpha + (bottom & EVEN_BYTES) * (255 - alpha) + 0x0080_0080;
        // Dividing by 255 is adding a 256th, and then dividing by 256.
        (sum + (sum >> 8 & EVEN_BYTES)) >> 8 & EVEN_BYTES
    };
    mix(top, bottom) | mix((top | ALPHA) >> 8, bottom >> 8) << 8
}

/// `image::over`. Every sum is below 2²⁴ and so exact as a float, which vectors can divide.
#[inline(always)]
fn over(top: Lanes, bottom: Lanes) -> Lanes {
    /// Adding this leaves a small whole number in a float's low bits.
    const TWO_TO_THE_23: f32 = 8_388_608.0;
    let mut mixed = [0; 8];
    for i in 0..8 {
        let channel = |colour: u32, index: u32| (colour >> (8 * index) & 255) as i32 as f32;
        let top_weight = channel(top[i], 3) * 255.0;
        let bottom_weight = channel(bottom[i], 3) * (255.0 - channel(top[i], 3));
        let total = top_weight + bottom_weight;
        let byte = |quotient: f32| (quotient.floor() + TWO_TO_THE_23).to_bits() & 255;
        let half = (total * 0.5).floor();
        let mix = |index: u32| {
            let sum =
                channel(top[i], index) * top_weight + channel(bottom[i], index) * bottom_weight;
            byte((sum + half) / total) << (8 * index)
        };
        let colour = mix(0) | mix(1) | mix(2) | byte((total + 127.0) / 255.0) << 24;
        let shows = all_if(top[i] & ALPHA != 0);
        mixed[i] = colour & shows | bottom[i] & !shows;
    }
    mixed
}

#[test]
fn eight_at_a_time_blend_as_one_does() {
    for alphas in 0..=u16::MAX {
        let [top_alpha, bottom_alpha] = alphas.to_le_bytes();
        let colours = |alpha: u8, seed: u32| -> Lanes {
            from_fn(|i| {
                (u32::from(alphas) + i as u32).wrapping_mul(seed) >> 8 | u32::from(alpha) << 24
            })
        };
        let top = only(!0, colours(top_alpha, 0x9e37_79b1));
        let bottom = only(!0, colours(bottom_alpha, 0x85eb_ca77));
        let one =
            |i: usize| crate::picture::image::over(top[i].to_le_bytes(), bottom[i].to_le_bytes());
        for blend in [lay, coat] {
            let mut mixed = bottom;
            blend(&mut mixed, top);
            assert_eq!(mixed.map(u32::to_le_bytes), from_fn(one));
        }
    }
}
