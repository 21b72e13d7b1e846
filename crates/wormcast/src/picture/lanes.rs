//! SIMD colour blending, eight pixels at a time, written as plain loops that the compiler
//! vectorises.

use std::array::from_fn;

use crate::picture::image::{Colour, Image};

/// Eight colours. Each is a little-endian `u32`, with red in the low byte and alpha in the high
/// byte.
pub type Lanes = [u32; 8];

/// Masks every other byte, so that one multiplication scales two channels.
const EVEN_BYTES: u32 = 0x00ff_00ff;
const ALPHA: u32 = 0xff00_0000;

#[inline(always)]
pub fn load(colours: &[Colour; 8]) -> Lanes {
    from_fn(|i| u32::from_le_bytes(colours[i]))
}

/// Loads eight colours, from `[x, y]` to the right. Those outside the image have unspecified
/// values.
#[inline(always)]
pub fn load_at(image: &Image, [x, y]: [i32; 2]) -> Lanes {
    let y = y.clamp(0, image.height() as i32 - 1);
    let start = (y * image.width() as i32 + x) as usize;
    // Choosing between two references keeps the colours out of the stack, where reading them stalls.
    let at_edge;
    load(match image.colours().get(start..).and_then(<[Colour]>::first_chunk) {
        Some(colours) => colours,
        None => {
            at_edge = read_at_edge(image, [x, y]);
            &at_edge
        }
    })
}

#[cold]
fn read_at_edge(image: &Image, [x, y]: [i32; 2]) -> [Colour; 8] {
    from_fn(|i| image.colour_at([x + i as i32, y]))
}

#[inline(always)]
fn all_if(condition: bool) -> u32 {
    0u32.wrapping_sub(condition.into())
}

/// Picks each lane from `set` if its bit in `bits` is 1, and otherwise from `unset`.
#[inline(always)]
pub fn select(bits: u8, set: Lanes, unset: Lanes) -> Lanes {
    from_fn(|i| {
        let chosen = all_if(u32::from(bits) & 1 << i != 0);
        set[i] & chosen | unset[i] & !chosen
    })
}

/// Keeps the colours whose bit in `bits` is 1 and whose alpha is not zero. Zeroes the other lanes.
#[inline(always)]
pub fn masked(bits: u8, colours: Lanes) -> Lanes {
    from_fn(|i| {
        colours[i] & all_if(u32::from(bits) & 1 << i != 0) & all_if(colours[i] & ALPHA != 0)
    })
}

/// Returns a mask with one bit set for each lane in which the colours differ.
#[inline(always)]
pub fn differing(a: Lanes, b: Lanes) -> u8 {
    (0..8).fold(0, |bits, i| bits | all_if(a[i] != b[i]) & 1 << i) as u8
}

#[inline(always)]
fn any(lanes: Lanes) -> bool {
    lanes.iter().fold(0, |any, lane| any | lane) != 0
}

/// Blends new paint over old paint. An unpainted pixel must be zero in both.
#[inline(always)]
pub fn blend_over_paint(bottom: &mut Lanes, top: Lanes) {
    let old = *bottom;
    *bottom = match any(from_fn(|i| top[i].min(old[i]))) {
        true => over(top, old),
        false => from_fn(|i| top[i] | old[i]),
    };
}

/// Blends paint over ground, with a fast path for the usual case of opaque ground.
#[inline(always)]
pub fn blend_over_ground(bottom: &mut Lanes, top: Lanes) {
    let old = *bottom;
    *bottom = match any(from_fn(|i| top[i].min(!old[i] & ALPHA))) {
        // Water against a clear sky.
        true if !any(old) => from_fn(|i| if top[i] & ALPHA == 0 { 0 } else { top[i] }),
        true => over(top, old),
        false => from_fn(|i| over_opaque(top[i], old[i])),
    };
}

/// Shifts each colour toward `top` by that one's alpha. Its own alpha stays, and so does a transparent colour.
#[inline(always)]
pub fn tint(bottom: &mut Lanes, top: Lanes) {
    let old = *bottom;
    *bottom = match any(from_fn(|i| top[i].min(!old[i] & ALPHA))) {
        true => tinted_translucent(top, old),
        false => from_fn(|i| over_opaque(top[i], old[i])),
    };
}

#[inline(always)]
fn tinted_translucent(top: Lanes, old: Lanes) -> Lanes {
    from_fn(|i| over_opaque(top[i] & all_if(old[i] & ALPHA != 0), old[i]) & !ALPHA | old[i] & ALPHA)
}

/// Equals `image::over` when `bottom` is opaque or `top` is transparent.
#[inline(always)]
fn over_opaque(top: u32, bottom: u32) -> u32 {
    let alpha = top >> 24;
    let mix = |top: u32, bottom: u32| {
        let sum = (top & EVEN_BYTES) * alpha + (bottom & EVEN_BYTES) * (255 - alpha) + 0x0080_0080;
        // Divides by 255 as `(sum + sum / 256) / 256`.
        (sum + (sum >> 8 & EVEN_BYTES)) >> 8 & EVEN_BYTES
    };
    mix(top, bottom) | mix((top | ALPHA) >> 8, bottom >> 8) << 8
}

/// Equals `image::over`, but uses floats because SIMD has no integer division. Every sum is below
/// 2²⁴, so the floats are exact.
#[inline(always)]
fn over(top: Lanes, bottom: Lanes) -> Lanes {
    /// Adding 2²³ to a small whole number leaves that number in the float's low bits.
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
        let top = masked(!0, colours(top_alpha, 0x9e37_79b1));
        let bottom = masked(!0, colours(bottom_alpha, 0x85eb_ca77));
        let one =
            |i: usize| crate::picture::image::over(top[i].to_le_bytes(), bottom[i].to_le_bytes());
        for blend in [blend_over_paint, blend_over_ground] {
            let mut mixed = bottom;
            blend(&mut mixed, top);
            assert_eq!(mixed.map(u32::to_le_bytes), from_fn(one));
        }
    }
}
