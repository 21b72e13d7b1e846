//! Finding and counting fluids and other substances.

use crate::geometry::Rect;
use crate::material::{Fluid, FluidSet, Material, MaterialSet, Substance};
use crate::store::{Plane, plane, windows};
use crate::terrain::Terrain;

impl Terrain {
    /// Returns the liquid or gas in a pixel, if any. Outside the map, that is the [sea](Self::sea_level).
    #[inline]
    pub fn fluid_at(&self, pixel: [i32; 2]) -> Option<Fluid> {
        match self.store.contains(pixel) {
            true => self.store.fluid_at(pixel),
            false => (self.sea_in(Rect::of_pixel(pixel)) > 0).then_some(Fluid::WATER),
        }
    }

    /// Returns whether a pixel contains water.
    #[inline]
    pub fn is_water(&self, pixel: [i32; 2]) -> bool {
        self.fluid_at(pixel) == Some(Fluid::WATER)
    }

    /// Returns whether a pixel contains any liquid.
    #[inline]
    pub fn is_liquid(&self, pixel: [i32; 2]) -> bool {
        self.fluid_at(pixel).is_some_and(|fluid| self.table.chemistry.liquids().contains(fluid))
    }

    /// Returns the number of water pixels in `area`.
    pub fn water_in(&self, area: Rect) -> u64 {
        self.amount_in(area, Fluid::WATER)
    }

    /// Returns the number of pixels in `area` that hold a material, a liquid or a gas. Outside the map it
    /// counts only the [sea](Self::sea_level).
    pub fn amount_in(&self, area: Rect, substance: impl Into<Substance>) -> u64 {
        let inside = area.intersection(self.bounds());
        match substance.into() {
            Substance::Fluid(fluid) => {
                let sea = if fluid == Fluid::WATER { self.sea_in(area) } else { 0 };
                self.store.fluid_in(inside, FluidSet::of(fluid)) + sea
            }
            material => windows(inside)
                .map(|window| {
                    let rows = &self.plane_of(window.origin, material)[window.rows];
                    rows.iter()
                        .map(|row| u64::from((row & window.columns).count_ones()))
                        .sum::<u64>()
                })
                .sum(),
        }
    }

    /// Returns the highest row of the sea, if there is one. From that row down, all that lies beyond the
    /// map's open sides is water.
    pub fn sea_level(&self) -> Option<i32> {
        self.sea_level
    }

    /// Returns the number of pixels of `area` that are in the sea outside the map.
    #[inline]
    pub(crate) fn sea_in(&self, area: Rect) -> u64 {
        let Some(level) = self.sea_level else { return 0 };
        let sea = Rect::between([i32::MIN, level], [i32::MAX; 2]).intersection(self.within_walls());
        let (under, map) = (area.intersection(sea), self.bounds());
        under.pixel_count() - under.intersection(map).pixel_count()
    }

    /// Returns the pixels of a tile that hold `substance`. For air, that may include some past the map's edge.
    #[inline(always)]
    pub(crate) fn plane_of(&self, origin: [i32; 2], substance: Substance) -> Plane {
        let (tile, fluids) = (self.store.tile(origin), self.store.fluids(origin));
        match substance {
            Substance::Fluid(fluid) => *fluids.plane(fluid),
            Substance::Material(Material::AIR) => {
                plane::combine(tile.filled(), &fluids.plane_of(FluidSet::ALL), |filled, wet| {
                    !(filled | wet)
                })
            }
            Substance::Material(material) => tile.plane_of(MaterialSet::of(material).with_twins()),
        }
    }
}
