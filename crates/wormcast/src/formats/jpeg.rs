//! Whether a JPEG is whole. Its decoder silently fills in one that is cut off.

const END: u8 = 0xd9;

/// Follows the segments from the start, because a thumbnail inside one has markers of its own, and
/// phones put a video after the end.
pub fn reaches_its_end(jpeg: &[u8]) -> bool {
    let mut rest = jpeg;
    loop {
        rest = match rest {
            [0xff, END, ..] => return true,
            // The markers that have a length: all but padding, restarts and the start.
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([*high, *low]));
                rest.get(2 + length..).unwrap_or_default()
            }
            [_, after @ ..] => after,
            [] => return false,
        };
    }
}
