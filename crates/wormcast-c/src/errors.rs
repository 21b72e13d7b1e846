//! How a call fails.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use wormcast::ErrorKind;

/// What a call came to. Later versions may add errors.
pub type WcStatus = i32;
/// It worked.
pub const WC_OK: WcStatus = 0;
/// A pointer is null, a number is out of range, or the arguments do not fit together.
pub const WC_ERROR_INVALID: WcStatus = 1;
/// A buffer is too short. If the call has an `out_count`, that says how many items it needs.
pub const WC_ERROR_SHORT_BUFFER: WcStatus = 2;
/// A file could not be read or written.
pub const WC_ERROR_IO: WcStatus = 3;
/// The data is in no format that can be read, or in a newer version of one.
pub const WC_ERROR_UNSUPPORTED: WcStatus = 4;
/// The data is cut off or corrupt.
pub const WC_ERROR_DAMAGED: WcStatus = 5;
/// A size is past a limit.
pub const WC_ERROR_TOO_LARGE: WcStatus = 6;
/// A patch was made from another terrain than the one it was applied to.
pub const WC_ERROR_WRONG_BASE: WcStatus = 7;
/// A fault in the library. Free the handles that the call was given, and please report it.
pub const WC_ERROR_INTERNAL: WcStatus = 8;

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// The cause of this thread's last error, in plain words. It is lent until the next.
#[unsafe(no_mangle)]
pub extern "C" fn wc_error_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(crate) struct Failure {
    pub status: WcStatus,
    pub message: String,
}

pub(crate) type Checked<T> = Result<T, Failure>;

#[cold]
pub(crate) fn invalid(cause: impl Display) -> Failure {
    Failure { status: WC_ERROR_INVALID, message: cause.to_string() }
}

impl From<wormcast::Error> for Failure {
    fn from(error: wormcast::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Io => WC_ERROR_IO,
            ErrorKind::Unsupported => WC_ERROR_UNSUPPORTED,
            ErrorKind::Damaged => WC_ERROR_DAMAGED,
            ErrorKind::TooLarge => WC_ERROR_TOO_LARGE,
            ErrorKind::WrongBase => WC_ERROR_WRONG_BASE,
            _ => WC_ERROR_INVALID,
        };
        Self { status, message: error.to_string() }
    }
}

pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// Runs the body of a call, so that neither an error nor a panic leaves it but as a status.
pub(crate) fn guard(body: impl FnOnce() -> Checked<()>) -> WcStatus {
    let failure = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return WC_OK,
        Ok(Err(failure)) => failure,
        Err(_) => Failure { status: WC_ERROR_INTERNAL, message: "a fault in wormcast".into() },
    };
    // A thread that is ending has no message any more, but may still call from its destructors.
    let _ = MESSAGE.try_with(|message| message.replace(c_text(&failure.message)));
    failure.status
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("on purpose")), WC_ERROR_INTERNAL);
    }
}
