//! Rollback: predicts the inputs that have not arrived, and resimulates when a prediction was wrong.
//!
//! The relay loses and reorders nothing, so a player's nth input is for the nth tick. Inputs need no
//! tick numbers or acknowledgements, and a peer has no way to name a tick that is out of range.

use std::collections::VecDeque;

use wormcast_duel::{Duel, Input};

use super::note::TickInputs;
use crate::spec::Played;

/// The most ticks that are simulated past the confirmed state: 0.4 seconds.
pub const MAX_PREDICTION: usize = 24;

/// The most inputs that are buffered from a player who is ahead of this machine: ten seconds.
const MAX_BUFFERED: usize = 600;

/// One player's inputs.
#[derive(Clone, Default)]
struct InputQueue {
    /// The input that led to the confirmed state.
    confirmed: TickInputs,
    /// The inputs for the ticks after it.
    pending: VecDeque<TickInputs>,
}

impl InputQueue {
    /// Returns pending input `index`. If it has not arrived, the last that has is the prediction.
    fn get(&self, index: usize) -> &TickInputs {
        self.pending.get(index).or(self.pending.back()).unwrap_or(&self.confirmed)
    }
}

/// A simulated tick that a rollback may still replace.
struct Prediction {
    inputs: TickInputs,
    state: Duel,
}

pub struct Rollback {
    /// One for each player.
    queues: Vec<InputQueue>,
    /// This machine's place in `queues`. A spectator has none.
    local: Option<usize>,
    /// For each seat, the player who controls it.
    owners: Vec<usize>,
    confirmed: Duel,
    /// The ticks after `confirmed`. An index here is the same tick in each queue's `pending`.
    predictions: VecDeque<Prediction>,
}

impl Rollback {
    /// `local` and each of `owners` must be less than `players`.
    pub fn new(start: Duel, players: usize, local: Option<usize>, owners: Vec<usize>) -> Self {
        let queues = vec![InputQueue::default(); players];
        Self { queues, local, owners, confirmed: start, predictions: VecDeque::new() }
    }

    pub fn newest(&self) -> &Duel {
        self.predictions.back().map_or(&self.confirmed, |prediction| &prediction.state)
    }

    pub fn confirmed(&self) -> &Duel {
        &self.confirmed
    }

    /// Queues a remote player's next inputs. Returns false, and queues none, if they do not fit.
    pub fn receive(&mut self, player: usize, inputs: &[TickInputs]) -> bool {
        let pending = &mut self.queues[player].pending;
        let fits = pending.len() + inputs.len() <= self.predictions.len() + MAX_BUFFERED;
        if fits {
            pending.extend(inputs);
        }
        fits
    }

    /// Returns each remote player, and how many ticks this machine is ahead of that player's inputs.
    pub fn leads(&self) -> impl Iterator<Item = (usize, i32)> {
        let simulated = self.predictions.len() as i32;
        let queues = self.queues.iter().enumerate();
        let remote = queues.filter(|&(player, _)| Some(player) != self.local);
        remote.map(move |(player, queue)| (player, simulated - queue.pending.len() as i32))
    }

    /// Corrects wrong predictions, then simulates a new tick. Returns false if it cannot, because
    /// [`MAX_PREDICTION`] ticks are unconfirmed.
    ///
    /// `local_inputs` is called only for a new tick. `on_confirm` sees each newly confirmed state.
    pub fn step(
        &mut self,
        local_inputs: impl FnOnce(&Duel) -> TickInputs,
        played: &mut Vec<Played>,
        mut on_confirm: impl FnMut(&Duel),
    ) -> bool {
        self.roll_back(played);
        self.confirm(&mut on_confirm);
        if self.predictions.len() == MAX_PREDICTION {
            return false;
        }
        let inputs = local_inputs(self.newest());
        if let Some(local) = self.local {
            self.queues[local].pending.push_back(inputs);
        }
        played.push(self.simulate());
        self.confirm(&mut on_confirm);
        true
    }

    /// Resimulates from the first tick whose inputs were predicted wrongly, if there is one.
    fn roll_back(&mut self, played: &mut Vec<Played>) {
        let count = self.predictions.len();
        let is_wrong = |&index: &usize| self.predictions[index].inputs != self.inputs(index);
        if let Some(first_wrong) = (0..count).find(is_wrong) {
            self.predictions.truncate(first_wrong);
            played.extend((first_wrong..count).map(|_| self.simulate()));
        }
    }

    /// Confirms the ticks for which every input has arrived. They must have been corrected first.
    fn confirm(&mut self, on_confirm: &mut impl FnMut(&Duel)) {
        while self.queues.iter().all(|queue| !queue.pending.is_empty())
            && let Some(prediction) = self.predictions.pop_front()
        {
            for queue in &mut self.queues {
                queue.confirmed = queue.pending.pop_front().expect("no queue is empty");
            }
            self.confirmed = prediction.state;
            on_confirm(&self.confirmed);
        }
    }

    fn simulate(&mut self) -> Played {
        let inputs = self.inputs(self.predictions.len());
        let mut state = self.newest().clone();
        let events = state.step(&inputs);
        let tick = state.state.tick;
        self.predictions.push_back(Prediction { inputs, state });
        Played { tick, events }
    }

    /// Returns each seat's input from its owner. What others send for it cannot cause a rollback.
    fn inputs(&self, index: usize) -> TickInputs {
        std::array::from_fn(|seat| match self.owners.get(seat) {
            Some(&owner) => self.queues[owner].get(index)[seat],
            None => Input::default(),
        })
    }
}

#[cfg(test)]
mod tests;
