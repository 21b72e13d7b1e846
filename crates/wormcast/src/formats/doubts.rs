//! Guessing how a picture was meant, and noticing when a guess may be wrong.

use super::loaded::Warning;
use crate::edit::Stamp;
use crate::generate::rule::{Rule, by_alpha, by_colours};
use crate::material::Material;
use crate::picture::image::{BLACK, Colour, Image, MAGENTA};
use crate::terrain::Terrain;

/// Channels further apart than this make a colour, not a grey.
const GREY_SPREAD: u8 = 48;

/// Whether a count is so small a part that it may be strays: a hundredth, or less.
pub fn is_next_to_none(count: u64, of: u64) -> bool {
    count * 100 <= of
}

pub fn count(colours: &[Colour], test: impl Fn(Colour) -> bool) -> u64 {
    colours.iter().filter(|&&colour| test(colour)).count() as u64
}

fn abounds(image: &Image, test: impl Fn(Colour) -> bool) -> bool {
    !is_next_to_none(count(image.colours(), test), image.bounds().pixel_count())
}

pub fn is_opaque(image: &Image) -> bool {
    image.colours().iter().all(|colour| colour[3] == 255)
}

/// Whether `colour` is more like a sky than what is taken for air: more of the top row or, failing
/// that, more of the picture.
fn is_sky(image: &Image, colour: Colour, is_air: impl Fn(Colour) -> bool) -> bool {
    let claim =
        |test: &dyn Fn(Colour) -> bool| (count(image.row(0), test), count(image.colours(), test));
    abounds(image, |own| own == colour) && claim(&|own| own == colour) > claim(&is_air)
}

pub fn has_magenta_sky(image: &Image) -> bool {
    is_sky(image, MAGENTA, |colour| by_colours(colour) == Material::AIR)
}

pub fn default_rule(image: &Image, alpha_threshold: u8) -> Rule {
    let is_clear = |colour| by_alpha(colour, alpha_threshold) == Material::AIR;
    match is_opaque(image) {
        true if has_magenta_sky(image) => Rule::Key,
        true => Rule::Colours,
        false if is_sky(image, MAGENTA, is_clear) => Rule::Key,
        false => Rule::Alpha,
    }
}

/// How many pixels of a terrain are of a material that passes `test`.
fn pixels_of(terrain: &Terrain, test: impl Fn(Material) -> bool) -> u64 {
    terrain.material_counts().into_iter().filter(|entry| test(entry.0)).map(|entry| entry.1).sum()
}

fn lacks(terrain: &Terrain, material: Material) -> bool {
    is_next_to_none(pixels_of(terrain, |own| own == material), terrain.bounds().pixel_count())
}

/// Whether so little of the ground is dirt that it may be strays. A lone island is no such case.
fn lacks_dirt(terrain: &Terrain) -> bool {
    let dirt = pixels_of(terrain, |material| material == Material::DIRT);
    is_next_to_none(dirt, pixels_of(terrain, |material| material != Material::AIR))
}

/// The doubts about what a rule, which nobody chose, made of a picture.
pub fn about_picture(image: &Image, rule: Rule, terrain: &Terrain) -> Vec<Warning> {
    let mut warnings = Vec::new();
    if lacks(terrain, Material::AIR) {
        warnings.push(Warning::NoAir(rule));
    }
    if lacks_dirt(terrain) {
        warnings.push(Warning::NothingDestructible(rule));
    }
    if warnings.is_empty() && rule != Rule::Key {
        let air = pixels_of(terrain, |material| material == Material::AIR);
        let has_black_top = count(image.row(0), |c| c == BLACK) * 2 > image.width().into();
        if rule == Rule::Colours && has_black_top && count(image.colours(), |c| c == BLACK) > air {
            warnings.push(Warning::BlackSky);
        } else if abounds(image, |colour| colour == MAGENTA) {
            warnings.push(Warning::MagentaGround);
        }
    }
    warnings
}

/// The doubt about a colour that was named as air.
pub fn about_key(terrain: &Terrain) -> Option<Warning> {
    lacks(terrain, Material::AIR).then_some(Warning::NoAir(Rule::Key))
}

pub fn is_grey(mask: &Image) -> bool {
    !abounds(mask, |[r, g, b, a]| a != 0 && r.max(g).max(b) - r.min(g).min(b) > GREY_SPREAD)
}

/// The doubt about a mask that was read by its brightness.
pub fn about_mask(mask: &Image, terrain: &Terrain) -> Option<Warning> {
    if !is_grey(mask) {
        Some(Warning::ColouredMask)
    } else if lacks_dirt(terrain) {
        Some(Warning::TwoColourMask)
    } else {
        lacks(terrain, Material::AIR).then_some(Warning::NoAir(Rule::Collision))
    }
}

/// The doubt about a plain Liero level, which any bytes make. Most indices are barrier, and yet
/// real levels have little of it.
pub fn about_plain_level(bytes: &[u8], terrain: &Terrain) -> Option<Warning> {
    let is_text = bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    let barrier = pixels_of(terrain, |material| material == Material::BARRIER);
    (is_text || barrier * 2 > terrain.bounds().pixel_count()).then_some(Warning::UnlikeLevel)
}

impl Stamp {
    /// A sign that it was drawn for a game which marks the hole in another colour.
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
