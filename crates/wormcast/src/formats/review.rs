//! Looks at a finished map or explosion image for signs that it was misread.

use super::classifier::Classifier;
use super::contents::Picture;
use super::loader::Loader;
use super::plan::{Masked, Plan, Recipe};
use super::survey::{
    BLACK, MAGENTA, WHITE, count, fills_bottom_row, fills_top_row, is_blue, is_common, is_near,
    is_negligible, opaque, top_colour,
};
use super::warning::Warning;
use super::{liero, mask};
use crate::edit::Stamp;
use crate::generate::rule::Rule;
use crate::material::Material;
use crate::terrain::Terrain;

/// A rule that the user named is taken at its word. A colour of air is not, as it is easily mistyped.
pub fn review(plan: &Plan, options: &Loader, terrain: &Terrain) -> Vec<Warning> {
    let named = options.named_rule();
    let is_unused =
        [named, options.rule].into_iter().flatten().any(|rule| Some(rule) != plan.rule());
    let mut warnings = Vec::from_iter(is_unused.then_some(Warning::RuleUnused));
    warnings.extend(plan.warning);
    match (&plan.recipe, named) {
        (Recipe::Picture(picture, classifier), None) if plan.warning.is_none() => {
            warnings.extend(about_guess(picture, classifier, &Counts::of(terrain)));
        }
        (Recipe::Picture(..), Some(Rule::Key)) if Counts::of(terrain).lacks_air() => {
            warnings.push(Warning::NoAir(Rule::Key));
        }
        (Recipe::Masked(masked), _) if plan.warning.is_none() && named != Some(Rule::Collision) => {
            warnings.extend(about_mask(masked, &Counts::of(terrain)));
        }
        (Recipe::Liero(_), None) if liero::is_mostly_barrier(terrain) => {
            warnings.push(Warning::UnlikeLevel);
        }
        _ => {}
    }
    warnings
}

/// A terrain's pixels.
struct Counts {
    all: u64,
    air: u64,
    dirt: u64,
}

impl Counts {
    fn of(terrain: &Terrain) -> Self {
        let counts = terrain.material_counts();
        let of = |material| counts.iter().find(|own| own.0 == material).map_or(0, |own| own.1);
        Self {
            all: terrain.bounds().pixel_count(),
            air: of(Material::AIR),
            dirt: of(Material::DIRT),
        }
    }

    fn ground(&self) -> u64 {
        self.all - self.air
    }

    fn lacks_air(&self) -> bool {
        is_negligible(self.air, self.all)
    }

    /// Dirt is compared with the ground, so that a small island in a large sky passes.
    fn lacks_dirt(&self) -> bool {
        is_negligible(self.dirt, self.ground())
    }
}

fn about_guess(picture: &Picture, classifier: &Classifier, counts: &Counts) -> Vec<Warning> {
    let rule = classifier.rule();
    let mut warnings = Vec::from_iter(counts.lacks_air().then_some(Warning::NoAir(rule)));
    warnings.extend(counts.lacks_dirt().then_some(Warning::NothingDestructible(rule)));
    if warnings.is_empty() {
        warnings.extend(about_missed_sky(picture, classifier, counts));
    }
    warnings
}

/// Looks for a sky that was read as ground, because clouds or snow were taken for the air.
fn about_missed_sky(
    picture: &Picture,
    classifier: &Classifier,
    counts: &Counts,
) -> Option<Warning> {
    let Picture { image, tolerance } = picture;
    let pixels_of = |rgb| count(image.colours(), opaque(rgb, *tolerance));
    let is_on_white = !matches!(classifier, Classifier::Cutout(_));
    if !fills_top_row(image, |colour| classifier.is_air(colour)) {
        if is_on_white && pixels_of(BLACK) > counts.air.max(counts.all / 10) {
            return Some(Warning::BlackSky);
        }
        let is_sky = |top: [u8; 3]| {
            let has_sky_colour = is_blue(top) || is_near([top[0], top[1], top[2], 255], WHITE, 15);
            let is_air_scarce = counts.air * 4 < counts.all;
            match is_on_white {
                true if !has_sky_colour => {
                    is_air_scarce && !fills_bottom_row(image, opaque(top, *tolerance))
                }
                true => is_air_scarce || pixels_of(top) > counts.air,
                false => has_sky_colour && pixels_of(top) > counts.air,
            }
        };
        if top_colour(image, *tolerance).is_some_and(is_sky) {
            return Some(Warning::SkyAsGround);
        }
    }
    let has_magenta_ground =
        !classifier.is_air([255, 0, 255, 255]) && is_common(image, opaque(MAGENTA, 0));
    has_magenta_ground.then_some(Warning::MagentaGround)
}

fn about_mask(masked: &Masked, counts: &Counts) -> Option<Warning> {
    let Masked { mask, classifier, art, blank, .. } = masked;
    let rule = classifier.rule();
    if rule == Rule::Collision && counts.lacks_dirt() {
        return Some(Warning::TwoColourMask);
    }
    if counts.lacks_air() {
        return Some(Warning::NoAir(rule));
    }
    let [_, invisible] = mask::blank_pixels(art.as_ref()?, blank.as_ref()?, mask, classifier);
    (!is_negligible(invisible, counts.ground())).then_some(Warning::InvisibleGround)
}

impl Stamp {
    /// Returns a warning if it seems to be drawn for a game that marks the hole in another colour.
    /// [`keyed`](Self::keyed) reads such a picture.
    pub fn warning(&self) -> Option<Warning> {
        let area = self.image().bounds();
        if !area.pixels().any(|pixel| self.hole().contains(pixel)) {
            return Some(Warning::NoHole);
        }
        let [right, bottom] = [area.right() - 1, area.bottom() - 1];
        let corners = [[0, 0], [right, 0], [0, bottom], [right, bottom]];
        let is_round_border = corners.into_iter().all(|corner| self.hole().contains(corner))
            && !self.hole().contains(area.centre());
        is_round_border.then_some(Warning::HoleRoundBorder)
    }
}
