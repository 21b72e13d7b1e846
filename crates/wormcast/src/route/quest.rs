//! A search that a body is already walking along.

use super::course::Course;
use super::goal::Goal;
use super::guide::Guide;
use super::input::Segment;
use super::review::Review;
use super::search::Search;
use super::tree::{Node, ROOT};
use super::watch::Watch;
use crate::geometry::Rect;
use crate::maths::distance;
use crate::motion::Body;

/// The body is given this many moves at a time, so that it does not run ahead of what is settled.
const MOVES_AT_ONCE: usize = 4;

/// The body turns back for a place that is nearer by this many pixels, or by a quarter.
const WORTH_TURNING: f32 = 16.0;

/// A search lets the body take a step that it cannot retrace after half its budget, or after an eighth
/// if only fine moves are left.
const BOLD_SHARES: [u32; 2] = [8, 2];

/// A way that was too risky is weighed again after this much more work.
const SECOND_THOUGHTS: u32 = 4000;

/// A hole cannot be filled again, so a body digs only toward a place that is this many moves ahead,
/// or once the search has done this much work.
const DIGGING_LEAD: usize = 24;
const DIGGING_PATIENCE: u32 = 60_000;

/// A body that is further than this many pixels from its node has been pushed, or has drifted.
const MAX_DRIFT: f32 = 4.0;

/// When the goal moves, moves are tried again from this many pixels round it.
const NEW_GOAL_MARGIN: u32 = 8;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Quest {
    pub search: Search,
    review: Review,
    /// The node at which the segments that the body has been given end.
    pub at: u32,
    /// Whether the body waits until the search has passed its guide. One that has set off the wrong
    /// way once would otherwise do so again.
    is_wary: bool,
    /// The best node, when the way to it was last found too risky, and the work done then.
    refused: Option<[u32; 2]>,
}

/// What a body should do while its search goes on.
pub enum Advice {
    Wait,
    Follow(Vec<Segment>),
    /// The best way has turned off behind the body.
    TurnBack,
}

impl Quest {
    pub fn new(
        course: &Course,
        body: &Body,
        goal: Goal,
        points: &[[i32; 2]],
        is_wary: bool,
    ) -> Self {
        let mut search =
            Search::start(course, body, goal, Guide::new(body.pixel, points, goal.landed));
        search.watch = Some(Watch::new(course));
        search.watch_area(course, body.area());
        Self { search, review: Review::default(), at: ROOT, is_wary, refused: None }
    }

    pub fn advance(&mut self, course: &Course, allowance: u32) {
        let before = self.search.work;
        if self.search.end.is_none() {
            self.review.advance(&mut self.search, course, allowance);
        }
        if !self.review.is_running() {
            self.search.advance(course, allowance.saturating_sub(self.search.work - before));
        }
    }

    /// Turns the search to another goal. Returns false if it is still turning to the last one.
    pub fn retarget(&mut self, goal: Goal) -> bool {
        if self.review.is_running() {
            return false;
        }
        let search = &mut self.search;
        search.goal = goal;
        if !search.guide.leads_to(goal.landed) {
            search.guide = Guide::default();
        }
        search.reset_records(self.at);
        let margin = goal.reach.saturating_add(NEW_GOAL_MARGIN);
        self.review.begin(search, vec![Rect::of_pixel(goal.landed).grown(margin)]);
        true
    }

    /// Returns whether a body that has played all its segments is no longer where the search has it.
    pub fn has_lost(&self, course: &Course, body: &Body) -> bool {
        let node = self.search.tree.node(self.at);
        let is_falling = !course.can_steer(&node.body);
        distance(body.pixel, node.body.pixel) > if is_falling { 0.0 } else { MAX_DRIFT }
            || (node.danger == 0 && course.exposure(body.area()).danger > 0)
    }

