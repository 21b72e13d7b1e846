//! Guesses how a mask marks its air, from the mask itself and from where the art is blank.

use rustc_hash::FxHashMap;

use super::classifier::{Choice, Classifier, Cutout};
use super::contents::{LOSSY_TOLERANCE, Picture};
use super::sky;
use super::survey::{BLACK, Rgb, Tones, WHITE, count, is_grey};
use super::warning::Warning;
use crate::generate::rule::luma;
use crate::picture::image::{Colour, Image};

/// A mask with more colours than these is not painted in flat colours.
const MAX_COLOURS: usize = 256;
const MAX_AIR_COLOURS: usize = 16;

/// Within this of black is dark, and within this of white is light.
const HALF_RANGE: u8 = 127;

/// `blank` marks the pixels of `art` that are transparent or magenta.
pub fn guess(mask: &Image, art: Option<&Picture>, blank: Option<&Cutout>) -> Choice {
    let is_grey = is_grey(mask);
    let under_blank = || {
        let (art, blank) = art.zip(blank)?;
        air_under(mask, is_grey, &art.image, |colour| blank.is_air(colour))
    };
    let Some(own) = by_itself(mask, is_grey) else {
        let under_sky = || {
            let sky = sky::painted_at_top(art?)?.classifier;
            air_under(mask, is_grey, &art?.image, |colour| sky.is_air(colour))
        };
        let by_art = if blank.is_some() { under_blank() } else { under_sky() };
        return by_art.unwrap_or_else(|| without_evidence(mask, is_grey));
    };
    // A mask that marks rock may have invisible walls, so the art overrules it only if it is inside out.
    let is_overruled = matches!(own.classifier, Classifier::Cutout(_))
        || art.zip(blank).is_some_and(|(art, blank)| {
            let [air, solid] = blank_pixels(&art.image, blank, mask, &own.classifier);
            solid > air
        });
    is_overruled.then(under_blank).flatten().unwrap_or(own)
}

/// Counts the blank pixels of `art` that the mask makes air, and those that it makes ground.
pub fn blank_pixels(
    art: &Image,
    blank: &Cutout,
    mask: &Image,
    classifier: &Classifier,
) -> [u64; 2] {
    let mut counts = [0; 2];
    for (run, colour) in runs(art, mask) {
        counts[usize::from(!classifier.is_air(colour))] += count(run, |art| blank.is_air(art));
    }
    counts
}

/// Each run of one colour in `mask`, with the art that lies there.
fn runs<'a>(art: &'a Image, mask: &'a Image) -> impl Iterator<Item = (&'a [Colour], Colour)> {
    let mut rest = art.colours();
    let runs = mask.colours().chunk_by(|a, b| a == b);
    runs.map_while(move |run| Some((rest.split_off(..run.len())?, run[0])))
}

/// Returns `None` for black and white, either of which may be air, and for colours with no sky.
fn by_itself(mask: &Image, is_grey: bool) -> Option<Choice> {
    if is_grey {
        let reason = "the mask has grey, so light is air, grey is dirt and dark is rock";
        return Tones::of(mask).has_painted_grey().then(|| Classifier::Collision.because(reason));
    }
    let picture = Picture::exact(mask.clone());
    let choice = match sky::blank(&picture, sky::FAINT_ALPHA) {
        Some(_) => sky::guess(&picture, sky::FAINT_ALPHA),
        None => sky::painted(&picture).filter(|choice| choice.warning.is_none())?,
    };
    Some(Choice {
        reason: format!("the mask is read as a map would be: {}", choice.reason),
        ..choice
    })
}

fn without_evidence(mask: &Image, is_grey: bool) -> Choice {
    if is_grey && sky::has_black_sky(mask, LOSSY_TOLERANCE) {
        return Cutout::of_colours(&[BLACK], HALF_RANGE)
            .because("the mask is black above white, so black is air and white is dirt");
    }
    let choice = Classifier::Collision
        .because("nothing shows which colour of the mask is air, so light is air and dark is rock");
    Choice { warning: (!is_grey).then_some(Warning::ColouredMask), ..choice }
}

/// Takes as air each colour of `mask` that lies mostly under the art's sky. Those colours must
/// account for nine tenths of that sky, and leave some ground.
fn air_under(
    mask: &Image,
    is_grey: bool,
    art: &Image,
    is_sky: impl Fn(Colour) -> bool,
) -> Option<Choice> {
    let mut tallies = FxHashMap::<Rgb, Tally>::default();
    for (run, colour) in runs(art, mask).filter(|(_, colour)| colour[3] != 0) {
        let key = match colour {
            [r, g, b, _] if !is_grey => [r, g, b],
            _ if luma(colour) <= HALF_RANGE => BLACK,
            _ => WHITE,
        };
        let tally = tallies.entry(key).or_default();
        tally.pixels += run.len() as u64;
        tally.under_sky += count(run, &is_sky);
        if tallies.len() > MAX_COLOURS {
            return None;
        }
    }
    let air = || tallies.iter().filter(|(_, tally)| tally.under_sky * 2 > tally.pixels);
    let colours: Vec<Rgb> = air().map(|(&colour, _)| colour).collect();
    let explained: u64 = air().map(|(_, tally)| tally.under_sky).sum();
    let sky: u64 = tallies.values().map(|tally| tally.under_sky).sum();
    let is_convincing = (1..=MAX_AIR_COLOURS).contains(&colours.len())
        && colours.len() < tallies.len()
        && explained * 10 >= sky * 9;
    is_convincing.then(|| {
        Cutout::of_colours(&colours, if is_grey { HALF_RANGE } else { 0 }).because(
            "the mask's colours that lie under the art's sky are air, and the rest is dirt",
        )
    })
}

#[derive(Default)]
struct Tally {
    pixels: u64,
    under_sky: u64,
}
