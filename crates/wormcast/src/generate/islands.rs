//! Grassy land under an open sky.

use oorandom::Rand32;

use super::{boulder, one_per, random_pixel};
use crate::edit::Shape;
use crate::error::Result;
use crate::geometry::Rect;
use crate::image::{CLEAR, Colour, Image};
use crate::islands::IslandSearch;
use crate::mask::Mask;
use crate::material::{Layer, Material, MaterialSet};
use crate::store::Ink;
use crate::terrain::Terrain;
use crate::textures::{Ramp, noise, shade};

const GRASS: Ramp = [0x24451f, 0x2f6626, 0x43892d, 0x5ca836, 0x7cc444, 0xb0e366];

/// The land's density is sampled this many pixels apart, and blended in between.
const CELL: u32 = 4;

pub fn generate(width: u32, height: u32, random: &mut Rand32) -> Result<Terrain> {
    let scale = (width.min(height) as f32 * 0.75).clamp(16.0, 520.0);
    let lumps = noise(random.rand_u32(), 1.0 / scale, 3);
    let hills = noise(random.rand_u32(), 0.7 / scale, 1);
    let columns = width / CELL + 2;
    let samples: Vec<f32> = (Rect::new(0, 0, columns, height / CELL + 2).pixels())
        .map(|cell| {
            let [x, y] = cell.map(|v| (v as u32 * CELL) as f32);
            let depth = y / height as f32;
            let shore = (1.0 - x.min(width as f32 - x) / (width as f32 * 0.12).min(scale)).max(0.0);
            let sky = (0.3 - depth).max(0.0) * 4.0;
            let ground = ((depth - 0.52) * 1.7).min(0.36) + hills.get_noise_2d(x, 0.0) * 0.22;
            ground + lumps.get_noise_2d(x, y * 1.25) * 0.85 - shore * shore * 1.4 - sky
        })
        .collect();
    let mut terrain = Terrain::from_fn(width, height, |x, y| {
        let [fx, fy] = [x, y].map(|v| (v as u32 % CELL) as f32 / CELL as f32);
        let first = (y as u32 / CELL * columns + x as u32 / CELL) as usize;
        let row = |i: usize| samples[i] * (1.0 - fx) + samples[i + 1] * fx;
        let density = row(first) * (1.0 - fy) + row(first + columns as usize) * fy;
        if density > 0.0 { Material::DIRT } else { Material::AIR }
    })?;
    for square in terrain.bounds().cut(64) {
        trim(&mut terrain, [square.x, square.y], random);
    }
    for _ in 0..one_per(&terrain, 14_000) {
        let (centre, radius) = (random_pixel(&terrain, random), random.rand_range(7..18));
        if terrain.is_solid([centre[0], centre[1] - 4], Layer::Bodies)
            && terrain.is_solid(centre, Layer::Bodies)
        {
            boulder::add(&mut terrain, centre, radius, random);
        }
    }
    Ok(terrain)
}

/// Clears a square of specks, and paints grass on its tops and shade on its undersides.
pub fn trim(terrain: &mut Terrain, [left, top]: [i32; 2], random: &mut Rand32) {
    let tile = Rect::new(left, top, 64, 64);
    // A square deep in air or ground draws no random numbers. The seeds' maps depend on which those are.
    let around = Rect::new(left - 64, top - 64, 192, 192).intersection(terrain.bounds());
    let material = terrain.material_at([left, top]);
    let is_whole = around.width.is_multiple_of(64) && around.height.is_multiple_of(64);
    if terrain.store.is_all(around, material) && (is_whole || material == Material::AIR) {
        return;
    }
    terrain.remove_islands(tile, IslandSearch::up_to(150));
    let tufts: [i32; 64] = std::array::from_fn(|_| 4 + random.rand_range(0..3) as i32);
    let floor = terrain.height() as i32;
    let is_air =
        |x: i32, y: i32| top + y < floor && !terrain.is_solid([left + x, top + y], Layer::Bodies);
    let picture = Image::drawn(64, 64, |x, y| -> Colour {
        let tuft = tufts[x as usize];
        let to_air = |step: i32, reach: i32| (1..=reach).find(|i| is_air(x, y + i * step));
        match (to_air(-1, tuft + 1), to_air(1, 3)) {
            _ if is_air(x, y) => CLEAR,
            (Some(depth), _) if depth <= tuft => {
                shade(&GRASS, 5.0 - (depth - 1) as f32 * 4.0 / (tuft - 1) as f32)
            }
            (Some(_), _) => [30, 18, 10, 150],
            (None, Some(height)) => [30, 14, 8, 220 - height as u8 * 60],
            _ if is_air(x - 1, y) || is_air(x + 1, y) => [30, 14, 8, 130],
            _ => CLEAR,
        }
    });
    let mask = Mask::drawn(64, 64, |x, y| picture.colour_at([x, y])[3] != 0);
    let at = [left, top];
    terrain.paint_with(Shape::mask(&mask, at), MaterialSet::MATTER, Ink::Picture(&picture, at));
}
