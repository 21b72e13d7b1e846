//! The memory that a whole server spends on messages.
//!
//! One connection may hold a fraction of what is still free. So as memory runs short, those who
//! hold most are cut off first, and ordinary play is not touched.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use wormcast_relay::limits;

/// One connection may hold the free memory divided by this.
const SHARES: usize = 16;

/// The bytes that any connection may hold, however little is free.
const LEAST_SHARE: usize = 4096;

pub struct Budget {
    limit: usize,
    held: AtomicUsize,
}

/// Counts some bytes against the budget for as long as it lives.
pub struct Charge {
    budget: Arc<Budget>,
    bytes: usize,
}

impl Budget {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { limit, held: AtomicUsize::new(0) })
    }

    /// The most bytes that may now wait for one connection, or be arriving from it.
    pub fn share(&self) -> usize {
        let free = self.limit.saturating_sub(self.held.load(Ordering::Relaxed));
        (free / SHARES).clamp(LEAST_SHARE, limits::BACKLOG)
    }

    pub fn charge(self: &Arc<Self>, bytes: usize) -> Charge {
        self.held.fetch_add(bytes, Ordering::Relaxed);
        Charge { budget: self.clone(), bytes }
    }
}

impl Charge {
    pub fn is_over_share(&self) -> bool {
        self.bytes > self.budget.share()
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.budget.held.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

#[test]
fn any_number_who_take_their_whole_share_stay_within_the_limit() {
    let budget = Budget::new(limits::MEMORY);
    let mut charges = Vec::new();
    while budget.share() > LEAST_SHARE {
        charges.push(budget.charge(budget.share()));
    }
    assert!(charges.iter().map(|charge| charge.bytes).sum::<usize>() <= limits::MEMORY);
    charges.clear();
    assert_eq!(budget.share(), limits::BACKLOG);
}
