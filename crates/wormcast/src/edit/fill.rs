//! Adding material.

use super::report::Edit;
use super::shape::Shape;
use crate::material::{Material, MaterialSet};
use crate::picture::image::{CLEAR, Image, over};
use crate::picture::mask::Mask;
use crate::store::{FillOptions, PaintSource};
use crate::terrain::Terrain;

/// Selects which existing pixels a fill may overwrite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Replace {
    /// Only air.
    Air,
    /// Air and destructible materials.
    Destructible,
    /// Every pixel, including indestructible materials.
    Everything,
}

impl Terrain {
    /// Fills `shape` with `material`, overwriting only the pixels that `replace` allows.
    ///
    /// Filled pixels show the material's own look, never the art or paint that was there before.
    /// Filling with air and [`Replace::Everything`] erases even indestructible materials.
    ///
    /// Water in the shape is pushed aside. Water that is sealed in and has nowhere to go stays, and
    /// its pixels are not filled.
    pub fn fill<'a>(
        &mut self,
        shape: impl Into<Shape<'a>>,
        material: Material,
        replace: Replace,
    ) -> Edit {
        self.fill_with(shape.into(), material, replace, None)
    }

    /// Adds an image, such as a girder or a bridge, to the terrain as ground of one material.
    ///
    /// `at` is the position of the image's top left pixel. Fully transparent pixels are skipped,
    /// and partly transparent pixels are blended over the background.
    pub fn place_image(
        &mut self,
        image: &Image,
        at: [i32; 2],
        material: Material,
        replace: Replace,
    ) -> Edit {
        let mask =
            Mask::drawn(image.width(), image.height(), |x, y| image.colour_at([x, y])[3] != 0);
        let shown = Image::drawn(image.width(), image.height(), |x, y| {
            let pixel = [at[0].saturating_add(x), at[1].saturating_add(y)];
            let behind = if self.store.contains(pixel) { self.colour_behind(pixel) } else { CLEAR };
            over(image.colour_at([x, y]), behind)
        });
        self.place_masked(&shown, &mask, at, material, replace)
    }

    /// Fills the set pixels of `mask` with the colours of `image`, unblended. Both must be the same
    /// size.
    pub(crate) fn place_masked(
        &mut self,
        image: &Image,
        mask: &Mask,
        at: [i32; 2],
        material: Material,
        replace: Replace,
    ) -> Edit {
        self.fill_with(
            Shape::mask(mask, at),
            material,
            replace,
            Some(PaintSource::Picture(image, at)),
        )
    }

    fn fill_with(
        &mut self,
        shape: Shape,
        material: Material,
        replace: Replace,
        source: Option<PaintSource>,
    ) -> Edit {
        let spared = match replace {
            Replace::Air => MaterialSet::NON_AIR,
            Replace::Destructible => MaterialSet::NON_AIR.without(self.catalogue.destructible()),
            Replace::Everything => MaterialSet::default(),
        };
        self.displacing(shape, |terrain| terrain.fill_sparing(shape, material, spared, source))
    }

    fn fill_sparing(
        &mut self,
        shape: Shape,
        material: Material,
        spared: MaterialSet,
        source: Option<PaintSource>,
    ) -> Edit {
        let options = FillOptions { material, spared, marks: self.front().is_some(), source };
        shape.edit(self.bounds(), |stencil, edit| {
            edit.added = self.store.fill(stencil, edit.reach, &options, &mut edit.removed);
        })
    }

    /// Turns every destructible pixel in `shape` into sand, so that it collapses when the terrain
    /// flows. Pixels that are already a powder are left unchanged.
    pub fn loosen<'a>(&mut self, shape: impl Into<Shape<'a>>) -> Edit {
        let firm = self.catalogue.destructible().without(self.catalogue.powders());
        let spared = MaterialSet::NON_AIR.without(firm).or(MaterialSet::of(Material::AIR));
        self.fill_sparing(shape.into(), Material::SAND, spared, None)
    }
}
