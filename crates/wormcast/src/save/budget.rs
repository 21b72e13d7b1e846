//! The memory budget for one load.

use std::cell::Cell;

use crate::error::{Error, ErrorKind, Result};

/// An allocation of this many bytes or more is first tried with `try_reserve`, because a failed
/// allocation would abort.
const PROBED: u64 = 1 << 24;

/// Tracks the memory that a load uses. Memory is charged before it is allocated, except that each
/// tile is charged just after.
pub struct Budget {
    limit: u64,
    spent: Cell<u64>,
}

impl Budget {
    pub fn new(limit: u64) -> Self {
        Self { limit, spent: Cell::new(0) }
    }

    /// Returns a budget with the same amount spent and a different limit.
    #[cfg(feature = "formats")]
    pub fn with_limit(&self, limit: u64) -> Self {
        Self { limit, spent: self.spent.clone() }
    }

    /// Charges for memory that stays allocated.
    pub fn spend(&self, bytes: u64) -> Result<()> {
        self.check(bytes)?;
        self.spent.set(self.spent.get() + bytes);
        Ok(())
    }

    /// Fails unless there is room for a temporary allocation of `bytes`. Charges nothing.
    pub fn check(&self, bytes: u64) -> Result<()> {
        if self.spent.get().saturating_add(bytes) > self.limit {
            return Err(Error::over_memory_limit(self.limit));
        }
        if bytes >= PROBED && !can_allocate(bytes) {
            let cause = format!(
                "too large: reading it takes {} MiB more, which is within the memory limit but not at hand",
                bytes >> 20
            );
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        Ok(())
    }
}

fn can_allocate(bytes: u64) -> bool {
    let mut probe = Vec::<u8>::new();
    let outcome = probe.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX));
    std::hint::black_box(&probe);
    outcome.is_ok()
}
