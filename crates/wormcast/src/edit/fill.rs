//! Adding material.

use super::paint::paint_tile_from;
use super::report::Edit;
use super::shape::Shape;
use crate::image::Image;
use crate::mask::Mask;
use crate::material::{Material, MaterialSet};
use crate::store::{Cover, Tile};
use crate::terrain::Terrain;

/// Which pixels a fill may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Replace {
    /// Only air.
    Air,
    /// Air and whatever is destructible.
    Destructible,
    /// All of them.
    Everything,
}

impl Terrain {
    /// Turns the pixels of `shape` that `replace` allows to `material`.
    ///
    /// They show that material's own look, never the art or paint that was there before.
    /// Filling everything with air erases even what is indestructible.
    pub fn fill<'a>(
        &mut self,
        shape: impl Into<Shape<'a>>,
        material: Material,
        replace: Replace,
    ) -> Edit {
        self.fill_and(&shape.into(), material, replace, |_, _, _| {})
    }

    /// Adds a picture, such as a girder or a bridge, as terrain of one material.
    ///
    /// `at` is its top left pixel. Fully transparent pixels are left out, and the material's look
    /// shows through partly transparent ones.
    pub fn place_image(
        &mut self,
        image: &Image,
        at: [i32; 2],
        material: Material,
        replace: Replace,
    ) -> Edit {
        let mask =
            Mask::drawn(image.width(), image.height(), |x, y| image.colour_at([x, y])[3] != 0);
        self.place_masked(image, &mask, at, material, replace)
    }

    /// `mask` is the size of `image`. Where the image is transparent, the material's look shows.
    pub(crate) fn place_masked(
        &mut self,
        image: &Image,
        mask: &Mask,
        at: [i32; 2],
        material: Material,
        replace: Replace,
    ) -> Edit {
        self.fill_and(&Shape::mask(mask, at), material, replace, |tile, origin, cover| {
            paint_tile_from(tile, origin, cover, image, at);
        })
    }

    /// Fills, and calls `finish` for each tile with the pixels that it gained.
    fn fill_and(
        &mut self,
        shape: &Shape,
        material: Material,
        replace: Replace,
        finish: impl Fn(&mut Tile, [i32; 2], &Cover),
    ) -> Edit {
        let spared = match replace {
            Replace::Air => MaterialSet::MATTER,
            Replace::Destructible => MaterialSet::MATTER.without(self.catalogue.destructible()),
            Replace::Everything => MaterialSet::default(),
        };
        let (map, has_art) = (self.bounds(), self.front.is_some());
        let mut edit = Edit::default();
        edit.reach = shape.reach(map);
        shape.for_each_tile(
            map,
            &mut self.grid,
            |_, _| true,
            |grid, origin, cover| {
                cover.update(&grid.tile(origin).plane_of(spared), |cover, spared| cover & !spared);
                let count = cover.count();
                if count == 0 {
                    return;
                }
                grid.edit(origin, |tile| {
                    let mut replaced = cover.clone();
                    let replaced_count = replaced.restrict(tile.filled());
                    tile.remove(&replaced, replaced_count, MaterialSet::MATTER, |gone, count| {
                        edit.count_removed(gone, count)
                    });
                    if material == Material::AIR {
                        return;
                    }
                    edit.added += u64::from(count);
                    tile.add(cover, material);
                    if !tile.paint().is_empty() {
                        tile.set_paint(tile.paint().without(cover));
                    }
                    if has_art {
                        let mut refilled = *tile.refilled();
                        cover.set(&mut refilled);
                        tile.set_refilled(refilled);
                    }
                    finish(tile, origin, cover);
                });
            },
        );
        edit
    }
}
