//! Adding material.

use super::report::Edit;
use super::shape::Shape;
use crate::material::{Material, MaterialSet};
use crate::picture::image::{CLEAR, Image, over};
use crate::picture::mask::Mask;
use crate::store::{Filling, Ink};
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
    /// Filling everything with air erases even what is indestructible. Water is pushed aside; where
    /// it is sealed in and has nowhere to go, it stays, and is not filled.
    pub fn fill<'a>(
        &mut self,
        shape: impl Into<Shape<'a>>,
        material: Material,
        replace: Replace,
    ) -> Edit {
        self.fill_with(shape.into(), material, replace, None)
    }

    /// Adds a picture, such as a girder or a bridge, as terrain of one material.
    ///
    /// `at` is its top left pixel. Fully transparent pixels are left out, and partly
    /// transparent ones show what lies behind the ground.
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

    /// `mask` is the size of `image`. Its pixels show the image's colours as they are.
    pub(crate) fn place_masked(
        &mut self,
        image: &Image,
        mask: &Mask,
        at: [i32; 2],
        material: Material,
        replace: Replace,
    ) -> Edit {
        self.fill_with(Shape::mask(mask, at), material, replace, Some(Ink::Picture(image, at)))
    }

    fn fill_with(
        &mut self,
        shape: Shape,
        material: Material,
        replace: Replace,
        ink: Option<Ink>,
    ) -> Edit {
        let spared = match replace {
            Replace::Air => MaterialSet::MATTER,
            Replace::Destructible => MaterialSet::MATTER.without(self.catalogue.destructible()),
            Replace::Everything => MaterialSet::default(),
        };
        self.displacing(shape, |terrain| terrain.fill_sparing(shape, material, spared, ink))
    }

    fn fill_sparing(
        &mut self,
        shape: Shape,
        material: Material,
        spared: MaterialSet,
        ink: Option<Ink>,
    ) -> Edit {
        let filling = Filling { material, spared, marks: self.front().is_some(), ink };
        shape.edit(self.bounds(), |stencil, edit| {
            edit.added = self.store.fill(stencil, edit.reach, &filling, &mut edit.removed);
        })
    }

    /// Turns all that is destructible in `shape`, and no powder yet, to sand, so that it will collapse.
    pub fn loosen<'a>(&mut self, shape: impl Into<Shape<'a>>) -> Edit {
        let firm = self.catalogue.destructible().without(self.catalogue.powders());
        let spared = MaterialSet::MATTER.without(firm).or(MaterialSet::of(Material::AIR));
        self.fill_sparing(shape.into(), Material::SAND, spared, None)
    }
}
