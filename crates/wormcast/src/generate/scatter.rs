//! Scattering features over a generated map.

use oorandom::Rand32;

use crate::islands::IslandSearch;
use crate::terrain::Terrain;

pub fn random_pixel(terrain: &Terrain, random: &mut Rand32) -> [i32; 2] {
    [terrain.width(), terrain.height()].map(|side| random.rand_range(0..side) as i32)
}

/// Returns how many features the map gets at a density of one per `pixels` pixels.
pub fn one_per(terrain: &Terrain, pixels: u64) -> u64 {
    terrain.bounds().pixel_count() / pixels
}

/// Removes the specks of up to `pixels` that hang in the air.
pub fn sweep_specks(terrain: &mut Terrain, pixels: u32) {
    for square in terrain.bounds().split_by_grid(256) {
        terrain.remove_islands(square, IslandSearch::up_to(pixels));
    }
}
