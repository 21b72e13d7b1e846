//! A best-first search that can be paused after any move.
//!
//! Its work is counted in simulated ticks, and never timed.

use super::action::{Action, Agenda};
use super::course::Course;
use super::goal::Goal;
use super::guide::Guide;
use super::input::{Input, Segment};
use super::tree::{Key, Node, Price, ROOT, Tree};
use super::watch::Watch;
use crate::geometry::Rect;
use crate::maths::distance;
use crate::motion::Body;

/// A search is stalled when it has come no nearer for this much work.
const STALL_WORK: u32 = 400;

/// The work of keeping a node.
const NODE_WORK: u32 = 2;

/// A place is found again if the way that found it had twice the surcharge, and this many ticks more.
const WORTH_REDOING: f32 = 4.0;

/// A place that touches something deadly counts as this many pixels further from the goal.
const DANGER_DISTANCE: f32 = 1e9;

/// Ground this many pixels from a move can change its outcome.
const INFLUENCE: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum End {
    /// This node is at the goal.
    Arrived(u32),
    Exhausted,
    OverBudget,
}

/// A node at which a body can stay, and its distance from the goal in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Record {
    pub node: u32,
    pub distance: f32,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Search {
    pub goal: Goal,
    pub guide: Guide,
    pub tree: Tree,
    pub agenda: Agenda,
    /// There is none for a search that runs in one call.
    pub watch: Option<Watch>,
    pub work: u32,
    pub end: Option<End>,
    /// The nearest node by way of the guide, and the nearest in a straight line.
    pub best: Record,
    pub nearest: Record,
    /// The work done when `best` last changed.
    improved_at: u32,
}

/// The outcome of a move.
pub struct Reached {
    pub body: Body,
    pub segment: Segment,
    pub surcharge: f32,
    pub danger: u32,
    pub arrives: bool,
}

impl Search {
    /// Returns a search with no moves queued yet.
    pub fn new(course: &Course, body: &Body, goal: Goal, guide: Guide) -> Self {
        let root = Node {
            body: *body,
            key: [0, 0, i32::MAX],
            parent: ROOT,
            segment: Segment { input: Input::default(), ticks: 0, end: body.pixel },
            cost: 0.0,
            surcharge: 0.0,
            danger: course.exposure(body.area()).danger,
            waypoint: guide.advance(0, body.pixel),
            last_dig: ROOT,
        };
        let none = Record { node: ROOT, distance: f32::MAX };
        let mut search = Self {
            goal,
            guide,
            tree: Tree::new(root),
            agenda: Agenda::default(),
            watch: None,
            work: 0,
            end: None,
            best: none,
            nearest: none,
            improved_at: 0,
        };
        search.reset_records(ROOT);
        search
    }

    /// Calls `attempt` for one queued move after another, until the search ends or has done about
    /// `allowance` more work.
    pub fn run(
        &mut self,
        course: &Course,
        allowance: u32,
        attempt: fn(&mut Self, &Course, usize, u32, Action),
    ) {
        let limit = self.work.saturating_add(allowance);
        while self.end.is_none() && self.work < limit {
            let (before, is_stalled) = (self.work, self.is_stalled());
            let Some((tier, node, action)) = self.agenda.pop(is_stalled) else {
                self.end = Some(End::Exhausted);
                return;
            };
            self.charge(1);
            attempt(self, course, tier, node, action);
            if is_stalled {
                self.agenda.charge(tier, self.work - before);
            }
            if self.work >= course.router.budget {
                self.end.get_or_insert(End::OverBudget);
            }
        }
    }

    pub fn charge(&mut self, work: u32) {
        self.work = self.work.saturating_add(work);
    }

    pub fn is_stalled(&self) -> bool {
        self.work.saturating_sub(self.improved_at) > STALL_WORK
    }

    /// Notes that the search has moved a body about in `area`.
    pub fn watch_area(&mut self, course: &Course, area: Rect) {
        if let Some(watch) = &mut self.watch {
            watch.include(course, area.grown(INFLUENCE));
        }
    }

    /// Returns the position for a key. It is relative to the start, so that a mirrored search gets
    /// mirrored keys.
    #[inline]
    pub fn cell(&self, pixel: [i32; 2], sides: [i32; 2]) -> [i32; 2] {
        let start = self.tree.node(ROOT).body.pixel;
        let along = |axis: usize| {
            let offset = pixel[axis].saturating_sub(start[axis]);
            offset.saturating_add(offset.signum() * (sides[axis] / 2)) / sides[axis]
        };
        [along(0), along(1)]
    }

