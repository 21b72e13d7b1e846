//! Contenders taking turns at one case.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Turns go round until this much time has gone, resetting included, and at least `LEAST_ROUNDS`.
const BUDGET: Duration = Duration::from_millis(1200);
const LEAST_ROUNDS: usize = 5;

/// A turn shorter than this is taken again, because it would mostly measure how much of its code the
/// last contender had pushed out of the cache.
const BRIEF: Duration = Duration::from_millis(1);

/// One turn: how long it took, and what it found, if that should be the same as ours.
pub type Turn = (Duration, Option<u64>);

pub type Contender<'a> = (&'static str, &'a mut dyn FnMut() -> Turn);

/// Each contender's figure, ours first: nanoseconds, or bytes.
pub type Figures = Vec<(&'static str, f64)>;

/// Times `work` on each input, and sums what it gives.
#[inline(never)]
pub fn timed<T: Copy>(inputs: &[T], mut work: impl FnMut(T) -> u64) -> Turn {
    let began = Instant::now();
    let sum = black_box(
        black_box(inputs).iter().fold(0, |sum: u64, &input| sum.wrapping_add(work(input))),
    );
    (began.elapsed(), Some(sum))
}

/// For a contender that defines the result in its own way.
pub fn unchecked((time, _): Turn) -> Turn {
    (time, None)
}

/// Each one's median time for one of the `count` operations of a turn.
pub fn race(count: usize, contenders: &mut [Contender]) -> Figures {
    let began = Instant::now();
    let mut times = vec![Vec::new(); contenders.len()];
    while times[0].len() < LEAST_ROUNDS || began.elapsed() < BUDGET {
        let mut ours = None;
        for ((name, turn), times) in contenders.iter_mut().zip(&mut times) {
            let (time, result) = match turn() {
                (time, _) if time < BRIEF => turn(),
                long => long,
            };
            times.push(time);
            ours = ours.or(result);
            assert!(result.is_none() || result == ours, "{name} found {result:?}, and we {ours:?}");
        }
    }
    let median = |mut times: Vec<Duration>| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e9 / count as f64
    };
    contenders.iter().map(|contender| contender.0).zip(times.into_iter().map(median)).collect()
}
