//! Restoring pixels from a snapshot.

use super::report::Edit;
use super::shape::Shape;
use crate::terrain::Terrain;

impl Terrain {
    /// Restores the pixels in `shape` from `earlier`, an older clone of this terrain. Their
    /// materials, paint and art visibility are all restored.
    ///
    /// Water is pushed aside, as by a [fill](Self::fill). Does nothing if the two terrains differ
    /// in size.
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
        let has_art = self.has_ground_art();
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
