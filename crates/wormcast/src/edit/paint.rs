//! Painting: changing the colour of ground without changing its material.

use super::report::Edit;
use super::shape::Shape;
use crate::material::MaterialSet;
use crate::picture::image::Colour;
use crate::store::PaintSource;
use crate::terrain::Terrain;

impl Terrain {
    /// Alpha-blends `colour` over every non-air pixel in `shape`, including indestructible ones.
    ///
    /// A pixel loses its paint when it is removed. One call paints at most
    /// [`MAX_PAINTED`](crate::limits::MAX_PAINTED) pixels.
    #[inline]
    pub fn paint<'a>(&mut self, shape: impl Into<Shape<'a>>, colour: Colour) -> Edit {
        if colour[3] == 0 {
            return Edit::default();
        }
        self.paint_with(shape.into(), MaterialSet::NON_AIR, PaintSource::Flat(colour))
    }

    #[inline]
    pub(crate) fn paint_with(
        &mut self,
        shape: Shape,
        among: MaterialSet,
        source: PaintSource,
    ) -> Edit {
        shape.edit(self.bounds(), |stencil, edit| {
            edit.painted = self.store.paint(stencil, edit.reach, among, source);
        })
    }
}
