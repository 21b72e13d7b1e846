//! Each public call in its worst ordinary case, on the fresh map and on one of ten times the area.
//!
//! Calls that only read a field or one pixel are left out. A snapshot is alive, so edits pay for copying.

mod loading;
mod play;

use std::hint::black_box;
use std::time::{Duration, Instant};

use wormcast::Terrain;

use crate::maps::{FRESH, TENFOLD, hills};
use crate::report::duration;

/// Each call counts as its quickest of this many runs.
const RUNS: usize = 3;

/// The calls that have been timed on one map.
#[derive(Default)]
struct Timings(Vec<(&'static str, Duration)>);

pub fn print() {
    let maps = [FRESH, TENFOLD].map(hills);
    type TimeAll = fn(&mut Timings, &Terrain);
    let kinds: [(_, TimeAll); 2] = [("Call", play::time), ("Loading", loading::time)];
    for (title, time) in kinds {
        let [fresh, tenfold] = maps.each_ref().map(|map| {
            let mut timings = Timings::default();
            time(&mut timings, map);
            timings.0
        });
        println!("\n| {title} | Fresh | Tenfold |\n|---|--:|--:|");
        for ((name, fresh), (_, tenfold)) in fresh.into_iter().zip(tenfold) {
            let [fresh, tenfold] = [fresh, tenfold].map(|time| duration(time.as_secs_f64() * 1e9));
            println!("| {name} | {fresh} | {tenfold} |");
        }
    }
}

impl Timings {
    /// Times `call` on what `prepare` makes.
    fn on<T, R>(
        &mut self,
        name: &'static str,
        mut prepare: impl FnMut() -> T,
        mut call: impl FnMut(&mut T) -> R,
    ) {
        let run = |_| {
            let mut prepared = prepare();
            let began = Instant::now();
            let _result = black_box(call(&mut prepared));
            began.elapsed()
        };
        self.0.push((name, (0..RUNS).map(run).min().unwrap_or_default()));
    }

    fn plain<R>(&mut self, name: &'static str, mut call: impl FnMut() -> R) {
        self.on(name, || (), |()| call());
    }

    fn edit<R>(&mut self, name: &'static str, map: &Terrain, call: impl FnMut(&mut Terrain) -> R) {
        self.on(name, || map.clone(), call);
    }
}
