//! A match on one machine.

use wormcast_duel::{Bot, Duel, Input, NoRoom};

use crate::clock::Clock;
use crate::spec::{Driver, MatchSpec, Played, Scene, Seat};

/// A match of bots and of people at this machine.
pub struct Local {
    /// Its state.
    pub duel: Duel,
    seats: Vec<Seat>,
    bots: Vec<Option<Bot>>,
    clock: Clock,
}

impl Local {
    /// Starts a match.
    pub fn new(spec: &MatchSpec) -> Result<Self, NoRoom> {
        let bot = |(me, seat): (usize, &Seat)| match seat.driver {
            Driver::Bot(strength) => Some(Bot::new(me, strength, spec.seed)),
            Driver::Local(_) | Driver::Remote(_) => None,
        };
        let bots = spec.seats.iter().enumerate().map(bot).collect();
        Ok(Self { duel: spec.start()?, seats: spec.seats.clone(), bots, clock: Clock::default() })
    }

    /// Returns the match as it is to be shown now.
    pub fn scene(&self) -> Scene<'_> {
        Scene { duel: &self.duel, confirmed: &self.duel, seats: &self.seats }
    }

    /// Plays up to the time `now`, in milliseconds. `buttons` returns each person's input, once a
    /// tick, and `confirm` sees the state after that tick.
    pub fn advance(
        &mut self,
        now: f64,
        mut buttons: impl FnMut() -> Vec<Input>,
        mut confirm: impl FnMut(&Duel),
    ) -> Vec<Played> {
        let mut played = Vec::new();
        for _ in 0..self.clock.ticks_due(now) {
            played.push(self.tick(&buttons()));
            confirm(&self.duel);
        }
        played
    }

    /// Lets the time up to `now` pass unplayed.
    pub fn pause(&mut self, now: f64) {
        self.clock.ticks_due(now);
    }

    /// Plays one tick, whatever the time, with each person's buttons.
    pub fn tick(&mut self, people: &[Input]) -> Played {
        let input = |(seat, bot): (&Seat, &mut Option<Bot>)| match (seat.driver, bot) {
            (_, Some(bot)) => bot.input(&self.duel),
            (Driver::Local(person), _) => people.get(person).copied().unwrap_or_default(),
            _ => Input::default(),
        };
        let inputs: Vec<_> = self.seats.iter().zip(&mut self.bots).map(input).collect();
        let events = self.duel.step(&inputs);
        Played { tick: self.duel.state.tick, events }
    }
}
