//! What each built-in theme is made of.

use super::textures::{blocks, cobbles, soil, strata};
use super::{plants, relics, strips};
use crate::draw::Edges;
use crate::material::textures::{LAVA, Ramp, WOOD, shade};
use crate::material::{Look, Material};
use crate::picture::image::Image;
use crate::theme::description::Place::{self, Ceiling, Floor, Inside};
use crate::theme::description::{Scatter, Skin, Theme};

const BONE: Ramp = [0x6b5b48, 0x9c8b70, 0xc2b294, 0xdccfb2, 0xefe6cf, 0xfffaea];
const GRANITE: Ramp = [0x23242f, 0x43465a, 0x5b6074, 0x747b8e, 0x939bab, 0xbcc3cd];
const RUBY: Ramp = [0x4a0a1c, 0x8c1430, 0xc82444, 0xee4a5e, 0xff8a8e, 0xffd4d0];
const AMBER: Ramp = [0x5a3a08, 0x9a6a0c, 0xd49a14, 0xf2c024, 0xffe060, 0xfff6b8];
const AQUA: Ramp = [0x0a3448, 0x126888, 0x1ca0bc, 0x3cd0dc, 0x8cf0ee, 0xdcfffa];

/// The pictures of a theme's ground.
struct Ground {
    dirt: Image,
    rock: Image,
    stone: Image,
    wall: Image,
    floor: Image,
    ceiling: Image,
}

/// Returns `ramp` at so many hundredths of its brightness.
fn dimmed(ramp: &Ramp, percent: u32) -> Ramp {
    ramp.map(|rgb| {
        u32::from_be_bytes(
            rgb.to_be_bytes().map(|channel| (u32::from(channel) * percent / 100) as u8),
        )
    })
}

fn stones(ramp: &Ramp, cells: [i32; 2]) -> Image {
    cobbles(ramp, cells, |_| shade(ramp, 0.0))
}

/// A mask's black is rock, so rock gets the strips and the scenery that stands and hangs, as dirt does.
fn theme(ground: Ground, scenery: Vec<(Image, Place, u32)>) -> Theme {
    let Ground { dirt, rock, stone, wall, floor, ceiling } = ground;
    let skin = |material, look| Skin::new(material).with_look(Look::Texture(look));
    let clad = |skin: Skin| skin.with_floor(floor.clone()).with_ceiling(ceiling.clone());
    let skins = vec![
        clad(skin(Material::DIRT, dirt)),
        clad(skin(Material::ROCK, rock)),
        skin(Material::STONE, stone),
    ];
    let scatter = scenery.into_iter().flat_map(|(image, place, spacing)| {
        let on_dirt = Scatter::new(image, place, spacing);
        let on_rock = (place != Inside).then(|| on_dirt.clone().with_material(Material::ROCK));
        [Some(on_dirt), on_rock].into_iter().flatten()
    });
    Theme {
        skins,
        wall: Some(Look::Texture(wall)),
        scatter: scatter.collect(),
        edges: Edges::default(),
    }
}

pub fn meadow() -> Theme {
    const EARTH: Ramp = [0x4a2a1a, 0x6e4024, 0x87522c, 0x9c6436, 0xb47c46, 0xd4a468];
    const GRASS: Ramp = [0x1c4420, 0x2c6c28, 0x46942e, 0x66b638, 0x8ed448, 0xc4ee74];
    const LEAVES: Ramp = [0x123420, 0x1e542c, 0x2e7636, 0x489a40, 0x72bc50, 0xa8dc70];
    const BLOSSOM: Ramp = [0x5c2040, 0xa04870, 0xd0709a, 0xec98b8, 0xfac0d4, 0xffe8f0];
    const SHALE: Ramp = [0x2c241e, 0x4e4238, 0x665748, 0x7c6c5a, 0x968672, 0xb8aa94];
    let ground = Ground {
        dirt: soil(&EARTH, &SHALE),
        rock: stones(&GRANITE, [24, 16]),
        stone: stones(&SHALE, [16, 8]),
        wall: stones(&dimmed(&EARTH, 42), [32, 24]),
        floor: strips::cap(&GRASS, 7.0, 4.0),
        ceiling: strips::underside(&EARTH),
    };
    let scenery = vec![
        (plants::tree(&WOOD, &LEAVES, 1), Floor, 110),
        (plants::tree(&WOOD, &BLOSSOM, 2), Floor, 330),
        (plants::bush(&LEAVES), Floor, 70),
        (plants::flower(&GRASS, &RUBY), Floor, 46),
        (plants::flower(&GRASS, &BONE), Floor, 52),
        (plants::tuft(&GRASS, 1), Floor, 8),
        (plants::tendrils(&EARTH, None, 20, 1), Ceiling, 22),
        (plants::tendrils(&LEAVES, Some(&GRASS), 34, 2), Ceiling, 70),
        (relics::boulder(&GRANITE, 20), Inside, 95),
        (relics::bone(&BONE), Inside, 150),
        (relics::skull(&BONE), Inside, 240),
    ];
    theme(ground, scenery)
}

