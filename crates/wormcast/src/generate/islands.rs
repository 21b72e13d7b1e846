//! The `Islands` generator: grassy land under an open sky.

use oorandom::Rand32;

use super::density::{Density, terrain_of};
use super::scatter::{one_per, random_pixel};
use super::{boulder, turf};
use crate::error::Result;
use crate::material::textures::noise;
use crate::material::{Layer, Material};
use crate::terrain::Terrain;

pub fn generate(width: u32, height: u32, random: &mut Rand32) -> Result<Terrain> {
    let scale = (width.min(height) as f32 * 0.75).clamp(16.0, 520.0);
    let lumps = noise(random.rand_u32(), 1.0 / scale, 3);
    let hills = noise(random.rand_u32(), 0.7 / scale, 1);
    let hills = Density::of_columns(width, |x| hills.get_noise_2d(x, 0.0));
    let density = Density::sample(width, height, |x, y| {
        let depth = y / height as f32;
        let shore = (1.0 - x.min(width as f32 - x) / (width as f32 * 0.12).min(scale)).max(0.0);
        let sky = (0.3 - depth).max(0.0) * 4.0;
        let ground = ((depth - 0.52) * 1.7).min(0.36) + hills(x) * 0.22;
        ground + lumps.get_noise_2d(x, y * 1.25) * 0.85 - shore * shore * 1.4 - sky
    });
    let material = |[density]: [f32; 1]| if density > 0.0 { Material::DIRT } else { Material::AIR };
    let mut terrain = terrain_of([width, height], [density], material)?;
    turf::decorate(&mut terrain, random);
    for _ in 0..one_per(&terrain, 14_000) {
        let centre = random_pixel(&terrain, random);
        let radius = random.rand_range(7..18);
        if terrain.is_solid([centre[0], centre[1] - 4], Layer::Bodies)
            && terrain.is_solid(centre, Layer::Bodies)
        {
            boulder::add(&mut terrain, centre, radius, random);
        }
    }
    Ok(terrain)
}
