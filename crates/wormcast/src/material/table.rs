//! A terrain's table of materials.

use std::sync::LazyLock;

use triomphe::Arc;
use xxhash_rust::xxh3::xxh3_64;

use super::chemistry::Chemistry;
use super::padded_look::PaddedLook;
use super::{
    Layer, MATERIAL_COUNT, MAX_NAME_BYTES, Material, MaterialSet, MaterialSpec, Substance, built_in,
};
use crate::maths::fraction;

/// The spec of every material, plus precomputed material sets for edits and queries.
#[derive(Clone)]
pub(crate) struct MaterialTable {
    specs: [MaterialSpec; MATERIAL_COUNT],
    padded_looks: [PaddedLook; MATERIAL_COUNT],
    solid_sets: [MaterialSet; 2],
    destructible: MaterialSet,
    powders: MaterialSet,
    behaviour_hash: u64,
    pub chemistry: Arc<Chemistry>,
}

impl MaterialTable {
    pub fn built_in() -> &'static Arc<Self> {
        static BUILT_IN: LazyLock<Arc<MaterialTable>> = LazyLock::new(|| {
            let specs: [_; MATERIAL_COUNT] =
                std::array::from_fn(|id| built_in::material_spec(id as u8));
            let padded_looks = specs.each_ref().map(|spec| PaddedLook::new(spec.look.clone()));
            let none = MaterialSet::default();
            let mut table = MaterialTable {
                specs,
                padded_looks,
                solid_sets: [none; 2],
                destructible: none,
                powders: none,
                behaviour_hash: 0,
                chemistry: Arc::new(Chemistry::built_in()),
            };
            table.compute_sets();
            Arc::new(table)
        });
        &BUILT_IN
    }

    #[inline]
    pub fn spec(&self, material: Material) -> &MaterialSpec {
        &self.specs[material.index()]
    }

    #[inline(always)]
    pub fn padded_look(&self, material: Material) -> &PaddedLook {
        &self.padded_looks[material.index()]
    }

    pub fn define(&mut self, material: Material, mut spec: MaterialSpec) {
        spec.name.truncate(spec.name.floor_char_boundary(MAX_NAME_BYTES));
        spec.friction = fraction(spec.friction);
        spec.restitution = fraction(spec.restitution);
        self.padded_looks[material.index()] = PaddedLook::new(spec.look.clone());
        if material == Material::AIR {
            self.specs[0].look = spec.look;
        } else {
            self.specs[material.index()] = spec;
        }
        self.compute_sets();
    }

    fn compute_sets(&mut self) {
        self.solid_sets = [self.matching(|s| s.stops_bodies), self.matching(|s| s.stops_shots)];
        self.destructible = self.matching(|spec| !spec.is_indestructible());
        let all = self.matching(|_| true);
        self.powders = self.matching(|spec| spec.is_powder).or(all.without(all.firm()));
        self.behaviour_hash = xxh3_64(self.specs.each_ref().map(behaviour).as_flattened());
    }

    fn matching(&self, test: impl Fn(&MaterialSpec) -> bool) -> MaterialSet {
        Material::all()
            .skip(1)
            .filter(|&material| test(self.spec(material)))
            .collect::<MaterialSet>()
            .with_twins()
    }

    /// Returns the solid materials of each layer.
    pub fn solid_sets(&self) -> [MaterialSet; 2] {
        self.solid_sets
    }

    #[inline]
    pub fn solid(&self, layer: Layer) -> MaterialSet {
        self.solid_sets[layer as usize]
    }

    #[inline]
    pub fn destructible(&self) -> MaterialSet {
        self.destructible
    }

    #[inline]
    pub fn powders(&self) -> MaterialSet {
        self.powders
    }

    /// Returns the form in which a loosened pixel of `from` becomes `to`. Firm ground would hang where the grain was.
    pub fn product_of_loosened(&self, from: Material, to: Substance) -> Substance {
        match to {
            Substance::Material(made)
                if made != Material::AIR
                    && !self.powders.contains(made)
                    && !self.powders.contains(from) =>
            {
                made.loose().into()
            }
            _ => to,
        }
    }

    /// Returns the materials that hold ground together: all that stop something, but powders.
    pub fn firm(&self) -> MaterialSet {
        self.solid_sets[0].or(self.solid_sets[1]).without(self.powders)
    }

    #[inline]
    pub fn carved_by(&self, strength: u8) -> MaterialSet {
        match strength {
            u8::MAX => self.destructible,
            _ => self
                .destructible
                .firm()
                .iter()
                .filter(|&m| self.spec(m).hardness <= strength)
                .collect::<MaterialSet>()
                .with_twins(),
        }
    }

    pub fn matches(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.specs == other.specs && *self.chemistry == *other.chemistry)
    }

    /// Returns whether the two tables are equal apart from names and looks.
    pub fn behaves_like(&self, other: &Self) -> bool {
        self.behaviour_hash() == other.behaviour_hash()
    }

    /// Returns a hash of the reactions, and of every spec field except the name and the look.
    pub fn behaviour_hash(&self) -> u64 {
        self.behaviour_hash ^ self.chemistry.behaviour_hash()
    }
}

/// Returns the fields of a spec that affect the simulation, as bytes.
fn behaviour(spec: &MaterialSpec) -> [u8; 12] {
    // No `..`, so that a new field does not compile until it is included or left out here.
    let MaterialSpec {
        name: _,
        look: _,
        hardness,
        friction,
        restitution,
        stops_bodies,
        stops_shots,
        is_powder,
    } = *spec;
    let flags = [hardness, stops_bodies.into(), stops_shots.into(), is_powder.into()];
    let words = [flags, friction.to_le_bytes(), restitution.to_le_bytes()];
    std::array::from_fn(|index| words[index / 4][index % 4])
}
