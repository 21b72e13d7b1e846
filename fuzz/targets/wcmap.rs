#![no_main]

use std::sync::LazyLock;

use wormcast::Terrain;
use wormcast_fuzz::{exercise, resealed, samples};

static VALID: LazyLock<Vec<u8>> = LazyLock::new(|| samples()[1].to_wcmap().unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(terrain) = Terrain::from_wcmap_within(&resealed(&VALID, 9, input), 1 << 26) {
        assert_eq!(Terrain::from_wcmap(&terrain.to_wcmap().unwrap()).unwrap(), terrain);
        exercise(terrain);
    }
});
