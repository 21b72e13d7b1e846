//! Pathfinding for flying bodies: weighted A* on a coarse grid first, and on finer grids if that
//! fails.

use super::goal::Goal;
use super::input::{Input, Route, Segment};
use super::router::Router;
use super::search::Search;
use crate::geometry::Rect;
use crate::maths::distance;
use crate::motion::Body;
use crate::terrain::Terrain;

/// The cell size of each grid, in pixels. The last grid misses no gap.
const STEPS: [i32; 4] = [32, 12, 4, 1];

/// The heuristic is the straight-line distance times this weight. A larger weight finds longer
/// routes, but much faster.
const HEURISTIC_WEIGHT: f32 = 1.3;

/// Expanding one node costs as much of the budget as this many ticks of walking.
const NODE_WORK: u32 = 4;

struct Flyer<'a> {
    router: &'a Router,
    terrain: &'a Terrain,
    body: &'a Body,
    goal: Goal,
    /// The area that the body may fly in, which extends beyond the map's open sides.
    airspace: Rect,
}

pub fn find(router: &Router, terrain: &Terrain, body: &Body, goal: Goal) -> Option<Route> {
    let size = body.area();
    let around = terrain.bounds().grown(size.width.max(size.height));
    let airspace = around.union(size).union(Rect { x: goal.asked[0], y: goal.asked[1], ..size });
    let flyer = Flyer { router, terrain, body, goal, airspace };
    if goal.is_met(body.pixel) {
        return Some(Route { segments: Vec::new(), arrives: true });
    }
    if !flyer.is_free(body.pixel, body.pixel)
        || (goal.reach == 0 && !flyer.is_free(goal.asked, goal.asked))
    {
        return None;
    }
    let mut budget = router.budget;
    let mut best: Option<Route> = None;
    for step in STEPS {
        let (route, is_exhaustive) = flyer.search(step, &mut budget);
        let left =
            |route: &Route| route.points().last().map_or(f32::MAX, |end| distance(end, goal.asked));
        if route.arrives || best.as_ref().is_none_or(|best| left(&route) < left(best)) {
            best = Some(route);
        }
        if !is_exhaustive {
            return best.filter(|route| !route.segments.is_empty()).map(|route| flyer.timed(route));
        }
    }
    None
}

impl Flyer<'_> {
    /// Returns whether the bounding box of the body at both positions is free, so that any direct
    /// move between them is too.
    fn is_free(&self, from: [i32; 2], to: [i32; 2]) -> bool {
        let at = |[x, y]: [i32; 2]| Rect { x, y, ..self.body.area() };
        let swept = at(from).union(at(to));
        self.airspace.encloses(swept) && !self.terrain.overlaps(swept, self.router.walker.layer)
    }

    /// Returns the route to the goal or to the nearest node, and whether the search ran out of
    /// nodes.
    fn search(&self, step: i32, budget: &mut u32) -> (Route, bool) {
        let start = self.body.pixel;
        let goal = self.goal.asked;
        let segment = |end| Segment { input: Input::default(), ticks: 0, end };
        let mut search = Search::new([start[0], start[1], 0], start);
        let mut nearest = (distance(start, goal), 0);
        while *budget >= NODE_WORK {
            *budget -= NODE_WORK;
            let Some(visit) = search.next() else { return (search.route(nearest.1, None), true) };
            let here = visit.state;
            let left = distance(here, goal);
            if self.goal.is_met(here) {
                return (search.route(visit.index, Some(segment(here))), false);
            }
            if left < 2.0 * step as f32
                && let Some(turn) = [goal, [goal[0], here[1]], [here[0], goal[1]]]
                    .into_iter()
                    .find(|&turn| self.is_free(here, turn) && self.is_free(turn, goal))
            {
                let mut route = search.route(visit.index, Some(segment(turn)));
                route.segments.push(segment(goal));
                return (route, false);
            }
            if left < nearest.0 {
                nearest = (left, visit.index);
            }
            let heading = self.goal.heading(here);
            for [dx, dy] in [[1, 0], [1, -1], [1, 1], [0, -1], [0, 1], [-1, 0], [-1, -1], [-1, 1]] {
                let next = [
                    here[0].saturating_add(dx * heading * step),
                    here[1].saturating_add(dy * step),
                ];
                let cost = visit.cost + distance(here, next);
                let key = [next[0], next[1], 0];
                if search.wants(key, cost) && self.is_free(here, next) {
                    search.add(
                        visit.index,
                        segment(next),
                        key,
                        next,
                        [cost, distance(next, goal) * HEURISTIC_WEIGHT],
                    );
                }
            }
        }
        (search.route(nearest.1, None), false)
    }

    /// Sets each segment's velocity and tick count so that the body reaches the segment's end.
    fn timed(&self, mut route: Route) -> Route {
        let mut from = self.body.pixel;
        let mut offset = self.body.offset();
        route.segments.retain_mut(|segment| {
            let ticks = (distance(from, segment.end) / self.router.clamped_speed()).ceil();
            if ticks > 0.0 {
                segment.input.fly = [0, 1]
                    .map(|axis| ((segment.end[axis] - from[axis]) as f32 - offset[axis]) / ticks);
                segment.ticks = ticks as u32;
                from = segment.end;
                offset = [0.0; 2];
            }
            ticks > 0.0
        });
        route
    }
}
