//! The input is a picture file. The library's test `write_fuzz_seeds` writes one of each kind.

#![no_main]

use std::sync::LazyLock;

use wormcast::{Loader, Rule, Stamp};
use wormcast_fuzz::exercise;

/// A cut-out of the seeds' size, to pair the input with.
static CUTOUT: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 16, 12);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = [[0; 4].repeat(96), [150, 90, 40, 255].repeat(96)].concat();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    png
});

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let loader = || Loader::default().with_memory_limit(1 << 18);
    let alone = loader().read("fuzz", file);
    // An explosion image has no memory limit to set, so it is tried only if it is known to be small.
    if let Ok(loaded) = &alone
        && let Ok(stamp) = Stamp::from_bytes(file)
    {
        loaded.terrain.clone().stamp(&stamp, [8, 6]);
    }
    let pairs =
        [["material.png", "level.png"], ["level.png", "material.png"], ["mask.png", "map.png"]];
    let paired = pairs.map(|[own, other]| loader().read_folder(&[(own, file), (other, &CUTOUT)]));
    let by_index =
        [Rule::Liero, Rule::Worms].map(|rule| loader().with_rule(rule).read("fuzz", file));
    let with_itself = loader().read_folder(&[("a.png", file), ("a-mask.png", file)]);
    for loaded in [alone, with_itself].into_iter().chain(paired).chain(by_index).flatten() {
        exercise(loaded.terrain);
    }
});
