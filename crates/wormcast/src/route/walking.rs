//! Pathfinding for bodies that walk, jump, fall and dig.

use std::rc::Rc;

use super::goal::Goal;
use super::input::{Input, Route, Segment};
use super::router::Router;
use super::search::{Key, Search, Visit};
use crate::geometry::{Rect, Side};
use crate::maths::distance;
use crate::motion::Body;
use crate::terrain::Terrain;

/// In mid-air, the search may change the input once in this many ticks.
const AIR_TICKS: u32 = 5;

/// The extra cost of a jump, in ticks, so that routes prefer walking.
const JUMP_COST: f32 = 12.0;

/// How far one dig advances along x, and at most along y, in pixels.
const DIG_STEP: [i32; 2] = [4, 3];

/// Cloning the terrain for one dig costs as much time and memory as this many ticks and their
/// nodes.
const DIG_WORK: u32 = 60;

/// The heuristic is the straight-line walking time times this weight. A larger weight finds longer
/// routes, but much faster.
const HEURISTIC_WEIGHT: f32 = 2.0;

#[derive(Clone)]
struct State {
    body: Body,
    /// The edited terrain, if the route to this state includes digging.
    dug: Option<Rc<Terrain>>,
}

struct Planner<'a> {
    router: &'a Router,
    terrain: &'a Terrain,
    start: [i32; 2],
    goal: Goal,
    speed: f32,
    search: Search<State>,
    work: u64,
}

pub fn find(router: &Router, terrain: &Terrain, body: &Body, goal: Goal) -> Option<Route> {
    if goal.is_met(body.pixel) {
        return Some(Route { segments: Vec::new(), arrives: true });
    }
    let search = Search::new([0, 0, i32::MAX], State { body: *body, dug: None });
    let mut planner = Planner {
        router,
        terrain,
        start: body.pixel,
        goal,
        speed: router.clamped_speed(),
        search,
        work: 0,
    };
    let mut nearest = (distance(body.pixel, goal.landed), None);
    while planner.work < router.budget.into() {
        let visit = planner.search.next()?;
        let left = distance(visit.state.body.pixel, goal.landed);
        if visit.state.body.on_ground() && left < nearest.0 {
            nearest = (left, Some(visit.index));
        }
        if let Some(last) = planner.expand(&visit) {
            return Some(planner.search.route(visit.index, Some(last)));
        }
    }
    Some(planner.search.route(nearest.1?, None))
}

