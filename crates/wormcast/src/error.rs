//! The library's error type.

use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// An error from loading, creating or saving something. The message names the file and the cause.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    cause: String,
    file: Option<PathBuf>,
    is_over_memory_limit: bool,
}

/// The category of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io,
    /// The data is in an unknown format, or in a newer version of a known format.
    Unsupported,
    /// The data is truncated or corrupt.
    Damaged,
    /// A size exceeds a limit.
    TooLarge,
    /// An argument is invalid, or the arguments are inconsistent with each other.
    Invalid,
    /// A patch was applied to a terrain that differs from the base it was made from.
    WrongBase,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, cause: cause.to_string(), file: None, is_over_memory_limit: false }
    }

    #[cfg(feature = "save")]
    pub(crate) fn over_memory_limit(limit: u64) -> Self {
        let limit = limit as f64 / f64::from(1 << 20);
        let cause =
            format!("too large: reading it takes more than the memory limit of {limit:.0} MiB");
        Self { is_over_memory_limit: true, ..Self::new(ErrorKind::TooLarge, cause) }
    }

    /// Returns whether this is an [`ErrorKind::TooLarge`] error caused only by a memory limit,
    /// which the caller can raise.
    pub fn is_over_memory_limit(&self) -> bool {
        self.is_over_memory_limit
    }

    /// Attaches the name of the offending file, unless an inner call has already attached one.
    #[cfg(any(feature = "formats", all(feature = "save", not(target_family = "wasm"))))]
    pub(crate) fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }

    /// Returns the category of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Returns the path of the offending file, if the data came with a name.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.file() {
            Some(file) if file != Path::new("") => write!(f, "{}: {}", file.display(), self.cause),
            _ => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}
