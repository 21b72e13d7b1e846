#![no_main]

use std::sync::LazyLock;

use wormcast::Loader;
use wormcast_fuzz::{exercise, spliced};

/// An indexed PNG and BMP, and the markers of a JPEG: what our own code reads of pictures.
static VALID: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 4, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&[0, 0, 0, 255, 0, 255, 150, 90, 40, 255, 255, 255]);
    let mut writer = encoder.write_header().unwrap();
    writer.write_chunk(png::chunk::ChunkType(*b"waLV"), &[0; 4]).unwrap();
    writer.write_image_data(&[0, 1, 2, 3]).unwrap();
    writer.finish().unwrap();
    let header = [0, 0, 62, 40, 4, 1, 0x8_0001, 0, 0, 0, 0, 2, 0, 0, 0xff_00ff, 0x0100_0100];
    let bmp = [b"BM", header.map(u32::to_le_bytes).as_flattened()].concat();
    [png, bmp, b"\xff\xd8\xff\xe1\0\x04\xff\xd9\xff\xda\0\x02..\xff\0\xff\xd9".to_vec()]
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, input)) = input.split_first() else { return };
    let choice = usize::from(choice);
    let file = spliced(&VALID[choice % 3], input);
    let mut loader = Loader::default();
    loader.memory_limit = Some(1 << 20);
    let pairs = [["material.png", "level.png"], ["mask.png", "map.png"], ["a", "b"]];
    let outcome = match pairs.get(choice / 3 % 4) {
        Some([own, other]) => loader.read_folder(&[(own, &file), (other, &VALID[0])]),
        None => loader.read("fuzz", &file),
    };
    if let Ok(loaded) = outcome {
        exercise(loaded.terrain);
    }
});
