//! The moves that a search has yet to try, in order of promise.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Moves come in this many tiers, from coarse to fine.
pub const TIERS: usize = 4;

/// While a search is stalled, each tier gets a share of the work in inverse proportion to these.
const THRIFT: [u64; TIERS] = [1, 3, 6, 12];

/// A direction along x, counted from the way to the goal so that a mirrored search breaks ties alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Way {
    Toward,
    Away,
    Neither,
}

impl Way {
    pub const BOTH: [Self; 2] = [Self::Toward, Self::Away];
    pub const ALL: [Self; 3] = [Self::Toward, Self::Away, Self::Neither];

    pub fn sign(self, heading: i32) -> i32 {
        match self {
            Self::Toward => heading,
            Self::Away => -heading,
            Self::Neither => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Action {
    /// Slide to a stop at the goal, on slippery ground.
    Brake,
    /// Swim straight at the goal.
    Home,
    /// Walk one pixel.
    Walk(Way),
    /// Swim a few pixels: upward at -1, and downward at 1.
    Stroke(Way, i8),
    /// Jump if that is possible, and hold one direction until the body lands.
    Leap(Way),
    /// Drop through one-way ground.
    Drop,
    /// Queue the digs that lead somewhere new.
    Survey,
    /// Dig and move by so many pixels along the way, and downward.
    Dig(Way, [i8; 2]),
    /// Dig a niche overhead, and jump into it.
    Raise(Way),
    /// Try each direction in the air for a few ticks, and queue the rarer moves.
    Vary,
    /// Fly to the neighbours on this tier's grid.
    Fly,
}

/// The estimated total cost, whose bits sort like the float, then the node and its move.
type Entry = (u32, u32, Action);

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Agenda {
    queues: [BinaryHeap<Reverse<Entry>>; TIERS],
    /// The work that each tier has had while the search was stalled.
    spent: [u32; TIERS],
}

impl PartialEq for Agenda {
    fn eq(&self, other: &Self) -> bool {
        let sorted = |agenda: &Self| agenda.queues.clone().map(BinaryHeap::into_sorted_vec);
        self.spent == other.spent && sorted(self) == sorted(other)
    }
}

impl Agenda {
    pub fn push(&mut self, tier: usize, estimate: f32, node: u32, action: Action) {
        self.queues[tier].push(Reverse((estimate.to_bits(), node, action)));
    }

    /// Returns the next tier, node and move. Fine moves wait while coarse ones make headway.
    pub fn pop(&mut self, is_stalled: bool) -> Option<(usize, u32, Action)> {
        let due =
            |&tier: &usize| u64::from(self.spent[tier]) * THRIFT[tier] * u64::from(is_stalled);
        let tier = (0..TIERS).filter(|&tier| !self.queues[tier].is_empty()).min_by_key(due)?;
        let Reverse((_, node, action)) = self.queues[tier].pop()?;
        Some((tier, node, action))
    }

    pub fn has_coarse_moves(&self) -> bool {
        !self.queues[0].is_empty()
    }

    pub fn charge(&mut self, tier: usize, work: u32) {
        self.spent[tier] = self.spent[tier].saturating_add(work);
    }

    /// Starts the tiers' shares afresh.
    pub fn forgive(&mut self) {
        self.spent = [0; TIERS];
    }
}
