//! Builds a terrain by a plan's recipe. It makes no choices.

use super::classifier::{Classifier, Greys};
use super::plan::{Masked, Recipe};
use super::{hedgewars, liero, shading, worms};
use crate::error::Result;
use crate::geometry::Rect;
use crate::material::Material;
use crate::picture::image::{CLEAR, Image};
use crate::save::Budget;
use crate::terrain::Terrain;

pub fn build(recipe: &Recipe, budget: &Budget) -> Result<Terrain> {
    // A pixel's material, and its bit in each mask, take at most a byte.
    let spend_on = |map: Rect| budget.spend(map.pixel_count());
    match recipe {
        Recipe::Level(terrain) => Ok(terrain.clone()),
        Recipe::Hedgewars { picture, mask } => {
            spend_on(picture.as_ref().or(mask.as_ref()).map(Image::bounds).unwrap_or_default())?;
            hedgewars::build(picture.as_ref(), mask.as_ref())
        }
        Recipe::Liero(indexed) => spend_on(indexed.bounds()).and_then(|()| liero::build(indexed)),
        Recipe::Worms(indexed) => spend_on(indexed.bounds()).and_then(|()| worms::build(indexed)),
        Recipe::Picture(picture, classifier) => {
            spend_on(picture.image.bounds())?;
            from_picture(&picture.image, classifier)
        }
        Recipe::Masked(masked) => {
            spend_on(masked.mask.bounds())?;
            from_mask(masked, budget)
        }
    }
}

fn from_picture(image: &Image, classifier: &Classifier) -> Result<Terrain> {
    let mut terrain = materials(image, classifier)?;
    match classifier {
        Classifier::Cutout(_) => terrain.hang(Some(image.clone()), None),
        _ => terrain.set_art_from_picture(image),
    }
    Ok(terrain)
}

fn from_mask(masked: &Masked, budget: &Budget) -> Result<Terrain> {
    let Masked { mask, classifier, art, blank, walls } = masked;
    let mut terrain = materials(mask, classifier)?;
    match (art, blank) {
        (Some(art), Some(blank)) if !blank.colours.is_empty() => {
            budget.spend(art.rgba().len() as u64)?;
            let art =
                art.recoloured(|colour| if blank.has_colour(colour) { CLEAR } else { colour });
            terrain.set_art_from_picture(&art);
        }
        (Some(art), _) => terrain.set_art_from_picture(art),
        (None, _) => {}
    }
    terrain.set_walls(*walls);
    Ok(terrain)
}

/// Returns a terrain with no art.
fn materials(image: &Image, classifier: &Classifier) -> Result<Terrain> {
    let has_shading = matches!(classifier, Classifier::Colours(Greys::RockUnlessShading));
    let specks = has_shading.then(|| shading::specks(image));
    Terrain::from_fn(image.width(), image.height(), |x, y| {
        match classifier.material(image.colour_at([x, y])) {
            Material::ROCK if specks.as_ref().is_some_and(|specks| specks.contains([x, y])) => {
                Material::DIRT
            }
            material => material,
        }
    })
}
