//! Hashes that are worked out when first asked for.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A remembered hash. Zero stands for "not known", so a hash that is zero is merely redone.
#[derive(Default)]
pub struct Memo(AtomicU64);

impl Memo {
    #[inline]
    pub fn get(&self, work_out: impl FnOnce() -> u64) -> u64 {
        let mut hash = self.0.load(Relaxed);
        if hash == 0 {
            hash = work_out();
            self.0.store(hash, Relaxed);
        }
        hash
    }
}

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self(AtomicU64::new(self.0.load(Relaxed)))
    }
}

/// A node's hashes.
#[derive(Clone, Default)]
pub struct Hashes {
    pub materials: Memo,
    #[cfg(feature = "save")]
    pub paint: Memo,
    #[cfg(feature = "save")]
    pub refills: Memo,
}
