//! A PNG's chunks, for the few facts that its decoder does not report.

use crate::error::Result;
use crate::save::damaged;

/// Each chunk's name and data, up to the first chunk that is cut off.
pub fn chunks(png: &[u8]) -> impl Iterator<Item = (&[u8; 4], &[u8])> {
    let mut rest = png.get(8..).unwrap_or_default();
    std::iter::from_fn(move || {
        // A chunk is its length, its name, its data and a checksum.
        let (length, named) = rest.split_first_chunk()?;
        let (name, after) = named.split_first_chunk()?;
        let (data, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        rest = after.get(4..).unwrap_or_default();
        Some((name, data))
    })
}

/// The decoder panics on a palette that is not up to 256 whole colours.
pub fn check_palette(png: &[u8]) -> Result<()> {
    let is_bad = |palette: &[u8]| !palette.len().is_multiple_of(3) || palette.len() > 3 * 256;
    if chunks(png).any(|(name, data)| name == b"PLTE" && is_bad(data)) {
        return Err(damaged("the PNG's palette is not a list of up to 256 colours"));
    }
    Ok(())
}
