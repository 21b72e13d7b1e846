//! The moves of bodies that walk, jump, swim and dig.
//!
//! Coarse moves are whole jumps, from every few pixels and from each brink and wall. Fine moves jump
//! from every pixel, steer in mid-air and dive.

use std::borrow::Cow;

use super::action::{Action, Way};
use super::course::Course;
use super::input::Input;
use super::search::{Reached, Search};
use super::tree::Key;
use super::trial::{DIG_WORK, Ground, HOLE_WORK, Limits};
use crate::geometry::{Rect, Side};
use crate::material::Material;
use crate::maths::Vector;
use crate::motion::Body;

const COARSE: usize = 0;
const FINE: usize = 1;

/// In mid-air, fine moves may change the input once in this many ticks, and coarse ones in this many.
const STEERING_TICKS: u32 = 5;
const LEAP_TICKS: u32 = 64;

/// Coarse jumps start this many pixels apart.
const LEAP_SPACING: i32 = 6;

/// The extra cost of a jump, in ticks, so that routes prefer walking.
const JUMP_COST: f32 = 12.0;

/// The length of a swimmer's stroke, in pixels.
const STROKE: u32 = 4;

/// How far one dig advances along x, and at most along y, in pixels.
const DIG_STEP: [i32; 2] = [4, 3];

/// The length of dug steps for each pixel that they rise.
const STAIR_LENGTH: f32 = 5.0 / 3.0;

/// How far round a body its route's own holes are dug for a whole leap, and for a short move, in pixels.
const LEAP_REACH: u32 = 32;
const STEP_REACH: u32 = 10;

/// The work of looking at each direction in which to dig.
const SURVEY_WORK: u32 = 8;

/// Within this many pixels of the goal, digs and strokes are told apart to the pixel.
const NEAR_GOAL: f32 = 8.0;

/// A body brakes when it would slide to within this many pixels of the goal. It makes up the rest by
/// walking so slowly that it takes this many times as long as its speed takes to decay.
const BRAKING_RANGE: f32 = 3.0;
const BRAKING_TIME: f32 = 4.0;
const MAX_BRAKING_TICKS: u32 = 400;

/// The heuristic is the straight-line time times these weights, for walking and for digging dirt.
/// Larger weights find longer routes, but much faster.
const WALKING_WEIGHT: f32 = 2.0;
const DIGGING_WEIGHT: f32 = 1.5;

/// The kinds of key besides the plain ones, which are small numbers.
const BRINK: i32 = 1 << 20;
const SWIMMING: i32 = 2 << 20;
const DUG: i32 = 3 << 20;
const EXACT: i32 = 1 << 24;

/// The moves from one node.
struct Walk<'a, 'b> {
    search: &'a mut Search,
    course: &'a Course<'b>,
    index: u32,
    body: Body,
    heading: i32,
    speed: f32,
}

pub fn queue_moves(search: &mut Search, course: &Course, index: u32) {
    Walk::at(search, course, index).queue_moves(COARSE, true);
}

pub fn attempt(search: &mut Search, course: &Course, tier: usize, index: u32, action: Action) {
    let mut walk = Walk::at(search, course, index);
    match action {
        Action::Brake => walk.brake(),
        Action::Home => walk.home(),
        Action::Walk(way) => walk.walk(way),
        Action::Stroke(way, down) => walk.stroke(way, down),
        Action::Leap(way) => walk.leap(way, tier),
        Action::Drop => walk.drop_through(),
        Action::Survey => walk.survey(),
        Action::Dig(way, [along, down]) => {
            walk.dig([way.sign(walk.heading) * i32::from(along), down.into()])
        }
        Action::Raise(way) => walk.raise(way),
        Action::Vary => walk.vary(),
        Action::Fly => {}
    }
}

impl<'a, 'b> Walk<'a, 'b> {
    fn at(search: &'a mut Search, course: &'a Course<'b>, index: u32) -> Self {
        let node = search.tree.node(index);
        let (body, heading) = (node.body, search.heading(node));
        Self { search, course, index, body, heading, speed: course.router.clamped_speed() }
    }

    /// Returns the cost of digging the body through one column of dirt.
    fn digging_cost(&self) -> f32 {
        let hardness = f32::from(self.course.terrain.spec(Material::DIRT).hardness);
        self.course.router.clamped_dig_cost().unwrap_or(0.0)
            * hardness
            * self.body.area().height as f32
    }

