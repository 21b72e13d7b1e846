//! Sides, scores and the end of a duel.

use std::cmp::Reverse;

use wormcast::Shape;
use wormcast::maths::distance;

use crate::duel::Duel;
use crate::event::Event;
use crate::outcome::{Outcome, Side};
use crate::rules::TICKS_PER_SECOND;
use crate::setup::Mode;
use crate::state::Worm;

/// In pixels.
pub const ZONE_RADIUS: u32 = 32;
const ZONE_HOLE_RADIUS: u32 = 14;
const ZONE_DISTANCE: f32 = 110.0;

/// The zone moves after so many ticks.
const ZONE_TICKS: u32 = 30 * TICKS_PER_SECOND;

/// How a side is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// Whose it is.
    pub side: Side,
    /// By the mode: lives left, kills, or seconds in the zone.
    pub score: u32,
}

impl Duel {
    /// The side that a worm fights for.
    pub fn side_of(&self, index: usize) -> Side {
        if self.state.terms.has_teams {
            Side::Team(self.state.worms[index].entrant.team)
        } else {
            Side::Worm(index)
        }
    }

    /// The score of these worms together.
    pub fn score<'a>(&self, worms: impl IntoIterator<Item = &'a Worm>) -> u32 {
        let mode = self.state.terms.mode;
        let points = worms.into_iter().map(|worm| match mode {
            Mode::LastAlive => worm.lives.unwrap_or(1),
            Mode::Deathmatch => worm.kills,
            Mode::Zone => worm.held,
        });
        let total = points.fold(0, u32::saturating_add);
        if mode == Mode::Zone { total / TICKS_PER_SECOND } else { total }
    }

    /// Every side, the best first.
    pub fn standings(&self) -> Vec<Standing> {
        let mut standings: Vec<Standing> = Vec::new();
        for index in 0..self.state.worms.len() {
            let side = self.side_of(index);
            if standings.iter().all(|standing| standing.side != side) {
                let all = self.state.worms.iter().enumerate();
                let members = all.filter(|&(other, _)| self.side_of(other) == side);
                standings.push(Standing { side, score: self.score(members.map(|(_, worm)| worm)) });
            }
        }
        // Of those who are out, the one who lasted longer is the better.
        let out_at = |side| {
            let members = (0..self.state.worms.len()).filter(|&index| self.side_of(index) == side);
            let worms = members.map(|index| &self.state.worms[index]);
            worms.map(|worm| if worm.is_out() { worm.died_at } else { u32::MAX }).max()
        };
        standings.sort_by_key(|standing| Reverse((standing.score, out_at(standing.side))));
        standings
    }

    /// The ticks left of a deathmatch. At 0 it goes on only while the lead is shared.
    pub fn ticks_left(&self) -> Option<u32> {
        let seconds =
            self.state.terms.goal.filter(|_| self.state.terms.mode == Mode::Deathmatch)?;
        Some(seconds.saturating_mul(TICKS_PER_SECOND).saturating_sub(self.state.tick))
    }

    /// The worms that are in the zone.
    pub fn in_zone(&self) -> impl Iterator<Item = usize> {
        let is_inside = |worm: &Worm| {
            self.state.zone.is_some_and(|zone| distance(zone, worm.centre()) <= ZONE_RADIUS as f32)
        };
        self.living().filter(move |(_, worm)| is_inside(worm)).map(|(index, _)| index)
    }

    /// A worm that is in the zone, if no enemy of its is.
    pub fn holder(&self) -> Option<usize> {
        let first = self.in_zone().next()?;
        self.in_zone().all(|other| self.side_of(other) == self.side_of(first)).then_some(first)
    }

    /// Coming late is no advantage: it gives the lives of the worst placed.
    pub(crate) fn lives_of_a_newcomer(&self) -> Option<u32> {
        let goal = self.state.terms.goal.filter(|_| self.state.terms.mode == Mode::LastAlive)?;
        let others = self.state.worms.iter().filter_map(|worm| worm.lives);
        Some(others.min().unwrap_or(goal).max(1))
    }

    pub(crate) fn move_zone(&mut self) {
        if self.state.terms.mode != Mode::Zone {
            return;
        }
        let others: Vec<_> = self.living().map(|(_, worm)| worm.centre()).collect();
        let place = self.field.place(&self.terrain, &others, ZONE_DISTANCE, &mut self.state.chance);
        let hole = Shape::circle(place.centre(), ZONE_HOLE_RADIUS);
        self.excavate(0, place.centre(), |terrain, cut| terrain.carve_with(hole, cut));
        self.state.zone = Some(place.centre());
        self.events.push(Event::ZoneMoved);
    }

    /// The last thing in a tick, so that worms that die in the same one die together.
    pub(crate) fn keep_score(&mut self) {
        if self.state.outcome.is_some() {
            return;
        }
        if self.holder().is_some() {
            // Team-mates who are in it together take turns, so that their times add up to the team's.
            let inside: Vec<_> = self.in_zone().collect();
            let worm = &mut self.state.worms[inside[self.state.tick as usize % inside.len()]];
            worm.held = worm.held.saturating_add(1);
        }
        self.state.outcome = self.verdict();
        if self.state.tick.is_multiple_of(ZONE_TICKS) {
            self.move_zone();
        }
    }

    fn verdict(&self) -> Option<Outcome> {
        let goal = self.state.terms.goal?;
        let standings = self.standings();
        let best = standings.first()?;
        let second = standings.get(1).map(|standing| standing.score);
        let has_won = match self.state.terms.mode {
            Mode::LastAlive if best.score == 0 => return Some(Outcome::Draw),
            Mode::LastAlive => second == Some(0),
            Mode::Deathmatch => self.ticks_left() == Some(0) && second != Some(best.score),
            Mode::Zone => best.score >= goal,
        };
        has_won.then_some(Outcome::Won(best.side))
    }
}
