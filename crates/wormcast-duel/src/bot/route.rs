//! The way to a goal: through dirt, and round rock.
//!
//! With its rope and its teeth a worm goes wherever a flyer could if there were no dirt. So a
//! follower finds a flyer's route on the bedrock, and `travel` works out how to keep to it.

use wormcast::maths::Vector;
use wormcast::maths::distance;
use wormcast::{Body, Follower, Layer, Rect, Router};

use crate::field::{Field, WORM_SIZE};

/// A way is first sought with this many pixels to spare all round: scraping is how a worm gets caught.
const CLEARANCES: [u32; 2] = [3, 0];

/// In pixels: how near to the goal is near enough, and how far apart the route's points are.
const REACH: u32 = 7;
const SPACING: f32 = 3.0;

/// No stunt passes more of a route's points than this.
const FARTHEST_LEAP: usize = 180;

/// A way off the route counts as so many times its length, so that nearing the route is progress.
const OFF_ROUTE_COST: f32 = 1.2;

/// The work of a search, in each tick and in all.
const WORK_PER_TICK: u32 = 900;
const BUDGET: u32 = 250_000;

/// A search for a way, spread over ticks.
#[derive(Clone, Debug)]
pub struct Scout {
    follower: Follower,
    from: [i32; 2],
    to: [i32; 2],
    /// The index of the clearance that is being tried.
    attempt: usize,
}

impl Scout {
    /// Both places are a worm's middle pixel.
    pub fn new(from: [i32; 2], to: [i32; 2]) -> Self {
        Self { follower: Follower::new(to), from, to, attempt: 0 }
    }

    /// Does one tick's searching. Once that has ended, returns the middle pixels of the way, which goes
    /// as near as it can.
    pub fn search(&mut self, field: &Field) -> Option<Vec<[i32; 2]>> {
        let Self { follower, from, to, attempt } = self;
        let clearance = CLEARANCES[*attempt];
        let is_last = *attempt + 1 == CLEARANCES.len();
        let area = Rect::new(from[0] - 1, from[1] - 4, WORM_SIZE[0], WORM_SIZE[1]).grown(clearance);
        let middle = Vector::between([area.x, area.y], *from);
        let mut corners = Vec::new();
        if let Some(start) = field.bedrock.nearest_free(area, clearance * 2, Layer::Bodies) {
            let router = Router::default()
                .with_flies(true)
                .with_reach(REACH)
                .with_work_per_tick(WORK_PER_TICK);
            let budget = if is_last { BUDGET } else { BUDGET / 4 };
            follower.set_goal((middle * -1.0).beyond(*to));
            follower.search(
                &router.with_budget(budget),
                &field.bedrock,
                &Body::new(start, [area.width, area.height]),
            );
            if follower.is_searching() {
                return None;
            }
            corners.extend(follower.points().map(|corner| middle.beyond(corner)));
        }
        let arrives = distance(*corners.last().unwrap_or(from), *to) <= 2.0 * REACH as f32;
        if !arrives && !is_last {
            *self = Self { attempt: *attempt + 1, ..Self::new(*from, *to) };
            return None;
        }
        Some(evenly_spaced(*from, corners.into_iter()))
    }
}

fn evenly_spaced(mut last: [i32; 2], corners: impl Iterator<Item = [i32; 2]>) -> Vec<[i32; 2]> {
    let mut points = vec![last];
    for corner in corners {
        let leg = Vector::between(last, corner);
        let steps = (leg.length() / SPACING).ceil() as u32;
        points.extend((1..=steps).map(|step| (leg * (step as f32 / steps as f32)).beyond(last)));
        last = corner;
    }
    points
}

/// Whether a worm's head and feet both have a line clear of rock from `from` to `to`.
pub fn fits_straight(field: &Field, from: [i32; 2], to: [i32; 2]) -> bool {
    [[-1.0, -4.0], [1.0, -4.0], [0.0, 2.0]].map(Vector::from).into_iter().all(|part| {
        field.bedrock.cast_ray(part.beyond(from), part.beyond(to), Layer::Bodies).is_clear()
    })
}

/// How many of a route's points a worm at `here` has as good as passed.
pub fn progress(field: &Field, route: &[[i32; 2]], here: [i32; 2]) -> usize {
    let mut most = 0;
    for (place, &point) in route.iter().enumerate().take(FARTHEST_LEAP).step_by(3).rev() {
        let passed =
            place.saturating_sub((distance(here, point) / SPACING * OFF_ROUTE_COST) as usize);
        if passed > most && fits_straight(field, here, point) {
            most = passed;
        }
    }
    most
}
