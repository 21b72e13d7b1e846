//! Gets palette indices out of a BMP.
//!
//! The decoder's own indexed mode panics on all but plain 8-bit files. So the file gets a palette
//! in which each colour is its own index, and is decoded as usual.

const DATA_OFFSET_AT: usize = 10;
const HEADER_AT: usize = 14;
const COLOURS_USED_AT: usize = 46;

/// The size of OS/2's header, which has shorter fields and three bytes for each colour.
const CORE_HEADER_BYTES: usize = 12;

/// Returns a copy of an indexed BMP in which index *n* is the grey (*n*, *n*, *n*).
pub fn with_indices_as_greys(bmp: &[u8]) -> Option<Vec<u8>> {
    let number = |at: usize| Some(u32::from_le_bytes(*bmp.get(at..)?.first_chunk()?) as usize);
    let header_bytes = number(HEADER_AT)?;
    let is_core = header_bytes == CORE_HEADER_BYTES;
    let (depth_at, colour_bytes) = if is_core { (24, 3) } else { (28, 4) };
    let depth = *bmp.get(depth_at).filter(|&&depth| depth <= 8)?;

    let mut copy = bmp.get(..HEADER_AT.checked_add(header_bytes)?)?.to_vec();
    if !is_core {
        // Zero means as many colours as the depth allows.
        copy.get_mut(COLOURS_USED_AT..COLOURS_USED_AT + 4)?.fill(0);
    }
    let indices = (0..=u8::MAX).take(1 << depth);
    copy.extend(indices.flat_map(|index| std::iter::repeat_n(index, colour_bytes)));
    let data_offset = copy.len() as u32;
    copy[DATA_OFFSET_AT..HEADER_AT].copy_from_slice(&data_offset.to_le_bytes());
    copy.extend(bmp.get(number(DATA_OFFSET_AT)?..)?);
    Some(copy)
}
