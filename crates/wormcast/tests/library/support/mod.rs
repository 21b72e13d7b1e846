#[cfg(feature = "formats")]
pub mod encoders;
pub mod model;
#[cfg(feature = "formats")]
pub mod pictures;
pub mod worlds;

use proptest::test_runner::{Config, RngSeed};
use wormcast::{Fluid, Material, Rect, Terrain};

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1998),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// A terrain drawn as text: `#` dirt, `R` rock, `~` ice, `B` bouncy, `:` loose dirt, `|` barrier.
pub fn drawn(rows: &[&str]) -> Terrain {
    Terrain::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        match rows[y as usize].as_bytes()[x as usize] {
            b'#' => Material::DIRT,
            b'R' => Material::ROCK,
            b'~' => Material::ICE,
            b'B' => Material::BOUNCY,
            b':' => Material::LOOSE_DIRT,
            b'|' => Material::BARRIER,
            _ => Material::AIR,
        }
    })
    .unwrap()
}

pub fn dirt_where(width: u32, height: u32, is_dirt: impl Fn(i32, i32) -> bool) -> Terrain {
    Terrain::from_fn(
        width,
        height,
        |x, y| if is_dirt(x, y) { Material::DIRT } else { Material::AIR },
    )
    .unwrap()
}

pub fn rgba(terrain: &Terrain) -> Vec<u8> {
    let mut rgba = Vec::new();
    terrain.write_rgba(terrain.bounds(), &mut rgba);
    rgba
}

pub fn mirrored(terrain: &Terrain) -> Terrain {
    let last = terrain.width() as i32 - 1;
    let mut mirror = Terrain::from_fn(terrain.width(), terrain.height(), |x, y| {
        terrain.material_at([last - x, y])
    })
    .unwrap();
    let walls = terrain.walls();
    mirror.set_walls(wormcast::Sides { left: walls.right, right: walls.left, ..walls });
    mirror.define(worlds::STEEL, terrain.spec(worlds::STEEL).clone());
    for pixel @ [x, y] in terrain.bounds().pixels() {
        if let Some(fluid) = terrain.fluid_at(pixel) {
            mirror.add(Rect::new(last - x, y, 1, 1), fluid);
        }
    }
    mirror
}

/// Level ground at row 50, with a pond from column 100 to 199 whose surface lies `bank` rows lower.
pub fn pond(bank: i32, liquid: Fluid) -> Terrain {
    let mut land = dirt_where(300, 130, |x, y| y >= if x / 100 == 1 { 120 } else { 50 });
    land.set_walls(wormcast::Sides::ALL);
    land.add(Rect::new(100, 50 + bank, 100, 70), liquid);
    land
}

/// Repeatable noise.
pub fn hash(seed: u32, x: i32, y: i32) -> u32 {
    let mixed =
        (seed ^ (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77))
            .wrapping_mul(0xc2b2_ae3d);
    (mixed ^ mixed >> 15).wrapping_mul(0x27d4_eb2f) >> 8
}
