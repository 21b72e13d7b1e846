//! `.wcmap` files and patches of version 2.

use wormcast::{Look, Material, Rect, Replace, Sides, Style, Terrain};

use crate::support::*;

const AREA: Rect = Rect::new(0, 0, 96, 72);
const STEEL: Material = Material::custom(0).unwrap();
const SNOW: Material = Material::custom(47).unwrap();

#[derive(Clone, Copy)]
enum Shows {
    Art,
    OwnLook,
    Paint([u8; 4]),
    Water,
}

/// The last that holds a pixel says what it is. The first seven are the base.
const PARTS: [(Rect, Material, Shows); 20] = [
    (AREA, Material::AIR, Shows::Art),
    (Rect::new(0, 40, 96, 28), Material::DIRT, Shows::Art),
    (Rect::new(0, 68, 96, 4), Material::ROCK, Shows::Art),
    (Rect::new(0, 40, 4, 4), Material::DIRT, Shows::Paint([200, 0, 0, 255])),
    (Rect::new(0, 0, 4, 4), Material::ICE, Shows::Paint([9, 99, 199, 120])),
    (Rect::new(30, 30, 4, 4), STEEL, Shows::OwnLook),
    (Rect::new(10, 36, 10, 4), Material::AIR, Shows::Water),
    (Rect::new(10, 36, 5, 4), Material::AIR, Shows::Art),
    (Rect::new(60, 40, 10, 10), Material::AIR, Shows::Art),
    (Rect::new(60, 50, 10, 10), Material::AIR, Shows::Water),
    (Rect::new(60, 60, 10, 8), Material::DIRT, Shows::OwnLook),
    (Rect::new(80, 62, 6, 6), Material::DIRT, Shows::Paint([0, 0, 250, 255])),
    (Rect::new(62, 2, 4, 4), Material::BOUNCY, Shows::Paint([250, 9, 9, 60])),
    (Rect::new(40, 20, 3, 3), Material::ROCK, Shows::OwnLook),
    (Rect::new(44, 20, 3, 3), Material::LOOSE_DIRT, Shows::OwnLook),
    (Rect::new(48, 20, 3, 3), Material::BARRIER, Shows::OwnLook),
    (Rect::new(52, 20, 3, 3), Material::ICE, Shows::OwnLook),
    (Rect::new(56, 20, 3, 3), Material::BOUNCY, Shows::OwnLook),
    (Rect::new(60, 20, 8, 3), Material::SAND, Shows::OwnLook),
    (Rect::new(70, 20, 3, 3), SNOW, Shows::OwnLook),
];

fn front_art([x, y]: [i32; 2]) -> [u8; 4] {
    [(x / 16 * 40) as u8, (y / 8 * 25) as u8, 7, 255]
}

fn back_art([x, y]: [i32; 2]) -> [u8; 4] {
    if y < 16 { CLEAR } else { [20, (x / 32 * 30) as u8, 40, 255] }
}

fn look_at(look: &Look, [x, y]: [i32; 2]) -> [u8; 4] {
    match look {
        Look::Colour(colour) => *colour,
        Look::Texture(image) => {
            image.colour_at([x % image.width() as i32, y % image.height() as i32])
        }
        other => panic!("{other:?} was not stored"),
    }
}

fn check_pixels(land: &Terrain, parts: &[(Rect, Material, Shows)]) {
    assert_eq!(land.bounds(), AREA);
    let (mut dry, mut empty) = (land.clone(), land.clone());
    dry.drain(AREA);
    empty.drain(AREA);
    empty.fill(AREA, Material::AIR, Replace::Everything);
    for pixel in pixels(AREA) {
        let &(_, material, shows) = parts.iter().rfind(|part| covers(&[part.0], pixel)).unwrap();
        let shown = match shows {
            _ if material == Material::AIR => back_art(pixel),
            Shows::Paint(paint) => paint,
            Shows::OwnLook => look_at(&land.spec(material).look, pixel),
            _ => front_art(pixel),
        };
        assert_eq!(
            (
                land.material_at(pixel),
                land.is_water(pixel),
                colour(&dry, pixel),
                colour(&empty, pixel)
            ),
            (material, matches!(shows, Shows::Water), shown, back_art(pixel)),
            "{pixel:?}"
        );
    }
}

