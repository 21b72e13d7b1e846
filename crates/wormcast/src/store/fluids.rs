//! The fluids of one tile: a plane for each, and two for the speeds of what is falling.

use triomphe::Arc;

use super::hash_cache::CachedHash;
use super::plane::{self, EMPTY, FULL, Plane};
use super::sparse::{Leaf, is_shared};
use crate::material::{Fluid, FluidSet};

#[derive(Clone, Default)]
pub struct Fluids(Option<Arc<Planes>>);

#[derive(Clone, Default)]
struct Planes {
    hash: CachedHash,
    present: FluidSet,
    is_full: bool,
    /// In order of ID. None is empty.
    list: Vec<(Fluid, Plane)>,
}

impl Planes {
    #[inline(always)]
    fn refresh(&mut self) {
        self.hash = CachedHash::default();
        self.present = self.list.iter().map(|own| own.0).collect();
        self.is_full =
            matches!(&self.list[..], [(_, plane)] if plane[0] & plane[63] == !0 && *plane == FULL);
    }
}

impl Leaf for Fluids {
    fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    fn is_shared_with(&self, other: &Self) -> bool {
        is_shared(&self.0, &other.0)
    }
}

impl Fluids {
    pub const NONE: &Self = &Self(None);

    /// Returns every plane, those of the speed bits included.
    #[inline(always)]
    pub fn planes(&self) -> &[(Fluid, Plane)] {
        self.0.as_ref().map_or(&[], |planes| &planes.list)
    }

    #[inline(always)]
    pub fn among(&self, fluids: FluidSet) -> impl Iterator<Item = &(Fluid, Plane)> {
        self.planes().iter().filter(move |(fluid, _)| fluids.contains(*fluid))
    }

    #[cfg(feature = "flow")]
    #[inline(always)]
    pub fn present(&self) -> FluidSet {
        self.0.as_ref().map_or(FluidSet::default(), |planes| planes.present)
    }

    /// Returns the fluid that fills the whole tile, if one does and none of it is falling.
    #[inline(always)]
    pub fn uniform(&self) -> Option<Fluid> {
        self.0.as_ref().filter(|planes| planes.is_full).map(|planes| planes.list[0].0)
    }

    #[inline(always)]
    pub fn plane(&self, fluid: Fluid) -> &Plane {
        // Searching the list would load a cache line of each plane.
        let planes = self.0.as_ref().filter(|planes| planes.present.contains(fluid));
        planes.map_or(&EMPTY, |planes| &planes.list[planes.present.count_before(fluid)].1)
    }

    #[inline(always)]
    pub fn plane_of(&self, fluids: FluidSet) -> Plane {
        let mut all = EMPTY;
        for (fluid, plane) in self.planes() {
            if fluids.contains(*fluid) {
                for y in 0..64 {
                    all[y] |= plane[y];
                }
            }
        }
        all
    }

    #[inline(always)]
    pub fn row_of(&self, fluids: FluidSet, y: usize) -> u64 {
        self.among(fluids).fold(0, |all, (_, plane)| all | plane[y])
    }

    #[inline]
    pub fn at(&self, x: usize, y: usize) -> Option<Fluid> {
        self.among(FluidSet::ALL).find(|(_, plane)| plane[y] >> x & 1 != 0).map(|own| own.0)
    }

    /// Toggles `rows` of a fluid's plane, starting at row `top`.
    #[inline(always)]
    pub fn flip(&mut self, fluid: Fluid, top: usize, rows: &[u64]) {
        let planes = Arc::make_mut(self.0.get_or_insert_default());
        let list = &mut planes.list;
        let index = list.partition_point(|own| own.0 < fluid);
        if !planes.present.contains(fluid) {
            list.reserve_exact(1);
            list.insert(index, (fluid, EMPTY));
        }
        let plane = &mut list[index].1;
        plane[top..].iter_mut().zip(rows).for_each(|(row, bits)| *row ^= bits);
        if plane[top] == 0 && plane::is_empty(plane) {
            list.remove(index);
        }
        planes.refresh();
        self.0.take_if(|planes| planes.list.is_empty());
    }

    /// Replaces all planes. The new ones must be in order of ID, and none may be empty.
    #[cfg(feature = "flow")]
    #[inline(always)]
    pub fn set<'a>(&mut self, new: impl ExactSizeIterator<Item = (Fluid, &'a Plane)>) {
        self.0.take_if(|planes| new.len() == 0 || !planes.is_unique());
        if new.len() > 0 {
            let planes = Arc::make_mut(self.0.get_or_insert_default());
            planes.list.reserve_exact(new.len().saturating_sub(planes.list.len()));
            planes.list.resize_with(new.len(), || (Fluid::WATER, EMPTY));
            for (own, (fluid, plane)) in planes.list.iter_mut().zip(new) {
                own.0 = fluid;
                plane::copy(&mut own.1, plane);
            }
            planes.refresh();
        }
    }

    /// Returns the pixels whose fluid or speed differs.
    pub fn difference(&self, other: &Self) -> Plane {
        let all = self.planes().iter().chain(other.planes());
        all.fold(EMPTY, |differing, &(fluid, _)| {
            plane::or(&differing, &plane::xor(self.plane(fluid), other.plane(fluid)))
        })
    }

    pub fn hash(&self) -> u64 {
        let hash = |(fluid, plane): &(Fluid, Plane)| plane::hash(plane, fluid.id().into());
        let sum = || self.planes().iter().map(hash).fold(0, u64::wrapping_add);
        self.0.as_ref().map_or(0, |planes| planes.hash.get(sum))
    }

    pub fn bytes(&self) -> usize {
        let bytes = |planes: &Planes| {
            size_of::<Planes>() + planes.list.capacity() * size_of::<(Fluid, Plane)>()
        };
        self.0.as_deref().map_or(0, bytes)
    }
}
