//! Gusanos levels: a picture of materials by palette index, and one of art.

use super::indexed::Indexed;
use crate::error::Result;
use crate::geometry::{Rect, Sides};
use crate::material::{Look, Material};
use crate::picture::image::{CLEAR, Colour, Image, MAGENTA};
use crate::save::Budget;
use crate::terrain::Terrain;

/// The names of its files, without their endings.
pub const MATERIALS: &str = "material";
pub const ART: &str = "level";
pub const BACKGROUND: &str = "background";

/// Art may be this many pixels smaller or larger than it should be. One real level's is.
const SIZE_SLACK: u32 = 2;

pub fn build(
    materials: &Indexed,
    art: &Image,
    background: Option<&Image>,
    budget: &Budget,
) -> Result<Terrain> {
    let map = materials.bounds();
    // A byte for the materials, and four for each picture.
    budget.spend(map.pixel_count() * if background.is_some() { 9 } else { 5 })?;
    let mut terrain =
        Terrain::from_fn(map.width, map.height, |x, y| material(materials.index_at(x, y)))?;
    let art = fitted(art, map);
    match background {
        Some(image) => terrain.set_art_with_backdrop(&art, &Look::Texture(fitted(image, map))),
        None => terrain.set_art_from_picture(&art),
    }
    terrain.set_walls(Sides::ALL);
    Ok(terrain)
}

/// How many pixels of `art` span one of the map: 1, or 2 in OpenLieroX's `double_res` levels.
/// The sizes show this even when `config.cfg` is not at hand. Returns `None` if neither fits.
pub fn scale(art: &Image, map: Rect) -> Option<u32> {
    let misfit = |scale: u32| {
        art.width().abs_diff(map.width * scale).max(art.height().abs_diff(map.height * scale))
    };
    let scale = if misfit(2) < misfit(1) { 2 } else { 1 };
    (misfit(scale) <= SIZE_SLACK * scale).then_some(scale)
}

/// `image` at the map's size, with magenta made transparent. If it is too small, its last row and
/// column are repeated.
fn fitted(image: &Image, map: Rect) -> Image {
    let last = [image.width() as i32 - 1, image.height() as i32 - 1];
    let colour = |x: i32, y: i32| match image.colour_at([x.min(last[0]), y.min(last[1])]) {
        MAGENTA => CLEAR,
        colour => colour,
    };
    if scale(image, map) != Some(2) {
        return Image::from_fn_unchecked(map.width, map.height, colour);
    }
    Image::from_fn_unchecked(map.width, map.height, |x, y| {
        average([[0, 0], [1, 0], [0, 1], [1, 1]].map(|[dx, dy]| colour(2 * x + dx, 2 * y + dy)))
    })
}

/// Transparent pixels add no colour. The result is as opaque as the most opaque pixel, so that
/// ground keeps a solid edge.
fn average(colours: [Colour; 4]) -> Colour {
    let weight: u32 = colours.iter().map(|colour| u32::from(colour[3])).sum();
    let [r, g, b] = [0, 1, 2].map(|channel| {
        let sum: u32 = colours.iter().map(|c| u32::from(c[channel]) * u32::from(c[3])).sum();
        (sum + weight / 2).checked_div(weight).unwrap_or(0) as u8
    });
    [r, g, b, colours.iter().fold(0, |alpha, colour| colour[3].max(alpha))]
}

fn material(index: u8) -> Material {
    match index {
        0 | 6 | 7 => Material::ROCK,
        2 => Material::DIRT,
        3 => Material::LOOSE_DIRT,
        4 => Material::BARRIER,
        _ => Material::AIR,
    }
}
