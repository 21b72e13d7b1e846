//! The `Lakes` generator: hills and lakes, above pockets of sand and water.

use oorandom::Rand32;

use super::scatter::{one_per, random_pixel};
use super::{boulder, turf};
use crate::edit::{Replace, Shape};
use crate::error::Result;
use crate::geometry::{Rect, Sides};
use crate::material::Material;
use crate::material::textures::noise;
use crate::terrain::Terrain;

/// A lake's surface is at least `FREEBOARD` pixels below its lower shore, and its depth is at most
/// `DEEPEST` times the map's height.
const FREEBOARD: i32 = 7;
const DEEPEST: f32 = 0.16;

/// Generates a map in which all sand and water is at rest until the first edit.
pub fn generate(width: u32, height: u32, random: &mut Rand32) -> Result<Terrain> {
    let scale = (height as f32 * 0.8).clamp(16.0, 520.0);
    let hills = noise(random.rand_u32(), 1.0 / scale, 3);
    let phase = random.rand_float() * std::f32::consts::TAU;
    let surface_at = |x: u32| {
        // The sine wave guarantees valleys, and the noise makes them differ.
        let wave = libm::sinf(x as f32 / scale * 6.5 + phase);
        (height as f32 * (0.43 + wave * 0.1 + hills.get_noise_2d(x as f32, 0.0) * 0.16)) as i32
    };
    let surface: Vec<i32> = (0..width).map(surface_at).collect();
    let ground =
        |x: i32, y: i32| if y < surface[x as usize] { Material::AIR } else { Material::DIRT };
    let mut terrain = Terrain::from_fn(width, height, ground)?;
    terrain.set_walls(Sides { top: false, ..Sides::ALL });
    turf::decorate(&mut terrain, random);
    add_lakes(&mut terrain, &surface);
    for _ in 0..one_per(&terrain, 2_500) {
        add_pocket(&mut terrain, random);
    }
    Ok(terrain)
}

fn add_lakes(terrain: &mut Terrain, surface: &[i32]) {
    let highest_so_far = |highest: &mut i32, &y: &i32| {
        *highest = y.min(*highest);
        Some(*highest)
    };
    let left_shores: Vec<i32> = surface.iter().scan(i32::MAX, highest_so_far).collect();
    let right_shores: Vec<i32> = surface.iter().rev().scan(i32::MAX, highest_so_far).collect();
    let deepest =
        surface.iter().max().map_or(0, |&floor| floor - (terrain.height() as f32 * DEEPEST) as i32);
    for (x, (left, right)) in (0..).zip(left_shores.iter().zip(right_shores.iter().rev())) {
        let level = (left.max(right) + FREEBOARD).max(deepest);
        terrain.pour(Rect::between([x, level], [x + 1, surface[x as usize]]));
    }
}

/// Adds a boulder, a pocket of sand, or a cave that may hold water, if the random spot is
/// surrounded by dirt.
fn add_pocket(terrain: &mut Terrain, random: &mut Rand32) {
    let [x, y] = random_pixel(terrain, random);
    let radius = random.rand_range(8..20);
    let reach = random.rand_range(4..26) as i32;
    let tilt = random.rand_range(0..13) as i32 - 6;
    let kind = random.rand_range(0..7);
    let area = Rect::between([x - reach, y - tilt.abs()], [x + reach + 1, y + tilt.abs() + 1])
        .grown(radius + 7);
    if !terrain.bounds().encloses(area) || !terrain.store.is_all(area, Material::DIRT) {
        return;
    }
    let shape = Shape::capsule([x - reach, y - tilt], [x + reach, y + tilt], radius);
    match kind {
        0 => boulder::add(terrain, [x, y], radius, random),
        1..4 => _ = terrain.fill(shape, Material::SAND, Replace::Destructible),
        _ => {
            terrain.carve(shape);
            if kind > 4 {
                terrain.pour(Rect::between([area.x, y - 2], [area.right(), area.bottom()]));
            }
        }
    }
}
