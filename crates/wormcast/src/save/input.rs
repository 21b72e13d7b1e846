//! Reading untrusted data, whose stated sizes may be wrong.

use std::fmt::Display;
use std::io::Read;

use crate::error::{Error, ErrorKind, Result};

pub fn damaged(cause: impl Display) -> Error {
    Error::new(ErrorKind::Damaged, format!("damaged or cut off: {cause}"))
}

/// Reads exactly `length` bytes. The caller must have checked `length` against a budget.
pub fn read_exactly(input: &mut impl Read, length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(length);
    input.take(length as u64).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() < length {
        return Err(damaged("the data ends too soon"));
    }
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
