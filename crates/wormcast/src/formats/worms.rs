//! Worms Armageddon's maps: indexed PNGs with one entry for air.

use super::indexed::Indexed;
use crate::error::Result;
use crate::image::{BLACK, CLEAR, Image};
use crate::rule::Rule;
use crate::terrain::Terrain;

/// The chunks in which that game keeps a map's settings.
const OWN_CHUNKS: [&[u8]; 2] = [b"waLV", b"w2lv"];

/// Whether a PNG was saved by that game.
pub fn is_marked(png: &[u8]) -> bool {
    let mut rest = png.get(8..).unwrap_or_default();
    // A chunk is its length, its name, its data and a checksum.
    while let Some((length, named)) = rest.split_first_chunk() {
        if OWN_CHUNKS.iter().any(|name| named.starts_with(name)) {
            return true;
        }
        let length = (u32::from_be_bytes(*length) as usize).saturating_add(8);
        rest = named.get(length..).unwrap_or_default();
    }
    false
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
    let colour = |x, y| colours[usize::from(indexed.index_at(x, y))];
    Terrain::from_image(&Image::from_fn(indexed.width, indexed.height, colour)?, Rule::Alpha)
}
