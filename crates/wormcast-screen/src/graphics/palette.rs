//! The colours of everything but the ground.

use wormcast::Colour;

pub const fn rgb(hex: u32) -> Colour {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8, 255]
}

pub const fn faded([r, g, b, _]: Colour, alpha: u8) -> Colour {
    [r, g, b, alpha]
}

pub const INK: Colour = rgb(0x14101a);
pub const PANEL: Colour = rgb(0x241d2e);
pub const RAISED: Colour = rgb(0x3b3149);
pub const DIM: Colour = rgb(0xa398b0);
pub const TEXT: Colour = rgb(0xf6ecdc);
pub const GOLD: Colour = rgb(0xffc83c);
pub const ORANGE: Colour = rgb(0xf58232);
pub const RED: Colour = rgb(0xe2483c);
pub const STEEL: Colour = rgb(0xbcc3cb);
pub const SMOKE: Colour = rgb(0x8a8390);
pub const ROUTE: Colour = rgb(0xff285a);
pub const QUADTREE: Colour = faded(rgb(0x2cf5c8), 170);

/// Each worm's light, middle and dark shades.
pub const WORMS: [[Colour; 3]; 2] =
    [[rgb(0xd2f58c), rgb(0x8cd646), rgb(0x4f9632)], [rgb(0xbee6ff), rgb(0x5aaaff), rgb(0x3c6ed2)]];
