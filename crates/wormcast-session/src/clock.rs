//! Sixty ticks a second, on any display.

use wormcast_duel::TICKS_PER_SECOND;

/// After a longer gap than this, in ticks, the game goes on from where it was.
const MAX_CATCH_UP: f64 = 12.0;

/// Starting halfway to a tick keeps a 60 Hz display's jitter from giving frames of none and two.
const HALFWAY: f64 = 0.5;

/// Counts the ticks that are due.
#[derive(Default)]
pub struct Clock {
    last: Option<f64>,
    accumulator: f64,
}

impl Clock {
    /// Returns how many ticks are due at `now`, in milliseconds.
    pub fn ticks_due(&mut self, now: f64) -> u32 {
        let elapsed =
            self.last.replace(now).map(|last| (now - last) * f64::from(TICKS_PER_SECOND) / 1000.0);
        self.accumulator = match elapsed {
            Some(elapsed @ 0.0..=MAX_CATCH_UP) => self.accumulator + elapsed,
            _ => 1.0 + HALFWAY,
        };
        let due = self.accumulator.floor();
        self.accumulator -= due;
        due as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_seconds_are_600_ticks_at_any_refresh_rate() {
        for rate in [24, 60, 75, 144, 240] {
            let mut clock = Clock::default();
            clock.ticks_due(0.0);
            let times = (1..=rate * 10).map(|frame| f64::from(frame) * 1000.0 / f64::from(rate));
            assert_eq!(times.map(|now| clock.ticks_due(now)).sum::<u32>(), 600);
        }
    }

    #[test]
    fn time_in_a_hidden_tab_is_not_made_up_for() {
        let mut clock = Clock::default();
        assert_eq!([0.0, 17.0, 90_000.0, 90_016.0].map(|now| clock.ticks_due(now)), [1; 4]);
    }
}
