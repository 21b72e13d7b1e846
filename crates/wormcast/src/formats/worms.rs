//! Worms Armageddon's maps: indexed pictures with one entry for air.

use super::chunks::chunks;
use super::indexed::Indexed;
use crate::error::Result;
use crate::generate::rule::Rule;
use crate::picture::image::{BLACK, CLEAR};
use crate::terrain::Terrain;

/// The chunks in which that game keeps a map's settings.
const OWN_CHUNKS: [&[u8; 4]; 2] = [b"waLV", b"w2lv"];

/// Whether a PNG was saved by that game.
pub fn has_own_chunk(png: &[u8]) -> bool {
    chunks(png).any(|(name, _)| OWN_CHUNKS.contains(&name))
}

pub fn build(indexed: &Indexed) -> Result<Terrain> {
    let mut colours = [BLACK; 256];
    for (colour, &[r, g, b, a]) in colours.iter_mut().zip(&indexed.palette) {
        *colour = if a == 0 { CLEAR } else { [r, g, b, 255] };
    }
    if !colours.contains(&CLEAR)
        && let Some(black) = colours.iter_mut().take(indexed.palette.len()).find(|c| **c == BLACK)
    {
        *black = CLEAR;
    }
    Terrain::from_image(&indexed.in_colours(&colours), Rule::Alpha)
}
