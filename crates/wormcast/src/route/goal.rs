//! The goal of a route search, and what counts as arriving.

use super::course::Course;
use crate::geometry::{Rect, Side};
use crate::maths::distance;
use crate::motion::Body;

/// A swimmer cannot hold still, so it arrives within this many pixels whatever the router's reach.
const SWIMMING_REACH: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Goal {
    pub asked: [i32; 2],
    /// Where a walking body would come to stand or float if dropped from `asked`.
    pub landed: [i32; 2],
    pub reach: u32,
}

impl Goal {
    pub fn new(course: &Course, body: &Body, asked: [i32; 2]) -> Self {
        let area = Rect { x: asked[0], y: asked[1], ..body.area() };
        let drop = if course.router.flies { None } else { drop_from(course, area) };
        let landed = [asked[0], asked[1].saturating_add_unsigned(drop.unwrap_or(0))];
        Self { asked, landed, reach: course.router.reach }
    }

    /// Returns the goal of standing on exactly this pixel.
    pub fn exactly(pixel: [i32; 2]) -> Self {
        Self { asked: pixel, landed: pixel, reach: 0 }
    }

    /// Returns whether `body` is near enough to `asked` along x to be at it. That is cheap to tell.
    pub fn may_be_met(course: &Course, body: &Body, asked: [i32; 2]) -> bool {
        asked[0].abs_diff(body.pixel[0]) <= course.router.reach.max(SWIMMING_REACH)
    }

    #[inline]
    pub fn is_met(&self, body: &Body) -> bool {
        let reach = if body.is_swimming() { self.reach.max(SWIMMING_REACH) } else { self.reach };
        let is_near =
            |goal: [i32; 2]| (0..2).all(|axis| goal[axis].abs_diff(body.pixel[axis]) <= reach);
        is_near(self.asked) || is_near(self.landed)
    }

    /// Returns whether `body` is at the goal and can stop. On the ground it must stay there, and from
    /// mid-air it must land safely, no lower than the goal does. Adds to `work` what that took.
    pub fn has_arrived(&self, course: &Course, body: &Body, work: &mut u32) -> bool {
        if !self.is_met(body) {
            return false;
        }
        if body.on_ground() {
            return course.sliding_distance(body).abs() <= self.reach as f32 * 2.0 + 1.0
                && course.coast(*body, work).is_some_and(|rest| self.is_met(&rest));
        }
        let lowest = self.landed[1]
            .saturating_add_unsigned(self.reach)
            .saturating_add_unsigned(body.area().height);
        course.coast(*body, work).is_some_and(|rest| rest.pixel[1] <= lowest)
    }

    pub fn distance(&self, pixel: [i32; 2]) -> f32 {
        distance(pixel, self.landed)
    }
}

/// Returns how far a body in `area` would fall, or `None` if it is buried, swims or falls for ever.
fn drop_from(Course { router, terrain, .. }: &Course, area: Rect) -> Option<u32> {
    let walker = &router.walker;
    if walker.is_blocked(terrain, area) || walker.rises_in(terrain, area).is_some() {
        return None;
    }
    let depth = (terrain.height() as i32).saturating_sub(area.y).max(0) as u32;
    let to_ground = walker.free_distance(terrain, area, Side::Bottom, depth);
    let rises = |drop| walker.rises_in(terrain, area.advanced(Side::Bottom, drop)) == Some(true);
    if !rises(to_ground) {
        return (to_ground < depth).then_some(to_ground);
    }
    let [mut sinks, mut floats] = [0, to_ground];
    while floats - sinks > 1 {
        let middle = sinks.midpoint(floats);
        *(if rises(middle) { &mut floats } else { &mut sinks }) = middle;
    }
    Some(sinks)
}
