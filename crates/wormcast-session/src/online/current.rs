//! The match that is being played.

use wormcast_duel::{Duel, TICKS_PER_SECOND};

use super::epoch::Epoch;
use super::note::{Fixture, Start};

pub struct CurrentMatch {
    pub fixture: Fixture,
    /// The state before the first tick. It is `None` until the kit is here.
    pub initial: Option<Duel>,
    /// When it was called or loaded, or when a kit was last on its way.
    pub loaded_at: f64,
    /// What an earlier run of this client stored, to go on from once the kit is here.
    pub checkpoint: Option<Box<Start>>,
    /// It is `None` until the leader starts one.
    pub epoch: Option<Epoch>,
}

impl CurrentMatch {
    pub fn new(fixture: Fixture, now: f64) -> Self {
        Self { fixture, initial: None, loaded_at: now, checkpoint: None, epoch: None }
    }

    /// Returns the state that this client could lead from.
    pub fn state(&self) -> Option<&Duel> {
        let initial = self.initial.as_ref().filter(|_| !self.fixture.has_begun);
        self.epoch.as_ref().map(|epoch| epoch.scene().confirmed).or(initial)
    }

    /// Returns that state's age.
    pub fn seconds(&self) -> Option<u32> {
        self.state().map(|duel| duel.state.tick / TICKS_PER_SECOND)
    }
}
