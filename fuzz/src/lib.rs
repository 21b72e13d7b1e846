//! Gets the fuzzer's bytes past signatures, compression and checksums.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use wormcast::{Body, Image, Look, Material, Rect, Replace, Shape, Stamp, Terrain, Walker};

/// `valid` with the rest of `input` written over it. The first three bytes say where, and whether
/// to cut off what follows.
pub fn spliced(valid: &[u8], input: &[u8]) -> Vec<u8> {
    let Some((&[low, high, cuts], bytes)) = input.split_first_chunk() else {
        return valid.to_vec();
    };
    let at = usize::from(u16::from_le_bytes([low, high])) % (valid.len() + 1);
    let rest = valid.get(at + bytes.len()..).filter(|_| cuts % 2 == 0);
    [&valid[..at], bytes, rest.unwrap_or_default()].concat()
}

/// A `.wcmap` or a patch, with `input` spliced into what is under its compression.
pub fn resealed(file: &[u8], header_length: usize, input: &[u8]) -> Vec<u8> {
    let header = &file[..header_length];
    let mut body = Vec::new();
    DeflateDecoder::new(&file[header_length..]).read_to_end(&mut body).unwrap();
    let mut encoder = DeflateEncoder::new(header.to_vec(), Compression::none());
    encoder.write_all(&spliced(&body, input)).unwrap();
    let mut file = encoder.finish().unwrap();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

/// A small terrain before and after edits, which between them use every part of the formats.
pub fn samples() -> [Terrain; 2] {
    let mut before =
        Terrain::from_fn(130, 3, |x, _| Material::from_id((x / 20) as u8).unwrap()).unwrap();
    let picture =
        |width, height| Image::from_fn(width, height, |x, _| [x as u8, 9, 9, 255]).unwrap();
    for material in Material::all().take(7) {
        let mut spec = before.spec(material).clone();
        spec.look = Look::Texture(picture(1, 1));
        before.define(material, spec);
    }
    before.set_art(Some(picture(130, 3)), None).unwrap();
    before.paint(Rect::new(60, 1, 9, 1), [9, 9, 9, 99]);
    let mut after = before.clone();
    after.stamp(&Stamp::crater(2), [66, 1]);
    after.fill(Rect::new(10, 0, 20, 2), Material::custom(1).unwrap(), Replace::Everything);
    after.define(Material::ROCK, before.spec(Material::ICE).clone());
    [before, after]
}

/// Whatever opens must also be safe to use.
pub fn exercise(mut terrain: Terrain) {
    let corner = Rect::new(0, 0, 200, 100);
    Walker::default().step(&terrain, &mut Body::new([5, 0], [2, 2]), 9.0);
    terrain.carve(Shape::circle([60, 2], 9));
    terrain.write_rgba(corner, &mut Vec::new());
    assert_eq!(
        terrain
            .leaves(corner, 1)
            .map(|leaf| leaf.area.intersection(corner).pixel_count())
            .sum::<u64>(),
        corner.intersection(terrain.bounds()).pixel_count()
    );
}
