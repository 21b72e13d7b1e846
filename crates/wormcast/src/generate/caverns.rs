//! The `Caverns` generator: wide halls and winding passages, walled in.

use oorandom::Rand32;

use super::density::{Density, terrain_of};
use super::pool;
use super::scatter::{one_per, random_pixel, sweep_specks};
use crate::error::Result;
use crate::geometry::Sides;
use crate::material::textures::noise;
use crate::material::{Fluid, Material};
use crate::terrain::Terrain;

/// The ground thickens within this many pixels of the map's border.
const RIM: f32 = 46.0;

pub fn generate(width: u32, height: u32, random: &mut Rand32) -> Result<Terrain> {
    let [passages, halls, spikes, rocks] = [(380.0, 1), (330.0, 2), (44.0, 2), (170.0, 2)]
        .map(|(wavelength, octaves)| noise(random.rand_u32(), 1.0 / wavelength, octaves));
    let ground = Density::sample(width, height, |x, y| {
        // Passages follow the noise's zero line, which winds on without end.
        let passage = passages.get_noise_2d(x, y * 1.7).abs() * 1.5 - 0.34;
        let hall = 0.12 - halls.get_noise_2d(x, y * 1.4);
        let border = x.min(width as f32 - x).min(y).min(height as f32 - y);
        let rim = (1.0 - border / RIM).max(0.0);
        passage.min(hall) + spikes.get_noise_2d(x, y * 0.4) * 0.09 + rim * rim * 1.3
    });
    let rock = Density::sample(width, height, |x, y| rocks.get_noise_2d(x, y * 1.3) - 0.42);
    let mut terrain = terrain_of([width, height], [ground, rock], |[ground, rock]| match ground {
        ..=0.0 => Material::AIR,
        density if rock.min(density - 0.04) > 0.0 => Material::ROCK,
        _ => Material::DIRT,
    })?;
    terrain.set_walls(Sides::ALL);
    sweep_specks(&mut terrain, 300);
    for _ in 0..one_per(&terrain, 25_000) {
        let start = random_pixel(&terrain, random);
        pool::add(&mut terrain, start, 18, Fluid::WATER);
    }
    Ok(terrain)
}
