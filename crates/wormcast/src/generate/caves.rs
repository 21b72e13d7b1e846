//! The `Caves` generator: dirt, tunnels and boulders.

use std::f32::consts::TAU;

use oorandom::Rand32;

use super::boulder;
use super::scatter::{one_per, random_pixel, sweep_specks};
use crate::edit::{Replace, Shape};
use crate::error::Result;
use crate::geometry::Sides;
use crate::material::textures;
use crate::material::{Look, Material, MaterialSpec};
use crate::terrain::Terrain;

pub fn generate(width: u32, height: u32, random: &mut Rand32) -> Result<Terrain> {
    let mut terrain = Terrain::new(width, height)?;
    terrain.set_walls(Sides::ALL);
    let backdrop = textures::ground(&textures::DARK_EARTH, 128, 20);
    terrain.define(Material::AIR, MaterialSpec::new("air", Look::Texture(backdrop)));
    terrain.fill(terrain.bounds(), Material::DIRT, Replace::Air);
    for _ in 0..=one_per(&terrain, 12_000) {
        dig_tunnel(&mut terrain, random);
    }
    sweep_specks(&mut terrain, 40);
    for _ in 0..one_per(&terrain, 9_000) {
        let centre = random_pixel(&terrain, random);
        let size = random.rand_float();
        boulder::add(&mut terrain, centre, 7 + (size * size * 14.0) as u32, random);
    }
    Ok(terrain)
}

/// Carves a random-walk tunnel of varying radius, biased toward the horizontal.
fn dig_tunnel(terrain: &mut Terrain, random: &mut Rand32) {
    let mut at = random_pixel(terrain, random);
    let mut heading = random.rand_float() * TAU;
    let mut radius = random.rand_range(6..14);
    let widest = terrain.width().min(terrain.height()) / 6;
    for _ in 0..random.rand_range(12..36) {
        heading += (random.rand_float() - 0.5) * 1.1;
        radius = (radius + random.rand_range(0..5)).saturating_sub(2).clamp(6, 19);
        let (sin, cos) = libm::sincosf(heading);
        let next = [at[0] + (cos * 9.0) as i32, at[1] + (sin * 6.0) as i32];
        terrain.carve(Shape::capsule(at, next, radius.min(widest)));
        at = next;
    }
}
