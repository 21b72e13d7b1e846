//! What shows through transparent air.

use wormcast::Colour;

use super::palette::rgb;

/// From the top down.
const BANDS: [u32; 8] =
    [0x3f66b0, 0x4c7ac0, 0x5c90ce, 0x72a6d8, 0x8ebade, 0xaecbdf, 0xd2d8d8, 0xf0dcc4];

/// From near to far: the colour, the level as a share of the map's height, and the wavelength.
const HILLS: [(u32, f32, f32); 2] = [(0x66809f, 0.8, 190.0), (0x8ba3bf, 0.66, 290.0)];

const DITHER: [[f32; 2]; 2] = [[0.0, 0.5], [0.75, 0.25]];

/// A rounded wave from -1 to 1, with a period of 1.
fn wave(phase: f32) -> f32 {
    let x = (phase - phase.floor()) * 2.0 - 1.0;
    4.0 * x * (1.0 - x.abs())
}

/// The sky behind a pixel of a map of this height.
pub fn colour_at([x, y]: [i32; 2], height: u32) -> Colour {
    let depth = y as f32 / height as f32;
    for (colour, level, length) in HILLS.into_iter().filter(|hill| depth > hill.1 - 0.1) {
        let phase = x as f32 / length;
        if depth > level + wave(phase) * 0.05 + wave(phase * 2.7 + 0.3) * 0.02 {
            return rgb(colour);
        }
    }
    // Bands, which a little dithering joins.
    let band = depth * 10.5 + DITHER[y as usize % 2][x as usize % 2] * 0.4;
    rgb(BANDS[(band as usize).min(BANDS.len() - 1)])
}
