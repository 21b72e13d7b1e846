//! Starting, stepping and ending a duel.

use std::sync::Arc;

use oorandom::Rand32;
use wormcast::{
    Bounce, Colour, Cut, Edit, Flight, IslandSearch, Layer, Rect, Shell, Sides, Terrain,
};

use crate::arena::{Arena, NoRoom};
use crate::event::Event;
use crate::input::Input;
use crate::maths::{Vector, jitter};
use crate::state::{Duel, Gun, Outcome, Setup, Speck, Worm};

const MAX_SPECKS: usize = 600;

/// Loose ground of up to this many pixels is swept away, so that it cannot trap a worm.
const CRUMB: u32 = 12;

/// One removed pixel in this many flies off.
const DEBRIS_SHARE: usize = 7;

impl Duel {
    /// Starts a duel on `terrain`, whose sides all become walls.
    pub fn new(mut terrain: Terrain, setup: &Setup) -> Result<Self, NoRoom> {
        terrain.set_walls(Sides::ALL);
        let worm = |loadout: [usize; 5]| {
            Worm::new(loadout.map(|weapon| Gun::loaded(&setup.rules, weapon)), setup.lives)
        };
        let mut duel = Self {
            rules: setup.rules.clone(),
            arena: Arc::new(Arena::survey(&terrain)?),
            terrain,
            worms: setup.loadouts.map(worm),
            shots: Vec::new(),
            specks: Vec::new(),
            crates: Vec::new(),
            tick: 0,
            removed: 0,
            random: Rand32::new(setup.seed),
            events: Vec::new(),
        };
        duel.spawn(0);
        duel.spawn(1);
        Ok(duel)
    }

    /// Plays one tick.
    pub fn step(&mut self, inputs: [Input; 2]) -> Vec<Event> {
        self.tick = self.tick.wrapping_add(1);
        for (worm, input) in inputs.into_iter().enumerate() {
            self.step_worm(worm, input);
        }
        self.step_shots();
        self.step_specks();
        self.step_crates();
        std::mem::take(&mut self.events)
    }

    /// How it ended, once a worm has no lives left.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.worms.each_ref().map(|worm| worm.lives == Some(0)) {
            [true, true] => Some(Outcome::Draw),
            [false, false] => None,
            [first_is_out, _] => Some(Outcome::Won(usize::from(first_is_out))),
        }
    }

    /// A hash of all that decides what happens next.
    pub fn checksum(&self) -> u64 {
        let movers = (&self.worms, &self.shots, &self.specks, &self.crates);
        let state = (self.tick, self.random.state(), self.terrain.checksum(), movers);
        xxhash_rust::xxh3::xxh3_64(
            &postcard::to_allocvec(&state).expect("plain data always serialises"),
        )
    }

    pub(crate) fn gravity(&self) -> f32 {
        self.rules.worm.gravity.per_tick_squared()
    }

    /// Makes a hole with `carve`, throws some of the dirt from `from`, and sweeps up the crumbs.
    pub(crate) fn excavate(
        &mut self,
        from: [i32; 2],
        carve: impl FnOnce(&mut Terrain, Cut) -> Edit,
    ) -> u64 {
        let mut cut = Cut::default();
        cut.debris = true;
        let edit = carve(&mut self.terrain, cut);
        let flying =
            edit.debris().iter().skip(self.tick as usize % DEBRIS_SHARE).step_by(DEBRIS_SHARE);
        self.events.extend(flying.map(|debris| Event::Debris {
            at: debris.pixel,
            from,
            colour: debris.colour,
        }));
        let crumbs = self.terrain.remove_islands(edit.bounds(), IslandSearch::up_to(CRUMB));
        self.removed += edit.total_removed() + crumbs.total_removed();
        edit.total_removed()
    }

    /// Throws a speck at `velocity`, give or take `scatter`.
    pub(crate) fn scatter(&mut self, at: [i32; 2], velocity: Vector, scatter: f32, colour: Colour) {
        if self.specks.len() < MAX_SPECKS {
            let velocity = velocity.map(|v| v + jitter(&mut self.random) * scatter);
            self.specks.push(Speck { shell: Shell::new(at, velocity), colour });
        }
    }

    fn step_specks(&mut self) {
        let mut flight = Flight::default();
        (flight.acceleration, flight.bounce, flight.layer) =
            ([0.0, self.gravity()], Bounce::Stop, Layer::Bodies);
        self.specks.retain_mut(|speck| {
            let Some(impact) = flight.step(&self.terrain, &mut speck.shell) else { return true };
            // A mark two pixels deep, so that it shows.
            let [x, y] = impact.pixel;
            self.terrain.paint(Rect::new(x, y, 1, 2), speck.colour);
            false
        });
    }
}
