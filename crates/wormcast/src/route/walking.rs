//! The search of a body that walks, jumps, falls and digs.

use std::rc::Rc;

use super::goal::Goal;
use super::input::{Input, Leg, Route};
use super::router::Router;
use super::search::{Key, Search, Visit};
use crate::geometry::{Rect, Side};
use crate::maths::distance;
use crate::motion::Body;
use crate::terrain::Terrain;

/// In the air, the input may change this often.
const AIR_TICKS: u32 = 5;

/// How much a jump costs beyond its ticks, so that a route walks where it can.
const JUMP_COST: f32 = 12.0;

/// How far one bite digs along x, and at most along y.
const BITE: [i32; 2] = [4, 3];

/// A bite's copy of the terrain takes as much work, and memory, as this many ticks and their nodes.
const BITE_WORK: u32 = 60;

/// The estimate is this many times the straight walk. More finds a longer way, but far sooner.
const GREED: f32 = 2.0;

#[derive(Clone)]
struct State {
    body: Body,
    /// The terrain, if the way here has dug into it.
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
        return Some(Route { legs: Vec::new(), arrives: true });
    }
    let search = Search::new([0, 0, i32::MAX], State { body: *body, dug: None });
    let mut planner = Planner {
        router,
        terrain,
        start: body.pixel,
        goal,
        speed: router.held_speed(),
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
    /// Tries each input from a place. Gives the leg that reaches the goal, if one does.
    fn expand(&mut self, visit: &Visit<State>) -> Option<Leg> {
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
                let toll = if input.jump { JUMP_COST } else { 0.0 };
                if let Some(last) = self.attempt(visit, visit.state.clone(), input, 1, toll) {
                    return Some(last);
                }
            }
        }
        let cost = self.router.dig_cost.filter(|_| body.on_ground())?;
        let up = -(self.router.walker.climb.min(BITE[1] as u32) as i32);
        let to_goal = |axis: usize| self.goal.asked[axis].saturating_sub(body.pixel[axis]);
        let aimed = [to_goal(0).clamp(-BITE[0], BITE[0]), to_goal(1).clamp(up, BITE[1])];
        let along = [heading, -heading]
            .into_iter()
            .flat_map(|way| [0, up, BITE[1]].map(|dy| [way * BITE[0], dy]));
        [aimed, [0, BITE[1]]].into_iter().chain(along).find_map(|by| self.bite(visit, by, cost))
    }

    /// Digs the room for a move `by`, and tries it.
    fn bite(&mut self, visit: &Visit<State>, by: [i32; 2], cost: f32) -> Option<Leg> {
        let State { body, dug } = &visit.state;
        let terrain = dug.as_deref().unwrap_or(self.terrain);
        // On the way up the floor stays, as a step.
        let area = body.area().shifted([0, by[1].min(0)]).union(body.area().shifted(by));
        let layer = self.router.walker.layer;
        let end = [body.pixel[0] + by[0], body.pixel[1] + by[1]];
        let is_wanted = self.goal.is_met(end) || self.search.wants(self.dug_key(end), visit.cost);
        let hard = terrain.catalogue.solid(layer).without(terrain.catalogue.destructible());
        let has_rock =
            || !terrain.store.materials_in(area.intersection(terrain.bounds()), hard).is_empty();
        if !is_wanted || !terrain.overlaps(area, layer) || terrain.crosses_wall(area) || has_rock()
        {
            return None;
        }
        self.work += u64::from(BITE_WORK)
            + area.pixel_count() / 1024
            + terrain.bounds().pixel_count() / (1 << 20);
        let mut dug = terrain.clone();
        let edit = dug.carve(area);
        let hardness = |(material, count): (_, u64)| u64::from(dug.spec(material).hardness) * count;
        let toll = edit.removed_by_material().map(hardness).sum::<u64>() as f32 * cost.max(0.0);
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
            toll,
        )
    }

    /// Holds `input` until the body has walked `pixels`, has landed, or has flown for a while.
    fn attempt(
        &mut self,
        visit: &Visit<State>,
        mut state: State,
        input: Input,
        pixels: u32,
        toll: f32,
    ) -> Option<Leg> {
        let terrain = state.dug.as_deref().unwrap_or(self.terrain);
        let body = &mut state.body;
        let from = body.pixel;
        // Time to turn round on ice, and to pay for the highest climb.
        let patience =
            64 + ((pixels + 2 * self.router.walker.climb.min(64)) as f32 / self.speed) as u32;
        let mut leg = Leg { input, ticks: 0, end: from };
        let mut airborne = 0;
        while leg.ticks < patience && airborne < AIR_TICKS {
            let step = self.router.step(terrain, body, leg.input_at(leg.ticks));
            leg.ticks += 1;
            leg.end = body.pixel;
            if self.goal.is_met(body.pixel) {
                return Some(leg);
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
            // A bite down is followed by a short fall, which belongs to it.
            airborne += u32::from(
                !body.on_ground() && (input.dig.is_none() || body.pixel[1] > from[1] + BITE[1]),
            );
        }
        self.work += u64::from(leg.ticks) * (1 + body.area().pixel_count() / 4096);
        let key = if input.dig.is_some() && body.on_ground() {
            self.dug_key(body.pixel)
        } else {
            self.key(body)
        };
        let cost = visit.cost + leg.ticks as f32 + toll;
        let is_lost = body.left_map(terrain).is_some_and(|side| side != Side::Top);
        if !is_lost && self.search.wants(key, cost) {
            let estimate = distance(body.pixel, self.goal.landed) / self.speed * GREED;
            self.search.add(visit.index, leg, key, state, [cost, estimate]);
        }
        None
    }

    /// Places are counted from the start, and round toward it, so that they mirror.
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
            Rect::of_pixel(self.goal.asked).grown(2 * BITE[0] as u32).contains(pixel);
        let [x, y] = self.offset_of(pixel);
        if is_near_goal { [x, y, i32::MIN] } else { [x / BITE[0], y / BITE[1], i32::MIN + 1] }
    }

    fn offset_of(&self, pixel: [i32; 2]) -> [i32; 2] {
        [pixel[0].saturating_sub(self.start[0]), pixel[1].saturating_sub(self.start[1])]
    }
}
