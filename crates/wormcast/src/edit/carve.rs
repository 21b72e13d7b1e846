//! Turning material to air.

use multiversion::multiversion;

use super::report::{Debris, Edit};
use super::shape::Shape;
use crate::bits::ones;
use crate::limits::MAX_DEBRIS;
use crate::material::{Material, MaterialSet};
use crate::store::{Cover, Grid};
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
        let (shape, carved) = (shape.into(), self.catalogue.carved_by(cut.strength));
        let mut edit = Edit::default();
        edit.reach = shape.reach(self.bounds());
        if cut.debris {
            edit.debris = self.debris(&shape, carved);
        }
        carve(&mut self.grid, &shape, carved, &mut edit);
        edit
    }

    fn debris(&self, shape: &Shape, carved: MaterialSet) -> Vec<Debris> {
        let mut debris = Vec::new();
        shape.for_each_tile(
            self.bounds(),
            &mut debris,
            |debris, _| debris.len() < MAX_DEBRIS,
            |debris, origin, cover| {
                cover
                    .update(&self.grid.tile(origin).plane_of(carved), |cover, plane| cover & plane);
                for y in cover.rows() {
                    debris.extend(ones(cover.bits[y]).take(MAX_DEBRIS - debris.len()).map(|x| {
                        let pixel = [origin[0] + x as i32, origin[1] + y as i32];
                        Debris {
                            pixel,
                            material: self.material_at(pixel),
                            colour: self.colour_at(pixel),
                        }
                    }));
                }
            },
        );
        debris
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn carve(grid: &mut Grid, shape: &Shape, carved: MaterialSet, edit: &mut Edit) {
    shape.for_each_tile(
        grid.bounds(),
        grid,
        #[inline(always)]
        |grid, origin| !grid.tile(origin).materials().and(carved).is_empty(),
        #[inline(always)]
        |grid, origin, cover| carve_tile(grid, origin, cover, carved, edit),
    );
}

#[inline(always)]
fn carve_tile(
    grid: &mut Grid,
    origin: [i32; 2],
    cover: &mut Cover,
    carved: MaterialSet,
    edit: &mut Edit,
) {
    let tile = grid.tile(origin);
    let spared = tile.materials().without(carved);
    if !spared.is_empty() {
        tile.exclude(cover, spared);
    }
    // A shared tile is not split off just to lose nothing, or everything.
    match cover.restrict(tile.filled()) {
        0 => {}
        count if count == tile.filled_count() => {
            tile.counts().for_each(|(material, count)| edit.count_removed(material, count));
            grid.make_uniform(origin, Material::AIR);
        }
        count => grid.edit(
            origin,
            #[inline(always)]
            |tile| {
                tile.remove(cover, count, carved, |material, count| {
                    edit.count_removed(material, count)
                })
            },
        ),
    }
}
