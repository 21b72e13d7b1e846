//! The built-in materials' textures. They all tile seamlessly.

use fastnoise_lite::{FastNoiseLite, FractalType};
use oorandom::Rand32;

use crate::geometry::Rect;
use crate::picture::image::{Colour, Image};

/// Shades from dark to light, as `0xRRGGBB`.
pub type Ramp = [u32; 6];

pub const DIRT: Ramp = [0x5e3620, 0x744426, 0x85502b, 0x945c31, 0xa66c3b, 0xc48f55];
pub const ROCK: Ramp = [0x30303f, 0x494b5c, 0x5f6374, 0x777d8d, 0x949ba8, 0xbcc3cb];
pub const SAND: Ramp = [0x97733c, 0xb08a49, 0xc29c56, 0xcfab64, 0xdcbb76, 0xefd79b];
pub const BEACH: Ramp = [0xc29a4a, 0xd6b05a, 0xe4c46c, 0xefd482, 0xf6e09a, 0xfdefbe];
pub const ICE: Ramp = [0x6aa3cf, 0x84badf, 0x9bcdea, 0xb0dcf2, 0xc9ebf9, 0xf0fbff];
pub const RUBBER: Ramp = [0x86295f, 0xa63673, 0xc04584, 0xd45794, 0xe673a7, 0xf8a5c6];
pub const DARK_EARTH: Ramp = [0x1b110e, 0x211510, 0x271912, 0x2c1c14, 0x322017, 0x3a261b];
pub const WOOD: Ramp = [0x4f2f16, 0x8a5a28, 0xa06c32, 0xb07b3c, 0xbf8c4a, 0xd3a560];
pub const EMBER: Ramp = [0x38140e, 0x6e1c10, 0xa82a10, 0xe0500f, 0xf88a1c, 0xffc040];
pub const SOOT: Ramp = [0x121214, 0x1b1a1d, 0x242327, 0x2e2c31, 0x3a383e, 0x4b4950];
pub const BASALT: Ramp = [0x241f26, 0x342d36, 0x443b45, 0x544a54, 0x675c66, 0x857a82];
pub const GUNPOWDER: Ramp = [0x20242a, 0x30363e, 0x424a54, 0x57606b, 0x6e7884, 0x939da8];
pub const GOLD: Ramp = [0x54380f, 0x8c6414, 0xbd8c1c, 0xdfb02c, 0xf6d654, 0xfff6b8];
pub const SPARKS: Ramp = [0xff9a1e, 0xffbe3a, 0xffdc66, 0xfff0a0, 0xfffad2, 0xffffff];
pub const LAVA: Ramp = [0xb8260a, 0xdc3c0a, 0xf25c0c, 0xfb8214, 0xffa928, 0xffd456];
pub const FLAME: Ramp = [0xe8400c, 0xf86410, 0xff8c18, 0xffb52a, 0xffd84e, 0xfff09a];

pub const fn opaque(rgb: u32) -> Colour {
    [(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255]
}

/// Returns the shade of `ramp` whose index is nearest to `level`.
pub fn shade(ramp: &Ramp, level: f32) -> Colour {
    opaque(ramp[((level + 0.5) as usize).min(ramp.len() - 1)])
}

pub fn noise(seed: u32, frequency: f32, octaves: i32) -> FastNoiseLite {
    let mut noise = FastNoiseLite::with_seed((seed >> 2) as i32);
    noise.set_frequency(Some(frequency));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(octaves));
    noise
}

/// Returns a `side`×`side` texture of mottled strata, with pebbles lit from the top left.
pub fn ground(ramp: &Ramp, side: i32, pebbles: u32) -> Image {
    let mut random = Rand32::new(u64::from(ramp[0]));
    let strata = noise(ramp[0], 0.035, 2);
    let size = side as f32;
    let mut levels: Vec<f32> = Rect::new(0, 0, side as u32, side as u32)
        .pixels()
        .map(|[x, y]| {
            // Cross-fading with copies offset by one side makes the texture tile seamlessly.
            let (x, y) = (x as f32, y as f32);
            let at = |x: f32, y: f32| strata.get_noise_2d(x, y * 2.2);
            let row = |y: f32| at(x, y) * (1.0 - x / size) + at(x - size, y) * x / size;
            let mottle = row(y) * (1.0 - y / size) + row(y - size) * y / size;
            2.0 + mottle * 1.9 + random.rand_float() * 0.9
        })
        .collect();
    for _ in 0..pebbles {
        let [x, y] = [(); 2].map(|()| random.rand_range(0..side as u32) as i32);
        let [rx, ry] = [4, 3].map(|most| random.rand_range(1..most) as i32);
        let inside = |dx: i32, dy: i32| (dx * ry).pow(2) + (dy * rx).pow(2) <= (rx * ry).pow(2) + 3;
        for [dx, dy] in Rect::new(-3, -2, 8, 6).pixels() {
            let level = match (inside(dx, dy), inside(dx - 1, dy - 1)) {
                (true, false) if dy < 0 => 5.0,
                (true, _) => 4.0,
                (false, true) => 0.6,
                (false, false) => continue,
            };
            if dx.abs() <= rx + 1 && dy.abs() <= ry + 1 {
                levels[((y + dy).rem_euclid(side) * side + (x + dx).rem_euclid(side)) as usize] =
                    level;
            }
        }
    }
    Image::from_fn_unchecked(side as u32, side as u32, |x, y| {
        shade(ramp, levels[(y * side + x) as usize])
    })
}

/// Returns a texture of diagonal bars, for the barrier material.
pub fn bars() -> Image {
    Image::from_fn_unchecked(8, 8, |x, y| {
        opaque([0x8794ad, 0x66728c, 0x3d4459, 0x3d4459][(x + y) as usize % 4])
    })
}

/// Returns a texture of staggered planks, each 32×8 pixels, with a grain along them.
pub fn planks() -> Image {
    let grain = noise(WOOD[0], 0.05, 2);
    Image::from_fn_unchecked(32, 16, |x, y| {
        let along = (x + y / 8 * 16) % 32;
        let level = 3.0 + 2.2 * grain.get_noise_2d(along as f32, y as f32 * 14.0);
        shade(&WOOD, if y % 8 == 7 || along == 0 { 0.0 } else { level.max(1.0) })
    })
}
