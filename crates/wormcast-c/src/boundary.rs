//! Checking what a caller passes, and handing things back.

use std::ffi::{CStr, c_char};

use crate::errors::{Checked, Failure, WC_ERROR_SHORT_BUFFER, invalid};

/// Unwraps each of these parameters in place, or fails and names the one that is null.
macro_rules! given {
    ($($name:ident),+) => {$(
        let $name = $name.ok_or_else(|| $crate::boundary::null(stringify!($name)))?;
    )+};
}
pub(crate) use given;

#[cold]
pub fn null(name: &str) -> Failure {
    invalid(format_args!("`{name}` is null"))
}

pub fn length(value: i32, name: &str) -> Checked<u32> {
    value.try_into().map_err(|_| invalid(format_args!("`{name}` is negative: {value}")))
}

pub fn byte(value: i32, name: &str) -> Checked<u8> {
    value.try_into().map_err(|_| invalid(format_args!("`{name}` is not from 0 to 255: {value}")))
}

/// The one of `choices` that a constant stands for. They are in the order of the constants.
pub fn choose<T: Copy>(constant: i32, choices: &[T], name: &str) -> Checked<T> {
    let choice = usize::try_from(constant).ok().and_then(|index| choices.get(index));
    choice.copied().ok_or_else(|| invalid(format_args!("{constant} is not a {name}")))
}

/// Refuses a struct that was never set up, or that asks for what only a later version has.
pub fn check_reserved(words: &[u32], name: &str) -> Checked<()> {
    if words.iter().any(|&word| word != 0) {
        return Err(invalid(format_args!("the `reserved` of a {name} is not zero")));
    }
    Ok(())
}

/// An empty list may be null.
pub unsafe fn list<'a, T>(items: *const T, count: usize, name: &str) -> Checked<&'a [T]> {
    match is_empty(items, count, name)? {
        true => Ok(&[]),
        false => Ok(std::slice::from_raw_parts(items, count)),
    }
}

pub unsafe fn list_mut<'a, T>(items: *mut T, count: usize, name: &str) -> Checked<&'a mut [T]> {
    match is_empty(items, count, name)? {
        true => Ok(&mut []),
        false => Ok(std::slice::from_raw_parts_mut(items, count)),
    }
}

/// Room for `count` reports, or for none if the caller left them out.
pub unsafe fn reports<'a, T>(items: *mut T, count: usize, name: &str) -> Checked<&'a mut [T]> {
    list_mut(items, if items.is_null() { 0 } else { count }, name)
}

fn is_empty<T>(items: *const T, count: usize, name: &str) -> Checked<bool> {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(invalid(format_args!("`{name}` cannot have {count} items")));
    }
    if count > 0 && items.is_null() {
        return Err(null(name));
    }
    Ok(count == 0)
}

pub fn count_of(count: i32) -> Checked<usize> {
    Ok(length(count, "count")? as usize)
}

pub unsafe fn text<'a>(text: *const c_char, name: &str) -> Checked<&'a str> {
    if text.is_null() {
        return Err(null(name));
    }
    CStr::from_ptr(text).to_str().map_err(|_| invalid(format_args!("`{name}` is not UTF-8")))
}

pub fn check_room(needed: u64, room: usize) -> Checked<()> {
    if needed > room as u64 {
        let message = format!("the buffer has room for {room}, and needs it for {needed}");
        return Err(Failure { status: WC_ERROR_SHORT_BUFFER, message });
    }
    Ok(())
}

pub unsafe fn first_bytes<'a>(pixels: *mut u8, size: usize, needed: u64) -> Checked<&'a mut [u8]> {
    check_room(needed, size)?;
    list_mut(pixels, needed as usize, "pixels")
}

pub fn handle<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

/// Writes a report that the caller may have left out.
pub fn report<T>(out: Option<&mut T>, value: impl Into<T>) {
    if let Some(out) = out {
        *out = value.into();
    }
}
