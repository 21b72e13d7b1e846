//! Guesses which pixels of a picture are air, when no rule is named.

use super::classifier::{Choice, Classifier, Cutout, Greys};
use super::contents::{LOSSY_TOLERANCE, Picture};
use super::liero_palette::AIR_COLOURS;
use super::survey::{
    BLACK, MAGENTA, Rgb, Tones, count, exceeds, fills_bottom_row, fills_top_row, is_blue,
    is_common, is_negligible, is_opaque, opaque, top_colour,
};
use super::warning::Warning;
use crate::generate::rule::by_colours;
use crate::material::Material;
use crate::picture::image::{Colour, Image};

/// Alpha under a tenth is too faint to see, so it is air.
pub const FAINT_ALPHA: u8 = 26;

/// The bands of a gradient are closer together than this, in each channel.
const GRADIENT_STEP: u8 = 12;

/// Chooses how to read a picture. If it has no sky, the choice is one that finds next to no air.
pub fn guess(picture: &Picture, alpha_threshold: u8) -> Choice {
    match blank(picture, alpha_threshold) {
        Some(blank) if blank.colours.is_empty() => {
            blank.because("it has transparent pixels, so those are air")
        }
        Some(blank) => blank.because("its sky is magenta, so that is air"),
        None if is_opaque(&picture.image) => painted(picture).unwrap_or_else(|| {
            Classifier::Colours(Greys::RockUnlessShading)
                .because("no sky was found, so only white is air")
        }),
        // A few transparent pixels may be strays, or may be all the air that a cave has.
        None => painted_at_top(picture).unwrap_or_else(|| {
            Cutout::of_alpha(alpha_threshold)
                .because("no sky was found, so only transparent pixels are air")
        }),
    }
}

/// The pixels that the artist left without art, if there are many: transparent or magenta.
pub fn blank(picture: &Picture, alpha_threshold: u8) -> Option<Cutout> {
    let image = &picture.image;
    let is_clear = |colour: Colour| colour[3] < alpha_threshold;
    let has_clear = is_common(image, is_clear);
    let is_other_air = |colour| is_clear(colour) || (!has_clear && is_white(colour));
    match magenta_tolerance(picture, is_other_air) {
        Some(tolerance) => Some(Cutout { colours: vec![MAGENTA], tolerance, alpha_threshold }),
        None => has_clear.then(|| Cutout::of_alpha(alpha_threshold)),
    }
}

/// If magenta is the sky, returns how far it strays. It must be more of the top row than the other
/// air is. If that is a draw, as in a cave, the whole picture decides.
fn magenta_tolerance(picture: &Picture, is_other_air: impl Fn(Colour) -> bool) -> Option<u8> {
    let (top, all) = (picture.image.row(0), picture.image.colours());
    let near = count(all, opaque(MAGENTA, LOSSY_TOLERANCE));
    if is_negligible(near, all.len() as u64) {
        return None;
    }
    // Pixels that were once a JPEG show it: most of their magenta is a little off.
    let is_noisy = count(all, opaque(MAGENTA, 0)) * 2 < near;
    let tolerance = if is_noisy { LOSSY_TOLERANCE } else { picture.tolerance };
    let is_magenta = opaque(MAGENTA, tolerance);
    let order = (count(top, is_magenta).cmp(&count(top, &is_other_air)))
        .then_with(|| count(all, is_magenta).cmp(&count(all, &is_other_air)));
    order.is_gt().then_some(tolerance)
}

/// A sky that was painted in an ordinary colour.
pub fn painted(picture: &Picture) -> Option<Choice> {
    let image = &picture.image;
    if has_liero_air(image) {
        let choice = Cutout::of_colours(&AIR_COLOURS, 0)
            .because("it has the dark browns of Liero's air, so those are air");
        return Some(Choice { warning: Some(Warning::PaletteLost), ..choice });
    }
    if is_common(image, is_white) {
        return Some(with_white(picture));
    }
    let top = top_colour(image, picture.tolerance);
    let is_black = opaque(BLACK, picture.tolerance);
    let is_silhouette = top.is_some_and(is_blue) && fills_bottom_row(image, is_black);
    let black = count(image.colours(), is_black);
    if black * 10 > image.bounds().pixel_count() && !is_silhouette {
        let choice = Cutout::of_colours(&[BLACK], picture.tolerance)
            .because("it has no other air and over a tenth is black, so black is air");
        return leaves_ground(image, black).then_some(choice);
    }
    flat_sky(picture, top?)
}

/// Like `painted`, but only if that sky fills the top row.
pub fn painted_at_top(picture: &Picture) -> Option<Choice> {
    painted(picture).filter(|sky| {
        sky.warning.is_none() && fills_top_row(&picture.image, |c| sky.classifier.is_air(c))
    })
}

/// Whether black fills the top row and not the bottom one, as a night sky over ground does.
pub fn has_black_sky(image: &Image, tolerance: u8) -> bool {
    let is_black = opaque(BLACK, tolerance);
    fills_top_row(image, is_black) && !fills_bottom_row(image, is_black)
}

fn with_white(picture: &Picture) -> Choice {
    let image = &picture.image;
    // Lossy compression tints a few pixels even of a grey picture.
    let noise = if picture.tolerance > 0 { image.bounds().pixel_count() / 1000 } else { 0 };
    if exceeds(image, noise, |colour| by_colours(colour) == Material::DIRT) {
        Classifier::Colours(Greys::RockUnlessShading).because(
            "it has white, so that is air; grey is rock, except for specks and shading; colours are dirt",
        )
    } else if Tones::of(image).is_flat_grey_and_black() {
        Classifier::Collision
            .because("it is white, grey and black like a mask, so those are air, dirt and rock")
    } else if has_black_sky(image, picture.tolerance) {
        Cutout::of_colours(&[BLACK], picture.tolerance)
            .because("it has no colours and its sky is black, so black is air")
    } else {
        Classifier::Colours(Greys::Dirt)
            .because("it has no colours, so white is air and the rest is dirt")
    }
}

/// `top` is the colour of the top row.
fn flat_sky(picture: &Picture, top: Rgb) -> Option<Choice> {
    let Picture { image, tolerance } = picture;
    let sky = count(image.colours(), opaque(top, *tolerance));
    let with_next_bands = count(image.colours(), opaque(top, tolerance + GRADIENT_STEP));
    let is_gradient = (with_next_bands - sky) * 4 > sky;
    if is_gradient || is_negligible(sky, image.bounds().pixel_count()) || !leaves_ground(image, sky)
    {
        return None;
    }
    let [r, g, b] = top;
    let choice = Cutout::of_colours(&[top], *tolerance).because(format!(
        "it has no other air and {r:02x}{g:02x}{b:02x} fills the top row, so that colour is air"
    ));
    let may_be_ground = !is_blue(top) && fills_bottom_row(image, opaque(top, *tolerance));
    Some(Choice { warning: may_be_ground.then_some(Warning::GroundAsSky), ..choice })
}

fn leaves_ground(image: &Image, air: u64) -> bool {
    let all = image.bounds().pixel_count();
    !is_negligible(all - air, all)
}

#[inline]
fn is_white(colour: Colour) -> bool {
    by_colours(colour) == Material::AIR
}

/// Whether over a tenth of a sample of its pixels have exactly the colours of Liero's air.
fn has_liero_air(image: &Image) -> bool {
    let sample = image.colours().iter().step_by(61);
    let size = sample.len();
    sample.filter(|&&[r, g, b, _]| AIR_COLOURS.contains(&[r, g, b])).count() * 10 > size
}
