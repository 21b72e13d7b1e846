//! Carving: turning ground into air.

use super::report::{Debris, Edit};
use super::shape::Shape;
use crate::geometry::Rect;
use crate::limits::MAX_DEBRIS;
use crate::material::MaterialSet;
use crate::settings::settings;
use crate::store::Stencil;
use crate::terrain::Terrain;

settings! {
    /// How a carve or a stamp cuts.
    #[derive(Copy, PartialEq)]
    pub struct Cut: Stored {
        /// Materials harder than this are neither carved nor scorched. 255 spares only indestructible ones.
        pub strength: u8 = 255,
        /// Whether the edit lists the pixels that it removed.
        pub debris: bool = false,
        /// Whether a stamp spares what lies behind ground that is too hard for the cut, as seen from the
        /// stamp's centre. A carve ignores this.
        pub shadowed: bool = false,
        /// Whether ground that is too hard for the cut is worn by it. Blows then add up and show as cracks,
        /// and a pixel breaks when their strengths reach its hardness.
        pub wears: bool = false,
    }
}

impl Terrain {
    /// Turns every destructible pixel in `shape` to air.
    #[inline]
    pub fn carve<'a>(&mut self, shape: impl Into<Shape<'a>>) -> Edit {
        self.carve_with(shape, Cut::default())
    }

    /// Like [`carve`](Self::carve), with a [`Cut`] that can limit the strength or collect debris.
    ///
    /// ```
    /// use wormcast::{Cut, Material, Shape, Terrain};
    ///
    /// let mut land = Terrain::from_fn(64, 64, |x, _| if x < 32 { Material::DIRT } else { Material::ROCK })?;
    /// let mut cut = Cut::default();
    /// cut.debris = true;
    ///
    /// let edit = land.carve_with(Shape::circle([31, 10], 1), cut);
    /// assert_eq!(edit.removed(Material::DIRT), 4);
    /// assert_eq!(edit.debris().len(), 4);
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    #[inline]
    pub fn carve_with<'a>(&mut self, shape: impl Into<Shape<'a>>, cut: Cut) -> Edit {
        let shape = shape.into();
        let mut edit = self.carve_among(shape, self.table.carved_by(cut.strength), cut.debris);
        if cut.wears {
            edit.include(self.wear_down(shape, cut.strength, cut.debris));
        }
        edit
    }

    #[inline]
    pub(crate) fn carve_among(
        &mut self,
        shape: Shape,
        carved: MaterialSet,
        lists_debris: bool,
    ) -> Edit {
        shape.edit(self.bounds(), |stencil, edit| {
            if lists_debris {
                edit.debris = self.debris(stencil, edit.reach, carved);
            }
            self.store.carve(stencil, edit.reach, carved, &mut edit.removed);
        })
    }

    fn debris(&self, stencil: Stencil, reach: Rect, carved: MaterialSet) -> Vec<Debris> {
        let mut debris = Vec::new();
        self.store.for_each_word(stencil, reach, carved, |word| {
            for pixel in word.pixels().take(MAX_DEBRIS - debris.len()) {
                debris.push(Debris {
                    pixel,
                    material: self.material_at(pixel),
                    colour: self.own_colour_at(pixel),
                });
            }
            debris.len() < MAX_DEBRIS
        });
        debris
    }
}