pub fn desert() -> Theme {
    const RED: Ramp = [0x5e2418, 0x8e3c22, 0xb0522a, 0xc86a34, 0xe08c48, 0xf4b470];
    const OCHRE: Ramp = [0x7a4824, 0xa86c34, 0xc88c46, 0xdea85a, 0xeec478, 0xfae2a4];
    const SAND: Ramp = [0xa8743a, 0xd0a050, 0xe6bc66, 0xf2d27e, 0xfae49c, 0xfff4c4];
    const CACTUS: Ramp = [0x14361e, 0x24582c, 0x387c3a, 0x54a04c, 0x7cc064, 0xb0dc8c];
    const MASONRY: Ramp = [0x3c2c28, 0x6a5448, 0x8a725e, 0xa68e74, 0xc2ac8e, 0xe0d0b0];
    let ground = Ground {
        dirt: strata([&RED, &OCHRE]),
        rock: blocks(&MASONRY, [24, 12], None),
        stone: stones(&dimmed(&RED, 75), [24, 12]),
        wall: blocks(&dimmed(&OCHRE, 36), [32, 16], None),
        floor: strips::cap(&SAND, 7.0, 0.8),
        ceiling: strips::underside(&RED),
    };
    let scenery = vec![
        (relics::column(&BONE), Floor, 210),
        (plants::cactus(&CACTUS, 40), Floor, 110),
        (plants::cactus(&CACTUS, 26), Floor, 130),
        (relics::boulder(&RED, 16), Floor, 80),
        (relics::skull(&BONE), Floor, 260),
        (plants::tuft(&OCHRE, 2), Floor, 24),
        (relics::spikes(&RED, 14, true), Ceiling, 44),
        (relics::ammonite(&BONE), Inside, 130),
        (relics::bone(&BONE), Inside, 170),
        (relics::gem(&AQUA), Inside, 150),
    ];
    theme(ground, scenery)
}

pub fn tundra() -> Theme {
    const FROZEN: Ramp = [0x24345c, 0x3c5a8c, 0x5078ac, 0x6896c4, 0x8cbadc, 0xc4e6f6];
    const SNOW: Ramp = [0x7890c0, 0xa4bce0, 0xc8daf0, 0xe2eefa, 0xf4faff, 0xffffff];
    const ICICLE: Ramp = [0x4c88bc, 0x70aed8, 0x98d0ec, 0xc0e8f8, 0xe4f8ff, 0xffffff];
    const NEEDLES: Ramp = [0x0c2428, 0x143c38, 0x1e5648, 0x2c7058, 0x448c6a, 0x6cac84];
    let ground = Ground {
        dirt: cobbles(&FROZEN, [24, 32], |frost| {
            shade(&FROZEN, if frost > 0.2 { 5.0 } else { 0.6 })
        }),
        rock: stones(&dimmed(&GRANITE, 80), [16, 12]),
        stone: strata([&GRANITE, &FROZEN]),
        wall: stones(&dimmed(&FROZEN, 42), [16, 48]),
        floor: strips::cap(&SNOW, 10.0, 0.6),
        ceiling: strips::underside(&ICICLE),
    };
    let scenery = vec![
        (plants::pine(&WOOD, &NEEDLES, &SNOW, 58), Floor, 90),
        (plants::pine(&WOOD, &NEEDLES, &SNOW, 36), Floor, 60),
        (relics::crystals(&ICICLE, 16), Floor, 100),
        (relics::boulder(&SNOW, 14), Floor, 60),
        (relics::spikes(&ICICLE, 24, true), Ceiling, 36),
        (relics::spikes(&ICICLE, 12, true), Ceiling, 14),
        (relics::skull(&SNOW), Inside, 220),
        (relics::ammonite(&ICICLE), Inside, 190),
    ];
    let edges =
        Edges::default().with_outline([20, 30, 70, 150]).with_highlight([240, 250, 255, 80]);
    theme(ground, scenery).with_edges(edges)
}