/// A line for each material. A texture is given by its size and the FNV-1a hash of its pixels.
fn specs(land: &Terrain) -> Vec<String> {
    use Material as M;
    let line = |material| {
        let spec = land.spec(material);
        let look = match &spec.look {
            Look::Texture(image) => {
                let mix = |hash: u32, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
                let hash = image.rgba().iter().fold(0x811c_9dc5, mix);
                format!("{}x{} {hash:08x}", image.width(), image.height())
            }
            plain => format!("{:?}", look_at(plain, [0, 0])),
        };
        let flags = [
            (spec.stops_bodies, " bodies"),
            (spec.stops_shots, " shots"),
            (spec.is_powder, " powder"),
        ];
        let flags: String = flags.iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
        format!(
            "{}:{flags} {} {} {} {look}",
            spec.name, spec.hardness, spec.friction, spec.restitution
        )
    };
    [M::AIR, M::DIRT, M::ROCK, M::LOOSE_DIRT, M::BARRIER, M::ICE, M::BOUNCY, M::SAND, STEEL, SNOW]
        .map(line)
        .into()
}

const BASE_SPECS: [&str; 10] = [
    "air: 0 0 0 [0, 0, 0, 0]",
    "dirt: bodies shots 10 1 0 128x128 171252ae",
    "rock: bodies shots 255 1 0 64x64 e64a8a8b",
    "loose dirt: shots 5 1 0 32x32 e51abd20",
    "barrier: bodies 255 1 0 8x8 fbd797e5",
    "ice: bodies shots 10 0.03 0 32x32 7a9662d9",
    "bouncy: bodies shots 10 1 0.9 32x32 f1499058",
    "sand: bodies shots powder 3 1 0 64x64 57a34d8d",
    "steel: bodies shots 80 1 0 [120, 130, 150, 255]",
    "material 63: bodies shots 10 1 0 [150, 150, 150, 255]",
];

/// What `map-2.wcmap` holds.
pub fn check_whole(land: &Terrain) {
    check_pixels(land, &PARTS);
    assert_eq!(land.walls(), Sides { left: true, right: false, top: false, bottom: true });
    let mut expected = BASE_SPECS;
    expected[1] = "lössï: bodies 12 0.75 0.125 [90, 60, 30, 255]";
    expected[7] = "grit: bodies shots 4 0.5 0.25 [220, 200, 120, 255]";
    expected[9] = "snow: shots powder 1 0.0625 0.5 2x1 a6ff4a73";
    assert_eq!(specs(land), expected);
}

#[test]
fn a_map_opens_whole() {
    check_whole(&Terrain::open(sample_path("map-2.wcmap")).unwrap());
}

#[test]
fn a_patch_leads_there_from_its_stored_base() {
    let mut land = Terrain::open(sample_path("map-2-base.wcmap")).unwrap();
    check_pixels(&land, &PARTS[..7]);
    assert_eq!(land.walls(), Sides { left: true, right: true, top: true, bottom: true });
    assert_eq!(specs(&land), BASE_SPECS);
    land.apply_patch(&sample("map-2.patch")).unwrap();
    check_whole(&land);
}

/// As in the guide, the user kept only the seed of the base.
#[test]
fn a_patch_fits_a_base_that_is_generated_anew() {
    for (style, name) in
        [(Style::Caves, "caves"), (Style::Islands, "islands"), (Style::Lakes, "lakes")]
    {
        let fresh = Terrain::generate(320, 200, style, 7).unwrap();
        let mut land = fresh.clone();
        land.apply_patch(&sample(&format!("{name}-2.patch"))).unwrap();
        let state = |land: &Terrain, pixel| (land.material_at(pixel), land.is_water(pixel));
        for pixel in pixels(Rect::new(0, 0, 320, 200)) {
            let expected = match pixel {
                [60..70, 180..185] => (Material::AIR, true),
                [60..70, 185..190] => (Material::SAND, false),
                _ => state(&fresh, pixel),
            };
            assert_eq!(state(&land, pixel), expected, "{name} {pixel:?}");
        }
    }
}
