//! Colouring material without changing it.

use multiversion::multiversion;

use super::report::Edit;
use super::shape::Shape;
use crate::image::{Colour, Image};
use crate::limits::MAX_PAINTED;
use crate::mask::Mask;
use crate::material::MaterialSet;
use crate::store::{Cover, Grid, Tile};
use crate::terrain::Terrain;

impl Terrain {
    /// Paints all but the air in `shape`, indestructible material included, blending by the
    /// colour's alpha. The paint goes when the pixel does. It stops short of [`MAX_PAINTED`].
    pub fn paint<'a>(&mut self, shape: impl Into<Shape<'a>>, colour: Colour) -> Edit {
        let (shape, mut edit) = (shape.into(), Edit::default());
        if colour[3] != 0 {
            edit.reach = shape.reach(self.bounds());
            edit.painted = paint(&mut self.grid, &shape, MaterialSet::MATTER, |tile, _, cover| {
                tile.set_paint(tile.paint().with(cover, |_| move |_| colour));
            });
        }
        edit
    }
}

/// Paints the pixels of `mask` that are of `materials` with those of `image`, and counts them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(crate) fn paint_image(
    grid: &mut Grid,
    image: &Image,
    mask: &Mask,
    at: [i32; 2],
    materials: MaterialSet,
) -> u64 {
    paint(
        grid,
        &Shape::mask(mask, at),
        materials,
        #[inline(always)]
        |tile, origin, cover| paint_tile_from(tile, origin, cover, image, at),
    )
}

#[inline(always)]
fn paint(
    grid: &mut Grid,
    shape: &Shape,
    materials: MaterialSet,
    paint_tile: impl Fn(&mut Tile, [i32; 2], &Cover),
) -> u64 {
    let mut painted = 0;
    shape.for_each_tile(
        grid.bounds(),
        grid,
        #[inline(always)]
        |grid, origin| !grid.tile(origin).materials().and(materials).is_empty(),
        #[inline(always)]
        |grid, origin, cover| {
            let tile = grid.tile(origin);
            cover.update(tile.filled(), |cover, filled| cover & filled);
            tile.exclude(cover, tile.materials().without(materials));
            let count = cover.count();
            if count > 0 && painted + u64::from(count) <= MAX_PAINTED {
                painted += u64::from(count);
                grid.edit(
                    origin,
                    #[inline(always)]
                    |tile| paint_tile(tile, origin, cover),
                );
            }
        },
    );
    painted
}

/// The covered pixels must lie in `image`, whose top left pixel is on `at`.
#[inline(always)]
pub(super) fn paint_tile_from(
    tile: &mut Tile,
    origin: [i32; 2],
    cover: &Cover,
    image: &Image,
    at: [i32; 2],
) {
    let [left, top] = [origin[0] - at[0], origin[1] - at[1]];
    tile.set_paint(tile.paint().with(cover, |y| {
        let row = image.row((top + y as i32) as usize);
        move |x| row[(left + x as i32) as usize]
    }));
}
