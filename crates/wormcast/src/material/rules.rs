//! A table of reactions in the form that a tick uses.

use super::{Fluid, FluidSet, FluidSpec, Material, MaterialSet, Reaction, Substance};

/// The number of ways to divide the map into pairs of pixels, which take turns.
const PAIRINGS: f32 = 4.0;

/// An unlikely reaction is tried in fewer ticks, at greater odds. These limits keep that from showing.
const MAX_PERIOD: u32 = 11;
const MAX_RAISED_ODDS: f32 = 0.33;

#[derive(Clone)]
pub(crate) struct ReactionRule {
    /// Rules for the same two substances all name them in the same order, and air never comes first.
    pub reaction: Reaction,
    /// Its index in the terrain's table, or `None` if it is a gas that fades.
    pub index: Option<usize>,
    /// Its place among all rules, on which its chance depends.
    pub number: u32,
    /// It is tried once in this many ticks. That is odd, so that the tries meet every pairing.
    period: u32,
    /// The chance of each try.
    pub odds: f32,
}

impl ReactionRule {
    fn new(reaction: Reaction, index: Option<usize>, number: usize) -> Self {
        let odds = reaction.chance * if reaction.other.is_some() { PAIRINGS } else { 1.0 };
        let period = (((MAX_RAISED_ODDS / odds) as u32).clamp(1, MAX_PERIOD) - 1) | 1;
        Self { reaction, index, number: number as u32, period, odds: odds * period as f32 }
    }

    pub fn is_due(&self, clock: u32) -> bool {
        clock % self.period == self.number % self.period
    }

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
            let reaction = if is_backward { reversed } else { reaction };
            list.push(ReactionRule::new(reaction, Some(index), list.len()));
        }
        for gas in Fluid::all().filter(|fluid| specs[fluid.index()].is_gas) {
            let chance = 1.0 / specs[gas.index()].lifetime as f32;
            list.push(ReactionRule::new(
                Reaction::decay(gas, Material::AIR, chance),
                None,
                list.len(),
            ));
        }
        let starts = |substance: Substance| list.iter().any(|rule| rule.reaction.from == substance);
        let materials: MaterialSet = Material::all().filter(|&own| starts(own.into())).collect();
        let fluids = Fluid::all().filter(|&own| starts(own.into())).collect();
        let (pairs, decays) = list.into_iter().partition(|rule| rule.reaction.other.is_some());
        Self { pairs, decays, materials: materials.with_twins(), fluids }
    }
}
