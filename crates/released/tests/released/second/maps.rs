//! Lakes, keys, masks, folders and decoded pixels.

use wormcast::{Loaded, Loader, Material, Rule, Style, Terrain};

use crate::support::*;

const AIR: Material = Material::AIR;
const DIRT: Material = Material::DIRT;
const ROCK: Material = Material::ROCK;

#[test]
fn lakes_have_water_and_every_wall_but_the_top() {
    let land = Terrain::generate(640, 360, Style::Lakes, 7).unwrap();
    let beyond = [[-1, 0], [640, 0], [0, -1], [0, 360]].map(|pixel| land.material_at(pixel));
    assert_eq!(beyond, [ROCK, ROCK, AIR, ROCK]);
    assert!(land.water_in(land.bounds()) > 0);
}

#[test]
fn magenta_or_a_named_colour_is_air() {
    let image = row(&[MAGENTA, BLACK, BROWN]);
    let read = |loader: Loader| top_row(&loader.read_image(image.clone()).unwrap().terrain);
    assert_eq!(top_row(&Terrain::from_image(&image, Rule::Key).unwrap()), [AIR, DIRT, DIRT]);
    assert_eq!(read(Loader::default()), [AIR, DIRT, DIRT]);
    assert_eq!(read(Loader::default().with_air([0, 0, 0])), [DIRT, AIR, DIRT]);
    assert_eq!(read(Loader::default().with_rule(Rule::Colours)), [DIRT, ROCK, DIRT]);
    assert_eq!(read(Loader::default().with_rule(Rule::Alpha).with_alpha_threshold(9)), [DIRT; 3]);
    assert_eq!(read(Loader::default().with_mask(row(&[RED, CLEAR, WHITE]))), [ROCK, AIR, DIRT]);

    let doubtful: Loaded = Loader::default().read_image(row(&[BROWN])).unwrap();
    assert!(!doubtful.warnings.is_empty());
}

#[test]
fn a_map_and_its_mask_open_together() {
    let loader = Loader::default();
    let names = ["hedgewars/mask.png", "hedgewars/map.png"];
    let [mask, map] = names.map(sample);
    for loaded in [
        loader.open(sample_path("hedgewars/map.png")),
        loader.open_files(&names.map(sample_path)),
        loader.read_folder(&[("hill-mask.png", &mask), ("hill.png", &map)]),
    ] {
        let land = loaded.unwrap().terrain;
        assert_eq!(top_row(&land), [AIR, DIRT, ROCK, Material::ICE, Material::BOUNCY]);
    }
}

/// Its palette indices are 0 to 7.
#[test]
fn a_gusanos_level_opens_from_its_folder_or_either_picture() {
    for path in ["gusanos", "gusanos/level.png", "gusanos/material.png"] {
        assert_eq!(
            top_row(&Terrain::open(sample_path(path)).unwrap()),
            [ROCK, AIR, DIRT, Material::LOOSE_DIRT, Material::BARRIER, AIR, ROCK, ROCK]
        );
    }
}
