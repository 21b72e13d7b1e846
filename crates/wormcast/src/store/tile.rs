//! The materials of 64×64 pixels.

use multiversion::multiversion;

use super::hash_cache::CachedHash;
use super::plane::{self, Coverage, EMPTY, FULL, PIXELS, Plane};
use crate::material::{Layer, Material, MaterialSet, Tally};

/// The materials of one tile. `filled` marks the non-air pixels, which are of the `main` material
/// unless a plane in `others` includes them. So a tile of one material and air needs one plane, and
/// most queries read only that plane.
#[derive(Clone)]
#[repr(C)] // The small fields share a cache line with the reference count.
pub struct Tile {
    /// The non-air materials in this tile.
    materials: MaterialSet,
    filled_count: u32,
    /// The material that has no plane of its own. It has at least one pixel, unless the tile is all
    /// air.
    main: Material,
    others: Vec<Other>,
    /// The solid pixels of each layer. `None` if both equal `filled`.
    solid: Option<Box<[Plane; 2]>>,
    hash: CachedHash,
    filled: Plane,
}

#[derive(Clone)]
struct Other {
    material: Material,
    count: u32,
    plane: Plane,
}

impl Tile {
    pub fn of(material: Material) -> Self {
        let is_air = material == Material::AIR;
        Self {
            materials: MaterialSet::of(material).and(MaterialSet::NON_AIR),
            filled_count: if is_air { 0 } else { PIXELS },
            main: material,
            others: Vec::new(),
            solid: None,
            hash: CachedHash::default(),
            filled: if is_air { EMPTY } else { FULL },
        }
    }

    #[inline(always)]
    pub fn filled(&self) -> &Plane {
        &self.filled
    }

    #[inline(always)]
    pub fn materials(&self) -> MaterialSet {
        self.materials
    }

    #[inline(always)]
    pub fn solid(&self, layer: Layer) -> &Plane {
        self.solid.as_ref().map_or(&self.filled, |solid| &solid[layer as usize])
    }

    /// Returns whether some material in this tile lets bodies or shots through.
    #[inline(always)]
    pub fn has_passable_material(&self) -> bool {
        self.solid.is_some()
    }

    /// Returns the material of every pixel, if they all have the same.
    #[inline(always)]
    pub fn uniform(&self) -> Option<Material> {
        match self.filled_count {
            0 => Some(Material::AIR),
            PIXELS if self.others.is_empty() => Some(self.main),
            _ => None,
        }
    }

    #[inline]
    pub fn material_at(&self, x: usize, y: usize) -> Material {
        if self.filled[y] >> x & 1 == 0 {
            return Material::AIR;
        }
        let other = self.others.iter().find(|other| other.plane[y] >> x & 1 != 0);
        other.map_or(self.main, |other| other.material)
    }

    /// Returns the pixels of row `y` that are of `material`.
    #[inline]
    pub fn row_of(&self, material: Material, y: usize) -> u64 {
        if material == Material::AIR {
            !self.filled[y]
        } else if material == self.main {
            self.others.iter().fold(self.filled[y], |row, other| row & !other.plane[y])
        } else {
            let other = self.others.iter().find(|other| other.material == material);
            other.map_or(0, |other| other.plane[y])
        }
    }

    /// Returns the pixels of row `y` that are of any of `materials`. Air is never included.
    #[inline(always)]
    pub fn row_among(&self, materials: MaterialSet, y: usize) -> u64 {
        let mut row = if materials.contains(self.main) { self.filled[y] } else { 0 };
        for other in &self.others {
            let bits = other.plane[y];
            row = if materials.contains(other.material) { row | bits } else { row & !bits };
        }
        row
    }

    #[inline(always)]
    pub fn main(&self) -> Material {
        self.main
    }

    /// Iterates over the materials other than the main one, with their planes.
    #[inline(always)]
    pub fn others(&self) -> impl Iterator<Item = (Material, &Plane)> {
        self.others.iter().map(|other| (other.material, &other.plane))
    }

    /// Returns the pixels that are of any of `materials`. Air is never included.
    #[inline(always)]
    pub fn plane_of(&self, materials: MaterialSet) -> Plane {
        let mut plane = EMPTY;
        self.copy_plane(materials, &mut plane);
        plane
    }

