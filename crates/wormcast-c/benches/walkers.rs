//! Times 1,000 walkers in Rust and through the C interface, in turns.
#![allow(unsafe_code)]

use std::hint::black_box;
use std::time::{Duration, Instant};

use wormcast::{Body, Style, Terrain, Walker};
use wormcast_c::basics::WC_SIDE_NONE;
use wormcast_c::settings::wc_walker_default;
use wormcast_c::terrain::WcTerrain;
use wormcast_c::walking::{WcStep, wc_body_new, wc_walker_step};

const WALKERS: usize = 1000;
const TICKS: usize = 200;
const ROUNDS: usize = 41;

fn first_walks() -> Vec<f32> {
    [1.0, -1.0].into_iter().cycle().take(WALKERS).collect()
}

/// Meeting a wall cannot be predicted, so this does not branch on it.
fn turn(walk: &mut f32, met_wall: bool) {
    *walk = f32::from_bits(walk.to_bits() ^ u32::from(met_wall) << 31);
}

fn time_ticks(mut tick: impl FnMut()) -> Duration {
    let start = Instant::now();
    for _ in 0..TICKS {
        tick();
    }
    start.elapsed() / TICKS as u32
}

fn in_rust(map: &Terrain, starts: &[Body]) -> Duration {
    let walker = black_box(Walker::default());
    let mut bodies = starts.to_vec();
    let mut walks = first_walks();
    time_ticks(|| {
        for (body, walk) in bodies.iter_mut().zip(&mut walks) {
            turn(walk, walker.step(map, body, *walk).wall.is_some());
        }
    })
}

fn through_c(map: &Terrain, starts: &[Body]) -> Duration {
    let terrain = WcTerrain::from(map.clone());
    let walker = wc_walker_default();
    let mut bodies: Vec<_> = starts.iter().map(|body| wc_body_new(body.area().into())).collect();
    let mut walks = first_walks();
    let mut steps = vec![WcStep::default(); WALKERS];
    time_ticks(|| {
        // As a pointer it cannot be inlined, just as from C.
        let step = black_box(wc_walker_step as unsafe extern "C" fn(_, _, _, _, _, _) -> _);
        unsafe {
            step(
                Some(&walker),
                Some(&terrain),
                bodies.as_mut_ptr(),
                walks.as_ptr(),
                steps.as_mut_ptr(),
                WALKERS as i32,
            )
        };
        for (step, walk) in steps.iter().zip(&mut walks) {
            turn(walk, step.wall != WC_SIDE_NONE);
        }
    })
}

fn main() -> Result<(), wormcast::Error> {
    let map = Terrain::generate(4096, 2048, Style::Caves, 1)?;
    let places: Vec<_> =
        Walker::default().standing_places(&map, map.bounds(), [8, 14], 0).collect();
    let starts: Vec<_> = (0..WALKERS)
        .map(|index| Body::new(places[index * places.len() / WALKERS], [8, 14]))
        .collect();

    let mut rounds: Vec<_> =
        (0..ROUNDS).map(|_| (in_rust(&map, &starts), through_c(&map, &starts))).collect();
    let ratio = |&(rust, c): &(Duration, Duration)| c.div_duration_f64(rust);
    rounds.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    let median @ (rust, c) = rounds[ROUNDS / 2];
    println!(
        "A tick: {rust:.1?} in Rust and {c:.1?} through C, {:.2} times as long",
        ratio(&median)
    );
    Ok(())
}
