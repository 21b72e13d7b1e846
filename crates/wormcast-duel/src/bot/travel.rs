//! Following a route: walking, digging, jumping and roping.

use std::collections::VecDeque;

use wormcast::Layer;
use wormcast::maths::Vector;
use wormcast::maths::distance;

use super::headway::{Headway, Remedy};
use super::intent::{Intent, has_elevation};
use super::route::{self, Scout};
use super::stunt;
use crate::aim::{elevation, nearest_on_line};
use crate::chance::Chance;
use crate::duel::Duel;
use crate::input::{Button, Input};
use crate::state::{Rope, Worm};

/// The ticks from the end of one search to the start of the next, and those of a detour.
const REPLAN_TICKS: u32 = 40;
const DETOUR_TICKS: u32 = 60;

/// A throw of the rope is given this many ticks to do its work, and at first is wound in.
const ROPE_TICKS: u32 = 130;
const WINDING_TICKS: u32 = 18;

/// Baffled bots take turns to rehearse a stunt, each once in at most so many ticks.
const REHEARSAL_TICKS: usize = 3;

/// A bot that is this many pixels from its route needs another at once.
const STRAYED: f32 = 60.0;

/// The bot looks for its place among so many of the route's first points.
const NEAR_POINTS: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Travel {
    /// What is left of it, from where the bot is.
    route: Vec<[i32; 2]>,
    replan_in: u32,
    scout: Option<Scout>,
    /// A direction taken at random to get unstuck, and the ticks left of it.
    detour: Option<(Vector, u32)>,
    /// Where the rope is about to be thrown.
    throw: Option<Vector>,
    roped_for: u32,
    /// The buttons that are left of a stunt under way.
    stunt: VecDeque<Input>,
}

impl Travel {
    pub fn toward(
        &mut self,
        duel: &Duel,
        me: usize,
        goal: [i32; 2],
        headway: &mut Headway,
        chance: &mut Chance,
    ) -> Input {
        let worm = &duel.state.worms[me];
        self.keep_route(duel, worm.centre(), goal);
        headway.note_travel(worm.centre(), &self.route);
        let shortfall = headway.shortfall(self.route.len());
        let has_turn = (duel.state.tick as usize + me)
            .is_multiple_of(REHEARSAL_TICKS.min(duel.state.worms.len()));
        if has_turn
            && headway.calls_for(Remedy::Stunt)
            && shortfall < self.route.len()
            && self.stunt.is_empty()
        {
            self.stunt = stunt::find(duel, me, &self.route, shortfall, chance);
        }
        self.keep_detour(headway, chance);
        self.stunt.pop_front().unwrap_or_else(|| self.steer(duel, me, goal, headway).buttons(worm))
    }

    /// Call this in a tick in which the bot does something else.
    pub fn pause(&mut self) {
        self.stunt.clear();
    }

    fn steer(&mut self, duel: &Duel, me: usize, goal: [i32; 2], headway: &Headway) -> Intent {
        let worm = &duel.state.worms[me];
        let here = worm.centre();
        let in_reach = self
            .route
            .iter()
            .take(9)
            .rev()
            .find(|&&to| route::fits_straight(&duel.field, here, to));
        let waypoint = in_reach.or(self.route.get(2)).copied().unwrap_or(goal);
        let heading = self.detour.map_or(Vector::between(here, waypoint), |(heading, _)| heading);
        let ahead = worm.body.area().shifted(heading.resized(4.0).beyond([0, -1]));
        let must_dig = duel.terrain.overlaps(ahead, Layer::Bodies)
            || duel.terrain.is_solid(here, Layer::Shots)
            || duel.terrain.is_water(here)
            || headway.calls_for(Remedy::Dig);

        let mut intent = Intent::looking(heading);
        intent.walk = if heading.x.abs() >= 1.0 { heading.x } else { 0.0 };
        // A bite taken before the aim has come round would dig the floor away.
        intent.input.press(Button::Dig, must_dig && worm.aim > elevation(heading) - 25.0);
        if worm.rope == Rope::Stowed {
            self.go_on_foot(duel, here, heading, headway, &mut intent);
        } else {
            self.hang_on(duel, me, heading, &mut intent);
        }
        self.throw_rope(worm).unwrap_or(intent)
    }