    /// Like `plane_of`, into an existing plane.
    #[inline(always)]
    pub fn copy_plane(&self, materials: MaterialSet, plane: &mut Plane) {
        copy_plane(self, materials, plane);
    }

    /// Removes the pixels of `materials` from `coverage`. Air pixels may be removed too.
    #[inline(always)]
    pub fn exclude(&self, coverage: &mut Coverage, materials: MaterialSet) {
        if materials.is_empty() {
            return;
        }
        if materials.contains(self.main) {
            let mut kept = Coverage { bits: EMPTY, bands: coverage.bands.clone() };
            for other in self.others.iter().filter(|other| !materials.contains(other.material)) {
                kept.update(&other.plane, |kept, other| kept | other);
            }
            coverage.update(&kept.bits, |coverage, kept| coverage & kept);
        } else {
            for other in self.others.iter().filter(|other| materials.contains(other.material)) {
                coverage.update(&other.plane, |coverage, other| coverage & !other);
            }
        }
    }

    /// Iterates over the non-air materials with their pixel counts.
    pub fn counts(&self) -> impl Iterator<Item = (Material, u32)> {
        let others = self.others.iter().map(|other| (other.material, other.count));
        others.chain([(self.main, self.main_count())]).filter(|&(_, count)| count > 0)
    }

    #[inline(always)]
    fn main_count(&self) -> u32 {
        self.filled_count - self.others.iter().map(|other| other.count).sum::<u32>()
    }

    #[inline(always)]
    pub fn filled_count(&self) -> u32 {
        self.filled_count
    }

    /// Turns the `count` covered pixels to air and counts them in `removed`. Each must be of a
    /// material in `among`.
    #[inline(always)]
    pub fn remove(
        &mut self,
        coverage: &Coverage,
        count: u32,
        among: MaterialSet,
        removed: &mut Tally,
    ) {
        coverage.flip(&mut self.filled);
        self.filled_count -= count;
        for solid in self.solid.iter_mut().flat_map(|planes| planes.iter_mut()) {
            coverage.clear(solid);
        }
        let mut of_main = count;
        let mut ran_out = false;
        for other in self.others.iter_mut().filter(|other| among.contains(other.material)) {
            let count = coverage.clear(&mut other.plane);
            other.count -= count;
            of_main -= count;
            ran_out |= other.count == 0;
            removed.add(other.material, count.into());
        }
        removed.add(self.main, of_main.into());
        if ran_out || self.main_count() == 0 {
            self.drop_absent_materials();
        }
    }

    /// Turns `bits` of row `y`, which must not be air, to air and counts them in `removed`.
    #[inline(always)]
    pub fn remove_row(&mut self, y: usize, bits: u64, removed: &mut Tally) {
        self.filled[y] &= !bits;
        self.filled_count -= bits.count_ones();
        for solid in self.solid.iter_mut().flat_map(|planes| planes.iter_mut()) {
            solid[y] &= !bits;
        }
        let mut of_main = bits;
        let mut ran_out = false;
        for other in self.others.iter_mut().filter(|other| other.plane[y] & bits != 0) {
            let count = (other.plane[y] & bits).count_ones();
            of_main &= !other.plane[y];
            other.plane[y] &= !bits;
            other.count -= count;
            ran_out |= other.count == 0;
            removed.add(other.material, count.into());
        }
        removed.add(self.main, of_main.count_ones().into());
        if ran_out || self.main_count() == 0 {
            self.drop_absent_materials();
        }
    }

    #[cold]
    fn drop_absent_materials(&mut self) {
        self.others.retain(|other| other.count > 0);
        if self.main_count() == 0 {
            self.main = self.others.pop().map_or(Material::AIR, |other| other.material);
        }
        self.others.shrink_to_fit();
        self.materials = self.counts().map(|(material, _)| material).collect();
    }

    /// Turns the covered pixels, which must be air, to `material`.
    pub fn add(&mut self, coverage: &Coverage, material: Material) {
        let count = coverage.count();
        if count == 0 || material == Material::AIR {
            return;
        }
        if let Some(other) = self.prepare_for(material) {
            coverage.set(&mut other.plane);
            other.count += count;
        }
        coverage.set(&mut self.filled);
        self.filled_count += count;
    }

