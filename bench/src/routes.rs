//! Finding ways.

use wormcast::{Body, Layer, Material, Rect, Replace, Router, Shape, maths};

use crate::crates::Tree;
use crate::maps::Map;
use crate::race::{Figures, race, timed, unchecked};

/// The flyer's side, and that of the peer's cells.
const SIDE: u32 = 8;

/// Flights of 200 to 1,000 pixels that both find, and that have something in their straight way.
pub fn fly(map: &Map) -> Figures {
    let mut land = map.ours.clone();
    // Boulders in the sky, which is all the open air that a small map has.
    for place in map.random_places(0).take(land.bounds().pixel_count() as usize / 12_000) {
        land.fill(Shape::circle(place, 14), Material::DIRT, Replace::Air);
    }
    let tree = Tree::of(&land);
    let router = Router::default().with_flies(true);
    let ours = |[from, to]: [[i32; 2]; 2]| {
        router.find(&land, &Body::new(from, [SIDE; 2]), to).is_some_and(|route| route.arrives())
    };
    let is_roomy =
        |&[x, y]: &[i32; 2]| !land.overlaps(Rect::new(x, y, 1, 1).grown(2 * SIDE), Layer::Bodies);
    let places: Vec<_> = map.random_places(0).filter(is_roomy).take(4000).collect();
    let is_fair = |&pair: &[[i32; 2]; 2]| {
        (200.0..1000.0).contains(&maths::distance(pair[0], pair[1]))
            && !land.cast_ray(pair[0], pair[1], Layer::Bodies).is_clear()
            && ours(pair)
            && tree.finds_a_way(pair, SIDE)
    };
    let pairs: Vec<_> = places.as_chunks().0.iter().copied().filter(is_fair).take(30).collect();
    assert!(pairs.len() >= 10, "only {} flights", pairs.len());
    race(
        pairs.len(),
        &mut [
            ("ours", &mut || timed(&pairs, |pair| ours(pair).into())),
            ("pixel_map", &mut || {
                unchecked(timed(&pairs, |pair| tree.finds_a_way(pair, SIDE).into()))
            }),
        ],
    )
}

/// A radius-12 crater in the middle of a walk of 120 pixels along a shelf, and the new route.
pub fn repair(map: &Map) -> Figures {
    let router = Router::default();
    let start = map.with_shelf();
    let surface = |x: i32| {
        let area = start.sweep(Rect::new(x, 0, 5, 9), [0, 9999], Layer::Bodies).area;
        [area.x, area.y]
    };
    let columns = (20..map.ours.width().min(4096) as i32 - 140).step_by(130);
    let walks: Vec<_> = columns.map(|x| [x, x + 60, x + 120].map(surface)).collect();
    let mut ours = || {
        let mut land = start.clone();
        timed(&walks, |[from, [x, y], to]| {
            land.carve(Shape::circle([x + 2, y + 9], 12));
            router.find(&land, &Body::new(from, [5, 9]), to).is_some().into()
        })
    };
    race(walks.len(), &mut [("ours", &mut ours)])
}
