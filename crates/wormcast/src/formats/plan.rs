//! Decides how a map's contents become materials. It reads no file and builds nothing.

use super::classifier::{Choice, Classifier, Cutout, Greys};
use super::contents::{Contents, Picture};
use super::indexed::Indexed;
use super::loader::Loader;
use super::survey::MAGENTA;
use super::warning::Warning;
use super::{hedgewars, liero, mask, sky};
use crate::error::Result;
use crate::generate::rule::Rule;
use crate::geometry::Sides;
use crate::picture::image::Image;
use crate::terrain::Terrain;

const RULE_WAS_NAMED: &str = "the rule was named";
const AIR_WAS_NAMED: &str = "the colour of air was named";

pub struct Plan {
    pub recipe: Recipe,
    /// Why this recipe was chosen, in plain words.
    pub reason: String,
    /// Present if the choice was a close call.
    pub warning: Option<Warning>,
}

/// All that building the terrain needs.
pub enum Recipe {
    /// It is already built.
    Level(Box<Terrain>),
    Hedgewars {
        picture: Option<Image>,
        mask: Option<Image>,
    },
    Liero(Indexed),
    Worms(Indexed),
    Picture(Picture, Classifier),
    Masked(Masked),
}

/// Materials from a mask, and looks from art.
pub struct Masked {
    pub mask: Image,
    pub classifier: Classifier,
    pub art: Option<Image>,
    /// The pixels of the art that show nothing, if there are many.
    pub blank: Option<Cutout>,
    pub walls: Sides,
}

impl Plan {
    /// Fails if the named rule needs palette indices and the picture has none.
    pub fn new(contents: Contents, options: &Loader) -> Result<Self> {
        Ok(match contents {
            Contents::Level(terrain) => {
                Self::of(Recipe::Level(terrain), "the file states each pixel's material")
            }
            Contents::Hedgewars { picture, mask } => Self::hedgewars(picture, mask),
            Contents::Picture(picture) => Self::picture(picture, options)?,
            Contents::Indexed { indexed, is_saved_by_worms } => {
                Self::indexed(indexed, is_saved_by_worms, options)?
            }
            Contents::Masked { art, mask, walls } => Self::masked(art, mask, walls, options),
        })
    }

    /// The rule that gives the materials, if they come from a picture.
    pub fn rule(&self) -> Option<Rule> {
        match &self.recipe {
            Recipe::Level(_) | Recipe::Hedgewars { .. } => None,
            Recipe::Liero(_) => Some(Rule::Liero),
            Recipe::Worms(_) => Some(Rule::Worms),
            Recipe::Picture(_, classifier) | Recipe::Masked(Masked { classifier, .. }) => {
                Some(classifier.rule())
            }
        }
    }

    fn of(recipe: Recipe, reason: &str) -> Self {
        Self { recipe, reason: reason.to_owned(), warning: None }
    }

    fn hedgewars(picture: Option<Image>, mask: Option<Image>) -> Self {
        let reason = match mask {
            Some(_) => "the mask is read as Hedgewars reads it: transparent is air, red is rock",
            None => "as in Hedgewars, every pixel that is not fully transparent is dirt",
        };
        Self::of(Recipe::Hedgewars { picture, mask }, reason)
    }

    fn picture(picture: Picture, options: &Loader) -> Result<Self> {
        let air = options.air_colours();
        let threshold_or =
            |default| if options.alpha_threshold == 0 { default } else { options.alpha_threshold };
        let Choice { classifier, reason, warning } = match options.named_rule() {
            None => sky::guess(&picture, threshold_or(sky::FAINT_ALPHA)),
            Some(Rule::Key) if !air.is_empty() => {
                Cutout::of_colours(&air, picture.tolerance).because(AIR_WAS_NAMED)
            }
            Some(Rule::Key) => {
                Cutout::of_colours(&[MAGENTA], picture.tolerance).because(RULE_WAS_NAMED)
            }
            Some(Rule::Alpha) => Cutout::of_alpha(threshold_or(1)).because(RULE_WAS_NAMED),
            Some(Rule::Colours) => Classifier::Colours(Greys::Rock).because(RULE_WAS_NAMED),
            Some(Rule::Collision) => Classifier::Collision.because(RULE_WAS_NAMED),
            Some(rule @ (Rule::Liero | Rule::Worms)) => return Err(rule.needs_indices()),
        };
        Ok(Self { recipe: Recipe::Picture(picture, classifier), reason, warning })
    }

    fn indexed(indexed: Indexed, is_saved_by_worms: bool, options: &Loader) -> Result<Self> {
        Ok(match options.named_rule() {
            Some(Rule::Liero) => Self::of(Recipe::Liero(indexed), RULE_WAS_NAMED),
            Some(Rule::Worms) => Self::of(Recipe::Worms(indexed), RULE_WAS_NAMED),
            None if is_saved_by_worms => {
                Self::of(Recipe::Worms(indexed), "Worms Armageddon saved it")
            }
            None if liero::is_level(&indexed) => Self::of(
                Recipe::Liero(indexed),
                "its palette is Liero's, so its indices mean what they do in that game",
            ),
            _ => Self::picture(Picture::exact(indexed.to_image()), options)?,
        })
    }

    fn masked(art: Option<Picture>, mask: Image, walls: Sides, options: &Loader) -> Self {
        let air = options.air_colours();
        if air.is_empty() && hedgewars::is_mask(&mask) {
            return Self::hedgewars(art.map(|art| art.image), Some(mask));
        }
        let blank = art.as_ref().and_then(|art| sky::blank(art, sky::FAINT_ALPHA));
        let Choice { classifier, reason, warning } = if !air.is_empty() {
            Cutout::of_colours(&air, 0).because(AIR_WAS_NAMED)
        } else if options.rule.is_some() {
            Classifier::Collision.because("with a rule named, a mask is read by its brightness")
        } else {
            mask::guess(&mask, art.as_ref(), blank.as_ref())
        };
        let art = art.map(|art| art.image);
        Self {
            recipe: Recipe::Masked(Masked { mask, classifier, art, blank, walls }),
            reason,
            warning,
        }
    }
}
