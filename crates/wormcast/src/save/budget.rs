//! The memory that one read may take.

use std::cell::Cell;

use crate::error::{Error, ErrorKind, Result};

/// A request of this many bytes is first tried on the allocator, which would abort if it failed.
const PROBED: u64 = 1 << 24;

/// Everything that a read keeps is charged here before it is allocated, a tile aside.
pub struct Budget {
    limit: u64,
    spent: Cell<u64>,
}

impl Budget {
    pub fn new(limit: u64) -> Self {
        Self { limit, spent: Cell::new(0) }
    }

    /// What has been spent, under another limit.
    #[cfg(feature = "formats")]
    pub fn with_limit(&self, limit: u64) -> Self {
        Self { limit, spent: self.spent.clone() }
    }

    /// Charges for bytes that stay.
    pub fn spend(&self, bytes: u64) -> Result<()> {
        self.check(bytes)?;
        self.spent.set(self.spent.get() + bytes);
        Ok(())
    }

    /// Fails unless there is room for bytes that are needed for a moment.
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
