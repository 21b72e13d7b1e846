//! Handing lists back: in the caller's buffer, or lent.

use std::cell::RefCell;
use std::ffi::c_void;

use crate::boundary::{check_room, given, length, list_mut};
use crate::errors::{Checked, invalid};

/// As a `capacity`, it has the library make room for the list, which `wc_lent_list` then returns.
pub const WC_LEND: i32 = -1;

thread_local! {
    /// Words, so that it is aligned for any item.
    static LENT: RefCell<Vec<u64>> = RefCell::default();
}

/// The list of this thread's last call with a capacity of `WC_LEND`. It is lent until the next.
#[unsafe(no_mangle)]
pub extern "C" fn wc_lent_list() -> *const c_void {
    LENT.try_with(|words| words.borrow().as_ptr().cast()).unwrap_or(std::ptr::null())
}

/// `T` is a C struct, for which zeros are valid.
unsafe fn lent_room<'a, T>(count: usize) -> &'a mut [T] {
    const { assert!(align_of::<T>() <= align_of::<u64>()) };
    LENT.with_borrow_mut(|words| {
        *words = vec![0; (count * size_of::<T>()).div_ceil(size_of::<u64>())];
        std::slice::from_raw_parts_mut(words.as_mut_ptr().cast(), count)
    })
}

/// The first `needed` items of a caller's buffer. `out_count` is set even if that is too short.
pub(crate) unsafe fn room<'a, T>(
    needed: usize,
    buffer: *mut T,
    capacity: i32,
    out_count: Option<&mut i32>,
) -> Checked<&'a mut [T]> {
    given!(out_count);
    if capacity == WC_LEND {
        *out_count = needed.try_into().map_err(|_| invalid("the list is too long"))?;
        return Ok(lent_room(needed));
    }
    let buffer = list_mut(buffer, length(capacity, "capacity")? as usize, "buffer")?;
    *out_count = needed.try_into().unwrap_or(i32::MAX);
    check_room(needed as u64, buffer.len())?;
    Ok(&mut buffer[..needed])
}

pub(crate) unsafe fn copy_out<T: Copy>(
    items: impl IntoIterator<Item = impl Into<T>>,
    buffer: *mut T,
    capacity: i32,
    out_count: Option<&mut i32>,
) -> Checked<()> {
    let items: Vec<T> = items.into_iter().map(Into::into).collect();
    room(items.len(), buffer, capacity, out_count)?.copy_from_slice(&items);
    Ok(())
}

/// Keeps `items` in a handle's own list, and points the caller at it.
pub(crate) fn lend<T>(
    items: impl IntoIterator<Item = impl Into<T>>,
    kept: &mut Vec<T>,
    out_items: &mut *const T,
    out_count: &mut i32,
) {
    kept.clear();
    kept.extend(items.into_iter().map(Into::into));
    *out_items = kept.as_ptr();
    *out_count = kept.len() as i32;
}
