#![no_main]

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};

const HEADER: usize = 156;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut valid = vec![2; HEADER + 3 * 2 * 7];
    valid[..13].copy_from_slice(b"LieroX Level\0");
    valid[100..112].copy_from_slice([3, 2, 1].map(u32::to_le_bytes).as_flattened());
    let plain = wormcast_fuzz::spliced(&valid, input);
    // Another signature would spend the run in a picture's decoder.
    if !plain.starts_with(b"LieroX") {
        return;
    }
    let (header, body) = plain.split_at(HEADER.min(plain.len()));
    let mut packed = ZlibEncoder::new(header.to_vec(), Compression::none());
    packed.write_all(body).unwrap();
    for file in [packed.finish().unwrap(), plain] {
        if let Ok(loaded) = wormcast::Loader::default().read("fuzz.lxl", &file) {
            wormcast_fuzz::exercise(loaded.terrain);
        }
    }
});
