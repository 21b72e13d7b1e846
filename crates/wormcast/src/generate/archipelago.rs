//! The `Archipelago` generator: islands that overhang a sea, with bridges of wood between them.

use oorandom::Rand32;

use super::density::{Density, terrain_of};
use super::scatter::sweep_specks;
use crate::edit::Replace;
use crate::error::Result;
use crate::geometry::Rect;
use crate::material::textures::noise;
use crate::material::{Layer, Material};
use crate::terrain::Terrain;

/// Islands are about this many pixels apart.
const PITCH: u32 = 300;

/// The sea's level, as a share of the map's height.
const SEA: f32 = 0.87;

/// In pixels: a bridge's thickness, how far it reaches into each bank, and the distance between its struts.
const DECK: u32 = 5;
const FOOTING: i32 = 9;
const STRUT_SPACING: usize = 22;

pub fn generate(width: u32, height: u32, random: &mut Rand32) -> Result<Terrain> {
    let count = ((width + PITCH / 2) / PITCH).max(2);
    let (pitch, tall) = (width as f32 / count as f32, height as f32);
    let peaks: Vec<f32> = (0..count).map(|_| 0.3 + random.rand_float() * 0.24).collect();
    let [lumps, caves, rocks] = [(170.0, 3), (200.0, 1), (150.0, 2)]
        .map(|(wavelength, octaves)| noise(random.rand_u32(), 1.0 / wavelength, octaves));
    let ground = Density::sample(width, height, |x, y| {
        let island = ((x / pitch) as usize).min(peaks.len() - 1);
        let across = (x / pitch - island as f32 - 0.5).abs() * 2.0;
        let depth = (y / tall - peaks[island]) / (SEA - peaks[island]);
        // The crown is wide, the waist is narrow, and the foot spreads again under the sea.
        let crown = 1.0 - squared(across / 0.68) - squared((depth - 0.3) / 0.34);
        let waist = 0.3 + squared(depth - 0.72) * 1.6;
        let stem = ((waist - across) * 3.0).min(depth * 3.0 - 0.6);
        let cave = 2.0 - caves.get_noise_2d(x, y * 1.5) * 3.2;
        (crown.max(stem) + lumps.get_noise_2d(x, y * 1.2) * 0.62)
            .min(cave)
            .min((0.93 - across) * 6.0 + (depth - 1.05).max(0.0) * 9.0)
    });
    let rock = Density::sample(width, height, |x, y| {
        rocks.get_noise_2d(x, y * 1.3) - 0.52 + (y / tall - 0.8).max(0.0) * 2.5
    });
    let mut terrain = terrain_of([width, height], [ground, rock], |[ground, rock]| match ground {
        ..=0.0 => Material::AIR,
        density if rock.min(density - 0.1) > 0.0 => Material::ROCK,
        _ => Material::DIRT,
    })?;
    sweep_specks(&mut terrain, 300);
    let sea = (tall * SEA) as i32;
    for gap in 1..count {
        add_bridge(&mut terrain, (gap as f32 * pitch) as i32, (pitch * 0.3) as i32, sea);
    }
    terrain.pour(Rect::between([0, sea], [width as i32, height as i32]));
    terrain.sea_level = Some(sea);
    Ok(terrain)
}

fn squared(value: f32) -> f32 {
    value * value
}

/// Lays a bridge over column `x`, at the highest row at which both banks are within `reach`.
fn add_bridge(terrain: &mut Terrain, x: i32, reach: i32, sea: i32) {
    let bank = |y: i32, way: i32| {
        Some(terrain.cast_ray([x, y], [x + way * reach, y], Layer::Bodies).hit()?.pixel[0])
    };
    let Some((y, left, right)) = (0..sea).find_map(|y| Some((y, bank(y, -1)?, bank(y, 1)?))) else {
        return;
    };
    let deck = Rect::new(left - FOOTING, y, (right - left + 2 * FOOTING) as u32, DECK);
    terrain.fill(deck, Material::WOOD, Replace::Destructible);
    terrain.fill(Rect { y: y + 13, height: 2, ..deck }, Material::WOOD, Replace::Air);
    for strut in (deck.x..deck.right() - 2).step_by(STRUT_SPACING) {
        terrain.fill(Rect::new(strut, y, 3, 17), Material::WOOD, Replace::Air);
    }
}
