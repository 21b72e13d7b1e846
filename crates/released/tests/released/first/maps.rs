//! Making a terrain, and reading pictures and other games' levels.

use wormcast::{Loader, Material, Rect, Rule, Shape, Sides, Style, Terrain};

use crate::support::*;

const AIR: Material = Material::AIR;
const DIRT: Material = Material::DIRT;
const ROCK: Material = Material::ROCK;

/// Which of the left, right, top and bottom are walls.
fn walls(land: &Terrain) -> [bool; 4] {
    [[-1, 0], [9999, 0], [0, -1], [0, 9999]].map(|beyond| land.material_at(beyond) == ROCK)
}

#[test]
fn each_side_is_open_or_a_wall() {
    let mut land = field();
    assert_eq!(walls(&land), [false; 4]);
    land.set_walls(Sides { left: true, right: false, top: false, bottom: true });
    assert_eq!(walls(&land), [true, false, false, true]);
    assert_eq!(walls(&Terrain::generate(200, 100, Style::Caves, 7).unwrap()), [true; 4]);
    assert_eq!(walls(&Terrain::generate(200, 100, Style::Islands, 7).unwrap()), [false; 4]);
}

#[test]
fn a_map_may_be_65_536_pixels_wide() {
    assert_eq!(Terrain::new(65_536, 1).unwrap().material_at([65_535, 0]), AIR);
}

#[test]
fn rules_turn_colours_to_materials() {
    let image = row(&[CLEAR, WHITE, BROWN, [128, 128, 128, 255], BLACK]);
    let read = |rule| top_row(&Terrain::from_image(&image, rule).unwrap());
    assert_eq!(read(Rule::Alpha), [AIR, DIRT, DIRT, DIRT, DIRT]);
    assert_eq!(read(Rule::Colours), [AIR, AIR, DIRT, ROCK, ROCK]);
    assert_eq!(read(Rule::Collision), [AIR, AIR, DIRT, DIRT, ROCK]);
    let own = Terrain::from_image_with(&image, |colour| if colour == BROWN { ROCK } else { AIR });
    assert_eq!(top_row(&own.unwrap()), [AIR, AIR, ROCK, AIR, AIR]);
}

/// Each is 24×8: thirds of white, brown and black.
#[test]
fn any_picture_is_a_map_whatever_its_name() {
    for ending in ["png", "bmp", "gif", "jpg", "webp"] {
        let name = format!("thirds.{ending}");
        let read = Loader::default().read("map.dat", &sample(&name)).unwrap();
        assert!(read.warnings.is_empty());
        for mut land in [read.terrain, Terrain::open(sample_path(&name)).unwrap()] {
            assert_eq!([4, 12, 20].map(|x| land.material_at([x, 4])), [AIR, DIRT, ROCK], "{name}");
            land.carve(Shape::circle([12, 4], 2));
            assert!(colour(&land, [12, 4]).iter().all(|&channel| channel >= 240), "{name}");
        }
    }
    let error: wormcast::Error = Terrain::open(sample_path("missing.png")).unwrap_err();
    assert!(!error.to_string().is_empty());
}

/// Its palette indices are 160, 12 and 19: black, brown and half-transparent grey.
#[test]
fn a_loader_takes_options_and_gives_warnings() {
    let read = |loader: &Loader| loader.read("indexed.png", &sample("indexed.png")).unwrap();
    let mut loader = Loader::default();
    assert_eq!(top_row(&read(&loader).terrain), [DIRT; 3]);
    assert!(!read(&loader).warnings[0].to_string().is_empty());
    loader.alpha_threshold = 200;
    assert_eq!(top_row(&read(&loader).terrain), [DIRT, DIRT, AIR]);
    loader.rule = Some(Rule::Liero);
    assert_eq!(top_row(&read(&loader).terrain), [AIR, DIRT, ROCK]);
    loader.rule = Some(Rule::Worms);
    assert_eq!(top_row(&read(&loader).terrain), [AIR, DIRT, DIRT]);

    let mut masked = Loader::default();
    masked.mask = Some(row(&[BLACK, [128, 128, 128, 255], WHITE]));
    let land = read(&masked).terrain;
    assert_eq!((top_row(&land), colour(&land, [1, 0])), ([ROCK, DIRT, AIR], BROWN));
}

#[test]
fn other_games_levels_open() {
    let mut level = vec![160; 504 * 350];
    level[1..3].copy_from_slice(&[12, 19]);
    let liero = Loader::default().read("plain.lev", &level).unwrap().terrain;
    let mut lierox = Terrain::open(sample_path("level.lxl")).unwrap();
    for land in [&liero, &lierox] {
        assert_eq!((top_row(land), walls(land)), ([AIR, DIRT, ROCK], [true; 4]));
    }
    assert_eq!(colour(&lierox, [1, 0]), BROWN);
    lierox.carve(Rect::new(1, 0, 1, 1));
    assert_eq!(colour(&lierox, [1, 0]), [1, 2, 3, 255]);

    let hedgewars = Terrain::open(sample_path("hedgewars")).unwrap();
    assert_eq!(top_row(&hedgewars), [AIR, DIRT, ROCK, Material::ICE, Material::BOUNCY]);
}
