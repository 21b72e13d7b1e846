//! Whether a WebP is lossy, which the `image` crate does not report.

/// The file's own header, and that of an animation's frame, inside which the picture's chunks follow.
const FILE_HEADER_BYTES: usize = 12;
const FRAME_HEADER_BYTES: usize = 16;

pub fn is_lossy(webp: &[u8]) -> bool {
    let mut rest = webp.get(FILE_HEADER_BYTES..).unwrap_or_default();
    // A chunk is its name, its length, and its data padded to an even length.
    while let Some((&[a, b, c, d, ref length @ ..], after)) = rest.split_first_chunk::<8>() {
        let length = u32::from_le_bytes(*length) as usize;
        let skipped = match &[a, b, c, d] {
            b"VP8 " => return true,
            b"VP8L" => return false,
            b"ANMF" => FRAME_HEADER_BYTES,
            _ => length.saturating_add(length % 2),
        };
        rest = after.get(skipped..).unwrap_or_default();
    }
    false
}
