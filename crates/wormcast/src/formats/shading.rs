//! Tells the shading of textured art from grey that was painted as rock.

use smallvec::{SmallVec, smallvec};

use crate::edit::{Replace, Shape};
use crate::geometry::Rect;
use crate::material::{Material, MaterialSet};
use crate::picture::image::Colour;
use crate::picture::mask::Mask;
use crate::terrain::Terrain;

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

/// Turns into dirt each patch of rock that is too small to be meant as rock.
pub fn soften_specks(terrain: &mut Terrain) {
    let (width, height) = (terrain.width(), terrain.height());
    let smallest = SMALLEST_ROCK.min((terrain.bounds().pixel_count() / 100) as usize);
    let rock_from = |x, y| terrain.store.materials_row([x, y], MaterialSet::of(Material::ROCK));
    // In reading order, a patch's first pixel has no rock to its left or above it.
    let first_pixels = |[x, y]: [i32; 2]| {
        let mut bits = rock_from(x, y);
        if bits != 0 {
            bits &= !rock_from(x - 1, y);
            bits &= !(rock_from(x - 1, y - 1) | rock_from(x, y - 1) | rock_from(x + 1, y - 1));
        }
        (bits.trailing_zeros() as i32..64)
            .filter(move |bit| bits >> bit & 1 != 0)
            .map(move |bit| [x + bit, y])
    };
    let specks = (0..height as i32)
        .flat_map(|y| (0..width as i32).step_by(64).map(move |x| [x, y]))
        .flat_map(first_pixels)
        .filter_map(|start| {
            patch_smaller_than(smallest, start, |at| terrain.material_at(at) == Material::ROCK)
        })
        .flatten();
    let specks = Mask::of_pixels(width, height, specks);
    terrain.fill(Shape::mask(&specks, [0, 0]), Material::DIRT, Replace::Everything);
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