    /// Queues a move that should take the body `by` so many pixels, for `cost` ticks.
    fn queue(&mut self, tier: usize, action: Action, by: [i32; 2], cost: f32) {
        let node = self.search.tree.node(self.index);
        let end = [0, 1].map(|axis| self.body.pixel[axis].saturating_add(by[axis]));
        let per_pixel = WALKING_WEIGHT / self.speed + DIGGING_WEIGHT * self.digging_cost();
        let mut distance = self.search.distance_left(node, end);
        if self.course.router.dig_cost.is_some() {
            // Without this, a digger below its goal would try all the ground under its own feet first.
            let rise = end[1].saturating_sub(self.search.goal.landed[1]);
            distance = distance.max(rise as f32 * STAIR_LENGTH);
        }
        let estimate = node.cost + cost + distance * per_pixel;
        self.search.agenda.push(tier, estimate, self.index, action);
    }

    fn queue_leap(&mut self, tier: usize, way: Way) {
        if !self.body.has_footing() {
            self.queue(tier, Action::Leap(way), [way.sign(self.heading), 0], 0.0);
        } else if self.course.router.jump > 0.0 {
            self.queue(tier, Action::Leap(way), [way.sign(self.heading), 0], JUMP_COST);
        }
    }

    /// `is_fresh` says that the body did not simply walk here, so that any jump may be new.
    fn queue_moves(&mut self, tier: usize, is_fresh: bool) {
        if self.is_in_own_tunnel() {
            return self.queue(COARSE, Action::Survey, [0, 0], 0.0);
        } else if self.body.on_ground() {
            self.queue_moves_on_ground(is_fresh);
        } else if self.body.is_swimming() {
            self.queue_strokes();
        } else if tier == COARSE {
            Way::ALL.into_iter().for_each(|way| self.queue_leap(COARSE, way));
        }
        self.queue(
            FINE,
            Action::Vary,
            [0, 0],
            if self.body.has_footing() { JUMP_COST } else { 0.0 },
        );
    }

    /// In a tunnel that is only planned, nothing but digging leads anywhere new.
    fn is_in_own_tunnel(&self) -> bool {
        let Course { router, terrain, .. } = self.course;
        router.dig_cost.is_some()
            && self.body.on_ground()
            && router.walker.is_blocked(terrain, self.body.area())
    }

    fn queue_moves_on_ground(&mut self, is_fresh: bool) {
        let router = self.course.router;
        let is_spaced = self.search.cell(self.body.pixel, [1, 1])[0] % LEAP_SPACING == 0;
        for way in Way::BOTH {
            let sign = way.sign(self.heading);
            self.queue(COARSE, Action::Walk(way), [sign, 0], 1.0 / self.speed);
            if is_fresh || (is_spaced && self.body.stride() * sign as f32 > 0.0) {
                self.queue_leap(COARSE, way);
            }
        }
        if router.walker.one_way.is_some() && (is_fresh || is_spaced) {
            self.queue_leap(COARSE, Way::Neither);
            self.queue(COARSE, Action::Drop, [0, 1], JUMP_COST);
        }
        if self.braking_speed().is_some() {
            self.search.agenda.push(COARSE, 0.0, self.index, Action::Brake);
        }
        if router.dig_cost.is_some() {
            self.queue(COARSE, Action::Survey, [0, 0], 0.0);
        }
        self.queue_homing();
    }

    fn queue_strokes(&mut self) {
        for way in Way::BOTH {
            let by = [way.sign(self.heading) * STROKE as i32, 0];
            self.queue(COARSE, Action::Stroke(way, 0), by, STROKE as f32 / self.speed);
        }
        self.queue(COARSE, Action::Stroke(Way::Neither, 0), [0, 0], STROKE as f32 / self.speed);
        self.queue_homing();
    }

    /// Queues a stroke straight at the beacon, if both that and the body are in a liquid.
    fn queue_homing(&mut self) {
        let Course { router, terrain, .. } = self.course;
        let swims_in = |area| router.walker.rises_in(terrain, area).is_some();
        let way = self.way_to_beacon();
        if swims_in(self.body.area()) && swims_in(self.body.area().shifted(way.beyond([0, 0]))) {
            let by = way.resized(way.length().min(STROKE as f32)).beyond([0, 0]);
            self.queue(COARSE, Action::Home, by, 0.0);
        }
    }

