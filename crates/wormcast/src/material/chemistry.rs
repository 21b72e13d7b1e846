//! A terrain's table of fluids and reactions.

use xxhash_rust::xxh3::xxh3_64;

use super::padded_look::PaddedLook;
use super::{
    FLUID_COUNT, Fluid, FluidSet, FluidSpec, MAX_NAME_BYTES, Reaction, Substance, built_in,
};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::MAX_REACTIONS;
use crate::maths::fraction;

const MAX_LIFETIME: u32 = 1 << 16;

/// The greatest density, and the greatest drag.
const MAX_FACTOR: f32 = 100.0;

#[derive(Clone)]
pub(crate) struct Chemistry {
    specs: Vec<FluidSpec>,
    padded_looks: Vec<PaddedLook>,
    reactions: Vec<Reaction>,
    liquids: FluidSet,
    behaviour_hash: u64,
    #[cfg(feature = "flow")]
    pub rules: super::rules::Rules,
}

impl PartialEq for Chemistry {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.specs == other.specs && self.reactions == other.reactions)
    }
}

impl Chemistry {
    pub fn built_in() -> Self {
        let specs: Vec<_> = (0..FLUID_COUNT as u8).map(built_in::fluid_spec).collect();
        let mut chemistry = Self {
            padded_looks: specs.iter().map(|spec| PaddedLook::new(spec.look.clone())).collect(),
            specs,
            reactions: built_in::reactions(),
            liquids: FluidSet::default(),
            behaviour_hash: 0,
            #[cfg(feature = "flow")]
            rules: Default::default(),
        };
        chemistry.refresh();
        chemistry
    }

    #[inline]
    pub fn spec(&self, fluid: Fluid) -> &FluidSpec {
        &self.specs[fluid.index()]
    }

    #[inline]
    pub fn padded_look(&self, fluid: Fluid) -> &PaddedLook {
        &self.padded_looks[fluid.index()]
    }

    pub fn reactions(&self) -> &[Reaction] {
        &self.reactions
    }

    #[inline]
    pub fn liquids(&self) -> FluidSet {
        self.liquids
    }

    /// Returns a hash of everything but names and looks.
    pub fn behaviour_hash(&self) -> u64 {
        self.behaviour_hash
    }

    pub fn define(&mut self, fluid: Fluid, mut spec: FluidSpec) {
        let factor = |value: f32| if value > 0.0 { value.min(MAX_FACTOR) } else { 0.0 };
        spec.name.truncate(spec.name.floor_char_boundary(MAX_NAME_BYTES));
        spec.is_gas &= fluid != Fluid::WATER;
        spec.density = factor(spec.density);
        spec.drag = factor(spec.drag);
        spec.viscosity = fraction(spec.viscosity);
        spec.lifetime = spec.lifetime.clamp(1, MAX_LIFETIME);
        self.padded_looks[fluid.index()] = PaddedLook::new(spec.look.clone());
        self.specs[fluid.index()] = spec;
        self.refresh();
    }

    pub fn set_reactions(&mut self, reactions: &[Reaction]) -> Result<()> {
        if reactions.len() > MAX_REACTIONS {
            let cause =
                format!("{} reactions are too many; the limit is {MAX_REACTIONS}", reactions.len());
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        for (index, reaction) in reactions.iter().enumerate() {
            if let Some(cause) = fault(reaction, &reactions[..index]) {
                return Err(Error::new(
                    ErrorKind::Invalid,
                    format!("the reaction at index {index} {cause}"),
                ));
            }
        }
        self.reactions = reactions.to_vec();
        self.refresh();
        Ok(())
    }

    fn refresh(&mut self) {
        self.liquids = Fluid::all().filter(|&fluid| !self.spec(fluid).is_gas).collect();
        let mut bytes = Vec::new();
        self.specs.iter().for_each(|spec| bytes.extend(behaviour(spec)));
        self.reactions.iter().for_each(|reaction| bytes.extend(reaction.to_bytes()));
        self.behaviour_hash = xxh3_64(&bytes);
        #[cfg(feature = "flow")]
        {
            self.rules = super::rules::Rules::new(&self.reactions, &self.specs);
        }
    }
}

/// Returns the fields of a spec that affect the simulation, as files store them.
pub(crate) fn behaviour(spec: &FluidSpec) -> Vec<u8> {
    // No `..`, so that a new field does not compile until it is included or left out here.
    let FluidSpec { name: _, look: _, is_gas, density, viscosity, drag, lifetime } = *spec;
    let words = [density.to_bits(), viscosity.to_bits(), drag.to_bits(), lifetime];
    [&[u8::from(is_gas)], words.map(u32::to_le_bytes).as_flattened()].concat()
}

fn fault(reaction: &Reaction, earlier: &[Reaction]) -> Option<String> {
    let Reaction { from, to, other, chance, .. } = *reaction;
    let (other_from, other_to) = other.unwrap_or((Substance::AIR, Substance::AIR));
    let is_same = |a: &Reaction, b: Reaction| Reaction { chance: b.chance, ..*a } == b;
    let twin =
        earlier.iter().position(|&old| is_same(reaction, old) || is_same(reaction, old.reversed()));
    if !(chance > 0.0 && chance <= 1.0) {
        Some(format!("has the chance {chance}, but a chance is above 0 and at most 1"))
    } else if from == to && other_from == other_to {
        Some("changes nothing".into())
    } else if other == Some((to, from)) {
        Some("only swaps its two pixels, so they would never come to rest".into())
    } else if from == Substance::AIR && other_from == Substance::AIR {
        Some("starts from air alone, so it would fill the map".into())
    } else {
        twin.map(|twin| format!("repeats the one at index {twin}"))
    }
}
