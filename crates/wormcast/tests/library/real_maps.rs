//! Other people's levels, which cannot be shipped. `WORMCAST_MAPS` names a folder that holds them
//! and an `expected.tsv`.

use std::path::PathBuf;

use wormcast::{Loader, Material, Rule};

pub fn folder() -> PathBuf {
    std::env::var_os("WORMCAST_MAPS").expect("WORMCAST_MAPS names the maps' folder").into()
}

fn check_rows(prefix: &str) {
    let folder = folder();
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table
        .lines()
        .filter(|row| row.starts_with(prefix))
        .map(|row| row.split('\t').collect())
        .collect();
    assert!(!rows.is_empty());
    for row in rows {
        let mut loader = Loader::default();
        loader.rule = (prefix == "pngsuite/").then_some(Rule::Alpha);
        let loaded = loader.open(folder.join(row[0])).unwrap();
        assert_eq!(loaded.warnings, [], "{}", row[0]);
        let land = loaded.terrain;
        let class = |material: Material| {
            u8::from(material != Material::AIR) + u8::from(land.spec(material).is_indestructible())
        };
        let classes: Vec<u8> =
            land.bounds().pixels().map(|pixel| class(land.material_at(pixel))).collect();
        let total = |wanted: &dyn Fn(Material) -> bool| {
            land.material_counts().iter().filter(|c| wanted(c.0)).map(|c| c.1).sum::<u64>()
        };
        let [air, destructible, fixed] =
            [0, 1, 2].map(|wanted| total(&|material| class(material) == wanted));
        let found = format!(
            "{} {} {air} {destructible} {fixed} {:08x}",
            land.width(),
            land.height(),
            crc32fast::hash(&classes)
        );
        assert_eq!(found, row[1..7].join(" "), "{}", row[0]);

        for (key, expected) in row[7].split(' ').filter_map(|detail| detail.split_once('=')) {
            let of = |material: Material| total(&|m| m == material).to_string();
            let found = match key {
                "dirt" => of(Material::DIRT),
                "loose" => of(Material::LOOSE_DIRT),
                "rock" | "red" => of(Material::ROCK),
                "barrier" => of(Material::BARRIER),
                "bouncy" => of(Material::BOUNCY),
                "ice" => of(Material::ICE),
                "air_rgb_crc32" => {
                    let air = land
                        .bounds()
                        .pixels()
                        .filter(|&pixel| land.material_at(pixel) == Material::AIR);
                    let rgb: Vec<u8> =
                        air.flat_map(|pixel| land.colour_at(pixel).into_iter().take(3)).collect();
                    format!("{:08x}", crc32fast::hash(&rgb))
                }
                "rgba8_crc32" => format!(
                    "{:08x}",
                    crc32fast::hash(wormcast::Image::open(folder.join(row[0])).unwrap().rgba())
                ),
                _ => continue,
            };
            assert_eq!(found, expected, "{key} of {}", row[0]);
        }
    }
}

#[test]
#[ignore = "needs WORMCAST_MAPS"]
fn liero_levels() {
    check_rows("liero/");
}

#[test]
#[ignore = "needs WORMCAST_MAPS"]
fn openlierox_levels() {
    check_rows("lxl/");
}

#[test]
#[ignore = "needs WORMCAST_MAPS"]
fn gusanos_levels() {
    check_rows("gusanos/");
}

#[test]
#[ignore = "needs WORMCAST_MAPS"]
fn every_kind_of_png() {
    check_rows("pngsuite/");
}

#[test]
#[ignore = "needs WORMCAST_MAPS, with Hedgewars' maps in its folder `hedgewars`"]
fn hedgewars_maps() {
    check_rows("hedgewars/");
}

#[test]
#[ignore = "needs WORMCAST_MAPS, with Hedgewars' maps in its folder `hedgewars`"]
fn no_sliver_of_a_hedgewars_map_outlasts_its_ground() {
    for name in ["Mushrooms", "Castle"] {
        let mut land =
            Loader::default().open(folder().join("hedgewars").join(name)).unwrap().terrain;
        land.carve(land.bounds());
        let is_sliver =
            |&at: &[i32; 2]| land.material_at(at) == Material::AIR && land.colour_at(at)[3] != 0;
        assert_eq!(land.bounds().pixels().filter(is_sliver).count(), 0, "{name}");
    }
}