    /// Returns the pixels on the way from the body's node to `node`, and on along the guide.
    pub fn points_to(&self, node: u32) -> Vec<[i32; 2]> {
        let Search { tree, guide, .. } = &self.search;
        let nodes = tree.way(self.at, node).into_iter().flatten();
        nodes
            .map(|index| tree.node(index).body.pixel)
            .chain(guide.from(tree.node(node).waypoint))
            .collect()
    }

    /// Returns the segments from the body's node to `node`, unless the way turns off behind the body.
    pub fn segments_to(&self, node: u32) -> Option<Vec<Segment>> {
        let [back, onward] = self.search.tree.way(self.at, node);
        back.is_empty().then(|| self.search.segments(&onward))
    }

    pub fn advise(&mut self, course: &Course) -> Advice {
        let Search { tree, guide, agenda, best, work, .. } = &self.search;
        let is_bold =
            *work >= course.router.budget / BOLD_SHARES[usize::from(agenda.has_coarse_moves())];
        let is_guided = guide.from(tree.node(best.node).waypoint).next().is_some();
        let has_refused = |[node, then]: [u32; 2]| {
            node == best.node && work.saturating_sub(then) < SECOND_THOUGHTS
        };
        if best.node == self.at
            || (self.is_wary && is_guided && !is_bold)
            || self.refused.is_some_and(has_refused)
        {
            return Advice::Wait;
        }
        let [here, _] = self.search.distances(self.at);
        let is_worth_turning = here - best.distance > WORTH_TURNING.min(here / 4.0);
        let [back, onward] = tree.way(self.at, best.node);
        let mut work = (back.len() + onward.len()) as u32 / 16;
        let count =
            if back.is_empty() { self.safe_nodes(course, &onward, is_bold, &mut work) } else { 0 };
        self.refused = (count == 0).then_some([best.node, self.search.work]);
        self.search.charge(work);
        match &onward[..count] {
            [] if !back.is_empty() && is_worth_turning => Advice::TurnBack,
            [] => Advice::Wait,
            nodes @ [.., last] => {
                self.at = *last;
                Advice::Follow(self.search.segments(nodes))
            }
        }
    }

    /// Returns how many of `nodes` the body can pass so that it is then able to stop, and to come back.
    fn safe_nodes(&self, course: &Course, nodes: &[u32], is_bold: bool, work: &mut u32) -> usize {
        let router = course.router;
        if router.flies {
            return nodes.len().min(1);
        }
        let gravity = router.walker.acceleration[1].max(f32::MIN_POSITIVE);
        // Half of a jump's height, which leaves time to steer back.
        let max_drop = (router.jump * router.jump / gravity / 4.0).max(router.walker.climb as f32);
        let can_return = |from: &Body, to: &Body| {
            let drop = to.pixel[1].saturating_sub(from.pixel[1]) as f32;
            !from.has_footing()
                || drop <= max_drop + if to.is_swimming() { to.area().height as f32 } else { 0.0 }
        };
        let tree = &self.search.tree;
        let may_dig = is_bold
            || self.search.work > DIGGING_PATIENCE
            || (nodes.len() > DIGGING_LEAD && !self.search.is_stalled());
        let nodes = nodes
            .iter()
            .take_while(|&&index| may_dig || tree.node(index).segment.input.dig.is_none());
        let stops = (1..).zip(nodes).map(|(count, &index)| (count, tree.node(index)));
        let mut from = tree.node(self.at).body;
        // A jump needs the speed that the move before it gives, so the body never waits between the two.
        let [mut settled, mut safe] = [0; 2];
        for (passed, (count, &Node { body, .. })) in
            stops.filter(|(_, node)| course.can_stay(&node.body)).enumerate()
        {
            let can_stop = course.coast(body, work).is_some_and(|rest| can_return(&body, &rest));
            if passed > MOVES_AT_ONCE || !can_stop || !(is_bold || can_return(&from, &body)) {
                return settled;
            }
            (settled, safe, from) = (safe, count, body);
        }
        safe
    }
}
