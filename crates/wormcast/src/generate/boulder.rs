//! Randomly shaped boulders.

use std::f32::consts::TAU;

use oorandom::Rand32;

use crate::edit::Replace;
use crate::material::Material;
use crate::material::textures::{ROCK, shade};
use crate::picture::image::{CLEAR, Image};
use crate::terrain::Terrain;

/// Adds a faceted rock, lit from the top left. It is convex, so it encloses no air pocket.
pub fn add(terrain: &mut Terrain, [x, y]: [i32; 2], radius: u32, random: &mut Rand32) {
    const FACETS: usize = 8;
    let turn = random.rand_float() * TAU;
    let facets: [[f32; 3]; FACETS] = std::array::from_fn(|i| {
        let (sin, cos) =
            libm::sincosf(turn + (i as f32 + random.rand_float() * 0.5) * TAU / FACETS as f32);
        [cos, sin * 1.2, radius as f32 * (0.7 + random.rand_float() * 0.2)]
    });
    let [across, down, edges] = [0, 1, 2].map(|part| facets.map(|facet| facet[part]));
    let reach = radius as i32 + 2;
    let side = 2 * reach as u32 + 1;
    let picture = Image::from_fn_unchecked(side, side, |x, y| {
        let [dx, dy] = [x - reach, y - reach].map(|v| v as f32);
        // Find the nearest facet: the one toward which the pixel lies proportionally furthest out.
        let outward: [f32; FACETS] =
            std::array::from_fn(|i| (dx * across[i] + dy * down[i]) / edges[i]);
        let out = outward.iter().fold(0.0, |most, &own| if own > most { own } else { most });
        let nearest = outward.iter().position(|&own| own == out);
        let [nx, ny, edge] = facets[nearest.unwrap_or(0)];
        let grain = random.rand_float() * 0.7 - 0.35;
        match out {
            1.0.. => CLEAR,
            _ if (1.0 - out) * edge < 1.1 && out > 0.0 => shade(&ROCK, 0.0),
            0.55.. => shade(&ROCK, 2.7 - nx * 0.9 - ny * 1.2 + grain),
            _ => shade(&ROCK, 3.1 - (dx + dy) / radius as f32 * 0.6 + grain),
        }
    });
    terrain.place_image(&picture, [x - reach, y - reach], Material::ROCK, Replace::Destructible);
}
