//! The moves of flying bodies: on a coarse grid first, and on finer grids where that stalls.

use super::action::{Action, TIERS};
use super::course::Course;
use super::input::{Input, Segment};
use super::search::{Reached, Search};
use super::tree::{Node, ROOT};
use crate::geometry::Rect;
use crate::maths::distance;
use crate::motion::Body;

/// The cell size of each tier's grid, in pixels. The last grid misses no gap.
const STEPS: [i32; TIERS] = [32, 12, 4, 1];

/// The heuristic is the straight-line time times this weight. A larger weight finds longer routes,
/// but much faster.
const HEURISTIC_WEIGHT: f32 = 1.3;

/// Trying a node's neighbours takes as long as this many ticks of walking.
const NEIGHBOURS_WORK: u32 = 4;

/// Toward the goal along x, and down.
const NEIGHBOURS: [[i32; 2]; 8] =
    [[1, 0], [1, -1], [1, 1], [0, -1], [0, 1], [-1, 0], [-1, -1], [-1, 1]];

/// The moves from one node.
struct Flyer<'a, 'b> {
    search: &'a mut Search,
    course: &'a Course<'b>,
    index: u32,
    node: Node,
    /// The area that the body may fly in, which extends beyond the map's open sides.
    airspace: Rect,
}

pub fn queue_moves(search: &mut Search, course: &Course, index: u32) {
    queue_grid(search, course, index, 0);
}

/// Trying one grid queues the next finer one.
fn queue_grid(search: &mut Search, course: &Course, index: u32, tier: usize) {
    let node = search.tree.node(index);
    let time_left = search.distance_left(node, node.body.pixel) / course.router.clamped_speed();
    let estimate = node.cost + time_left * HEURISTIC_WEIGHT;
    if tier < TIERS {
        search.agenda.push(tier, estimate, index, Action::Fly);
    }
}

pub fn attempt(search: &mut Search, course: &Course, tier: usize, index: u32, _: Action) {
    let (node, start) = (*search.tree.node(index), search.tree.node(ROOT).body.area());
    let [x, y] = search.goal.asked;
    let around = course.terrain.bounds().grown(start.width.max(start.height));
    let airspace = around.union(start).union(Rect { x, y, ..start });
    search.charge(NEIGHBOURS_WORK);
    queue_grid(search, course, index, tier + 1);
    search.watch_area(course, node.body.area().grown(STEPS[tier] as u32));
    let mut flyer = Flyer { search, course, index, node, airspace };
    flyer.head_for_beacon(tier);
    let heading = flyer.search.heading(&node);
    let parent = flyer.search.tree.node(node.parent);
    let known = (parent.key[2] == tier as i32).then_some(parent.body.pixel);
    for [along, down] in NEIGHBOURS {
        let end = node.body.area().shifted([along * heading * STEPS[tier], down * STEPS[tier]]);
        if Some([end.x, end.y]) != known {
            flyer.fly_to([end.x, end.y], tier, tier);
        }
    }
}

impl Flyer<'_, '_> {
    /// Returns the bounding box of the body at both positions. If that is free, so is any direct move
    /// between them.
    fn swept(&self, from: [i32; 2], to: [i32; 2]) -> Rect {
        let at = |[x, y]: [i32; 2]| Rect { x, y, ..self.node.body.area() };
        at(from).union(at(to))
    }

    fn is_free(&self, swept: Rect) -> bool {
        self.airspace.encloses(swept)
            && !self.course.terrain.overlaps(swept, self.course.router.walker.layer)
    }

    /// Flies off the grid to a beacon that is near, either straight or round one corner.
    fn head_for_beacon(&mut self, tier: usize) {
        let (here, beacon) = (self.node.body.pixel, self.search.beacon(&self.node));
        if distance(here, beacon) < 2.0 * STEPS[tier] as f32 {
            let is_open = |&turn: &[i32; 2]| {
                self.is_free(self.swept(here, turn)) && self.is_free(self.swept(turn, beacon))
            };
            let turns = [beacon, [beacon[0], here[1]], [here[0], beacon[1]]];
            if let Some(turn) = turns.into_iter().find(is_open) {
                self.fly_to(turn, TIERS - 1, 0);
            }
        }
    }

    /// Keeps `end` under its cell in the `grid` of one tier, as a node that this `tier` found.
    #[inline(always)]
    fn fly_to(&mut self, end: [i32; 2], grid: usize, tier: usize) {
        let Node { body: from, cost, danger, .. } = self.node;
        let [x, y] = self.search.cell(end, [STEPS[grid]; 2]);
        let (key, body) =
            ([x, y, grid as i32], Body::new(end, [from.area().width, from.area().height]));
        let arrives = self.search.goal.is_met(&body);
        if end == from.pixel || !(arrives || self.search.wants(key, cost, 0.0)) {
            return;
        }
        let swept = self.swept(from.pixel, end);
        if !self.is_free(swept) {
            return;
        }
        let exposure = self.course.exposure(swept);
        if !exposure.is_bearable(danger, &body) {
            return;
        }
        let ticks = (distance(from.pixel, end) / self.course.router.clamped_speed()).ceil();
        let fly = [0, 1]
            .map(|axis| ((end[axis] - from.pixel[axis]) as f32 - from.offset()[axis]) / ticks);
        let segment =
            Segment { input: Input { fly, ..Input::default() }, ticks: ticks as u32, end };
        let danger = if exposure.danger > 0 { self.course.exposure(body.area()).danger } else { 0 };
        let reached = Reached { body, segment, surcharge: exposure.cost * ticks, danger, arrives };
        if let Some(index) = self.search.add(self.course, self.index, key, reached) {
            queue_grid(self.search, self.course, index, tier.saturating_sub(1));
        }
    }
}
