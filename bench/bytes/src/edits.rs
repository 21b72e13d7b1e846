//! Carving and scorching. Each edit lies wholly in the map.

use multiversion::multiversion;
use wormcast::{Colour, Image};

use crate::terrain::{DIRT, Terrain};

const LANES: usize = 32;

/// An explosion image, made ready.
pub struct Brush {
    half: i32,
    /// The hole in pieces of a vector each: the place of each, and a 1 for each pixel that goes.
    hole: Vec<(usize, [u8; LANES])>,
    /// The same in pieces of eight, which are a vector of colours.
    eighths: Vec<(usize, [u8; 8])>,
    /// The place of each pixel of the rim, and its colour times its alpha, with 256 less that alpha.
    rim: Vec<(usize, u64, u64)>,
}

/// A colour's channels, sixteen bits apart, so that one product scales them all.
#[inline(always)]
fn spread(colour: Colour) -> u64 {
    let word = u64::from(u32::from_le_bytes(colour));
    (word | word << 24) & 0x00ff_00ff_00ff_00ff
}

impl Brush {
    pub fn new(image: &Image, stride: usize, has_rim: bool) -> Self {
        let (side, mut hole, mut rim) = (image.width() as i32, Vec::new(), Vec::new());
        for y in 0..side {
            let (is_hole, place) = (
                |x: i32| image.colour_at([x, y]) == [255; 4],
                |x: i32| y as usize * stride + x as usize,
            );
            let first = (0..side).find(|&x| is_hole(x)).unwrap_or(side);
            let starts = (first..side).step_by(LANES).filter(|&x| is_hole(x));
            hole.extend(
                starts
                    .map(|x| (place(x), std::array::from_fn(|i| u8::from(is_hole(x + i as i32))))),
            );
            for x in (0..side).filter(|&x| has_rim && !is_hole(x) && image.colour_at([x, y])[3] > 0)
            {
                let [r, g, b, alpha] = image.colour_at([x, y]);
                rim.push((
                    place(x),
                    spread([r, g, b, 255]) * u64::from(alpha),
                    256 - u64::from(alpha),
                ));
            }
        }
        let split = |&(place, goes): &(usize, [u8; LANES])| {
            (0..LANES / 8).map(move |i| (place + i * 8, goes.as_chunks().0[i]))
        };
        let eighths = hole.iter().flat_map(split).filter(|piece| piece.1 != [0; 8]).collect();
        Self { half: side / 2, hole, eighths, rim }
    }

    /// The pixels on each side of its middle one.
    pub fn half(&self) -> u32 {
        self.half as u32
    }
}

impl Terrain {
    /// Gives the number of pixels removed, and the number painted.
    pub fn stamp(&mut self, brush: &Brush, [x, y]: [i32; 2]) -> [u64; 2] {
        let corner = self.index([x - brush.half, y - brush.half]);
        stamp(&mut self.materials[corner..], &mut self.colours[corner..], brush)
    }

    /// Like `stamp`, but the colours are those of the screen, so the hole's become transparent.
    pub fn stamp_in_colour(&mut self, brush: &Brush, [x, y]: [i32; 2]) -> [u64; 2] {
        let corner = self.index([x - brush.half, y - brush.half]);
        clear_hole(&self.materials[corner..], &mut self.colours[corner..], brush);
        self.stamp(brush, [x, y])
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn stamp(materials: &mut [u8], colours: &mut [Colour], brush: &Brush) -> [u64; 2] {
    let (mut removed, mut painted) = (0, 0);
    // A byte can count this many pieces.
    for pieces in brush.hole.chunks(255) {
        let mut counts = [0_u8; LANES];
        for (place, goes) in pieces {
            let bytes: &mut [u8; LANES] =
                materials[*place..].first_chunk_mut().expect("rows are padded");
            // Of the three materials only dirt is odd, and clearing that bit makes it air.
            let gone: [u8; LANES] = std::array::from_fn(|i| bytes[i] & goes[i]);
            *bytes = std::array::from_fn(|i| bytes[i] ^ gone[i]);
            counts = std::array::from_fn(|i| counts[i] + gone[i]);
        }
        removed += counts.iter().map(|&count| u32::from(count)).sum::<u32>();
    }
    for &(place, tint, kept) in &brush.rim {
        if materials[place] == DIRT {
            let mixed = (spread(colours[place]) * kept + tint) >> 8 & 0x00ff_00ff_00ff_00ff;
            colours[place] = ((mixed | mixed >> 24) as u32).to_le_bytes();
            painted += 1;
        }
    }
    [removed.into(), painted]
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn clear_hole(materials: &[u8], colours: &mut [Colour], brush: &Brush) {
    for &(place, goes) in &brush.eighths {
        let bytes: &[u8; 8] = materials[place..].first_chunk().expect("rows are padded");
        let pixels: &mut [Colour; 8] = colours[place..].first_chunk_mut().expect("rows are padded");
        let kept = |i: usize| u32::from(bytes[i] & goes[i]).wrapping_sub(1);
        *pixels = std::array::from_fn(|i| (u32::from_ne_bytes(pixels[i]) & kept(i)).to_ne_bytes());
    }
}
