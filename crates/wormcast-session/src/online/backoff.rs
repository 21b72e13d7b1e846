//! What keeps one peer from asking for something costly over and over.

/// In milliseconds. The wait doubles from the first to the second, and is reset after twice the
/// second without another request.
const SHORTEST: f64 = 400.0;
const LONGEST: f64 = 15_000.0;

#[derive(Default)]
pub struct Backoff {
    wait: f64,
    until: f64,
}

impl Backoff {
    pub fn is_over(&self, now: f64) -> bool {
        now >= self.until
    }

    /// Whether it has been over for so long that it need not be kept.
    pub fn is_forgotten(&self, now: f64) -> bool {
        now > self.until + 2.0 * LONGEST
    }

    pub fn start(&mut self, now: f64) {
        let wait = if self.is_forgotten(now) { SHORTEST } else { self.wait * 2.0 };
        self.wait = wait.clamp(SHORTEST, LONGEST);
        self.until = now + self.wait;
    }
}