    fn way_to_beacon(&self) -> Vector {
        Vector::between(self.body.pixel, self.search.beacon(self.search.tree.node(self.index)))
    }

    fn input(&self, way: Way) -> Input {
        Input { walk: way.sign(self.heading) as f32 * self.speed, ..Input::default() }
    }

    /// Allows enough ticks to turn round on ice, and to pay for the highest climb.
    fn limits(&self, pixels: u32, air_ticks: u32) -> Limits {
        let distance = pixels.min(2 * STROKE) + 2 * self.course.router.walker.climb.min(64);
        Limits { pixels, air_ticks, ticks: LEAP_TICKS + (distance as f32 / self.speed) as u32 }
    }

    fn walk(&mut self, way: Way) {
        let mut input = self.input(way);
        // A fast walker would step over the goal.
        if self.search.goal.asked[0].abs_diff(self.body.pixel[0]) < (self.speed * 2.0) as u32 {
            input.walk = input.walk.clamp(-1.0, 1.0);
        }
        let ground = self.search.ground(self.course, self.index, 1);
        let Some(trial) =
            self.search.try_input(self.course, &ground, self.index, input, self.limits(1, 1))
        else {
            // It may be able to jump over whatever would harm it.
            return self.queue_leap(COARSE, way);
        };
        let stands = trial.reached.body.on_ground();
        match trial.brink {
            Some(brink) => self.keep_brink(brink),
            None if trial.met_wall || !stands => self.queue_leap(COARSE, way),
            None => {}
        }
        self.keep(trial.reached, COARSE, false);
    }

    /// Keeps the last state before a fall, from which a jump goes furthest.
    fn keep_brink(&mut self, brink: Reached) {
        let [x, y, pace] = self.key(&brink.body);
        let sign = brink.segment.input.walk;
        if let Some(index) = self.search.add(self.course, self.index, [x, y, BRINK + pace], brink) {
            let mut next = Walk::at(self.search, self.course, index);
            let way = if sign * next.heading as f32 > 0.0 { Way::Toward } else { Way::Away };
            next.queue_leap(COARSE, way);
            next.queue(FINE, Action::Vary, [0, 0], JUMP_COST);
        }
    }

    fn leap(&mut self, way: Way, tier: usize) {
        let input = Input { jump: self.body.has_footing(), ..self.input(way) };
        self.try_and_keep(input, self.limits(u32::MAX, LEAP_TICKS), tier);
    }

    fn drop_through(&mut self) {
        let input = Input { fly: [0.0, self.speed], ..Input::default() };
        self.try_and_keep(input, Limits { pixels: u32::MAX, air_ticks: 1, ticks: 1 }, COARSE);
    }

    fn stroke(&mut self, way: Way, down: i8) {
        let input = Input { fly: [0.0, f32::from(down) * self.speed], ..self.input(way) };
        let met_wall = self.try_and_keep(input, self.limits(STROKE, LEAP_TICKS), COARSE);
        if met_wall && down == 0 {
            self.queue_leap(COARSE, way);
        }
    }

    fn home(&mut self) {
        let way = self.way_to_beacon().resized(self.speed);
        let input = Input { walk: way.x, fly: [0.0, way.y], ..Input::default() };
        self.try_and_keep(input, self.limits(STROKE, LEAP_TICKS), COARSE);
    }

    fn vary(&mut self) {
        let has_footing = self.body.has_footing();
        for way in Way::ALL {
            if !has_footing || self.course.router.jump > 0.0 {
                let input = Input { jump: has_footing, ..self.input(way) };
                self.try_and_keep(input, self.limits(u32::MAX, STEERING_TICKS), FINE);
            }
            if has_footing {
                self.queue_leap(FINE, way);
            }
        }
        if self.course.router.walker.rises_in(self.course.terrain, self.body.area()).is_some() {
            for (way, down) in Way::ALL.into_iter().flat_map(|way| [(way, -1), (way, 1)]) {
                let by = [way.sign(self.heading), down.into()].map(|v| v * STROKE as i32);
                self.queue(FINE, Action::Stroke(way, down), by, STROKE as f32 / self.speed);
            }
        }
    }

