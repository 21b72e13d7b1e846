//! A duel as data, to send to another machine that has the same map and rules.

use serde::{Deserialize, Serialize};
use wormcast::limits::MAX_SPEED;
use wormcast::{Body, Breaker, Rect, Shell};

use crate::crates::{CRATE_SIZE, MAX_CRATES};
use crate::duel::Duel;
use crate::field::WORM_SIZE;
use crate::hazards::SOURCES_KEPT;
use crate::outcome::{Outcome, Side};
use crate::setup::MAX_WORMS;
use crate::shots::MAX_SHOTS;
use crate::state::{Cause, Grip, Loot, Rope, State, Worm};
use crate::worms::KILLS_KEPT;

/// The most memory that a patch may take, in bytes.
const PATCH_MEMORY: u64 = 256 << 20;

/// It is over a year of play, and leaves room to count on.
const LATEST_TICK: u32 = 1 << 31;

/// Nothing is farther outside the map than this many pixels: a hook in a wall is just outside.
const MARGIN: u32 = 8;

/// A duel at one tick, without its map and rules. It is no file format: only the same build reads it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Saved {
    #[serde(with = "serde_bytes")]
    patch: Vec<u8>,
    breaker: Breaker,
    state: State,
}

/// Why a duel was not saved or restored.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// Its terrain's patch is at fault.
    #[error(transparent)]
    Terrain(#[from] wormcast::Error),
    /// No duel could have come to this.
    #[error("the state of the match is damaged")]
    Impossible,
}

impl Duel {
    /// What has happened since the map was fresh.
    pub fn save(&self) -> Result<Saved, SaveError> {
        Ok(Saved {
            patch: self.terrain.patch_since(&self.field.map)?,
            breaker: self.breaker.clone(),
            state: self.state.clone(),
        })
    }

    /// A duel with this one's map and rules, as it was saved. It may have come from anybody.
    pub fn restored(&self, saved: &Saved) -> Result<Self, SaveError> {
        let mut duel = self.clone();
        duel.state = saved.state.clone();
        if !duel.is_possible() {
            return Err(SaveError::Impossible);
        }
        duel.terrain = self.field.map.clone();
        duel.terrain.apply_patch_within(&saved.patch, PATCH_MEMORY)?;
        // Without its walls, worms would fall for ever.
        duel.terrain.set_walls(self.field.map.walls());
        duel.breaker = saved.breaker.clone();
        duel.events.clear();
        Ok(duel)
    }

    /// Whether every index leads somewhere, and every list and number is within its bounds.
    fn is_possible(&self) -> bool {
        let State { worms, shots, crates, zone, kills, outcome, rockfalls, sources, .. } =
            &self.state;
        let is_worm = |index: usize| index < worms.len();
        let is_weapon = |index: usize| index < self.rules.weapons.len();
        let is_cause = |cause| !matches!(cause, Cause::Weapon(index) if !is_weapon(index));
        let are_few = (1..=MAX_WORMS).contains(&worms.len())
            && shots.len() <= MAX_SHOTS
            && crates.len() <= MAX_CRATES
            && kills.len() <= KILLS_KEPT;
        are_few
            && self.state.tick <= LATEST_TICK
            && worms.iter().all(|worm| self.is_possible_worm(worm))
            && shots.iter().all(|shot| {
                let grips = match shot.grip {
                    Grip::None => true,
                    Grip::Pixel(pixel) => self.is_near_map(pixel),
                    Grip::Worm(index) => is_worm(index),
                };
                let is_known = shot.kind < self.rules.kinds.len() && is_worm(shot.owner);
                grips && is_known && self.is_possible_shell(&shot.shell)
            })
            && crates.iter().all(|item| {
                let is_known = !matches!(item.loot, Loot::Weapon(index) if !is_weapon(index));
                is_known && self.is_possible_body(&item.body, CRATE_SIZE)
            })
            && kills
                .iter()
                .all(|kill| is_worm(kill.worm) && is_worm(kill.by) && is_cause(kill.cause))
            && sources.len() <= SOURCES_KEPT
            && sources.iter().all(|source| is_worm(source.blame.by) && is_cause(source.blame.cause))
            && rockfalls.iter().all(|fall| is_worm(fall.by))
            && zone.is_none_or(|zone| self.is_near_map(zone))
            && !matches!(outcome, Some(Outcome::Won(Side::Worm(index))) if !is_worm(*index))
    }

    fn is_possible_worm(&self, worm: &Worm) -> bool {
        let is_roped_well = match worm.rope {
            Rope::Stowed => true,
            Rope::Flying(shell) => self.is_possible_shell(&shell),
            Rope::Fixed(pixel) => self.is_near_map(pixel),
            Rope::OnWorm(index) => index < self.state.worms.len(),
        };
        is_roped_well
            && self.is_possible_body(&worm.body, WORM_SIZE)
            && worm.chosen < worm.guns.len()
            && worm.guns.iter().all(|gun| gun.weapon < self.rules.weapons.len())
            && worm.health <= self.rules.worm.health.get()
            && worm.facing.abs() == 1.0
            && [worm.aim, worm.aim_speed].iter().all(|degrees| degrees.abs() <= 90.0)
            && worm.rope_length.is_finite()
    }

    fn is_possible_body(&self, body: &Body, size: [u32; 2]) -> bool {
        let area = body.area();
        [area.width, area.height] == size
            && self.is_on_map(area)
            && is_speed(body.velocity)
            && is_speed([body.stride(), 0.0])
    }

    fn is_possible_shell(&self, shell: &Shell) -> bool {
        shell.radius() <= 1 && self.is_near_map(shell.pixel) && is_speed(shell.velocity)
    }

    fn is_on_map(&self, area: Rect) -> bool {
        self.terrain.bounds().intersection(area) == area
    }

    fn is_near_map(&self, pixel: [i32; 2]) -> bool {
        self.terrain.bounds().grown(MARGIN).contains(pixel)
    }
}

fn is_speed(velocity: [f32; 2]) -> bool {
    velocity.iter().all(|part| part.abs() <= MAX_SPEED * 2.0)
}
