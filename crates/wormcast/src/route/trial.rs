//! Trying one input with the real mover.

use std::borrow::Cow;

use super::course::Course;
use super::input::{Input, Segment};
use super::search::{Reached, Search};
use crate::geometry::Rect;
use crate::motion::Body;
use crate::terrain::Terrain;

/// Cloning the terrain and carving it takes as long as this many ticks, and each further hole this many.
pub const DIG_WORK: u32 = 40;
pub const HOLE_WORK: u32 = 4;

/// When a trial ends. It also ends when the body lands, or runs into a wall.
#[derive(Clone, Copy)]
pub struct Limits {
    /// A distance that the body covers on the ground or in a liquid.
    pub pixels: u32,
    pub air_ticks: u32,
    pub ticks: u32,
}

pub struct Trial {
    pub reached: Reached,
    pub met_wall: bool,
    /// The last state on the ground of a body that walked off it, after at least one tick.
    pub brink: Option<Reached>,
}

/// The terrain round a node, as the route to that node leaves it.
pub struct Ground<'a> {
    pub terrain: Cow<'a, Terrain>,
    /// If the route digs, the terrain is right only in here.
    known: Option<Rect>,
}

impl Search {
    /// Returns the terrain within at least `reach` pixels of a node.
    pub fn ground<'a>(&mut self, course: &Course<'a>, index: u32, reach: u32) -> Ground<'a> {
        let body = &self.tree.node(index).body;
        let known = body.area().grown(reach.saturating_add(margin(course, body)));
        let mut terrain = Cow::Borrowed(course.terrain);
        let [mut holes, mut near] = [0, 0];
        for hole in self.tree.digs(index).flat_map(|node| node.segment.input.dig) {
            holes += 1;
            if hole.intersects(known) {
                near += 1;
                terrain.to_mut().carve(hole);
            }
        }
        self.charge(holes / 16 + near * HOLE_WORK + near.min(1) * DIG_WORK);
        Ground { terrain, known: (holes > 0).then_some(known) }
    }

    /// Simulates `input` from a node. Returns `None` if the body comes to harm.
    pub fn try_input(
        &mut self,
        undug: &Course,
        ground: &Ground,
        index: u32,
        input: Input,
        limits: Limits,
    ) -> Option<Trial> {
        let course = &undug.on(&ground.terrain);
        let node = *self.tree.node(index);
        let (start, mut body) = (node.body, node.body);
        let mut swept = body.area();
        let mut exposure = course.exposure(body.area());
        let [mut ticks, mut air_ticks, mut work] = [0; 3];
        let (mut surcharge, mut brink, mut met_wall) = (0.0, None, false);
        let outcome = |body: Body, ticks, surcharge, danger, arrives| Reached {
            body,
            segment: Segment { input, ticks, end: body.pixel },
            surcharge,
            danger,
            arrives,
        };
        let arrives = loop {
            let before = body;
            let step = course.router.step(
                course.terrain,
                &mut body,
                if ticks == 0 { input } else { input.continued() },
            );
            if before.on_ground() && !body.has_footing() && ticks > 0 {
                brink = Some(outcome(before, ticks, surcharge, exposure.danger, false));
            }
            ticks += 1;
            work += 1 + u32::from(body.is_swimming()) + (body.area().pixel_count() / 4096) as u32;
            let has_moved = body.pixel != before.pixel;
            if has_moved {
                exposure = course.exposure(body.area());
                swept = swept.union(body.area());
            }
            if step.inside || course.is_lost(&body) || !exposure.is_bearable(node.danger, &body) {
                break None;
            }
            surcharge += exposure.cost;
            if (has_moved || body.has_footing()) && self.goal.has_arrived(course, &body, &mut work)
            {
                break Some(true);
            }
            air_ticks += u32::from(!body.has_footing());
            let has_landed =
                (air_ticks > 0 || !start.has_footing()) && (input.jump || input.dig.is_none());
            // A swimmer that rises at a wall is climbing out.
            let is_rising = body.is_swimming() && body.velocity[1] < 0.0 && input.fly[1] == 0.0;
            met_wall |= step.wall.is_some();
            let is_stopped = step.wall.is_some() && !is_rising;
            let covered = |axis: usize| start.pixel[axis].abs_diff(body.pixel[axis]);
            let is_far = match body.is_swimming() {
                true => covered(0).max(covered(1)) >= limits.pixels && step.wall.is_none(),
                false => covered(0) >= limits.pixels,
            };
            let is_unknown = ground
                .known
                .is_some_and(|known| !known.encloses(body.area().grown(margin(course, &body))));
            if (body.has_footing() && (has_landed || is_stopped || is_far))
                || air_ticks >= limits.air_ticks
                || ticks >= limits.ticks
                || is_unknown
            {
                break Some(false);
            }
        };
        self.charge(work);
        self.watch_area(undug, swept);
        Some(Trial {
            reached: outcome(body, ticks, surcharge, exposure.danger, arrives?),
            met_wall,
            brink,
        })
    }
}

/// Returns how far round itself a body can read the terrain in one tick.
fn margin(course: &Course, body: &Body) -> u32 {
    let walker = &course.router.walker;
    let speed = body.velocity[0].abs().max(body.velocity[1].abs()) + course.router.clamped_speed();
    (speed as u32).saturating_add(walker.climb.max(walker.descend)).saturating_add(2)
}
