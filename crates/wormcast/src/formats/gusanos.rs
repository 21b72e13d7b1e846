//! Gusanos levels: a picture of materials by palette index, and one of art.

use super::indexed::Indexed;
use crate::error::Result;
use crate::geometry::Sides;
use crate::material::{Look, Material};
use crate::picture::image::{CLEAR, Image, MAGENTA};
use crate::terrain::Terrain;

/// Its files' names, with no ending.
pub const MATERIALS: &str = "material";
pub const ART: &str = "level";
pub const BACKGROUND: &str = "background";

pub fn build(materials: &Indexed, art: &Image, background: Option<Image>) -> Result<Terrain> {
    let Indexed { width, height, .. } = *materials;
    let mut terrain = Terrain::from_fn(width, height, |x, y| material(materials.index_at(x, y)))?;
    let art = fitted(art, width, height);
    match background {
        Some(image) => terrain.dress_over(&art, &Look::Texture(fitted(&image, width, height))),
        None => terrain.dress(&art),
    }
    terrain.set_walls(Sides::ALL);
    Ok(terrain)
}

/// `image` with magenta made transparent. If it is too small, its last row and column go on.
fn fitted(image: &Image, width: u32, height: u32) -> Image {
    let last = [image.width() as i32 - 1, image.height() as i32 - 1];
    Image::drawn(width, height, |x, y| match image.colour_at([x.min(last[0]), y.min(last[1])]) {
        MAGENTA => CLEAR,
        colour => colour,
    })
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
