//! Random numbers that can be saved.

use oorandom::Rand32;
use serde::{Deserialize, Serialize};

/// A seeded stream of random numbers.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "(u64, u64)", into = "(u64, u64)")]
pub struct Chance(Rand32);

impl Chance {
    /// One seed gives many streams, which have nothing to do with each other.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Rand32::new_inc(seed, stream))
    }

    /// From 0 to 1.
    pub fn share(&mut self) -> f32 {
        self.0.rand_float()
    }

    /// From -1 to 1.
    pub fn jitter(&mut self) -> f32 {
        self.share() * 2.0 - 1.0
    }

    /// A number below `count`, which is not 0.
    pub fn pick(&mut self, count: usize) -> usize {
        // Scaling takes one draw whatever the state is. Rejecting can loop on a forged one.
        ((u64::from(self.0.rand_u32()) * count as u64) >> 32) as usize
    }

    /// A seed for something else.
    pub fn seed(&mut self) -> u64 {
        self.0.rand_u32().into()
    }
}

impl From<(u64, u64)> for Chance {
    fn from(state: (u64, u64)) -> Self {
        Self(Rand32::from_state(state))
    }
}

impl From<Chance> for (u64, u64) {
    fn from(chance: Chance) -> Self {
        chance.0.state()
    }
}
