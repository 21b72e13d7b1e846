//! The ticks of the shared scenes.

use std::time::{Duration, Instant};

use wormcast_scenes::{SCENES, Scene};

/// Each tick counts as its quickest of this many runs, which leaves out the machine's own stalls.
const RUNS: usize = 3;

fn tick_times(scene: Scene, size: [u32; 2]) -> Vec<Duration> {
    let start = scene.start(size);
    let mut times = vec![Duration::MAX; scene.ticks as usize];
    for _ in 0..RUNS {
        let mut world = start.clone();
        for time in &mut times {
            let began = Instant::now();
            scene.step(&mut world);
            *time = began.elapsed().min(*time);
        }
    }
    times
}

/// Prints each scene's median and worst tick on a map of `size`.
pub fn print(size: [u32; 2]) {
    println!("\n{:<10}{:>14}{:>14}", "scene", "median tick", "worst tick");
    for scene in SCENES {
        let mut times = tick_times(scene, size);
        times.sort();
        println!("{:<10}{:>14.1?}{:>14.1?}", scene.name, times[times.len() / 2], times[times.len() - 1]);
    }
}
