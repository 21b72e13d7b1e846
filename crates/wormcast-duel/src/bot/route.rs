//! The way to a goal: through dirt, and round rock.
//!
//! With its rope and its teeth a worm goes wherever a flyer could if there were no dirt. So the
//! library finds a flyer's route on the bedrock, and `travel` works out how to keep to it.

use wormcast::maths::Vector;
use wormcast::maths::distance;
use wormcast::{Body, Layer, Rect, Router};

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

/// The most work of an easy search, which is a few milliseconds.
const BUDGET: u32 = 60_000;

/// Middle pixels from one place toward another.
#[derive(Default)]
pub struct Way {
    /// It may be empty.
    pub points: Vec<[i32; 2]>,
    /// Whether it gets there. If not, it goes as near as the search came.
    pub arrives: bool,
}

/// The search may take `effort` times the work of an easy one.
pub fn find(field: &Field, from: [i32; 2], to: [i32; 2], effort: u32) -> Way {
    let router = Router::default().with_flies(true).with_reach(REACH).with_budget(BUDGET * effort);
    let mut best = Way::default();
    for clearance in CLEARANCES {
        let area = Rect::new(from[0] - 1, from[1] - 4, WORM_SIZE[0], WORM_SIZE[1]).grown(clearance);
        let middle = Vector::between([area.x, area.y], from);
        let Some(start) = field.bedrock.nearest_free(area, clearance * 2, Layer::Bodies) else {
            continue;
        };
        let body = Body::new(start, [area.width, area.height]);
        let Some(route) = router.find(&field.bedrock, &body, (middle * -1.0).beyond(to)) else {
            continue;
        };
        let points = evenly_spaced(from, route.points().map(|corner| middle.beyond(corner)));
        best = Way { points, arrives: route.arrives() };
        if best.arrives {
            break;
        }
    }
    best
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