    /// Returns whether a way to `key` with this cost and surcharge is worth keeping.
    #[inline]
    pub fn wants(&self, key: Key, cost: f32, surcharge: f32) -> bool {
        let is_dearer =
            |old: Price| 2.0 * surcharge + WORTH_REDOING < old.surcharge && cost < old.cost;
        self.tree.price_of(key).is_none_or(is_dearer)
    }

    /// Keeps the outcome of a move from `parent`, if it is new. Returns its index, unless it ends the search.
    pub fn add(&mut self, course: &Course, parent: u32, key: Key, reached: Reached) -> Option<u32> {
        let Reached { body, segment, surcharge, danger, arrives } = reached;
        let from = self.tree.node(parent);
        let cost = from.cost + segment.ticks as f32 + surcharge;
        if self.end.is_some() || !(arrives || self.wants(key, cost, surcharge)) {
            return None;
        }
        let waypoint = self.guide.advance(from.waypoint, body.pixel);
        let last_dig = if from.segment.input.dig.is_some() { parent } else { from.last_dig };
        let index = self.tree.add(Node {
            body,
            key,
            parent,
            segment,
            cost,
            surcharge,
            danger,
            waypoint,
            last_dig,
        });
        self.charge(NODE_WORK);
        self.consider(course, index);
        self.end = arrives.then_some(End::Arrived(index));
        (!arrives).then_some(index)
    }

    /// Returns how far a node is from the goal: by way of the guide, and in a straight line.
    pub fn distances(&self, index: u32) -> [f32; 2] {
        let node = self.tree.node(index);
        let penalty = if node.danger > 0 { DANGER_DISTANCE } else { 0.0 };
        [self.distance_left(node, node.body.pixel), self.goal.distance(node.body.pixel)]
            .map(|distance| distance + penalty)
    }

    /// Returns the distance to the goal, by way of the guide, from a pixel near `node`.
    pub fn distance_left(&self, node: &Node, pixel: [i32; 2]) -> f32 {
        self.guide.distance(node.waypoint, pixel, self.goal.landed)
    }

    /// Returns the pixel that a body at `node` should head for.
    pub fn beacon(&self, node: &Node) -> [i32; 2] {
        self.guide.from(node.waypoint).next().unwrap_or(self.goal.landed)
    }

    pub fn heading(&self, node: &Node) -> i32 {
        let [x, _] = node.body.pixel;
        let ways = [self.beacon(node)[0], self.goal.asked[0]].map(|to| to.cmp(&x));
        let from_start = x.cmp(&self.tree.node(ROOT).body.pixel[0]);
        if ways[0].then(ways[1]).then(from_start).is_lt() { -1 } else { 1 }
    }

    pub fn is_near_goal(&self, pixel: [i32; 2], within: f32) -> bool {
        distance(pixel, self.goal.asked).min(self.goal.distance(pixel)) <= within
    }

    /// Updates the records with a node.
    pub fn consider(&mut self, course: &Course, index: u32) {
        let [guided, straight] = self.distances(index);
        let is_record = guided < self.best.distance || straight < self.nearest.distance;
        if !is_record || !course.can_stay(&self.tree.node(index).body) {
            return;
        }
        if guided < self.best.distance {
            self.best = Record { node: index, distance: guided };
            self.improved_at = self.work;
            self.agenda.forgive();
        }
        if straight < self.nearest.distance {
            self.nearest = Record { node: index, distance: straight };
        }
    }

    /// Makes `node` hold both records.
    pub fn reset_records(&mut self, node: u32) {
        [self.best, self.nearest] = self.distances(node).map(|distance| Record { node, distance });
    }

    /// Returns the segments that lead to each of `nodes`, with runs of one input joined.
    pub fn segments(&self, nodes: &[u32]) -> Vec<Segment> {
        let mut segments: Vec<Segment> = Vec::new();
        for segment in nodes.iter().map(|&index| self.tree.node(index).segment) {
            if !segments.last_mut().is_some_and(|last| last.absorb(segment)) {
                segments.push(segment);
            }
        }
        segments
    }
}