pub fn volcano() -> Theme {
    const BASALT: Ramp = [0x1a1216, 0x33262c, 0x46353a, 0x5a464a, 0x745c5c, 0x987c74];
    const ASH: Ramp = [0x2c282c, 0x4e484c, 0x6e686a, 0x8e8886, 0xaea8a2, 0xd0cac0];
    const OBSIDIAN: Ramp = [0x08060e, 0x181428, 0x26203c, 0x383054, 0x564c7c, 0x9088b8];
    const CINDER: Ramp = [0x200a0a, 0x2c100e, 0x381410, 0x441a12, 0x522016, 0x62281a];
    let ground = Ground {
        dirt: cobbles(&BASALT, [16, 16], |heat| {
            if heat > -0.1 { shade(&LAVA, heat * 5.0) } else { shade(&CINDER, 3.0 + heat * 3.0) }
        }),
        rock: stones(&OBSIDIAN, [12, 32]),
        stone: strata([&BASALT, &ASH]),
        wall: strata([&CINDER, &dimmed(&CINDER, 80)]),
        floor: strips::cap(&ASH, 5.0, 1.6),
        ceiling: strips::underside(&BASALT),
    };
    let scenery = vec![
        (plants::dead_tree(&BASALT, 3), Floor, 100),
        (relics::spikes(&BASALT, 24, false), Floor, 70),
        (relics::crystals(&LAVA, 15), Floor, 90),
        (relics::skull(&BONE), Floor, 240),
        (relics::spikes(&BASALT, 22, true), Ceiling, 26),
        (relics::gem(&RUBY), Inside, 110),
    ];
    theme(ground, scenery).with_edges(
        Edges::default().with_highlight([255, 170, 110, 64]).with_shade([150, 30, 0, 90]),
    )
}

pub fn grotto() -> Theme {
    const VIOLET: Ramp = [0x241440, 0x402868, 0x563a84, 0x6e4e9e, 0x8e6cb8, 0xb89ad6];
    const MOSS: Ramp = [0x0a3838, 0x106458, 0x1a9074, 0x2cba8c, 0x5ce0a8, 0xb0fad0];
    const PINK: Ramp = [0x480c3c, 0x8c1c68, 0xc83890, 0xee62b0, 0xff9cd0, 0xffe0f2];
    const SLATE: Ramp = [0x0e1c28, 0x1c3848, 0x284e60, 0x386878, 0x528892, 0x84b4b4];
    let ground = Ground {
        dirt: soil(&VIOLET, &SLATE),
        rock: stones(&SLATE, [16, 24]),
        stone: stones(&dimmed(&VIOLET, 80), [16, 12]),
        wall: stones(&dimmed(&SLATE, 52), [24, 32]),
        floor: strips::cap(&MOSS, 5.0, 5.0),
        ceiling: strips::underside(&MOSS),
    };
    let scenery = vec![
        (plants::mushroom(&BONE, &PINK, 40), Floor, 110),
        (plants::mushroom(&BONE, &AQUA, 24), Floor, 80),
        (relics::crystals(&AQUA, 22), Floor, 110),
        (plants::mushroom(&BONE, &AMBER, 12), Floor, 40),
        (plants::tuft(&MOSS, 3), Floor, 11),
        (plants::tendrils(&SLATE, Some(&MOSS), 40, 3), Ceiling, 34),
        (plants::tendrils(&MOSS, Some(&AMBER), 18, 4), Ceiling, 40),
        (relics::crystals(&PINK, 18), Inside, 120),
        (relics::gem(&AQUA), Inside, 70),
    ];
    theme(ground, scenery).with_edges(
        Edges::default().with_outline([14, 6, 30, 180]).with_highlight([220, 230, 255, 60]),
    )
}

pub fn foundry() -> Theme {
    const STEEL: Ramp = [0x181c22, 0x39434c, 0x505c66, 0x687680, 0x8c9aa2, 0xc8d2d4];
    const RUST: Ramp = [0x2a140e, 0x562a18, 0x743c20, 0x8e5028, 0xac6c3a, 0xd49c64];
    const BRICK: Ramp = [0x34201e, 0x6e2e24, 0x8c3c2c, 0xa44e36, 0xbc6a48, 0xd8946c];
    const BRASS: Ramp = [0x3c2a10, 0x6e5218, 0x9a7824, 0xc09c38, 0xdec058, 0xf8e898];
    let ground = Ground {
        dirt: blocks(&BRICK, [16, 8], None),
        rock: blocks(&STEEL, [32, 24], Some(&RUST)),
        stone: stones(&STEEL, [16, 12]),
        wall: blocks(&dimmed(&STEEL, 42), [48, 32], Some(&dimmed(&RUST, 42))),
        floor: strips::hazard(&STEEL, &AMBER),
        ceiling: strips::underside(&STEEL),
    };
    let scenery = vec![
        (relics::gear(&RUST, 34), Floor, 150),
        (relics::barrel(&RUBY), Floor, 90),
        (relics::barrel(&AQUA), Floor, 140),
        (relics::chain(&STEEL, None, 36), Ceiling, 44),
        (relics::chain(&STEEL, Some(&AMBER), 26), Ceiling, 70),
        (relics::gear(&BRASS, 30), Inside, 110),
        (relics::gear(&STEEL, 20), Inside, 90),
    ];
    theme(ground, scenery)
}
