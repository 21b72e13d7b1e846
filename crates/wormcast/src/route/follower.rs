//! Turning a goal into each tick's input.

use super::costs::Costs;
use super::course::Course;
use super::goal::Goal;
use super::input::Input;
use super::planning::Plan;
use super::router::Router;
use crate::motion::Body;
use crate::terrain::Terrain;

/// The status of a [`Follower`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Progress {
    /// The follower has a route, or is searching for one.
    Underway,
    /// The body is at the goal, and is able to stop there.
    Arrived,
    /// The goal cannot be reached, and the body is as near to it as it can get. The follower tries
    /// again when the goal or the body moves, or the terrain changes where it has searched.
    NoWay,
}

/// Steers one body to a goal, and replans when the goal moves, or an edit or a push spoils the route.
///
/// Its search is spread over ticks, by [`Router::work_per_tick`], and the body sets off before the
/// search ends. That work is counted and not timed, and the follower keeps no hidden state, so clone
/// it to take a snapshot for rollback. A clone shares most of a search's memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Follower {
    pub(super) goal: [i32; 2],
    pub(super) progress: Progress,
    pub(super) plan: Plan,
    pub(super) costs: Costs,
}

impl Follower {
    /// Creates a follower that heads for `goal`, which has the same meaning as in [`Router::find`].
    pub fn new(goal: [i32; 2]) -> Self {
        Self { goal, progress: Progress::Underway, plan: Plan::new(goal), costs: Costs::default() }
    }

    /// Returns the goal.
    pub fn goal(&self) -> [i32; 2] {
        self.goal
    }

    /// Moves the goal. To chase something, call this in every tick: the follower keeps its route
    /// until the goal has moved by a quarter of the distance to it.
    pub fn set_goal(&mut self, goal: [i32; 2]) {
        if std::mem::replace(&mut self.goal, goal) != goal {
            self.progress = Progress::Underway;
        }
    }

    /// Returns what each substance costs its routes.
    pub fn costs(&self) -> &Costs {
        &self.costs
    }

    /// Sets what each substance costs its routes. If that is a change, it plans afresh.
    pub fn set_costs(&mut self, costs: Costs) {
        if costs != self.costs {
            *self = Self { costs, ..Self::new(self.goal) };
        }
    }

    /// Returns the status as of the last call to [`input`](Self::input).
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Returns whether a search is running, and so takes work in each tick. To share a fixed amount
    /// of work among many followers, divide it by the number that are searching.
    pub fn is_searching(&self) -> bool {
        self.plan.thoughts.quest.is_some()
    }

    /// Iterates over the waypoints that are settled and still ahead, as [`Route::points`](crate::Route::points) does.
    pub fn points(&self) -> impl Iterator<Item = [i32; 2]> {
        self.plan.segments.iter().map(|segment| segment.end)
    }

    /// Does one tick's searching, and returns the input for `body` in this tick. Unless the status is
    /// [`Progress::Underway`], the input is to stand still.
    pub fn input(&mut self, router: &Router, terrain: &Terrain, body: &Body) -> Input {
        self.think(router, terrain, body, true);
        self.plan.next_input()
    }

    /// Does one tick's searching for a body that the game steers by its own means. Call this instead
    /// of [`input`](Self::input), with the body as it was at the start, until
    /// [`is_searching`](Self::is_searching) is false. Then [`points`](Self::points) has the whole way.
    pub fn search(&mut self, router: &Router, terrain: &Terrain, body: &Body) {
        self.think(router, terrain, body, false);
    }

    fn think(&mut self, router: &Router, terrain: &Terrain, body: &Body, sets_off: bool) {
        let course = Course::new(router, terrain, &self.costs);
        if Goal::may_be_met(&course, body, self.goal)
            && Goal::new(&course, body, self.goal).has_arrived(&course, body, &mut 0)
        {
            (self.progress, self.plan) = (Progress::Arrived, Plan::new(self.goal));
            return;
        }
        self.plan.think(&course, body, self.goal, sets_off);
        let has_failed =
            self.plan.thoughts.failure.as_ref().is_some_and(|failure| failure.watch.is_some());
        // Trying again is no news until the body has somewhere to go.
        let is_retrying = self.progress == Progress::NoWay && self.plan.segments.is_empty();
        let is_stuck = is_retrying || (has_failed && self.plan.is_idle());
        self.progress = if is_stuck { Progress::NoWay } else { Progress::Underway };
    }
}
