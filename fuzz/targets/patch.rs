#![no_main]

use std::sync::LazyLock;

use wormcast::Terrain;
use wormcast_fuzz::{exercise, resealed, samples};

static VALID: LazyLock<(Terrain, Vec<u8>)> = LazyLock::new(|| {
    let [before, after] = samples();
    let patch = after.patch_since(&before).unwrap();
    (before, patch)
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (base, patch) = &*VALID;
    let mut terrain = base.clone();
    match terrain.apply_patch(&resealed(patch, 4, input)) {
        Ok(()) => exercise(terrain),
        Err(_) => assert_eq!(&terrain, base),
    }
});
