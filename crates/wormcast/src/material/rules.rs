//! A table of reactions in the form that a tick uses.

use super::{Fluid, FluidSet, FluidSpec, Material, MaterialSet, Reaction, Substance};

#[derive(Clone)]
pub(crate) struct ReactionRule {
    /// Rules for the same two substances all name them in the same order, and air never comes first.
    pub reaction: Reaction,
    /// Its index in the terrain's table, or `None` if it is a gas that fades.
    pub index: Option<usize>,
    /// Its place among all rules, on which its chance depends.
    pub number: u32,
}

impl ReactionRule {
    /// Returns the form in which the rule makes `substance`.
    pub fn product(&self, substance: Substance) -> Substance {
        match substance {
            Substance::Material(made) if self.reaction.crumbles && made != Material::AIR => {
                made.loose().into()
            }
            _ => substance,
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Rules {
    /// The table's reactions of two pixels, in order.
    pub pairs: Vec<ReactionRule>,
    /// Its other reactions, and then the fading of each gas.
    pub decays: Vec<ReactionRule>,
    /// The substances that come first in some rule. Nothing starts in a tile that has none.
    pub materials: MaterialSet,
    pub fluids: FluidSet,
}

impl Rules {
    pub fn new(reactions: &[Reaction], specs: &[FluidSpec]) -> Self {
        let inputs = |reaction: Reaction| (reaction.from, reaction.other.map(|other| other.0));
        let mut list: Vec<ReactionRule> = Vec::new();
        for (index, &reaction) in reactions.iter().enumerate() {
            let reversed = reaction.reversed();
            let is_backward = reaction.from == Substance::AIR
                || (inputs(reaction) != inputs(reversed)
                    && list.iter().any(|rule| inputs(rule.reaction) == inputs(reversed)));
            list.push(ReactionRule {
                reaction: if is_backward { reversed } else { reaction },
                index: Some(index),
                number: list.len() as u32,
            });
        }
        for gas in Fluid::all().filter(|fluid| specs[fluid.index()].is_gas) {
            let chance = 1.0 / specs[gas.index()].lifetime as f32;
            list.push(ReactionRule {
                reaction: Reaction::decay(gas, Material::AIR, chance),
                index: None,
                number: list.len() as u32,
            });
        }
        let starts = |substance: Substance| list.iter().any(|rule| rule.reaction.from == substance);
        let materials: MaterialSet = Material::all().filter(|&own| starts(own.into())).collect();
        let fluids = Fluid::all().filter(|&own| starts(own.into())).collect();
        let (pairs, decays) = list.into_iter().partition(|rule| rule.reaction.other.is_some());
        Self { pairs, decays, materials: materials.with_twins(), fluids }
    }
}
