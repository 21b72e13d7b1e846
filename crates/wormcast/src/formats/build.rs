//! Builds a terrain by a plan's recipe. It makes no choices.

use super::classifier::{Classifier, Cutout, Greys};
use super::plan::{Masked, Recipe};
use super::survey::is_bare_mask;
use super::{hedgewars, liero, shading, worms};
use crate::error::Result;
use crate::generate::rule::{by_alpha, by_luma};
use crate::geometry::Rect;
use crate::picture::image::{CLEAR, Image};
use crate::save::Budget;
use crate::terrain::Terrain;

pub fn build(recipe: &Recipe, budget: &Budget) -> Result<Terrain> {
    // A pixel's material, and its bit in each mask, take at most a byte.
    let spend_on = |map: Rect| budget.spend(map.pixel_count());
    match recipe {
        Recipe::Level(terrain) => Ok(Terrain::clone(terrain)),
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
        _ if is_bare_mask(image) => {}
        Classifier::Cutout(_) => terrain.set_art_unchecked(Some(image.clone()), None),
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
    let mut terrain = match classifier {
        // Naming the kind here lets the compiler make a tight loop for each.
        Classifier::Cutout(Cutout { colours, alpha_threshold, .. }) if colours.is_empty() => {
            Terrain::classified(image, |colour| by_alpha(colour, *alpha_threshold))
        }
        Classifier::Cutout(cutout) => Terrain::classified(image, |colour| cutout.material(colour)),
        Classifier::Colours(greys) => Terrain::classified(image, |colour| greys.material(colour)),
        Classifier::Collision => Terrain::classified(image, by_luma),
    }?;
    if matches!(classifier, Classifier::Colours(Greys::RockUnlessShading)) {
        shading::soften_specks(&mut terrain);
    }
    Ok(terrain)
}
