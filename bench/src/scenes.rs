//! The ticks of the shared scenes, with all that a game would call in them.

use std::time::{Duration, Instant};

use wormcast::Watcher;
use wormcast_scenes::{SCENES, Scene};

use crate::maps::Map;
use crate::queries::walkers;
use crate::race::Figures;

/// Each tick counts as its quickest of this many runs, which leaves out the machine's own stalls.
pub const RUNS: usize = 3;

/// The budget is this many ticks of 1,000 walkers on the flat array, so that it follows the machine's speed.
const BUDGET_TICKS: f64 = 40.0;

/// Returns the time of each tick.
fn tick_times(scene: Scene, size: [u32; 2]) -> Vec<Duration> {
    let mut start = scene.start(size);
    // The first tick looks at the whole map, which is part of loading it.
    scene.step(&mut start);
    let mut times = vec![Duration::MAX; scene.ticks as usize - 1];
    let mut rgba = Vec::new();
    for _ in 0..RUNS {
        let mut world = start.clone();
        let mut screen = Watcher::new();
        // The first frame draws the whole map, which is part of loading it too.
        for &area in screen.changes(&world.terrain) {
            world.terrain.write_rgba(area, &mut rgba);
        }
        for time in &mut times {
            let began = Instant::now();
            scene.step(&mut world);
            world.draw_changes(&mut screen, &mut rgba);
            *time = began.elapsed().min(*time);
        }
    }
    times
}

/// A scene's worst tick on a map of this size, beside the budget.
pub fn worst(map: &Map, scene: Scene) -> Figures {
    beside_budget(map, tick_times(scene, [map.ours.width(), map.ours.height()]))
}

pub fn beside_budget(map: &Map, times: Vec<Duration>) -> Figures {
    let worst = times.into_iter().max().unwrap_or_default();
    vec![("ours", worst.as_secs_f64() * 1e9), ("budget", walkers(map)[1].1 * BUDGET_TICKS)]
}

/// Prints each scene's median and worst tick on a map of `size`.
pub fn print(size: [u32; 2]) {
    println!("\n{:<10}{:>14}{:>14}{:>10}", "scene", "median tick", "worst tick", "at tick");
    for scene in SCENES {
        let mut times: Vec<_> = tick_times(scene, size).into_iter().zip(1..).collect();
        times.sort();
        let [(median, _), (worst, tick)] = [times[times.len() / 2], times[times.len() - 1]];
        println!("{:<10}{median:>14.1?}{worst:>14.1?}{tick:>10}", scene.name);
    }
}
