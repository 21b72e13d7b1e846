//! Following a route: walking, digging, jumping and roping.

use oorandom::Rand32;
use wormcast::Layer;

use super::intent::Intent;
use super::route;
use crate::input::Button;
use crate::maths::{
    Vector, between, distance, elevation, jitter, length, moved, nearest_on_line, resized, turned,
};
use crate::state::{Duel, Rope};

const REPLAN_TICKS: u32 = 50;

/// A bot that has moved less than this many pixels in this many ticks tries something else.
const STUCK_DISTANCE: f32 = 9.0;
const STUCK_TICKS: u32 = 110;

/// A throw of the rope is given this many ticks to do its work.
const ROPE_TICKS: u32 = 130;

#[derive(Clone, Debug, Default)]
pub struct Travel {
    /// What is left of it, from where the bot is.
    route: Vec<[i32; 2]>,
    /// Where the bot was when it last got somewhere, and the ticks since.
    anchor: [i32; 2],
    stuck_for: u32,
    /// A direction taken at random to get unstuck, and the ticks left of it.
    detour: Option<(Vector, u32)>,
    /// Where the rope is about to be thrown.
    throw: Option<Vector>,
    roped_for: u32,
}

impl Travel {
    pub fn toward(
        &mut self,
        duel: &Duel,
        me: usize,
        goal: [i32; 2],
        random: &mut Rand32,
    ) -> Intent {
        let (worm, here) = (&duel.worms[me], duel.worms[me].centre());
        if (duel.tick + me as u32 * 7).is_multiple_of(REPLAN_TICKS)
            || self.route.first().is_some_and(|&first| distance(first, here) > 60.0)
        {
            self.route = route::find(&duel.arena, here, goal);
        }
        let nearest =
            (0..self.route.len().min(20)).min_by_key(|&i| distance(here, self.route[i]) as u32);
        self.route.drain(..nearest.unwrap_or(0));
        self.notice_being_stuck(here, random);

        let in_reach = |&&pixel: &&[i32; 2]| fits_straight(duel, here, pixel);
        let waypoint = self
            .route
            .iter()
            .take(9)
            .rev()
            .find(in_reach)
            .or(self.route.get(2))
            .copied()
            .unwrap_or(goal);
        let heading = self.detour.map_or(between(here, waypoint), |(heading, _)| heading);
        let ahead = worm.body.area().shifted(moved([0, -1], resized(heading, 4.0)));
        let must_dig = duel.terrain.overlaps(ahead, Layer::Bodies)
            || duel.terrain.is_solid(here, Layer::Shots);

        let mut intent = Intent {
            look: heading,
            walk: if heading[0].abs() >= 1.0 { heading[0] } else { 0.0 },
            ..Intent::default()
        };
        // A bite taken before the aim has come round would dig the floor away.
        intent.input.press(
            Button::Dig,
            (must_dig || self.stuck_for > 30) && worm.aim > elevation(heading) - 25.0,
        );
        let climbs = heading[1] < -heading[0].abs() * 0.7;
        if worm.rope == Rope::Stowed {
            self.roped_for = 0;
            if (climbs || self.stuck_for > 70)
                && self.throw.is_none()
                && duel.tick.is_multiple_of(10)
            {
                self.throw =
                    self.detour.map(|(heading, _)| heading).or_else(|| self.best_throw(duel, here));
            }
            let hops = self.stuck_for > 40 || (climbs && self.throw.is_none());
            intent.input.press(Button::Jump, hops && duel.tick.is_multiple_of(16));
        } else {
            self.hang_on(duel, me, heading, &mut intent);
        }
        if let Some(throw) = self.throw {
            let is_aimed =
                (worm.aim - elevation(throw)).abs() < 3.0 && worm.facing * throw[0] >= 0.0;
            intent = Intent { look: throw, ..Intent::default() };
            intent.input.press(Button::Rope, is_aimed && !worm.last_input.has(Button::Rope));
            if intent.input.has(Button::Rope) {
                (self.throw, self.roped_for) = (None, 0);
            }
        }
        intent
    }

    fn notice_being_stuck(&mut self, here: [i32; 2], random: &mut Rand32) {
        self.stuck_for += 1;
        self.detour = self.detour.and_then(|(heading, left)| Some((heading, left.checked_sub(1)?)));
        if self.stuck_for > STUCK_TICKS {
            self.detour = Some((turned([0.0, -20.0], jitter(random) * 110.0), 60));
        }
        if self.stuck_for > STUCK_TICKS || distance(self.anchor, here) > STUCK_DISTANCE {
            (self.anchor, self.stuck_for) = (here, 0);
        }
    }

    /// Winds the rope in, and lets go or throws again once it has done what it can.
    fn hang_on(&mut self, duel: &Duel, me: usize, heading: Vector, intent: &mut Intent) {
        let (worm, here) = (&duel.worms[me], duel.worms[me].centre());
        self.roped_for += 1;
        intent.winds_in = self.roped_for < 18 && worm.last_input.has(Button::Rope);
        let pull = between(here, duel.hook(me).unwrap_or(here));
        let helps = pull[0] * heading[0] + pull[1] * heading[1] > 0.0 && length(pull) > 13.0;
        if self.throw.is_some() || self.roped_for < 20 || (helps && self.roped_for < ROPE_TICKS) {
            return;
        }
        if heading[1] < -3.0 && duel.tick.is_multiple_of(10) {
            self.throw = self.best_throw(duel, here);
        }
        intent.input.press(
            Button::Jump,
            (heading[1] >= -3.0 || self.roped_for > ROPE_TICKS) && duel.tick.is_multiple_of(2),
        );
    }

    /// The throw whose pull would carry the bot farthest along its route.
    fn best_throw(&self, duel: &Duel, here: [i32; 2]) -> Option<Vector> {
        let throws = (-9..=9).filter_map(|turn| {
            let direction = turned([0.0, -duel.rules.rope.reach.get() * 0.9], turn as f32 * 9.0);
            let hook =
                duel.terrain.cast_ray(here, moved(here, direction), Layer::Bodies).hit()?.free;
            let miss = |pixel: [i32; 2]| distance(nearest_on_line(here, hook, pixel), pixel);
            let progress = self
                .route
                .iter()
                .take(60)
                .enumerate()
                .step_by(2)
                .map(|(i, &pixel)| i as f32 * 3.0 - miss(pixel) * 2.0);
            let score = progress.fold(0.0, f32::max) - distance(here, hook) * 0.02;
            (score > 3.0).then_some((score, direction))
        });
        throws.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, direction)| direction)
    }
}

/// Whether a worm's head and feet both have a line clear of rock from `from` to `to`.
fn fits_straight(duel: &Duel, from: [i32; 2], to: [i32; 2]) -> bool {
    [[-1.0, -4.0], [1.0, -4.0], [0.0, 2.0]].into_iter().all(|part| {
        duel.arena.bedrock.cast_ray(moved(from, part), moved(to, part), Layer::Bodies).is_clear()
    })
}
