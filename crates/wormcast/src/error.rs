//! The one error type.

use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Why something could not be loaded, made or saved. Its text names the file and the cause.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    cause: String,
    file: Option<PathBuf>,
    is_over_memory_limit: bool,
}

/// The kinds of [`Error`] that a program may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io,
    /// The data is in no format that can be read, or in a newer version of one.
    Unsupported,
    /// The data is cut off or corrupt.
    Damaged,
    /// A size is past a limit.
    TooLarge,
    /// The arguments do not fit together.
    Invalid,
    /// A patch was made from another terrain than the one it was applied to.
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

    /// Whether it is [`ErrorKind::TooLarge`] only for a memory limit, which the caller can raise.
    pub fn is_over_memory_limit(&self) -> bool {
        self.is_over_memory_limit
    }

    /// Names the file at fault, unless a step further in already has.
    #[cfg(any(feature = "formats", all(feature = "save", not(target_family = "wasm"))))]
    pub(crate) fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }

    /// What kind of fault this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file at fault, if the data came with a name.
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
