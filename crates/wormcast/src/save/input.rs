//! Reading data that may lie about its size.

use std::fmt::Display;
use std::io::Read;

use crate::error::{Error, ErrorKind, Result};

pub fn damaged(cause: impl Display) -> Error {
    Error::new(ErrorKind::Damaged, format!("damaged or cut off: {cause}"))
}

/// Reads `length` bytes. Memory grows with what arrives, not with what was promised.
pub fn read_exactly(input: &mut impl Read, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(length as u64).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() < length {
        return Err(damaged("the data ends too soon"));
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}

pub fn read_number(input: &mut impl Read, max: u64) -> Result<u64> {
    let number = leb128::read::unsigned(input).map_err(damaged)?;
    if number > max {
        return Err(damaged(format!("a number is {number}, where at most {max} fits")));
    }
    Ok(number)
}

pub fn read_array<const N: usize>(input: &mut impl Read) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}

/// Fails unless this many bytes could be allocated.
#[cfg(feature = "formats")]
pub fn reserve(bytes: u64) -> Result<()> {
    let mut probe = Vec::<u8>::new();
    let outcome = probe.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX));
    std::hint::black_box(&probe);
    outcome.map_err(|_| {
        Error::new(
            ErrorKind::TooLarge,
            format!("too large for the memory at hand: it needs {} MB", bytes >> 20),
        )
    })
}

/// Reads a whole file, once `accept` has passed its first bytes.
#[cfg(feature = "formats")]
pub fn read_file(path: &std::path::Path, accept: impl Fn(&[u8]) -> Result<()>) -> Result<Vec<u8>> {
    use super::envelope::MAX_FILE_BYTES;

    let failed =
        |error: std::io::Error| Error::new(ErrorKind::Io, format!("cannot be read: {error}"));
    let too_large = || {
        Error::new(
            ErrorKind::TooLarge,
            format!("too large: a file is at most {MAX_FILE_BYTES} bytes"),
        )
    };
    let mut file = std::fs::File::open(path).map_err(failed)?;
    let mut bytes = Vec::new();
    (&mut file).take(64).read_to_end(&mut bytes).map_err(failed)?;
    accept(&bytes)?;
    if file.metadata().map_err(failed)?.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    // A pipe has no length to check ahead.
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}
