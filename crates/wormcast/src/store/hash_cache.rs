//! Lazily computed, cached hashes.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// A cached hash. Zero means "not computed", so a hash that really is zero is just recomputed.
#[derive(Default)]
pub struct CachedHash(AtomicU64);

impl CachedHash {
    #[inline]
    pub fn get(&self, compute: impl FnOnce() -> u64) -> u64 {
        let mut hash = self.0.load(Relaxed);
        if hash == 0 {
            hash = compute();
            self.0.store(hash, Relaxed);
        }
        hash
    }
}

impl Clone for CachedHash {
    fn clone(&self) -> Self {
        Self(AtomicU64::new(self.0.load(Relaxed)))
    }
}

/// Two cached hashes that stay valid for as long as a key, which is another hash, is unchanged.
#[derive(Default)]
pub struct KeyedHashCache(Mutex<Option<(u64, [u64; 2])>>);

impl KeyedHashCache {
    pub fn get(&self, key: u64, compute: impl FnOnce() -> [u64; 2]) -> [u64; 2] {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(old_key, _)| *old_key != key);
        kept.get_or_insert_with(|| (key, compute())).1
    }

    #[inline(always)]
    pub fn forget(&mut self) {
        *self.0.get_mut().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

/// A node is cloned only when it is about to change, so the clone starts with an empty cache.
impl Clone for KeyedHashCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}
