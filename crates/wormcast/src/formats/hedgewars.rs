//! Hedgewars maps: a picture, a mask that overrides its materials, or both.

use super::survey::{count, is_negligible, is_opaque};
use crate::error::{Error, ErrorKind, Result};
use crate::generate::rule::by_alpha;
use crate::material::{Look, Material};
use crate::picture::image::{CLEAR, Colour, Image};
use crate::terrain::Terrain;

pub const PICTURE: &str = "map.png";
pub const MASK: &str = "mask.png";
pub const CONFIG: &str = "map.cfg";

/// A channel this near to 0 or 255 counts as off or on.
const PURITY: u8 = 15;

/// Whether a mask is drawn as that game's are: transparent air, and ground in pure colours.
pub fn is_mask(mask: &Image) -> bool {
    let is_pure = |channel: u8| channel.min(255 - channel) <= PURITY;
    let all = mask.bounds().pixel_count();
    let air = count(mask.colours(), |colour| colour[3] == 0);
    let is_mixed = |[r, g, b, a]: Colour| a != 0 && ![r, g, b].into_iter().all(is_pure);
    !is_negligible(air, all) && is_negligible(count(mask.colours(), is_mixed), all - air)
}

pub fn no_pictures() -> Error {
    let cause = format!("not a Hedgewars map folder: it has neither {PICTURE} nor {MASK}");
    Error::new(ErrorKind::Unsupported, cause)
}

pub fn build(picture: Option<&Image>, mask: Option<&Image>) -> Result<Terrain> {
    let sized = picture.or(mask).ok_or_else(no_pictures)?;
    let (width, height) = (sized.width() as i32, sized.height() as i32);
    let masked = |x: i32, y: i32| {
        let mask = mask?;
        // A mask of another size is centred, and stands on the bottom.
        let (columns, rows) = (mask.width() as i32, mask.height() as i32);
        let [x, y] = [x - (width - columns) / 2, y - (height - rows)];
        ((0..columns).contains(&x) && y >= 0).then(|| material(mask.colour_at([x, y])))?
    };
    let pictured =
        |x: i32, y: i32| picture.map_or(Material::AIR, |p| by_alpha(p.colour_at([x, y]), 1));
    let mut terrain = Terrain::from_fn(width as u32, height as u32, |x, y| {
        masked(x, y).unwrap_or_else(|| pictured(x, y))
    })?;
    match picture {
        Some(picture) if is_opaque(picture) => terrain.set_art_from_picture(picture),
        Some(picture) => terrain.set_art_with_backdrop(picture, &Look::Colour(CLEAR)),
        None => {}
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
