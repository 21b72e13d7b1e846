//! Tells the shading of textured art from grey that was painted as rock.

use smallvec::{SmallVec, smallvec};

use super::survey::count;
use crate::generate::rule::by_colours;
use crate::geometry::Rect;
use crate::material::Material;
use crate::picture::image::{Colour, Image};
use crate::picture::mask::Mask;

/// A patch of fewer pixels than this is a speck, unless it is a hundredth of the picture.
const SMALLEST_ROCK: usize = 16;

type Patch = SmallVec<[[i32; 2]; SMALLEST_ROCK]>;

/// Whether a colour is a deep shadow or a pale highlight of some hue. Its channels are close only
/// because it is near black or white.
#[inline]
pub fn is_tinted([r, g, b, _]: Colour) -> bool {
    let (darkest, lightest) = (r.min(g).min(b), r.max(g).max(b));
    let room = lightest.min(255 - darkest);
    lightest - darkest > 4 + room / 4
}

#[inline]
fn is_rock(colour: Colour) -> bool {
    (by_colours(colour) == Material::ROCK) & !is_tinted(colour)
}

/// Returns the grey pixels that lie in patches too small to be meant as rock.
pub fn specks(image: &Image) -> Mask {
    let smallest = SMALLEST_ROCK.min(image.colours().len() / 100);
    let is_rock_at = |pixel| is_rock(image.colour_at(pixel));
    // In reading order, a patch's first pixel has no rock to its left or above it.
    let may_start_patch = |&[x, y]: &[i32; 2]| {
        is_rock_at([x, y])
            && ![[x - 1, y], [x - 1, y - 1], [x, y - 1], [x + 1, y - 1]].into_iter().any(is_rock_at)
    };
    let pixels = (0..image.height() as i32)
        .filter(|&y| count(image.row(y as usize), is_rock) > 0)
        .flat_map(|y| (0..image.width() as i32).map(move |x| [x, y]))
        .filter(may_start_patch)
        .filter_map(|start| patch_smaller_than(smallest, start, is_rock_at))
        .flatten();
    Mask::of_pixels(image.width(), image.height(), pixels)
}

/// Flood fills from `start`, and gives up at `limit` pixels.
fn patch_smaller_than(
    limit: usize,
    start: [i32; 2],
    is_inside: impl Fn([i32; 2]) -> bool,
) -> Option<Patch> {
    let mut patch: Patch = smallvec![start];
    let mut visited = 0;
    while patch.len() < limit {
        let Some(&pixel) = patch.get(visited) else { return Some(patch) };
        visited += 1;
        for near in Rect::of_pixel(pixel).grown(1).pixels() {
            if is_inside(near) && !patch.contains(&near) {
                patch.push(near);
            }
        }
    }
    None
}