    fn keep_route(&mut self, duel: &Duel, here: [i32; 2], goal: [i32; 2]) {
        let has_strayed = self.route.first().is_some_and(|&first| distance(first, here) > STRAYED);
        self.replan_in = self.replan_in.saturating_sub(1);
        if self.replan_in == 0 || has_strayed {
            self.scout.get_or_insert_with(|| Scout::new(here, goal));
        }
        let mut window = NEAR_POINTS;
        if let Some(route) = self.scout.as_mut().and_then(|scout| scout.search(&duel.field)) {
            // The bot has gone on since the search began.
            window *= 3;
            (self.route, self.scout, self.replan_in) = (route, None, REPLAN_TICKS);
        }
        let near = self.route.iter().take(window).enumerate();
        let nearest = near.min_by_key(|&(_, &point)| distance(here, point) as u32);
        self.route.drain(..nearest.map_or(0, |(index, _)| index));
    }

    fn keep_detour(&mut self, headway: &Headway, chance: &mut Chance) {
        self.detour = self.detour.and_then(|(heading, left)| Some((heading, left.checked_sub(1)?)));
        if headway.calls_for(Remedy::Detour) {
            let heading = Vector::new(0.0, -20.0).turned((chance.jitter() * 110.0).to_radians());
            self.detour = Some((heading, DETOUR_TICKS));
        }
    }

    fn go_on_foot(
        &mut self,
        duel: &Duel,
        here: [i32; 2],
        heading: Vector,
        headway: &Headway,
        intent: &mut Intent,
    ) {
        self.roped_for = 0;
        let climbs = heading.y < -heading.x.abs() * 0.7;
        let wants_rope = climbs || headway.calls_for(Remedy::Rope);
        if wants_rope && self.throw.is_none() && duel.state.tick.is_multiple_of(10) {
            let detour = self.detour.map(|(heading, _)| heading);
            self.throw = detour.or_else(|| self.best_throw(duel, here));
        }
        let hops = headway.calls_for(Remedy::Hop) || (climbs && self.throw.is_none());
        intent.input.press(Button::Jump, hops && duel.state.tick.is_multiple_of(16));
    }

    /// Winds the rope in, and lets go or throws again once it has done what it can.
    fn hang_on(&mut self, duel: &Duel, me: usize, heading: Vector, intent: &mut Intent) {
        let worm = &duel.state.worms[me];
        let here = worm.centre();
        self.roped_for += 1;
        intent.winds_in = self.roped_for < WINDING_TICKS && worm.last_input.has(Button::Rope);
        let pull = Vector::between(here, duel.hook(me).unwrap_or(here));
        let helps = pull.dot(heading) > 0.0 && pull.length() > 13.0 && self.roped_for < ROPE_TICKS;
        if self.throw.is_some() || self.roped_for < WINDING_TICKS + 2 || helps {
            return;
        }
        let climbs = heading.y < -3.0;
        if climbs && duel.state.tick.is_multiple_of(10) {
            self.throw = self.best_throw(duel, here);
        }
        let lets_go = !climbs || self.roped_for > ROPE_TICKS;
        intent.input.press(Button::Jump, lets_go && duel.state.tick.is_multiple_of(2));
    }

    /// Aims the throw that is planned, if one is, and makes it.
    fn throw_rope(&mut self, worm: &Worm) -> Option<Intent> {
        let throw = self.throw?;
        let mut intent = Intent::looking(throw);
        let is_aimed = has_elevation(worm, throw) && worm.facing * throw.x >= 0.0;
        if is_aimed && !worm.last_input.has(Button::Rope) {
            // Letting go of the old one in the tick before makes this press throw at once.
            let is_free = !worm.rope.holds();
            intent.input.press(Button::Jump, !is_free && !worm.last_input.has(Button::Jump));
            intent.input.press(Button::Rope, is_free);
            if is_free {
                self.throw = None;
                self.roped_for = 0;
            }
        }
        Some(intent)
    }

    /// The throw whose pull would carry the bot farthest along its route.
    fn best_throw(&self, duel: &Duel, here: [i32; 2]) -> Option<Vector> {
        let up = Vector::new(0.0, -duel.rules.rope.reach.get() * 0.9);
        let throws = (-9..=9).filter_map(|turn| {
            let direction = up.turned((turn as f32 * 9.0).to_radians());
            let hook =
                duel.terrain.cast_ray(here, direction.beyond(here), Layer::Bodies).hit()?.free;
            let miss = |pixel: [i32; 2]| distance(nearest_on_line(here, hook, pixel), pixel);
            let ahead = self.route.iter().take(60).enumerate().step_by(2);
            let progress = ahead.map(|(steps, &pixel)| steps as f32 * 3.0 - miss(pixel) * 2.0);
            let score = progress.fold(0.0, f32::max) - distance(here, hook) * 0.02;
            (score > 3.0).then_some((score, direction))
        });
        throws.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, direction)| direction)
    }
}
