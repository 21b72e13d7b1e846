//! Putting back what was there before.

use super::report::Edit;
use super::shape::Shape;
use crate::terrain::Terrain;

impl Terrain {
    /// Makes the pixels of `shape` what they are in `earlier`, a clone from before: their materials,
    /// their paint, and the art that they showed. Water is pushed aside, as by a fill. It does nothing if the two differ in size.
    ///
    /// ```
    /// use wormcast::{Shape, Style, Terrain};
    ///
    /// let fresh = Terrain::generate(640, 360, Style::Caves, 7)?;
    /// let mut land = fresh.clone();
    /// land.carve(Shape::circle([300, 200], 30));
    /// land.restore(Shape::circle([300, 200], 40), &fresh);
    /// assert_eq!(land, fresh);
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn restore<'a>(&mut self, shape: impl Into<Shape<'a>>, earlier: &Self) -> Edit {
        if earlier.bounds() != self.bounds() {
            return Edit::default();
        }
        let has_art = self.front().is_some();
        let shape = shape.into();
        self.displacing(shape, |terrain| {
            shape.edit(earlier.bounds(), |stencil, edit| {
                edit.added = terrain.store.restore(
                    stencil,
                    edit.reach,
                    &earlier.store,
                    has_art,
                    &mut edit.removed,
                );
            })
        })
    }
}
