//! Colouring material without changing it.

use super::report::Edit;
use super::shape::Shape;
use crate::material::MaterialSet;
use crate::picture::image::Colour;
use crate::store::Ink;
use crate::terrain::Terrain;

impl Terrain {
    /// Paints all but the air in `shape`, indestructible material included, blending by the
    /// colour's alpha. The paint goes when the pixel does. It stops at
    /// [`MAX_PAINTED`](crate::limits::MAX_PAINTED).
    #[inline]
    pub fn paint<'a>(&mut self, shape: impl Into<Shape<'a>>, colour: Colour) -> Edit {
        if colour[3] == 0 {
            return Edit::default();
        }
        self.paint_with(shape.into(), MaterialSet::MATTER, Ink::Flat(colour))
    }

    #[inline]
    pub(crate) fn paint_with(&mut self, shape: Shape, among: MaterialSet, ink: Ink) -> Edit {
        shape.edit(self.bounds(), |stencil, edit| {
            edit.painted = self.store.paint(stencil, edit.reach, among, ink);
        })
    }
}
