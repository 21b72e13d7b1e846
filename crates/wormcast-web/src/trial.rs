//! A rollback for a script to time, in the very module that players run.

use wasm_bindgen::prelude::*;
use wormcast_duel::{Bot, Duel, Input, Mode, Rules, Strength};
use wormcast_session::{Map, MatchSpec};

const TICKS: usize = 8;

/// Eight bots fight for a zone among lakes, with ground that falls.
#[wasm_bindgen]
pub struct Trial {
    bots: Vec<Bot>,
    /// Before and after the last few ticks, and their inputs.
    snapshot: Duel,
    duel: Duel,
    inputs: Vec<Vec<Input>>,
}

#[wasm_bindgen]
impl Trial {
    /// At its first tick.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Result<Self, JsError> {
        let mut spec = MatchSpec::of_bots(Map::Lakes, Rules::standard(), 8, seed.into());
        spec.terms.mode = Mode::Zone;
        spec.terms.ground_falls = true;
        let duel = spec.start()?;
        let bots = (0..8).map(|me| Bot::new(me, Strength::Hard, seed.into())).collect();
        Ok(Self { bots, snapshot: duel.clone(), duel, inputs: Vec::new() })
    }

    /// Plays eight ticks, and gives the number of shots in the air.
    pub fn play(&mut self) -> usize {
        self.snapshot = self.duel.clone();
        self.inputs.clear();
        for _ in 0..TICKS {
            let inputs: Vec<_> = self.bots.iter_mut().map(|bot| bot.input(&self.duel)).collect();
            self.duel.step(&inputs);
            self.inputs.push(inputs);
        }
        self.duel.state.shots.len()
    }

    /// Plays them again from the snapshot, keeping one of each tick, as a session does.
    pub fn replay(&mut self) {
        let mut states = vec![self.snapshot.clone()];
        for inputs in &self.inputs {
            let mut duel = states[states.len() - 1].clone();
            duel.step(inputs);
            states.push(duel);
        }
        self.duel = states.swap_remove(self.inputs.len());
    }
}
