//! How much a client may send.

use crate::limits::BURST_SECONDS;

/// A bucket that fills at a steady rate. It counts in thousandths, as time is in milliseconds.
pub struct Allowance {
    per_second: u64,
    left: u64,
    at: u64,
}

impl Allowance {
    pub fn new(per_second: u64, now: u64) -> Self {
        Self { per_second, left: per_second * BURST_SECONDS * 1000, at: now }
    }

    /// Whether there was so much left.
    pub fn spend(&mut self, amount: u64, now: u64) -> bool {
        let earned = now.saturating_sub(self.at) * self.per_second;
        let available = (self.left + earned).min(self.per_second * BURST_SECONDS * 1000);
        self.at = self.at.max(now);
        self.left = available.saturating_sub(amount * 1000);
        available >= amount * 1000
    }
}
