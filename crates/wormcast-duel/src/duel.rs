//! Starting and stepping a duel.

use std::sync::Arc;

use wormcast::{Breaker, Cut, Edit, IslandSearch, Layer, Rect, Sides, Terrain};

use crate::chance::Chance;
use crate::event::Event;
use crate::field::{Field, NoRoom};
use crate::gore::Gore;
use crate::input::Input;
use crate::rules::Rules;
use crate::setup::{Entrant, MAX_WORMS, Setup};
use crate::state::{State, Worm};

/// Where nothing falls, loose ground of up to this many pixels is swept away, so that it cannot trap a worm.
const CRUMB: u32 = 12;

/// One removed pixel in this many flies off.
const DEBRIS_SHARE: usize = 7;

/// Where ground falls, a hole of this many pixels throws real debris, at this many pixels per tick.
/// A worm's own digging is smaller, so it does not fill its tunnel.
const BLAST_PIXELS: u64 = 250;
const DEBRIS_SPEED: f32 = 2.6;

/// Worms in the dirt. A clone is a snapshot.
#[derive(Clone)]
pub struct Duel {
    /// Weapons and tuning.
    pub rules: Arc<Rules>,
    /// The ground.
    pub terrain: Terrain,
    /// The ground that is in the air, if the terms let it fall.
    pub breaker: Breaker,
    /// What moves on it, and the score.
    pub state: State,
    /// Blood and casings.
    pub gore: Gore,
    pub(crate) field: Arc<Field>,
    /// Those of the tick under way. The rules only add to them.
    pub(crate) events: Vec<Event>,
    /// Where ground was taken in the tick under way, and by whom.
    pub(crate) cuts: Vec<(Rect, usize)>,
}

impl Duel {
    /// Starts a duel on `terrain`, whose sides all become walls.
    pub fn new(mut terrain: Terrain, setup: &Setup) -> Result<Self, NoRoom> {
        terrain.set_walls(Sides::ALL);
        let state = State {
            terms: setup.terms,
            tick: 0,
            worms: Vec::new(),
            shots: Vec::new(),
            crates: Vec::new(),
            zone: None,
            kills: Vec::new(),
            outcome: None,
            removed: 0,
            rockfalls: Vec::new(),
            sources: Vec::new(),
            chance: Chance::new(setup.seed, 1),
        };
        let mut duel = Self {
            rules: setup.rules.clone(),
            field: Arc::new(Field::survey(&terrain)?),
            terrain,
            breaker: Breaker::default(),
            state,
            gore: Gore::new(setup.seed),
            events: Vec::new(),
            cuts: Vec::new(),
        };
        for &entrant in &setup.entrants {
            duel.enter(entrant);
        }
        duel.move_zone();
        duel.events.clear();
        duel.cuts.clear();
        if setup.terms.ground_falls {
            duel.breaker = Breaker::new(&duel.terrain).with_gravity(duel.gravity());
        }
        Ok(duel)
    }

    /// Adds a worm, at any tick, and gives its number. Gives none if the duel is full.
    pub fn enter(&mut self, entrant: Entrant) -> Option<usize> {
        let index = self.state.worms.len();
        if index == MAX_WORMS {
            return None;
        }
        let worm = Worm::new(entrant, &self.rules, self.lives_of_a_newcomer());
        self.state.worms.push(worm);
        self.spawn(index);
        Some(index)
    }

    /// Plays one tick. A worm that has no input presses nothing.
    pub fn step(&mut self, inputs: &[Input]) -> Vec<Event> {
        self.cuts.clear();
        self.state.tick = self.state.tick.saturating_add(1);
        for index in 0..self.state.worms.len() {
            self.step_worm(index, inputs.get(index).copied().unwrap_or_default());
        }
        self.step_shots();
        self.step_crates();
        let boxes: Vec<_> = self.living().map(|(_, worm)| worm.body.area()).collect();
        self.terrain.flow_among(&boxes);
        self.step_hazards();
        let gravity = self.gravity();
        self.gore.step(&mut self.terrain, gravity);
        if self.state.terms.ground_falls {
            self.step_loose_ground();
        }
        self.keep_score();
        std::mem::take(&mut self.events)
    }

    /// A hash of all that decides what happens next, the rules included.
    pub fn checksum(&self) -> u64 {
        let all = (
            self.rules.fingerprint(),
            self.terrain.checksum(),
            self.breaker.checksum(),
            &self.state,
        );
        let bytes = postcard::to_allocvec(&all).expect("plain data always serialises");
        xxhash_rust::xxh3::xxh3_64(&bytes)
    }

    /// The worms that are in play, with their numbers.
    pub fn living(&self) -> impl Iterator<Item = (usize, &Worm)> {
        self.state.worms.iter().enumerate().filter(|(_, worm)| worm.is_alive())
    }

    /// Those of them that worm `index` fights.
    pub fn enemies(&self, index: usize) -> impl Iterator<Item = (usize, &Worm)> {
        self.living().filter(move |&(other, _)| self.side_of(other) != self.side_of(index))
    }

    pub(crate) fn gravity(&self) -> f32 {
        self.rules.worm.gravity.per_tick_squared()
    }

    /// Whether nothing that stops shots lies between two pixels.
    pub(crate) fn in_sight(&self, from: [i32; 2], to: [i32; 2]) -> bool {
        self.terrain.cast_ray(from, to, Layer::Shots).is_clear()
    }

    /// Worm `by` makes a hole with `carve`, which throws dirt away from `from`. Gives its size.
    pub(crate) fn excavate(
        &mut self,
        by: usize,
        from: [i32; 2],
        carve: impl FnOnce(&mut Terrain, Cut) -> Edit,
    ) -> u64 {
        let edit = carve(&mut self.terrain, Cut::default().with_debris(true));
        if edit.total_removed() == 0 {
            return 0;
        }
        let first = self.state.tick as usize % DEBRIS_SHARE;
        let thrown = edit.debris().iter().skip(first).step_by(DEBRIS_SHARE).copied();
        let ground_falls = self.state.terms.ground_falls;
        if ground_falls && edit.total_removed() >= BLAST_PIXELS {
            self.breaker.throw(thrown, from, DEBRIS_SPEED);
        } else {
            self.events.extend(thrown.map(|debris| Event::Debris {
                at: debris.pixel,
                from,
                colour: debris.colour,
            }));
        }
        let mut removed = edit.total_removed();
        if !ground_falls {
            removed += self
                .terrain
                .remove_islands(edit.bounds(), IslandSearch::up_to(CRUMB))
                .total_removed();
        }
        self.state.removed = self.state.removed.saturating_add(removed);
        match self.cuts.iter_mut().find(|(area, _)| area.intersects(edit.bounds())) {
            Some((area, _)) => *area = area.union(edit.bounds()),
            None => self.cuts.push((edit.bounds(), by)),
        }
        edit.total_removed()
    }

    /// A buried worm keeps the space that it takes up, so it is never inside the ground.
    pub(crate) fn unbury_worms(&mut self) {
        for worm in self.state.worms.iter().filter(|worm| worm.is_alive()) {
            self.terrain.carve(worm.body.area());
        }
    }
}