    /// Returns the walking speed at which a body on slippery ground slides to a stop at the goal.
    fn braking_speed(&self) -> Option<f32> {
        let grip = self.course.grip(&self.body);
        let gap = self.search.goal.asked[0].saturating_sub(self.body.pixel[0]) as f32
            - self.body.offset()[0];
        let shortfall = gap - self.course.sliding_distance(&self.body);
        let is_level = self.search.is_near_goal(self.body.pixel, 2.0 * gap.abs() + BRAKING_RANGE);
        (grip < 1.0 && is_level && shortfall.abs() <= BRAKING_RANGE)
            .then(|| shortfall * grip / BRAKING_TIME)
    }

    fn brake(&mut self) {
        let Some(walk) = self.braking_speed() else { return };
        let limits = Limits { pixels: u32::MAX, air_ticks: 1, ticks: MAX_BRAKING_TICKS };
        self.try_and_keep(Input { walk, ..Input::default() }, limits, COARSE);
    }

    fn survey(&mut self) {
        let up = -(self.course.router.walker.climb.min(DIG_STEP[1] as u32) as i32);
        let to_goal =
            |axis: usize| self.search.goal.asked[axis].saturating_sub(self.body.pixel[axis]);
        let aimed = [
            to_goal(0).saturating_mul(self.heading).clamp(0, DIG_STEP[0]),
            to_goal(1).clamp(up, DIG_STEP[1]),
        ];
        let aimed =
            self.search.is_near_goal(self.body.pixel, NEAR_GOAL).then_some((Way::Toward, aimed));
        let along = Way::BOTH
            .into_iter()
            .flat_map(|way| [0, up, DIG_STEP[1]].map(|down| (way, [DIG_STEP[0], down])));
        for (way, step) in along.chain([(Way::Neither, [0, DIG_STEP[1]])]).chain(aimed) {
            let by = [way.sign(self.heading) * step[0], step[1]];
            if self.may_dig(by) {
                let cost = DIG_STEP[0] as f32 * (1.0 / self.speed + self.digging_cost());
                self.queue(COARSE, Action::Dig(way, step.map(|v| v as i8)), by, cost);
            }
        }
        for way in Way::BOTH.into_iter().filter(|_| self.course.router.jump > 0.0) {
            let Rect { width, height, .. } = self.body.area();
            let by = [way.sign(self.heading) * width as i32, -(height as i32)];
            let effort = self.niche(way).pixel_count() as f32 / height as f32 * self.digging_cost();
            self.queue(FINE, Action::Raise(way), by, effort + JUMP_COST + LEAP_TICKS as f32);
        }
        self.search.charge(SURVEY_WORK);
    }

    /// When digging upward, the floor stays in place as a step.
    fn hole(&self, by: [i32; 2]) -> Rect {
        self.body.area().shifted([0, by[1].min(0)]).union(self.body.area().shifted(by))
    }

    /// Returns room overhead for a jump onto the level of the body's head. Steps cannot turn back over
    /// their own tunnel, and this can.
    fn niche(&self, way: Way) -> Rect {
        let area = self.body.area();
        let overhead = area.beside(Side::Top, 2 * area.height);
        overhead.union(overhead.shifted([way.sign(self.heading) * 3 * area.width as i32, 0]))
    }

    fn can_carve(&self, hole: Rect) -> bool {
        let (terrain, layer) = (self.course.terrain, self.course.router.walker.layer);
        let hard = terrain.table.solid(layer).without(terrain.table.destructible());
        terrain.overlaps(hole, layer) && terrain.surface_among(hole, hard).is_none()
    }

    /// Returns whether a dig to this offset could lead somewhere new.
    fn is_worth_digging(&self, by: [i32; 2]) -> bool {
        let Rect { x, y, .. } = self.body.area().shifted(by);
        let cost = self.search.tree.node(self.index).cost;
        self.search.wants(self.dug_key([x, y]), cost, DIG_STEP[0] as f32 * self.digging_cost())
            || self.search.goal.is_met(&Body::new([x, y], [1, 1]))
    }

    fn may_dig(&self, by: [i32; 2]) -> bool {
        self.is_worth_digging(by) && self.can_carve(self.hole(by))
    }

    /// Carves out room for a move by `by`, and then tries that move.
    fn dig(&mut self, by: [i32; 2]) {
        if self.may_dig(by) {
            let walk = by[0].signum() as f32 * self.speed.min(1.0);
            // Digging down causes a short fall, which counts as part of the dig.
            let limits = self.limits(by[0].unsigned_abs(), 3 * STEERING_TICKS);
            self.carve_and_try(self.hole(by), Input { walk, ..Input::default() }, limits);
        }
    }

