//! Measurements of a picture, on which guesses and warnings rest.

use crate::generate::rule::{MIDDLE_TONES, by_luma, luma};
use crate::geometry::Rect;
use crate::material::Material;
use crate::picture::image::{Colour, Image};

pub type Rgb = [u8; 3];

pub const BLACK: Rgb = [0; 3];
pub const WHITE: Rgb = [255; 3];
pub const MAGENTA: Rgb = [255, 0, 255];

/// In a mask, channels further apart than this make a colour rather than a grey.
const GREY_SPREAD: u8 = 48;

/// Whether `count` is at most a hundredth of `total`, and so may be stray pixels.
pub fn is_negligible(count: u64, total: u64) -> bool {
    count * 100 <= total
}

#[inline]
pub fn count(colours: &[Colour], test: impl Fn(Colour) -> bool) -> u64 {
    // Skies and masks are mostly flat, and a flat chunk needs only one test.
    let (chunks, rest) = colours.as_chunks::<32>();
    let each = |colours: &[Colour]| colours.iter().map(|&colour| u32::from(test(colour))).sum();
    let in_chunk = |chunk: &[Colour; 32]| match chunk[0] == chunk[31] && chunk[1..] == chunk[..31] {
        true => 32 * u32::from(test(chunk[0])),
        false => each(chunk),
    };
    (chunks.iter().map(in_chunk).sum::<u32>() + each(rest)).into()
}

/// Whether more than `limit` pixels pass `test`. It stops as soon as they do.
pub fn exceeds(image: &Image, limit: u64, test: impl Fn(Colour) -> bool) -> bool {
    let mut total = 0;
    image.colours().chunks(1 << 14).any(|colours| {
        total += count(colours, &test);
        total > limit
    })
}

/// Whether over a hundredth of the pixels pass `test`.
pub fn is_common(image: &Image, test: impl Fn(Colour) -> bool) -> bool {
    exceeds(image, image.bounds().pixel_count() / 100, test)
}

/// Whether each of red, green and blue is within `tolerance` of `rgb`.
#[inline]
pub fn is_near([r, g, b, _]: Colour, rgb: Rgb, tolerance: u8) -> bool {
    r.abs_diff(rgb[0]).max(g.abs_diff(rgb[1])).max(b.abs_diff(rgb[2])) <= tolerance
}

/// Returns a test for opaque pixels within `tolerance` of `rgb`.
#[inline]
pub fn opaque(rgb: Rgb, tolerance: u8) -> impl Fn(Colour) -> bool + Copy {
    // Two channels are compared at once, each in 16 bits, so that a loop over pixels is vectorised.
    const CARRIES: u32 = 0x0100_0100;
    let halves = |colour: Colour| {
        let word = u32::from_le_bytes(colour);
        [word & 0x00ff_00ff, word >> 8 & 0x00ff_00ff]
    };
    let [low, high] = [u8::saturating_sub, u8::saturating_add].map(|widen| {
        let [r, g, b] = rgb.map(|channel| widen(channel, tolerance));
        halves([r, g, b, 255])
    });
    move |colour| {
        let own = halves(colour);
        let is_within = |i: usize| (own[i] + CARRIES - low[i]) & (high[i] + CARRIES - own[i]);
        is_within(0) & is_within(1) & CARRIES == CARRIES
    }
}

pub fn is_opaque(image: &Image) -> bool {
    !exceeds(image, 0, |colour| colour[3] != 255)
}

/// Whether next to no visible pixel has a colour.
pub fn is_grey(image: &Image) -> bool {
    !is_common(image, |[r, g, b, a]| (a != 0) & (r.max(g).max(b) - r.min(g).min(b) > GREY_SPREAD))
}

pub fn is_blue([r, g, b]: Rgb) -> bool {
    b >= g && b.saturating_sub(r) > 16
}

pub fn fills_top_row(image: &Image, test: impl Fn(Colour) -> bool) -> bool {
    count(image.row(0), test) * 2 > image.width().into()
}

