//! Liero levels: a palette index for each pixel, which gives its material and its colour.

use super::indexed::Indexed;
use super::liero_palette::PALETTE;
use super::survey::{count, is_negligible};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Sides;
use crate::limits::check_sides;
use crate::material::textures;
use crate::material::{Look, Material};
use crate::picture::image::{Colour, Image};
use crate::save::{Budget, damaged};
use crate::terrain::Terrain;

/// Starts a level of any size. A plain level has no signature.
pub const SIZED_SIGNATURE: &[u8] = b"OLLEVEL2";
const OWN_PALETTE: &[u8] = b"POWERLEVEL";
const PLAIN_SIZE: [u32; 2] = [504, 350];
const MAX_SIDE: u32 = 4096;

/// A palette with this many of Liero's colours, each at Liero's index, is a version of Liero's.
/// Black does not count, because programs pad palettes with it.
const MIN_SHARED_COLOURS: usize = 32;

/// Art and materials.
const BYTES_A_PIXEL: u64 = 5;

pub fn read(bytes: &[u8], budget: &Budget) -> Result<Terrain> {
    let ([width, height], body) = match bytes.strip_prefix(SIZED_SIGNATURE) {
        Some([_version, w0, w1, h0, h1, body @ ..]) => {
            ([[*w0, *w1], [*h0, *h1]].map(|side| u16::from_le_bytes(side).into()), body)
        }
        Some(_) => return Err(damaged("the level's header is incomplete")),
        None => (PLAIN_SIZE, bytes),
    };
    check_sides(width, height, MAX_SIDE)?;
    let (indices, rest) = body.split_at_checked((width * height) as usize).ok_or_else(|| {
        let needed = width * height;
        let given = body.len();
        let cause = format!(
            "cut off, or not a Liero level: {width}x{height} pixels take {needed} bytes, not {given}"
        );
        Error::new(ErrorKind::Damaged, cause)
    })?;
    budget.spend(indices.len() as u64 * BYTES_A_PIXEL)?;
    let palette = match rest.split_at_checked(OWN_PALETTE.len()) {
        Some((mark, rest)) if mark.eq_ignore_ascii_case(OWN_PALETTE) => {
            let triples = rest.as_chunks::<3>().0.first_chunk::<256>();
            let triples = triples.ok_or_else(|| damaged("the level's palette is incomplete"))?;
            triples.map(|[r, g, b]| [r << 2, g << 2, b << 2, 255])
        }
        _ => default_palette(),
    };
    from_indices(width, height, &palette, |x, y| indices[y as usize * width as usize + x as usize])
}

/// Any bytes make a plain level, so check for text, and for noise, which is mostly barrier.
pub fn is_unlikely_level(bytes: &[u8], terrain: &Terrain) -> bool {
    let is_text = || bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    !bytes.starts_with(SIZED_SIGNATURE) && (is_text() || is_mostly_barrier(terrain))
}

/// Most indices are barrier, but real levels have little of it.
pub fn is_mostly_barrier(terrain: &Terrain) -> bool {
    let half = terrain.bounds().pixel_count() / 2;
    let mut counts = terrain.material_counts().into_iter();
    counts.any(|(material, pixels)| material == Material::BARRIER && pixels > half)
}

/// Whether `palette` is Liero's, or a recoloured copy of it.
pub fn is_palette(palette: &[Colour]) -> bool {
    // Liero has six bits a channel, which programs widen to eight in different ways.
    let six_bits = |[r, g, b, _]: Colour| [r >> 2, g >> 2, b >> 2];
    let pairs = palette.iter().map(|&colour| six_bits(colour)).zip(default_palette().map(six_bits));
    pairs.filter(|&(own, liero)| own == liero && own != [0; 3]).count() >= MIN_SHARED_COLOURS
}

/// Whether a picture is a level, rather than a cut-out that borrows Liero's palette.
pub fn is_level(indexed: &Indexed) -> bool {
    let is_clear_ground = |index: u8| {
        let colour = indexed.palette.get(usize::from(index));
        colour.is_some_and(|colour| colour[3] == 0) && material(index) != Material::AIR
    };
    let clear_ground = || {
        let indices = indexed.bounds().pixels().map(|[x, y]| indexed.index_at(x, y));
        indices.filter(|&index| is_clear_ground(index)).count() as u64
    };
    let has_clear = count(&indexed.palette, |colour| colour[3] == 0) > 0;
    is_palette(&indexed.palette)
        && (!has_clear || is_negligible(clear_ground(), indexed.bounds().pixel_count()))
}

/// Builds a level from a picture's indices, in the picture's own colours.
pub fn build(indexed: &Indexed) -> Result<Terrain> {
    let mut palette = default_palette();
    for (colour, &[r, g, b, _]) in palette.iter_mut().zip(&indexed.palette) {
        *colour = [r, g, b, 255];
    }
    from_indices(indexed.width, indexed.height, &palette, |x, y| indexed.index_at(x, y))
}

fn default_palette() -> [Colour; 256] {
    PALETTE.map(textures::opaque)
}

fn from_indices(
    width: u32,
    height: u32,
    palette: &[Colour; 256],
    index: impl Fn(i32, i32) -> u8,
) -> Result<Terrain> {
    let mut terrain = Terrain::from_fn(width, height, |x, y| material(index(x, y)))?;
    let picture = Image::from_fn(width, height, |x, y| palette[usize::from(index(x, y))])?;
    // Liero's dark earth is indices 164 to 167. A level's own palette may have made them look like
    // its dirt, so they are always taken from the default one.
    let earth = [164, 164, 165, 165, 166, 167].map(|index| PALETTE[index]);
    let backdrop = textures::ground(&earth, 64, 0);
    terrain.set_art_with_backdrop(&picture, &Look::Texture(backdrop));
    terrain.set_walls(Sides::ALL);
    Ok(terrain)
}

fn material(index: u8) -> Material {
    match index {
        130 | 160..=167 => Material::AIR,
        12..=18 | 55..=58 | 82..=84 | 88..=90 | 94..=103 | 120..=122 | 176..=180 => Material::DIRT,
        1..=2 | 77..=79 => Material::LOOSE_DIRT,
        19..=29 | 59..=61 | 85..=87 | 91..=93 | 123..=125 => Material::ROCK,
        _ => Material::BARRIER,
    }
}
