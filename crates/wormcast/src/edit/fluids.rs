//! Adding and removing fluids, and lighting fires.

use super::displace::{Overflow, connected};
use super::fill::Replace;
use super::shape::Shape;
use crate::material::{Fluid, FluidSet, MaterialSet, Substance};
use crate::store::{Fluids, Plane, Word, plane};
use crate::terrain::Terrain;

impl Terrain {
    /// Fills the air in `shape` with water, and returns the number of water pixels added.
    ///
    /// Water is stored apart from materials, so [`material_at`](Self::material_at) returns air
    /// there. Use [`is_water`](Self::is_water) to find it. Water is never solid, does not hold up
    /// ground, and is not removed by carving.
    pub fn pour<'a>(&mut self, shape: impl Into<Shape<'a>>) -> u64 {
        self.add(shape, Fluid::WATER)
    }

    /// Removes the water in `shape`, and returns the number of water pixels removed.
    pub fn drain<'a>(&mut self, shape: impl Into<Shape<'a>>) -> u64 {
        self.drain_fluid(shape, Fluid::WATER)
    }

    /// Fills the air in `shape` with a material, a liquid or a gas, and returns the number of pixels added.
    ///
    /// A fluid goes only where there is no liquid, and replaces any gas. A material is added as by
    /// [`fill`](Self::fill) with [`Replace::Air`].
    pub fn add<'a>(&mut self, shape: impl Into<Shape<'a>>, substance: impl Into<Substance>) -> u64 {
        self.add_substance(shape.into(), substance.into())
    }

    fn add_substance(&mut self, shape: Shape, substance: Substance) -> u64 {
        let fluid = match substance {
            Substance::Material(material) => {
                return self.fill(shape, material, Replace::Air).added();
            }
            Substance::Fluid(fluid) => fluid,
        };
        let liquids = self.table.chemistry.liquids();
        self.set_fluid(shape, Some(fluid), &|filled, fluids| {
            let wet = plane::or(&fluids.plane_of(liquids), fluids.plane(fluid));
            plane::combine(filled, &wet, |filled, wet| !(filled | wet))
        })
    }

    /// Like [`add`](Self::add) for a liquid, but the part of `shape` that is already under a liquid counts
    /// too, and raises its surface. So a water balloon that bursts in a lake adds as much as one in the air.
    pub fn spill<'a>(&mut self, shape: impl Into<Shape<'a>>, fluid: Fluid) -> u64 {
        self.spill_fluid(shape.into(), fluid)
    }

    fn spill_fluid(&mut self, shape: Shape, fluid: Fluid) -> u64 {
        let liquids = self.table.chemistry.liquids();
        if !liquids.contains(fluid) {
            return self.add(shape, fluid);
        }
        let submerged = self.words_in(shape, &|origin| self.store.fluids(origin).plane_of(liquids));
        let mut added = self.add(shape, fluid);
        for part in connected(&submerged) {
            let mut overflow = Overflow::new(self, fluid, &part);
            let wanted = overflow.amount;
            overflow.raise_surface(&part, None);
            added += wanted - overflow.amount;
        }
        added
    }

    /// Removes one fluid from `shape`, and returns the number of pixels removed.
    pub fn drain_fluid<'a>(&mut self, shape: impl Into<Shape<'a>>, fluid: Fluid) -> u64 {
        self.set_fluid(shape.into(), None, &|_, fluids| *fluids.plane(fluid))
    }

    /// Lights everything in `shape` that burns, and fills the air there with flames. Returns the number of
    /// pixels that it lit, not counting the flames.
    ///
    /// Each substance becomes what its first reaction with [`Fluid::FIRE`] makes of it, if the fire survives that.
    pub fn ignite<'a>(&mut self, shape: impl Into<Shape<'a>>) -> u64 {
        self.ignite_shape(shape.into())
    }

    fn ignite_shape(&mut self, shape: Shape) -> u64 {
        let fire = Substance::from(Fluid::FIRE);
        let reactions = self.reactions().iter().flat_map(|&own| [own, own.reversed()]);
        let burns: Vec<_> = reactions
            .filter(|own| own.from == fire && own.to == fire)
            .flat_map(|own| own.other)
            .collect();
        let first_of = |fuel| burns.iter().copied().find(|own| own.0 == fuel);
        let fuels = Substance::all().filter(|&own| own != Substance::AIR).filter_map(first_of);
        // All are found first, so that what one reaction makes is not lit again by another.
        let mut found = Vec::new();
        for (from, to) in fuels {
            let Substance::Material(firm) = from else {
                found.push((self.words_in(shape, &|origin| self.plane_of(origin, from)), to));
                continue;
            };
            for (from, to) in [(firm, to), (firm.loose(), self.table.product_of_loosened(firm, to))]
            {
                let pixels = |origin| self.store.tile(origin).plane_of(MaterialSet::of(from));
                found.push((self.words_in(shape, &pixels), to));
            }
        }
        let mut lit = 0;
        for (words, to) in found.into_iter().filter(|own| !own.0.is_empty()) {
            let part = Shape::words(&words, shape.reach(self.bounds()));
            self.carve_among(part, MaterialSet::NON_AIR, false);
            self.set_fluid(part, None, &|_, fluids| fluids.plane_of(FluidSet::ALL));
            lit += self.add(part, to);
        }
        self.add(shape, fire);
        lit
    }

    /// Returns the pixels of `shape` that `choose` picks from each tile, in the order of `Word::order`.
    fn words_in(&self, shape: Shape, choose: &dyn Fn([i32; 2]) -> Plane) -> Vec<Word> {
        let mut words = Vec::new();
        let collect = |words: &mut Vec<Word>,
                       origin @ [x, y]: [i32; 2],
                       coverage: &mut plane::Coverage| {
            coverage.restrict(&choose(origin));
            let word = |row: usize| Word { start: [x, y + row as i32], bits: coverage.bits[row] };
            words.extend(coverage.rows().map(word).filter(|word| word.bits != 0));
        };
        shape.edit(self.bounds(), |stencil, edit| {
            stencil.for_each_tile(edit.reach, &mut words, |_, _| true, collect)
        });
        words
    }

    fn set_fluid(
        &mut self,
        shape: Shape,
        fluid: Option<Fluid>,
        choose: &dyn Fn(&Plane, &Fluids) -> Plane,
    ) -> u64 {
        let edit = shape.edit(self.bounds(), |stencil, edit| {
            edit.added = self.store.set_fluid(stencil, edit.reach, fluid, choose)
        });
        edit.added
    }
}
