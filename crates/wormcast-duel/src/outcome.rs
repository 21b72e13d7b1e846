//! Who can win a duel, and how it ended.

use serde::{Deserialize, Serialize};

use crate::setup::Team;

/// Those who win or lose together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    /// This worm, for itself.
    Worm(usize),
    /// A team.
    Team(Team),
}

/// How a duel ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// This side won.
    Won(Side),
    /// The last worms died together.
    Draw,
}
