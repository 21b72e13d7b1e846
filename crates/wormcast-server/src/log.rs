//! The operator's log.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::lock::lock;

/// The least time between two lines about dropped connections that give the same reason.
const QUIET: Duration = Duration::from_secs(1);

pub struct Log {
    write: fn(&str),
    /// For each reason: when it was last written, and how many times it has been left out since.
    reasons: Mutex<HashMap<&'static str, (Instant, u64)>>,
}

impl Log {
    pub fn new(write: fn(&str)) -> Self {
        Self { write, reasons: Mutex::default() }
    }

    pub fn line(&self, line: &str) {
        (self.write)(line);
    }

    /// Logs a connection that was dropped outside a room. A flood of them does not flood the log.
    pub fn dropped(&self, who: impl Display, reason: &'static str) {
        let mut reasons = lock(&self.reasons);
        if let Some((_, skipped)) = reasons.get_mut(reason).filter(|(at, _)| at.elapsed() < QUIET) {
            *skipped += 1;
            return;
        }
        let last = reasons.insert(reason, (Instant::now(), 0));
        drop(reasons);
        self.line(&match last {
            Some((_, skipped @ 1..)) => format!("refused {who}: {reason} ({skipped} more before)"),
            _ => format!("refused {who}: {reason}"),
        });
    }
}
