//! The `Mine` generator: a shaft and timbered galleries, veins of ore, and pools of oil and lava.

use oorandom::Rand32;

use super::density::{Density, terrain_of};
use super::pool;
use super::scatter::{one_per, random_pixel, sweep_specks};
use crate::edit::Replace;
use crate::error::Result;
use crate::geometry::{Rect, Sides};
use crate::material::textures::noise;
use crate::material::{Fluid, Material};
use crate::terrain::Terrain;

/// The surface lies this share of the height down, or this many pixels if that is less.
const SURFACE: (f32, f32) = (0.18, 110.0);

/// In pixels: between galleries, a gallery's height, the shaft's width, and between shafts.
const LEVELS_APART: usize = 84;
const GALLERY: u32 = 22;
const SHAFT: u32 = 34;
const SHAFTS_APART: u32 = 700;

/// The galleries end, and lava takes the place of oil, at this share of the height.
const DEEP: f32 = 0.68;

pub fn generate(width: u32, height: u32, random: &mut Rand32) -> Result<Terrain> {
    let [hills, caves, veins, lodes, rocks] =
        [(240.0, 2), (210.0, 3), (190.0, 2), (220.0, 1), (150.0, 2)]
            .map(|(wavelength, octaves)| noise(random.rand_u32(), 1.0 / wavelength, octaves));
    let (tall, surface) = (height as f32, (height as f32 * SURFACE.0).min(SURFACE.1));
    let hills = Density::of_columns(width, |x| hills.get_noise_2d(x, 0.0));
    let ground = Density::sample(width, height, |x, y| {
        let depth = y - surface - hills(x) * 16.0;
        let crust = (1.0 - depth / 50.0).max(0.0) + (1.0 - (tall - y) / 24.0).max(0.0);
        (0.42 - y / tall * 0.2 - caves.get_noise_2d(x, y * 1.7) + crust).min(depth / 40.0)
    });
    let vein = Density::sample(width, height, |x, y| veins.get_noise_2d(x + y * 0.5, y));
    let lode = Density::sample(width, height, |x, y| {
        (lodes.get_noise_2d(x, y) * 0.12 + y / tall * 0.07 - 0.025)
            .min((y - surface - 30.0) / 300.0)
    });
    let hard = Density::sample(width, height, |x, y| {
        rocks.get_noise_2d(x, y * 1.6) + y / tall * 1.1 - 0.85
    });
    let mut terrain =
        terrain_of([width, height], [ground, vein, lode, hard], |[ground, vein, lode, hard]| {
            match hard {
                _ if ground <= 0.0 => Material::AIR,
                _ if vein.abs() < lode => Material::ORE,
                0.0.. => Material::STONE,
                _ => Material::DIRT,
            }
        })?;
    terrain.set_walls(Sides { top: false, ..Sides::ALL });
    let shafts = (width / SHAFTS_APART).max(1);
    for shaft in 0..shafts {
        let x = (shaft as f32 + 0.3 + random.rand_float() * 0.4) * width as f32 / shafts as f32;
        dig_shaft(&mut terrain, [x as i32, surface as i32], (tall * DEEP) as i32, random);
    }
    sweep_specks(&mut terrain, 300);
    for _ in 0..one_per(&terrain, 2_500) {
        let start @ [_, y] = random_pixel(&terrain, random);
        if y as f32 > surface + 40.0 {
            pool::add(
                &mut terrain,
                start,
                14,
                if y as f32 > tall * DEEP { Fluid::LAVA } else { Fluid::OIL },
            );
        }
    }
    Ok(terrain)
}

fn dig_shaft(terrain: &mut Terrain, [x, top]: [i32; 2], bottom: i32, random: &mut Rand32) {
    let floors: Vec<i32> = (top + 70..bottom).step_by(LEVELS_APART).collect();
    let Some(&lowest) = floors.last() else { return };
    for &floor in &floors {
        let [left, right] = [0; 2].map(|_| random.rand_range(50..230) as i32);
        let gallery =
            Rect::new(x - left, floor - GALLERY as i32, (left + right) as u32 + SHAFT, GALLERY);
        terrain.carve(gallery);
        terrain.fill(
            Rect { y: floor, height: 6, ..gallery },
            Material::WOOD,
            Replace::Destructible,
        );
        for beam in (gallery.x + 6..gallery.right() - 20).step_by(44) {
            terrain.fill(
                Rect::new(beam, gallery.y - 3, 20, 7),
                Material::WOOD,
                Replace::Destructible,
            );
        }
    }
    terrain.carve(Rect::between([x, 0], [x + SHAFT as i32, lowest]));
    // Ledges on either side in turn, each a jump above the last.
    for (step, y) in (top + 14..lowest - 12).step_by(21).enumerate() {
        let left = if step % 2 == 0 { x - 5 } else { x + SHAFT as i32 - 10 };
        terrain.fill(Rect::new(left, y, 16, 5), Material::WOOD, Replace::Destructible);
    }
}
