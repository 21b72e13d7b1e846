//! The cases that only look at a map.

use oorandom::Rand32;
use wormcast::{Layer, Rect};
use wormcast_bench_bytes as flat;

use crate::maps::Map;
use crate::race::{Figures, race, timed, unchecked};

const MOVERS: usize = 1000;
const TICKS: [(); 120] = [(); 120];

pub fn boxes(map: &Map) -> Figures {
    let corners = map.places(100_000, 14, |_| true);
    let area = |[x, y]: [i32; 2]| Rect::new(x, y, 8, 14);
    race(
        corners.len(),
        &mut [
            ("ours", &mut || {
                timed(&corners, |corner| map.ours.overlaps(area(corner), Layer::Bodies).into())
            }),
            ("bytes", &mut || {
                timed(&corners, |[x, y]| {
                    map.bytes.overlaps(flat::Rect::new(x, y, 8, 14), Layer::Bodies).into()
                })
            }),
            ("bits", &mut || timed(&corners, |corner| map.bits.overlaps(area(corner)).into())),
            ("pixel_map", &mut || timed(&corners, |corner| map.tree.overlaps(area(corner)).into())),
        ],
    )
}

/// Rays from air in any direction that keeps them in the map. On a small map they are shorter.
pub fn ray(map: &Map, length: u32) -> Figures {
    let mut random = Rand32::new(3);
    let mut rays = Vec::new();
    let reach = length.min(map.ours.height()) as f32;
    map.places(if length < 100 { 50_000 } else { 10_000 }, 0, |from| {
        let (sin, cos) = libm::sincosf(random.rand_float() * std::f32::consts::TAU);
        let to = [from[0] + (cos * reach).round() as i32, from[1] + (sin * reach).round() as i32];
        let fits = !map.ours.is_solid(from, Layer::Shots) && map.ours.bounds().contains(to);
        rays.extend(fits.then_some((from, to)));
        fits
    });
    let number = |hit: Option<[i32; 2]>| hit.map_or(0, |[x, y]| (y as u64) << 16 | x as u64);
    race(
        rays.len(),
        &mut [
            ("ours", &mut || {
                timed(&rays, |(from, to)| {
                    number(map.ours.cast_ray(from, to, Layer::Shots).hit().map(|hit| hit.pixel))
                })
            }),
            ("bytes", &mut || timed(&rays, |(from, to)| number(map.bytes.cast_ray(from, to)))),
            ("bits", &mut || timed(&rays, |(from, to)| number(map.bits.cast_ray(from, to)))),
            ("pixel_map", &mut || {
                unchecked(timed(&rays, |(from, to)| map.tree.hits(from, to).into()))
            }),
            ("parry", &mut || {
                unchecked(timed(&rays, |(from, to)| map.parry.hits(from, to).into()))
            }),
        ],
    )
}

/// Boxes of 8×14 that start on the ground, walk a pixel a tick and turn round at a wall.
pub fn walkers(map: &Map) -> Figures {
    let area = |[x, y]: [i32; 2]| Rect::new(x, y, 8, 14);
    let landed = |corner| map.ours.sweep(area(corner), [0, 5000], Layer::Bodies).area;
    let starts: Vec<_> = map
        .places(MOVERS, 14, |corner| !map.ours.overlaps(area(corner), Layer::Bodies))
        .into_iter()
        .map(landed)
        .collect();
    macro_rules! turn {
        ($($library:ident)::+, $terrain:expr) => {{
            use $($library)::+::{Body, Walker};
            let walkers = starts.iter().zip([1.0, -1.0].into_iter().cycle());
            let mut walkers: Vec<_> = walkers.map(|(start, walk)| (Body::new([start.x, start.y], [8, 14]), walk)).collect();
            let walker = std::hint::black_box(Walker::default());
            timed(&TICKS, |()| {
                let steps = walkers.iter_mut().map(|(body, walk)| {
                    *walk *= if walker.step($terrain, body, *walk).wall.is_some() { -1.0 } else { 1.0 };
                    (body.pixel[0] + body.pixel[1]) as u64
                });
                steps.sum()
            })
        }};
    }
    race(
        TICKS.len(),
        &mut [
            ("ours", &mut || turn!(wormcast, &map.ours)),
            ("bytes", &mut || turn!(flat::motion, &map.bytes)),
        ],
    )
}

/// Points thrown from air at up to eight pixels a tick each way, which bounce about the normal.
pub fn shells(map: &Map) -> Figures {
    let mut random = Rand32::new(4);
    let starts = map.places(MOVERS, 1, |pixel| !map.ours.is_solid(pixel, Layer::Shots));
    let starts: Vec<_> = starts
        .into_iter()
        .map(|pixel| (pixel, [(); 2].map(|()| random.rand_float() * 16.0 - 8.0)))
        .collect();
    macro_rules! turn {
        ($($library:ident)::+, $terrain:expr) => {{
            use $($library)::+::{Flight, Shell};
            let mut shells: Vec<_> = starts.iter().map(|&(pixel, velocity)| Shell::new(pixel, velocity)).collect();
            let flight = std::hint::black_box(Flight::default());
            timed(&TICKS, |()| {
                let steps = shells.iter_mut().map(|shell| {
                    flight.step($terrain, shell);
                    (shell.pixel[0] + shell.pixel[1]) as u64
                });
                steps.sum()
            })
        }};
    }
    race(
        TICKS.len(),
        &mut [
            ("ours", &mut || turn!(wormcast, &map.ours)),
            ("bytes", &mut || turn!(flat::motion, &map.bytes)),
        ],
    )
}
