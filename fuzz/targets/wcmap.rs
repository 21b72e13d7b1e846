#![no_main]

use std::sync::LazyLock;

use wormcast::Terrain;
use wormcast_fuzz::{exercise, resealed, samples};

static VALID: LazyLock<Vec<u8>> = LazyLock::new(|| samples()[1].to_wcmap().unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(terrain) = Terrain::from_wcmap(&resealed(&VALID, 9, input)) {
        assert_eq!(Terrain::from_wcmap(&terrain.to_wcmap().unwrap()).unwrap(), terrain);
        exercise(terrain);
    }
});
