//! Picture files, made on the spot.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbaImage};
use wormcast::{Colour, Loaded, Loader, Material, Rect, Replace, Rule, Terrain, Warning};

pub const BLACK: Colour = [0, 0, 0, 255];
pub const MAGENTA: Colour = [255, 0, 255, 255];
pub const CLEAR: Colour = [0; 4];
pub const WHITE: Colour = [255; 4];
pub const BROWN: Colour = [150, 90, 40, 255];
pub const BLUE: Colour = [90, 160, 230, 255];
pub const GREY: Colour = [90, 90, 90, 255];

pub fn encode(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn strip(colours: &[Colour]) -> Vec<u8> {
    encode(
        RgbaImage::from_raw(colours.len() as u32, 1, colours.concat()).unwrap(),
        ImageFormat::Png,
    )
}

pub fn indexed(
    width: u32,
    palette: &[u8],
    alphas: &[u8],
    depth: png::BitDepth,
    rows: &[u8],
    height: u32,
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(palette);
    if !alphas.is_empty() {
        encoder.set_trns(alphas);
    }
    encoder.write_header().unwrap().write_image_data(rows).unwrap();
    bytes
}

pub fn read(rule: Option<Rule>, bytes: &[u8]) -> Loaded {
    let mut loader = Loader::default();
    loader.rule = rule;
    loader.read("map", bytes).unwrap()
}

/// The top row, as a digit for each material's number.
pub fn top_row(terrain: &Terrain) -> String {
    (0..terrain.width() as i32).map(|x| terrain.material_at([x, 0]).id().to_string()).collect()
}

pub fn crater_colour(mut terrain: Terrain, [x, y]: [i32; 2]) -> Colour {
    terrain.fill(Rect::new(x, y, 1, 1), Material::AIR, Replace::Everything);
    terrain.colour_at([x, y])
}

pub fn png_of(header: &[u8], data: &[u8]) -> Vec<u8> {
    [
        b"\x89PNG\r\n\x1a\n".to_vec(),
        chunk(b"IHDR", header),
        chunk(b"IDAT", data),
        chunk(b"IEND", &[]),
    ]
    .concat()
}

pub fn chunk(name: &[u8], body: &[u8]) -> Vec<u8> {
    let named = [name, body].concat();
    [&(body.len() as u32).to_be_bytes()[..], &named, &crc32fast::hash(&named).to_be_bytes()]
        .concat()
}

/// A PNG of 40×30 pixels.
pub fn png(colour: impl Fn(u32, u32) -> Colour) -> Vec<u8> {
    encode(RgbaImage::from_fn(40, 30, |x, y| colour(x, y).into()), ImageFormat::Png)
}

/// 800 pixels of `sky` over 400 of `ground`.
pub fn halves(sky: Colour, ground: Colour) -> Vec<u8> {
    png(|_, y| if y < 20 { sky } else { ground })
}

/// A cave of 600 pixels of `air`, enclosed by 600 of `ground`.
pub fn cave(air: Colour, ground: Colour) -> Vec<u8> {
    png(|x, y| if (5..35).contains(&x) && (5..25).contains(&y) { air } else { ground })
}

/// The counts of a map, and its warnings.
pub fn outcome(loaded: Loaded) -> ([u64; 3], Vec<Warning>) {
    (counts(&loaded.terrain), loaded.warnings)
}

/// 800 pixels of `sky` over 400 of `ground`, one of which is white.
pub fn field(sky: Colour, ground: Colour) -> Vec<u8> {
    png(|x, y| match (x, y) {
        (_, ..20) => sky,
        (5, 25) => WHITE,
        _ => ground,
    })
}

/// How many pixels are air, destructible and indestructible.
pub fn counts(terrain: &Terrain) -> [u64; 3] {
    let mut counts = [0; 3];
    for (material, count) in terrain.material_counts() {
        let is_fixed = terrain.spec(material).is_indestructible();
        counts[usize::from(material != Material::AIR) + usize::from(is_fixed)] += count;
    }
    counts
}
