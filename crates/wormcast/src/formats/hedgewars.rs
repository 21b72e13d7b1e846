//! Hedgewars maps: a picture, a mask that overrides its materials, or both.

use crate::error::{Error, ErrorKind, Result};
use crate::image::{CLEAR, Colour, Image};
use crate::material::Material;
use crate::rule::by_alpha;
use crate::terrain::Terrain;

pub const PICTURE: &str = "map.png";
pub const MASK: &str = "mask.png";
pub const CONFIG: &str = "map.cfg";

pub fn build(picture: Option<Image>, mask: Option<Image>) -> Result<Terrain> {
    let Some(sized) = picture.as_ref().or(mask.as_ref()) else {
        let cause = format!("not a Hedgewars map folder: it has neither {PICTURE} nor {MASK}");
        return Err(Error::new(ErrorKind::Unsupported, cause));
    };
    let (width, height) = (sized.width() as i32, sized.height() as i32);
    let masked = |x: i32, y: i32| {
        let mask = mask.as_ref()?;
        // A mask of another size is centred, and stands on the bottom.
        let (columns, rows) = (mask.width() as i32, mask.height() as i32);
        let [x, y] = [x - (width - columns) / 2, y - (height - rows)];
        ((0..columns).contains(&x) && y >= 0).then(|| material(mask.colour_at([x, y])))?
    };
    let pictured = |x: i32, y: i32| {
        picture.as_ref().map_or(Material::AIR, |p| by_alpha(p.colour_at([x, y]), 1))
    };
    let mut terrain = Terrain::from_fn(width as u32, height as u32, |x, y| {
        masked(x, y).unwrap_or_else(|| pictured(x, y))
    })?;
    if let Some(picture) = &picture {
        terrain.dress_over(picture, |_, _| CLEAR);
    }
    Ok(terrain)
}

fn material(colour: Colour) -> Option<Material> {
    match colour.map(|channel| channel != 0) {
        [_, _, _, false] => Some(Material::AIR),
        [false, false, false, _] | [true, true, true, _] => Some(Material::DIRT),
        [true, false, false, _] => Some(Material::ROCK),
        [false, true, false, _] => Some(Material::BOUNCY),
        [false, false, true, _] => Some(Material::ICE),
        _ => None,
    }
}
