//! Adding material.

use super::report::Edit;
use super::shape::Shape;
use crate::material::{Material, MaterialSet};
use crate::picture::image::{CLEAR, Image, over};
use crate::picture::mask::Mask;
use crate::store::{FillOptions, PaintSource, Window, windows};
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
    /// Liquid in the shape rises to its surface. Liquid that is sealed in and has nowhere to go stays,
    /// and its pixels are not filled. Gas that is covered is lost.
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
        let mask = Mask::from_fn_unchecked(image.width(), image.height(), |x, y| {
            image.colour_at([x, y])[3] != 0
        });
        let shown = Image::from_fn_unchecked(image.width(), image.height(), |x, y| {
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
            Replace::Destructible => MaterialSet::NON_AIR.without(self.table.destructible()),
            Replace::Everything => MaterialSet::default(),
        };
        self.displacing(shape, |terrain| terrain.fill_sparing(shape, material, spared, source))
    }

    pub(crate) fn fill_sparing(
        &mut self,
        shape: Shape,
        material: Material,
        spared: MaterialSet,
        source: Option<PaintSource>,
    ) -> Edit {
        let options = FillOptions { material, spared, marks: self.has_ground_art(), source };
        shape.edit(self.bounds(), |stencil, edit| {
            edit.added = self.store.fill(stencil, edit.reach, &options, &mut edit.removed);
        })
    }

    /// Turns every destructible pixel in `shape` into powder, so that it collapses when the terrain flows.
    ///
    /// Dirt becomes sand. Any other material, such as ore, stays what it is and keeps its colours, and
    /// [`is_powder`](Self::is_powder) is then true of it. Pixels that are already powder are unchanged.
    pub fn loosen<'a>(&mut self, shape: impl Into<Shape<'a>>) -> Edit {
        let shape = shape.into();
        let firm = self.table.destructible().without(self.table.powders());
        let reach = shape.reach(self.bounds());
        let present = self.store.materials_in(reach, firm);
        let is_painted = |window: Window| self.store.view(window.origin).looks.has_paint();
        let has_colours = !present.without(MaterialSet::of(Material::DIRT)).is_empty()
            && (self.has_ground_art() || windows(reach).any(is_painted));
        let colours = has_colours.then(|| {
            let mut rgba = Vec::new();
            self.write_own_colours(reach, &mut rgba);
            Image::of_bytes(reach.width, reach.height, rgba)
        });
        let own = colours.as_ref().map(|image| PaintSource::Picture(image, [reach.x, reach.y]));
        let mut edit = Edit::default();
        for material in present.iter() {
            let spared = MaterialSet::NON_AIR
                .without(MaterialSet::of(material))
                .or(MaterialSet::of(Material::AIR));
            edit.include(match material {
                Material::DIRT => self.fill_sparing(shape, Material::SAND, spared, None),
                _ => self.fill_sparing(shape, material.loose(), spared, own),
            });
        }
        edit
    }
}
