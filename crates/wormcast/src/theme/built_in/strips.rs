//! Strips for floors and ceilings.

use super::textures::{luck, swell};
use crate::material::textures::{Ramp, shade};
use crate::picture::image::{CLEAR, Colour, Image};

const WIDTH: u32 = 192;

/// What a strip casts on the ground under it, row by row.
const SHADOW: [Colour; 3] = [[14, 6, 10, 150], [14, 6, 10, 90], [14, 6, 10, 40]];

fn shadow(rows_below: i32) -> Colour {
    SHADOW.get(rows_below as usize).copied().unwrap_or(CLEAR)
}

/// Returns a layer, such as turf or snow, that is about `depth` rows deep. Its lower edge is `ragged` by
/// so many rows from column to column, and rolls by a few more.
pub fn cap(ramp: &Ramp, depth: f32, ragged: f32) -> Image {
    let seed = ramp[0];
    Image::from_fn_unchecked(WIDTH, (depth * 1.6 + ragged) as u32 + 4, |x, y| {
        let own = depth + swell(seed, [x, 0], [6, 6]) * depth * 0.3 + luck(seed, x, 0) * ragged;
        match y - own as i32 {
            -1 => shade(ramp, 0.6),
            ..0 => shade(
                ramp,
                5.2 - y as f32 / own * 4.0 + (luck(seed, x, y / 2) - 0.5) * ragged * 0.4,
            ),
            below => shadow(below),
        }
    })
}

/// Returns a girder with a warning's stripes.
pub fn hazard(steel: &Ramp, paint: &Ramp) -> Image {
    Image::from_fn_unchecked(WIDTH, 13, |x, y| match y {
        0..3 => shade(steel, 5.0 - y as f32 * 0.7),
        3..8 if (x + y) % 12 < 6 => shade(paint, 4.6 - y as f32 * 0.25 - luck(1, x, y) * 0.8),
        3..8 => shade(steel, 0.0),
        8 | 9 => shade(steel, 11.0 - y as f32),
        _ => shadow(y - 10),
    })
}

/// Returns a ceiling's strip: the ground darkens toward it, and has streaks of `ramp`.
pub fn underside(ramp: &Ramp) -> Image {
    const HEIGHT: i32 = 12;
    Image::from_fn_unchecked(WIDTH, HEIGHT as u32, |x, y| {
        let up = HEIGHT - 1 - y;
        let streak = luck(ramp[0], x, 1) * luck(ramp[0], x / 3, 2) * HEIGHT as f32;
        if (up as f32) < streak {
            shade(ramp, 1.0 + luck(ramp[0], x, 3) * 1.6)
        } else {
            [14, 6, 14, (y * 8) as u8]
        }
    })
}
