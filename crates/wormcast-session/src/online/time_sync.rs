//! Time synchronisation: keeps this machine's tick close to the other players'.

use crate::clock::Clock;

/// A machine that predicts this many more ticks than the slowest player slows down.
const TOLERANCE: f32 = 2.0;

/// It slows down by skipping one tick in this many.
const SKIP_INTERVAL: u32 = 6;

/// The weight of each tick in the moving average of the lead.
const SMOOTHING: f32 = 0.1;

/// The most ticks that one update plays. It also keeps a message of inputs short.
const MAX_TICKS_PER_UPDATE: u32 = 24;

/// A machine's *lead* is how many ticks it is ahead of the inputs of the player furthest behind.
pub struct TimeSync {
    clock: Clock,
    average_lead: f32,
    /// The average lead that each player last reported.
    remote_leads: Vec<Option<i8>>,
    /// The ticks spent too far ahead since the last skip.
    ticks_since_skip: u32,
}

impl TimeSync {
    pub fn new(players: usize) -> Self {
        let remote_leads = vec![None; players];
        Self { clock: Clock::default(), average_lead: 0.0, remote_leads, ticks_since_skip: 0 }
    }

    /// Returns the lead to report to the other players.
    pub fn average_lead(&self) -> i8 {
        self.average_lead.round() as i8
    }

    pub fn set_remote_lead(&mut self, player: usize, lead: i8) {
        // Clamped, so that a false report cannot slow a machine that is not predicting.
        self.remote_leads[player] = Some(lead.max(0));
    }

    /// Returns the ticks that are due: more if all the others are ahead, and fewer if one is behind.
    pub fn ticks_to_play(&mut self, now: f64, lead: i32) -> u32 {
        let due = self.clock.ticks_due(now);
        self.average_lead += (lead as f32 - self.average_lead) * (due as f32 * SMOOTHING).min(1.0);
        let slowest = self.remote_leads.iter().flatten().min();
        if slowest.is_some_and(|&slowest| self.average_lead > f32::from(slowest) + TOLERANCE) {
            self.ticks_since_skip += due;
        }
        let skipped = self.ticks_since_skip / SKIP_INTERVAL;
        self.ticks_since_skip %= SKIP_INTERVAL;
        let behind = (-lead - 1).max(0) as u32;
        due.saturating_sub(skipped).max(behind).min(MAX_TICKS_PER_UPDATE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the ticks played in a second, once the average has settled.
    fn tick_rate(lead: i32, remote_lead: i8) -> u32 {
        let mut sync = TimeSync::new(2);
        sync.set_remote_lead(1, remote_lead);
        let play = |frame| sync.ticks_to_play(f64::from(frame) * 1000.0 / 60.0, lead);
        (0..120).map(play).skip(60).sum()
    }

    #[test]
    fn only_a_machine_that_predicts_more_than_the_others_slows_down() {
        assert_eq!([tick_rate(10, 10), tick_rate(10, 4), tick_rate(4, 10)], [60, 50, 60]);
    }

    #[test]
    fn a_false_report_costs_at_most_one_tick_in_six() {
        assert_eq!([tick_rate(1, i8::MIN), tick_rate(24, i8::MIN)], [60, 50]);
    }

    #[test]
    fn a_machine_that_is_behind_catches_up_in_bounded_steps() {
        assert_eq!([-10, -600].map(|lead| TimeSync::new(2).ticks_to_play(0.0, lead)), [9, 24]);
    }
}
