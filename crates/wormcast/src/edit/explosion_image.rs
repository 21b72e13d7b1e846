//! Reads an explosion image as its artist meant it, in spite of off-whites and soft edges.

use rustc_hash::FxHashSet;

use crate::geometry::Rect;
use crate::picture::image::{CLEAR, Colour, Image};

pub const WHITE: Colour = [255; 4];
const MAGENTA: Colour = [255, 0, 255, 255];

/// A pixel that is at least this much magenta, out of 255, is the background with some noise.
const BACKGROUND_SHARE: u8 = 230;

/// Returns `image` with its hole in pure white, and transparent where it does nothing.
pub fn plain(image: &Image) -> Image {
    let is_changed =
        |colour: &Colour| is_magenta(*colour) || (is_white(*colour) && *colour != WHITE);
    if is_lone_shape(image) {
        return image.recoloured(|colour| if colour[3] >= 128 { WHITE } else { CLEAR });
    }
    if !image.colours().iter().any(is_changed) {
        return image.clone();
    }
    let colours = without_magenta(image);
    Image::from_fn_unchecked(image.width(), image.height(), |x, y| {
        match colours[index(image, [x, y])] {
            colour if is_white(colour) => WHITE,
            colour => colour,
        }
    })
}

/// The inverse of `plain`. A stain of one colour goes on magenta, so that it is not taken for a hole.
pub fn from_plain(plain: Image) -> Image {
    if !is_lone_shape(&plain) {
        return plain;
    }
    plain.recoloured(|colour| if colour[3] == 0 { MAGENTA } else { colour })
}

fn is_white([r, g, b, a]: Colour) -> bool {
    r.min(g).min(b) >= 240 && a != 0
}

fn is_magenta(colour: Colour) -> bool {
    magenta_share(colour) >= BACKGROUND_SHARE && colour[3] != 0
}

/// How much magenta, out of 255, is blended into a colour. It is exact if the rest is a grey.
fn magenta_share([r, g, b, _]: Colour) -> u8 {
    r.min(b).saturating_sub(g)
}

/// Whether it is a mostly opaque shape of one colour, other than white, on a transparent ground.
/// A translucent shape is a stain.
fn is_lone_shape(image: &Image) -> bool {
    let visible = || image.colours().iter().filter(|colour| colour[3] != 0);
    let Some(&first) = visible().next() else { return false };
    !is_white(first)
        && !is_magenta(first)
        && visible().all(|colour| colour[..3] == first[..3])
        && visible().count() < image.colours().len()
        && visible().filter(|colour| colour[3] == 255).count() * 2 > visible().count()
}

/// Turns the magenta background into transparency, and so too its share of each blended pixel that
/// is joined to it. Purple that is painted flat, or is cut off from the background, stays.
fn without_magenta(image: &Image) -> Vec<Colour> {
    let is_tinted = |colour: Colour| magenta_share(colour) > 0 && !is_magenta(colour);
    let is_flat = |&[x, y]: &[i32; 2]| {
        let own = image.colour_at([x, y]);
        is_tinted(own) && Rect::new(x, y, 2, 2).pixels().all(|near| image.colour_at(near) == own)
    };
    let painted: FxHashSet<Colour> =
        image.bounds().pixels().filter(is_flat).map(|pixel| image.colour_at(pixel)).collect();

    let mut colours = image.colours().to_vec();
    let mut frontier = Vec::new();
    for start in image.bounds().pixels().filter(|&pixel| is_magenta(image.colour_at(pixel))) {
        colours[index(image, start)] = CLEAR;
        frontier.push(start);
        while let Some(pixel) = frontier.pop() {
            for near in Rect::of_pixel(pixel).grown(1).intersection(image.bounds()).pixels() {
                let colour = &mut colours[index(image, near)];
                // Only opaque pixels were blended, and unblending leaves them translucent.
                if colour[3] == 255 && is_tinted(*colour) && !painted.contains(colour) {
                    *colour = unblended(*colour);
                    frontier.push(near);
                }
            }
        }
    }
    colours
}

/// The translucent colour that looks like `colour` when it is laid over magenta.
fn unblended(colour: Colour) -> Colour {
    let [r, g, b, _] = colour;
    let share = magenta_share(colour);
    let alpha = 255 - share;
    let [r, g, b] =
        [r - share, g, b - share].map(|own| (u32::from(own) * 255 / u32::from(alpha)) as u8);
    [r, g, b, alpha]
}

fn index(image: &Image, [x, y]: [i32; 2]) -> usize {
    y as usize * image.width() as usize + x as usize
}
