//! The calls that take in a whole map, and so belong before play.

use wormcast::{LightMap, Loader, Material, Minimap, Style, Surface, Terrain, Theme};

use super::Timings;
use crate::maps::as_png;

pub fn time(timings: &mut Timings, map: &Terrain) {
    let (width, height) = (map.width(), map.height());
    let open =
        |bytes: &[u8]| Loader::default().read("map", bytes).expect("it was just saved").terrain;
    let png = as_png(map);
    let picture = open(&png);
    let saved = |land: &Terrain| land.to_wcmap().expect("it is small enough");
    let (plain_file, picture_file) = (saved(map), saved(&picture));
    let meadow = Theme::built_in("meadow").expect("it is built in");

    timings.plain("Open a PNG", || open(&png));
    timings.plain("Open a `.wcmap`", || open(&plain_file));
    timings.plain("Open a `.wcmap` with a picture", || open(&picture_file));
    timings.plain("to_wcmap", || saved(map));
    timings.plain("to_wcmap, with a picture", || saved(&picture));
    for (name, style) in [
        ("generate caves", Style::Caves),
        ("generate islands", Style::Islands),
        ("generate lakes", Style::Lakes),
        ("generate caverns", Style::Caverns),
        ("generate an archipelago", Style::Archipelago),
        ("generate a mine", Style::Mine),
    ] {
        timings.plain(name, || Terrain::generate(width, height, style, 1));
    }
    timings.plain("Theme::built_in", || Theme::built_in("meadow"));
    timings.edit("set_theme", map, |land| land.set_theme(&meadow));
    timings.edit("define, to change what is solid", map, |land| {
        let spec = land.spec(Material::DIRT).clone().with_stops_shots(false);
        land.define(Material::DIRT, spec);
    });
    timings.plain("The first Surface::update", || Surface::new().update(map));
    timings.plain("The first Minimap::update", || Minimap::new(16).update(map).len());
    timings.plain("The first LightMap::update", || LightMap::new().update(map, &[]).len());
    timings.on("The first checksum", || open(&plain_file), |land| land.checksum());
    timings.on("The first flow", || open(&plain_file), Terrain::flow);
}