    /// Like `add`, for some pixels of row `y`.
    #[cfg(feature = "physics")]
    #[inline(always)]
    pub fn add_row(&mut self, y: usize, bits: u64, material: Material) {
        if let Some(other) = self.prepare_for(material) {
            other.plane[y] |= bits;
            other.count += bits.count_ones();
        }
        self.filled[y] |= bits;
        self.filled_count += bits.count_ones();
    }

    /// Toggles the pixels of each plane into or out of its material. One material may move into pixels
    /// that another vacates.
    #[cfg(feature = "flow")]
    #[inline(always)]
    pub fn flip<'a>(&mut self, flips: impl Iterator<Item = (Material, &'a Plane)>) {
        for (material, pixels) in flips {
            plane::flip(&mut self.filled, pixels);
            if let Some(other) = self.prepare_for(material) {
                plane::flip(&mut other.plane, pixels);
                other.count = plane::count(&other.plane);
            }
        }
        self.filled_count = plane::count(&self.filled);
        if self.main_count() == 0 || self.others.iter().any(|other| other.count == 0) {
            self.drop_absent_materials();
        }
    }

    /// Prepares the tile to receive pixels of `material`. Returns its plane, or `None` if it is the
    /// main material.
    #[inline(always)]
    fn prepare_for(&mut self, material: Material) -> Option<&mut Other> {
        if self.materials.is_empty() {
            self.main = material;
        } else if !self.materials.contains(material) {
            self.others.reserve_exact(1);
            self.others.push(Other { material, count: 0, plane: EMPTY });
        }
        self.materials = self.materials.or(MaterialSet::of(material));
        self.solid = None;
        self.others.iter_mut().find(|other| other.material == material)
    }

    /// Resets the hash and updates the solid planes after a change. `solid_sets` lists the solid
    /// materials of each layer.
    #[inline(always)]
    pub fn refresh_caches(&mut self, solid_sets: [MaterialSet; 2]) {
        self.hash = CachedHash::default();
        let has_passable_material =
            !self.materials.without(solid_sets[0].and(solid_sets[1])).is_empty();
        if has_passable_material != self.solid.is_some() {
            self.compute_solid(has_passable_material.then_some(solid_sets));
        }
    }

    #[cold]
    pub fn compute_solid(&mut self, solid_sets: Option<[MaterialSet; 2]>) {
        self.solid =
            solid_sets.map(|solid_sets| Box::new(solid_sets.map(|solid| self.plane_of(solid))));
    }

    /// Returns the pixels whose material differs.
    #[inline(always)]
    pub fn difference(&self, other: &Self) -> Plane {
        difference(self, other)
    }

    /// Returns the tile's hash. It is a sum over materials, so it does not depend on which one is
    /// `main`.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash.get(|| {
            let hash = |m: Material| plane::hash(&self.plane_of(MaterialSet::of(m)), m.id().into());
            self.materials.iter().map(hash).fold(1, u64::wrapping_add)
        })
    }

    /// Returns the heap memory used, in bytes.
    pub fn bytes(&self) -> usize {
        let others = self.others.capacity() * size_of::<Other>();
        size_of::<Self>() + others + self.solid.as_deref().map_or(0, size_of_val)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn copy_plane(tile: &Tile, materials: MaterialSet, plane: &mut Plane) {
    let has_main = materials.contains(tile.main);
    let mut flips =
        tile.others.iter().filter(|other| materials.contains(other.material) != has_main);
    let base = if has_main { &tile.filled } else { &EMPTY };
    let first = flips.next().map_or(&EMPTY, |other| &other.plane);
    for y in 0..64 {
        plane[y] = base[y] ^ first[y];
    }
    for other in flips {
        plane::flip(plane, &other.plane);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn difference(a: &Tile, b: &Tile) -> Plane {
    let mut differing = plane::xor(&a.filled, &b.filled);
    // One material can be skipped: its plane is `filled` minus all the others.
    for material in a.materials.or(b.materials).iter().skip(1).map(MaterialSet::of) {
        let [a, b] = [a.plane_of(material), b.plane_of(material)];
        for y in 0..64 {
            differing[y] |= a[y] ^ b[y];
        }
    }
    differing
}
