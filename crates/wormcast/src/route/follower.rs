//! Turning a route into each tick's input.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::goal::Goal;
use super::input::{Input, Leg};
use super::router::Router;
use crate::motion::Body;
use crate::terrain::Terrain;

/// How a [`Follower`] is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Progress {
    /// It has a route, or has not yet looked for one.
    Underway,
    /// The body is at the goal.
    Arrived,
    /// It found no way. It looks again once the ground has changed or the body has moved.
    NoWay,
}

/// Steers one body to a goal, and plans again when the ground or a push spoils its route.
///
/// What it does depends only on what it is given, so a clone is its snapshot for rollback.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Follower {
    goal: [i32; 2],
    progress: Progress,
    legs: VecDeque<Leg>,
    /// How many ticks of the first leg are done.
    tick: u32,
    /// The terrain's checksum and the body's pixel, when a search last failed.
    failure: Option<(u64, [i32; 2])>,
}

impl Follower {
    /// One that heads for `goal`, as [`Router::find`] takes it.
    pub fn new(goal: [i32; 2]) -> Self {
        Self { goal, progress: Progress::Underway, legs: VecDeque::new(), tick: 0, failure: None }
    }

    /// As of the last [`input`](Self::input).
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// What `body` should do in this tick. It is to stand still unless it is underway.
    pub fn input(&mut self, router: &Router, terrain: &Terrain, body: &Body) -> Input {
        if Goal::new(router, terrain, body, self.goal).is_met(body.pixel) {
            *self = Self { progress: Progress::Arrived, ..Self::new(self.goal) };
            return Input::default();
        }
        if self.tick == 0 && !self.is_sound(router, terrain, body) {
            self.plan(router, terrain, body);
        }
        let Some(&leg) = self.legs.front() else { return Input::default() };
        let input = leg.input_at(self.tick);
        self.tick = self.tick.saturating_add(1);
        if self.tick >= leg.ticks {
            self.legs.pop_front();
            self.tick = 0;
        }
        input
    }

    /// Rehearses the next leg, and any jump or fall that it begins, to see that they end as planned.
    fn is_sound(&self, router: &Router, terrain: &Terrain, body: &Body) -> bool {
        let mut terrain = Cow::Borrowed(terrain);
        let mut body = *body;
        for leg in &self.legs {
            if let Some(bite) = leg.input.dig {
                terrain.to_mut().carve(bite);
            }
            for tick in 0..leg.ticks {
                router.step(&terrain, &mut body, leg.input_at(tick));
            }
            if body.pixel != leg.end {
                return false;
            }
            if router.flies || body.on_ground() {
                break;
            }
        }
        !self.legs.is_empty()
    }

    fn plan(&mut self, router: &Router, terrain: &Terrain, body: &Body) {
        // A body that is falling to its fate would search again at every pixel.
        let is_falling = !router.flies && !body.on_ground();
        let setting = (terrain.checksum(), body.pixel);
        if self.failure.is_some_and(|failure| failure == setting || is_falling) {
            return;
        }
        let route = router.find(terrain, body, self.goal);
        self.progress = if route.is_some() { Progress::Underway } else { Progress::NoWay };
        self.failure = route.is_none().then_some(setting);
        self.legs = route.map(|route| route.legs.into()).unwrap_or_default();
    }
}
