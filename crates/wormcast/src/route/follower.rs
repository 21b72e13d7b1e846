//! Turning a route into each tick's input.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::goal::Goal;
use super::input::{Input, Segment};
use super::router::Router;
use crate::motion::Body;
use crate::terrain::Terrain;

/// The status of a [`Follower`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Progress {
    /// The follower has a route, or has not searched for one yet.
    Underway,
    /// The body is at the goal.
    Arrived,
    /// No route was found. The follower searches again once the terrain has changed or the body has
    /// moved.
    NoWay,
}

/// Steers one body to a goal, and replans when a terrain edit or a push invalidates the route.
///
/// A follower is deterministic and keeps no hidden state, so clone it to take a snapshot for
/// rollback.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Follower {
    goal: [i32; 2],
    progress: Progress,
    #[cfg_attr(feature = "serde", serde(rename = "legs"))]
    segments: VecDeque<Segment>,
    /// The number of ticks of the first segment that are done.
    tick: u32,
    /// The terrain's checksum and the body's pixel, when a search last failed.
    failure: Option<(u64, [i32; 2])>,
}

impl Follower {
    /// Creates a follower that heads for `goal`, which has the same meaning as in [`Router::find`].
    pub fn new(goal: [i32; 2]) -> Self {
        Self {
            goal,
            progress: Progress::Underway,
            segments: VecDeque::new(),
            tick: 0,
            failure: None,
        }
    }

    /// Returns the status as of the last call to [`input`](Self::input).
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Returns the input for `body` in this tick, and plans a route first if necessary. Unless the
    /// status is [`Progress::Underway`], the input is to stand still.
    pub fn input(&mut self, router: &Router, terrain: &Terrain, body: &Body) -> Input {
        if Goal::new(router, terrain, body, self.goal).is_met(body.pixel) {
            *self = Self { progress: Progress::Arrived, ..Self::new(self.goal) };
            return Input::default();
        }
        if self.tick == 0 && !self.is_valid(router, terrain, body) {
            self.plan(router, terrain, body);
        }
        let Some(&segment) = self.segments.front() else { return Input::default() };
        let input = segment.input_at(self.tick);
        self.tick = self.tick.saturating_add(1);
        if self.tick >= segment.ticks {
            self.segments.pop_front();
            self.tick = 0;
        }
        input
    }

    /// Simulates the next segment, and any jump or fall that it starts. Returns whether they end as
    /// planned.
    fn is_valid(&self, router: &Router, terrain: &Terrain, body: &Body) -> bool {
        let mut terrain = Cow::Borrowed(terrain);
        let mut body = *body;
        for segment in &self.segments {
            if let Some(dig_area) = segment.input.dig {
                terrain.to_mut().carve(dig_area);
            }
            for tick in 0..segment.ticks {
                router.step(&terrain, &mut body, segment.input_at(tick));
            }
            if body.pixel != segment.end {
                return false;
            }
            if router.flies || body.on_ground() {
                break;
            }
        }
        !self.segments.is_empty()
    }

    fn plan(&mut self, router: &Router, terrain: &Terrain, body: &Body) {
        // Without this check, a body that is falling with no route would search again at every
        // pixel.
        let is_falling = !router.flies && !body.on_ground();
        let situation = (terrain.checksum(), body.pixel);
        if self.failure.is_some_and(|failure| failure == situation || is_falling) {
            return;
        }
        let route = router.find(terrain, body, self.goal);
        self.progress = if route.is_some() { Progress::Underway } else { Progress::NoWay };
        self.failure = route.is_none().then_some(situation);
        self.segments = route.map(|route| route.segments.into()).unwrap_or_default();
    }
}