    fn raise(&mut self, way: Way) {
        let Rect { width, height, .. } = self.body.area();
        let by = [way.sign(self.heading) * 2 * width as i32, -(height as i32)];
        if self.is_worth_digging(by) && self.can_carve(self.niche(way)) {
            let input = Input { jump: true, ..self.input(way) };
            self.carve_and_try(self.niche(way), input, self.limits(u32::MAX, LEAP_TICKS));
        }
    }

    fn carve_and_try(&mut self, hole: Rect, input: Input, limits: Limits) {
        let Some(dig_cost) = self.course.router.clamped_dig_cost() else { return };
        let reach = if input.jump { LEAP_REACH } else { STEP_REACH };
        let mut ground = self.search.ground(self.course, self.index, reach);
        let size = hole.pixel_count() / 1024 + ground.terrain.bounds().pixel_count() / (1 << 20);
        let is_copied = matches!(ground.terrain, Cow::Owned(_));
        self.search.charge(if is_copied { HOLE_WORK } else { DIG_WORK } + size as u32);
        let edit = ground.terrain.to_mut().carve(hole);
        let hardness =
            |(material, count): (_, u64)| u64::from(ground.terrain.spec(material).hardness) * count;
        let effort = edit.removed_by_material().map(hardness).sum::<u64>() as f32 * dig_cost;
        self.try_on(&ground, Input { dig: Some(hole), ..input }, limits, COARSE, effort);
    }

    /// Returns whether the body met a wall.
    fn try_and_keep(&mut self, input: Input, limits: Limits, tier: usize) -> bool {
        let reach = if limits.air_ticks > STEERING_TICKS { LEAP_REACH } else { STEP_REACH };
        let ground = self.search.ground(self.course, self.index, reach);
        self.try_on(&ground, input, limits, tier, if input.jump { JUMP_COST } else { 0.0 })
    }

    fn try_on(
        &mut self,
        ground: &Ground,
        input: Input,
        limits: Limits,
        tier: usize,
        surcharge: f32,
    ) -> bool {
        let Some(mut trial) = self.search.try_input(self.course, ground, self.index, input, limits)
        else {
            return true;
        };
        trial.reached.surcharge += surcharge;
        self.keep(trial.reached, tier, input.dig.is_none());
        trial.met_wall
    }

    fn keep(&mut self, reached: Reached, tier: usize, is_fresh: bool) {
        let key = match reached.segment.input.dig.is_some() && reached.body.on_ground() {
            true => self.dug_key(reached.body.pixel),
            false => self.key(&reached.body),
        };
        // Whole leaps keep their own keys in mid-air, so that a fine move cannot block one.
        let key = if tier == COARSE && !reached.body.has_footing() {
            [key[0], key[1], key[2] + EXACT]
        } else {
            key
        };
        if let Some(index) = self.search.add(self.course, self.index, key, reached) {
            Walk::at(self.search, self.course, index).queue_moves(tier, is_fresh);
        }
    }

    fn key(&self, body: &Body) -> Key {
        let pace = ((body.stride() + body.velocity[0]) / self.speed).clamp(-99.0, 99.0);
        let fall = body.velocity[1].clamp(-99.0, 99.0);
        if body.on_ground() {
            let [x, y] = self.search.cell(body.pixel, [1, 1]);
            [x, y, (pace * 1.5) as i32]
        } else if body.is_swimming() {
            self.cell_key(body.pixel, [STROKE as i32; 2], SWIMMING + fall as i32)
        } else {
            let [x, y] = self.search.cell(body.pixel, [2, 2]);
            [x, y, ((fall * 2.0).floor() as i32 * 2 + 1) * 512 + (pace * 2.5) as i32]
        }
    }

    fn dug_key(&self, pixel: [i32; 2]) -> Key {
        self.cell_key(pixel, DIG_STEP, DUG)
    }

    fn cell_key(&self, pixel: [i32; 2], sides: [i32; 2], kind: i32) -> Key {
        let is_near = self.search.is_near_goal(pixel, NEAR_GOAL);
        let [x, y] = self.search.cell(pixel, if is_near { [1, 1] } else { sides });
        [x, y, if is_near { kind + EXACT } else { kind }]
    }
}
