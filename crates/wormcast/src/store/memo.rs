//! Hashes that are worked out when first asked for.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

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

/// Remembered hashes that hold only for as long as a key, another hash, stays the same.
#[derive(Default)]
pub struct KeyedMemo(Mutex<Option<(u64, [u64; 2])>>);

impl KeyedMemo {
    pub fn get(&self, key: u64, work_out: impl FnOnce() -> [u64; 2]) -> [u64; 2] {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(old_key, _)| *old_key != key);
        kept.get_or_insert_with(|| (key, work_out())).1
    }

    #[inline(always)]
    pub fn forget(&mut self) {
        *self.0.get_mut().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

/// A node is cloned only to be changed.
impl Clone for KeyedMemo {
    fn clone(&self) -> Self {
        Self::default()
    }
}
