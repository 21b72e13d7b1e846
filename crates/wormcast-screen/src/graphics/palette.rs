//! The colours of everything but the ground.

use wormcast::Colour;
use wormcast_duel::Team;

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
pub const WATER: Colour = rgb(0x78b4ff);
pub const OIL: Colour = rgb(0x342616);
pub const ACID: Colour = rgb(0x78e128);
pub const SAND: Colour = rgb(0xe0c078);

/// A worm's light, middle and dark shades.
pub type Shades = [Colour; 3];

/// In the order of [`wormcast_session::COLOURS`].
pub const WORMS: [Shades; 8] = [
    [rgb(0xd2f58c), rgb(0x8cd646), rgb(0x4f9632)],
    [rgb(0xbee6ff), rgb(0x5aaaff), rgb(0x3c6ed2)],
    [rgb(0xffaa96), rgb(0xf5503c), rgb(0xaa2832)],
    [rgb(0xfffab4), rgb(0xffdc32), rgb(0xc8961e)],
    [rgb(0xdcbeff), rgb(0xaa6efa), rgb(0x6e41be)],
    [rgb(0xffd7eb), rgb(0xff8cc8), rgb(0xcd5096)],
    [rgb(0xb4fff0), rgb(0x32d7c3), rgb(0x1e8c91)],
    [rgb(0xffffff), rgb(0xdcdce6), rgb(0x9696af)],
];

pub fn of_team(team: Team) -> Colour {
    match team {
        Team::Sun => rgb(0xffb43c),
        Team::Moon => rgb(0x96c8ff),
    }
}
