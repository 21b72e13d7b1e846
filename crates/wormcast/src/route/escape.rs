//! Running straight out of something deadly.
//!
//! A search is too slow for that, and flames change faster than it can plan round them.

use super::course::Course;
use super::input::{Input, Segment};
use crate::motion::Body;

/// The body runs for this many ticks, and then looks again.
const SEGMENT_TICKS: u32 = 8;

/// It looks this many segments ahead.
const MAX_SEGMENTS: u32 = 30;

/// Returns the start of the least harmful straight way out, if the body touches something deadly and has one.
pub fn first_segment(course: &Course, body: &Body) -> Option<Segment> {
    let flies = course.router.flies;
    if !course.can_steer(body) || course.exposure(body.area()).danger == 0 {
        return None;
    }
    let speed = course.router.clamped_speed();
    let ways = [[-speed, 0.0], [speed, 0.0], [0.0, -speed], [0.0, speed]];
    let mut best = (u32::MAX, None);
    for &way in &ways[..if flies { 4 } else { 2 }] {
        let (walk, fly) = if flies { (0.0, way) } else { (way[0], [0.0; 2]) };
        if let Some((harm, segment)) =
            try_way(course, *body, Input { walk, fly, ..Input::default() }, best.0)
        {
            best = (harm, Some(segment));
        }
    }
    best.1
}

/// Returns the sum of the danger after each segment, and the first segment, if `input` leads out with less than `most_harm`.
fn try_way(
    course: &Course,
    mut body: Body,
    input: Input,
    most_harm: u32,
) -> Option<(u32, Segment)> {
    let (mut first, mut harm) = (None, 0_u32);
    for _ in 0..MAX_SEGMENTS {
        let mut is_stopped = false;
        for _ in 0..SEGMENT_TICKS {
            let step = course.router.step(course.terrain, &mut body, input);
            is_stopped |= step.inside || (step.wall.is_some() && !body.is_swimming());
        }
        let first = *first.get_or_insert(Segment { input, ticks: SEGMENT_TICKS, end: body.pixel });
        let danger = course.exposure(body.area()).danger;
        harm = harm.saturating_add(danger);
        if harm >= most_harm || course.is_lost(&body) {
            return None;
        }
        if danger == 0 && course.can_stay(&body) {
            return course.coast(body, &mut 0).map(|_| (harm, first));
        }
        if is_stopped {
            return None;
        }
    }
    None
}
