//! The materials of 64×64 pixels.

use super::memo::Memo;
use super::plane::{self, Cover, EMPTY, FULL, PIXELS, Plane};
use crate::material::{Layer, Material, MaterialSet, Tally};

/// One plane says which pixels are not air. Those are of the `main` material unless a further
/// plane claims them, so a tile of one material and air costs one plane, and most queries read one.
#[derive(Clone)]
#[repr(C)] // The small fields share a cache line with the reference count.
pub struct Tile {
    /// Every material here but air.
    materials: MaterialSet,
    filled_count: u32,
    /// Has at least one pixel, unless the tile is all air.
    main: Material,
    others: Vec<Other>,
    /// What is solid in each layer, kept only where that is not all that is filled.
    solid: Option<Box<[Plane; 2]>>,
    hash: Memo,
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
            materials: MaterialSet::of(material).and(MaterialSet::MATTER),
            filled_count: if is_air { 0 } else { PIXELS },
            main: material,
            others: Vec::new(),
            solid: None,
            hash: Memo::default(),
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

    /// Whether some material here lets bodies or shots through.
    #[inline(always)]
    pub fn is_porous(&self) -> bool {
        self.solid.is_some()
    }

    /// The material of every pixel, if they all have the same.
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

    /// The pixels of row `y` that are of `material`.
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

    /// The pixels of row `y` that are of any of `materials`, air aside.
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

    /// Each material but the main one, with its pixels.
    #[inline(always)]
    pub fn others(&self) -> impl Iterator<Item = (Material, &Plane)> {
        self.others.iter().map(|other| (other.material, &other.plane))
    }

    /// The pixels of any of `materials`, air aside.
    #[inline(always)]
    pub fn plane_of(&self, materials: MaterialSet) -> Plane {
        let mut cover = Cover::whole(self.filled);
        self.exclude(&mut cover, self.materials.without(materials));
        cover.bits
    }

    /// Takes the pixels of `materials` out of `cover`. It may take air too.
    #[inline(always)]
    pub fn exclude(&self, cover: &mut Cover, materials: MaterialSet) {
        if materials.is_empty() {
            return;
        }
        if materials.contains(self.main) {
            let mut kept = Cover { bits: EMPTY, bands: cover.bands.clone() };
            for other in self.others.iter().filter(|other| !materials.contains(other.material)) {
                kept.update(&other.plane, |kept, other| kept | other);
            }
            cover.update(&kept.bits, |cover, kept| cover & kept);
        } else {
            for other in self.others.iter().filter(|other| materials.contains(other.material)) {
                cover.update(&other.plane, |cover, other| cover & !other);
            }
        }
    }

    /// How many pixels each material but air has.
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

    /// Turns the `count` covered pixels, each of a material `among` these, to air. Adds them to `removed`.
    #[inline(always)]
    pub fn remove(&mut self, cover: &Cover, count: u32, among: MaterialSet, removed: &mut Tally) {
        cover.flip(&mut self.filled);
        self.filled_count -= count;
        for solid in self.solid.iter_mut().flat_map(|planes| planes.iter_mut()) {
            cover.clear(solid);
        }
        let mut of_main = count;
        let mut ran_out = false;
        for other in self.others.iter_mut().filter(|other| among.contains(other.material)) {
            let count = cover.clear(&mut other.plane);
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

    /// Turns some filled pixels of row `y` to air. Adds them to `removed`.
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
    pub fn add(&mut self, cover: &Cover, material: Material) {
        let count = cover.count();
        if count == 0 || material == Material::AIR {
            return;
        }
        if let Some(other) = self.admit(material) {
            cover.set(&mut other.plane);
            other.count += count;
        }
        cover.set(&mut self.filled);
        self.filled_count += count;
    }

    /// Like `add`, for some pixels of row `y`.
    #[cfg(feature = "flow")]
    #[inline(always)]
    pub fn add_row(&mut self, y: usize, bits: u64, material: Material) {
        if let Some(other) = self.admit(material) {
            other.plane[y] |= bits;
            other.count += bits.count_ones();
        }
        self.filled[y] |= bits;
        self.filled_count += bits.count_ones();
    }

    /// Turns each of `pixels` from `material`, which the tile has, to air, or from air to that.
    #[cfg(feature = "flow")]
    #[inline(always)]
    pub fn flip(&mut self, material: Material, pixels: &Plane) {
        self.filled = plane::xor(&self.filled, pixels);
        let before = std::mem::replace(&mut self.filled_count, plane::count(&self.filled));
        let after = self.filled_count;
        if let Some(other) = self.admit(material) {
            other.plane = plane::xor(&other.plane, pixels);
            other.count = other.count + after - before;
        }
        if self.main_count() == 0 || self.others.iter().any(|other| other.count == 0) {
            self.drop_absent_materials();
        }
    }

    /// Like `flip`, for several materials, of which one may take the pixels that another leaves.
    #[cfg(feature = "flow")]
    pub fn flip_all<'a>(&mut self, flips: impl Iterator<Item = (Material, &'a Plane)>) {
        let mut arrivals = Vec::new();
        for (material, pixels) in flips {
            let mut leaving = Cover::whole(*pixels);
            let count = leaving.restrict(&self.plane_of(MaterialSet::of(material)));
            arrivals.push((material, Cover::whole(plane::xor(pixels, &leaving.bits))));
            self.remove(&leaving, count, MaterialSet::MATTER, &mut Tally::default());
        }
        for (material, cover) in arrivals {
            self.add(&cover, material);
        }
    }

    /// Makes ready for more of `material`. Gives its plane, unless it is the main one.
    #[inline(always)]
    fn admit(&mut self, material: Material) -> Option<&mut Other> {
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

    /// Brings what is derived up to date after a change. `stops` is what is solid in each layer.
    #[inline(always)]
    pub fn settle(&mut self, stops: [MaterialSet; 2]) {
        self.hash = Memo::default();
        let is_porous = !self.materials.without(stops[0].and(stops[1])).is_empty();
        if is_porous != self.solid.is_some() {
            self.work_out_solid(is_porous.then_some(stops));
        }
    }

    #[cold]
    pub fn work_out_solid(&mut self, stops: Option<[MaterialSet; 2]>) {
        self.solid = stops.map(|stops| Box::new(stops.map(|solid| self.plane_of(solid))));
    }

    /// The pixels whose material differs.
    #[inline(always)]
    pub fn difference(&self, other: &Self) -> Plane {
        let mut differing = plane::xor(&self.filled, &other.filled);
        // Where all other planes agree, so does the last: it is what they leave of `filled`.
        for material in self.materials.or(other.materials).iter().skip(1).map(MaterialSet::of) {
            let changed = plane::xor(&self.plane_of(material), &other.plane_of(material));
            differing = plane::or(&differing, &changed);
        }
        differing
    }

    /// A sum over materials, so it does not matter which of them came to be the main one.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash.get(|| {
            let hash = |m: Material| plane::hash(&self.plane_of(MaterialSet::of(m)), m.id().into());
            self.materials.iter().map(hash).fold(1, u64::wrapping_add)
        })
    }

    /// Heap bytes.
    pub fn bytes(&self) -> usize {
        let others = self.others.capacity() * size_of::<Other>();
        size_of::<Self>() + others + self.solid.as_deref().map_or(0, size_of_val)
    }
}
