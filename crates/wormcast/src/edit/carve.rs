//! Turning material to air.

use super::report::{Debris, Edit};
use super::shape::Shape;
use crate::builders::builders;
use crate::geometry::Rect;
use crate::limits::MAX_DEBRIS;
use crate::material::MaterialSet;
use crate::store::Stencil;
use crate::terrain::Terrain;

/// How a carve or a stamp cuts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Cut {
    /// Material harder than this is spared, in looks as well. The default spares only what is
    /// indestructible.
    pub strength: u8,
    /// Whether to list the removed pixels in [`Edit::debris`], up to [`MAX_DEBRIS`]. Off by default.
    pub debris: bool,
}

builders!(Cut {
    with_strength => strength: u8,
    with_debris => debris: bool,
});

impl Default for Cut {
    fn default() -> Self {
        Self { strength: u8::MAX, debris: false }
    }
}

impl Terrain {
    /// Turns all that is destructible in `shape` to air.
    #[inline]
    pub fn carve<'a>(&mut self, shape: impl Into<Shape<'a>>) -> Edit {
        self.carve_with(shape, Cut::default())
    }

    /// [`carve`](Self::carve), with a strength or for debris.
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
        self.carve_among(shape.into(), self.catalogue.carved_by(cut.strength), cut.debris)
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
                    colour: self.colour_at(pixel),
                });
            }
            debris.len() < MAX_DEBRIS
        });
        debris
    }
}