impl Planner<'_> {
    /// Tries each input from a node. Returns the segment that reaches the goal, if there is one.
    fn expand(&mut self, visit: &Visit<State>) -> Option<Segment> {
        let body = &visit.state.body;
        let heading = self.goal.heading(body.pixel);
        let gap = self.goal.asked[0].abs_diff(body.pixel[0]);
        // A fast walker would step over the goal.
        let speed = if body.on_ground() && (gap as f32) < self.speed * 2.0 {
            self.speed.min(1.0)
        } else {
            self.speed
        };
        for way in [heading, -heading, 0] {
            let walk = Input { walk: way as f32 * speed, ..Input::default() };
            let jump = (body.on_ground() && self.router.jump > 0.0)
                .then_some(Input { jump: true, ..walk });
            let walk = (way != 0 || !body.on_ground()).then_some(walk);
            for input in walk.into_iter().chain(jump) {
                let extra_cost = if input.jump { JUMP_COST } else { 0.0 };
                if let Some(last) = self.attempt(visit, visit.state.clone(), input, 1, extra_cost) {
                    return Some(last);
                }
            }
        }
        let cost = self.router.dig_cost.filter(|_| body.on_ground())?;
        let up = -(self.router.walker.climb.min(DIG_STEP[1] as u32) as i32);
        let to_goal = |axis: usize| self.goal.asked[axis].saturating_sub(body.pixel[axis]);
        let aimed =
            [to_goal(0).clamp(-DIG_STEP[0], DIG_STEP[0]), to_goal(1).clamp(up, DIG_STEP[1])];
        let along = [heading, -heading]
            .into_iter()
            .flat_map(|way| [0, up, DIG_STEP[1]].map(|dy| [way * DIG_STEP[0], dy]));
        [aimed, [0, DIG_STEP[1]]]
            .into_iter()
            .chain(along)
            .find_map(|by| self.try_dig(visit, by, cost))
    }

    /// Carves out room for a move by `by`, and then tries that move.
    fn try_dig(&mut self, visit: &Visit<State>, by: [i32; 2], cost: f32) -> Option<Segment> {
        let State { body, dug } = &visit.state;
        let terrain = dug.as_deref().unwrap_or(self.terrain);
        // When digging upward, leave the floor in place as a step.
        let area = body.area().shifted([0, by[1].min(0)]).union(body.area().shifted(by));
        let layer = self.router.walker.layer;
        let end = [body.pixel[0] + by[0], body.pixel[1] + by[1]];
        let is_wanted = self.goal.is_met(end) || self.search.wants(self.dug_key(end), visit.cost);
        let hard = terrain.table.solid(layer).without(terrain.table.destructible());
        let has_rock =
            || !terrain.store.materials_in(area.intersection(terrain.bounds()), hard).is_empty();
        if !is_wanted || !terrain.overlaps(area, layer) || terrain.crosses_wall(area) || has_rock()
        {
            return None;
        }
        self.work += u64::from(DIG_WORK)
            + area.pixel_count() / 1024
            + terrain.bounds().pixel_count() / (1 << 20);
        let mut dug = terrain.clone();
        let edit = dug.carve(area);
        let hardness = |(material, count): (_, u64)| u64::from(dug.spec(material).hardness) * count;
        let extra_cost =
            edit.removed_by_material().map(hardness).sum::<u64>() as f32 * cost.max(0.0);
        let input = Input {
            dig: Some(area),
            walk: by[0].signum() as f32 * self.speed.min(1.0),
            ..Input::default()
        };
        self.attempt(
            visit,
            State { body: *body, dug: Some(Rc::new(dug)) },
            input,
            by[0].unsigned_abs(),
            extra_cost,
        )
    }

    /// Simulates `input` until the body has walked `pixels`, has landed, or has been airborne for
    /// `AIR_TICKS`.
    fn attempt(
        &mut self,
        visit: &Visit<State>,
        mut state: State,
        input: Input,
        pixels: u32,
        extra_cost: f32,
    ) -> Option<Segment> {
        let terrain = state.dug.as_deref().unwrap_or(self.terrain);
        let body = &mut state.body;
        let from = body.pixel;
        // Allow enough ticks to turn around on ice, and to pay for the highest climb.
        let max_ticks =
            64 + ((pixels + 2 * self.router.walker.climb.min(64)) as f32 / self.speed) as u32;
        let mut segment = Segment { input, ticks: 0, end: from };
        let mut airborne = 0;
        while segment.ticks < max_ticks && airborne < AIR_TICKS {
            let step = self.router.step(terrain, body, segment.input_at(segment.ticks));
            segment.ticks += 1;
            segment.end = body.pixel;
            if self.goal.is_met(body.pixel) {
                return Some(segment);
            }
            let is_there = from[0].abs_diff(body.pixel[0]) >= pixels || step.wall.is_some();
            if step.inside
                || (body.on_ground()
                    && (is_there
                        || (input.dig.is_none()
                            && (airborne > 0 || !visit.state.body.on_ground()))))
            {
                break;
            }
            // Digging down causes a short fall, which counts as part of the dig.
            airborne += u32::from(
                !body.on_ground() && (input.dig.is_none() || body.pixel[1] > from[1] + DIG_STEP[1]),
            );
        }
        self.work += u64::from(segment.ticks) * (1 + body.area().pixel_count() / 4096);
        let key = if input.dig.is_some() && body.on_ground() {
            self.dug_key(body.pixel)
        } else {
            self.key(body)
        };
        let cost = visit.cost + segment.ticks as f32 + extra_cost;
        let is_lost = body.left_map(terrain).is_some_and(|side| side != Side::Top);
        if !is_lost && self.search.wants(key, cost) {
            let estimate = distance(body.pixel, self.goal.landed) / self.speed * HEURISTIC_WEIGHT;
            self.search.add(visit.index, segment, key, state, [cost, estimate]);
        }
        None
    }

    /// Returns the search key for a state. Positions are relative to the start and round toward it,
    /// so that a mirrored search gets mirrored keys.
    fn key(&self, body: &Body) -> Key {
        let [x, y] = self.offset_of(body.pixel);
        let pace = (body.stride() + body.velocity[0]) / self.speed;
        if body.on_ground() {
            [x, y, (pace * 1.5) as i32]
        } else {
            [
                x / 2,
                y / 2,
                ((body.velocity[1] * 2.0).floor() as i32 * 2 + 1) * 512 + (pace * 2.5) as i32,
            ]
        }
    }

    fn dug_key(&self, pixel: [i32; 2]) -> Key {
        let is_near_goal =
            Rect::of_pixel(self.goal.asked).grown(2 * DIG_STEP[0] as u32).contains(pixel);
        let [x, y] = self.offset_of(pixel);
        if is_near_goal {
            [x, y, i32::MIN]
        } else {
            [x / DIG_STEP[0], y / DIG_STEP[1], i32::MIN + 1]
        }
    }

    fn offset_of(&self, pixel: [i32; 2]) -> [i32; 2] {
        [pixel[0].saturating_sub(self.start[0]), pixel[1].saturating_sub(self.start[1])]
    }
}