pub fn fills_bottom_row(image: &Image, test: impl Fn(Colour) -> bool) -> bool {
    count(image.row(image.height() as usize - 1), test) * 2 > image.width().into()
}

/// The opaque colour that fills most of the top row, within `tolerance`, if there is one.
pub fn top_colour(image: &Image, tolerance: u8) -> Option<Rgb> {
    // If most pixels have one colour, it is the median in each channel.
    let levels: [u8; 256] = std::array::from_fn(|level| level as u8);
    let median = [0, 1, 2].map(|channel| {
        let is_too_low = |&level: &u8| !fills_top_row(image, |colour| colour[channel] <= level);
        levels.partition_point(is_too_low) as u8
    });
    fills_top_row(image, opaque(median, tolerance)).then_some(median)
}

/// How a picture's visible pixels divide into the three ranges of brightness of a collision mask.
#[derive(Default)]
pub struct Tones {
    dark: ToneRange,
    middle: ToneRange,
    light: ToneRange,
    has_thick_grey: bool,
}

#[derive(Default)]
struct ToneRange {
    pixels: u64,
    /// The pixels of its commonest tone.
    commonest: u64,
}

impl Tones {
    pub fn of(image: &Image) -> Self {
        let mut histogram = [0_u64; 256];
        for run in image.colours().chunk_by(|a, b| a == b).filter(|run| run[0][3] != 0) {
            histogram[usize::from(luma(run[0]))] += run.len() as u64;
        }
        let mut tones = Self::default();
        for (luma, pixels) in (0..=u8::MAX).zip(histogram) {
            let range = match luma {
                _ if luma < MIDDLE_TONES.start => &mut tones.dark,
                _ if luma < MIDDLE_TONES.end => &mut tones.middle,
                _ => &mut tones.light,
            };
            range.pixels += pixels;
            range.commonest = range.commonest.max(pixels);
        }
        tones.has_thick_grey = tones.middle.pixels > 0 && has_thick_grey(image);
        tones
    }

    /// Whether middle grey was painted. Anti-aliasing leaves only thin lines of it, and blurring
    /// leaves a little in many tones.
    pub fn has_painted_grey(&self) -> bool {
        let Self { dark, middle, light, has_thick_grey } = self;
        *has_thick_grey && (middle.is_flat() || middle.pixels * 9 > dark.pixels.min(light.pixels))
    }

    /// Whether the ground is one flat grey and one flat black, as in a collision mask.
    pub fn is_flat_grey_and_black(&self) -> bool {
        self.has_thick_grey && self.middle.is_flat() && self.dark.is_flat()
    }
}

impl ToneRange {
    fn is_flat(&self) -> bool {
        self.commonest * 3 > self.pixels * 2
    }
}

/// Whether middle tones fill a square of 3×3 pixels. In a tiny picture, a smaller square will do.
fn has_thick_grey(image: &Image) -> bool {
    let side = (image.width().min(image.height()) / 8).clamp(1, 3);
    let is_grey = |pixel| by_luma(image.colour_at(pixel)) == Material::DIRT;
    let mut corners = image.bounds().pixels().filter(|&pixel| is_grey(pixel));
    corners.any(|[x, y]| Rect::new(x, y, side, side).pixels().all(is_grey))
}

/// Returns whether a picture is only a mask: black, white and at most one grey, but for its soft edges.
/// Such a picture is no art.
pub fn is_bare_mask(image: &Image) -> bool {
    const NEAR: usize = 12;
    let mut lumas = [0_u64; 256];
    for run in image.colours().chunk_by(|a, b| a == b).filter(|run| run[0][3] != 0) {
        let [red, green, blue, _] = run[0];
        if red.abs_diff(green).max(green.abs_diff(blue)) > NEAR as u8 {
            return false;
        }
        lumas[usize::from(green)] += run.len() as u64;
    }
    let greys = &lumas[NEAR..256 - NEAR];
    let commonest =
        greys.windows(NEAR / 2).map(|alike| alike.iter().sum::<u64>()).max().unwrap_or(0);
    (greys.iter().sum::<u64>() - commonest) * 20 <= lumas.iter().sum()
}
