//! Locking that outlives a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Nothing is left half changed by a panic, so one task's need not end the others.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
