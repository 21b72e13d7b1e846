//! Grass and shade on the edges of land.

use oorandom::Rand32;

use crate::edit::Shape;
use crate::geometry::Rect;
use crate::geometry::bits::ones;
use crate::islands::IslandSearch;
use crate::material::textures::{Ramp, shade};
use crate::material::{Layer, Material, MaterialSet};
use crate::picture::image::{CLEAR, Colour, Image};
use crate::picture::mask::Mask;
use crate::store::PaintSource;
use crate::terrain::Terrain;

const GRASS: Ramp = [0x24451f, 0x2f6626, 0x43892d, 0x5ca836, 0x7cc444, 0xb0e366];

/// A pixel's colour depends on the air within so many rows above and below it.
const ABOVE: i32 = 7;
const BELOW: i32 = 3;

/// Removes floating specks, paints grass on the top of the land, and shades its underside.
pub fn decorate(terrain: &mut Terrain, random: &mut Rand32) {
    for square in terrain.bounds().split_by_grid(64) {
        decorate_square(terrain, [square.x, square.y], random);
    }
}

fn decorate_square(terrain: &mut Terrain, [left, top]: [i32; 2], random: &mut Rand32) {
    let tile = Rect::new(left, top, 64, 64);
    // Squares deep inside air or ground consume no random numbers. Changing this test would change
    // every seed's map.
    let around = Rect::new(left - 64, top - 64, 192, 192).intersection(terrain.bounds());
    let material = terrain.material_at([left, top]);
    let is_whole = around.width.is_multiple_of(64) && around.height.is_multiple_of(64);
    if terrain.store.is_all(around, material) && (is_whole || material == Material::AIR) {
        return;
    }
    terrain.remove_islands(tile, IslandSearch::up_to(150));
    let tufts: [i32; 64] = std::array::from_fn(|_| 4 + random.rand_range(0..3) as i32);
    let floor = terrain.height() as i32;
    let air_from = |x: i32, y: i32| {
        if top + y < floor { !terrain.solid_row([left + x, top + y], Layer::Bodies) } else { 0 }
    };
    let air: Vec<u64> = (-ABOVE..64 + BELOW).map(|y| air_from(0, y)).collect();
    let colour = |x: usize, y: i32| -> Colour {
        let tuft = tufts[x];
        let is_air = |y: i32| air[(y + ABOVE) as usize] >> x & 1 != 0;
        let to_air = |step: i32, reach: i32| (1..=reach).find(|i| is_air(y + i * step));
        match (to_air(-1, tuft + 1), to_air(1, BELOW)) {
            (Some(depth), _) if depth <= tuft => {
                shade(&GRASS, 5.0 - (depth - 1) as f32 * 4.0 / (tuft - 1) as f32)
            }
            (Some(_), _) => [30, 18, 10, 150],
            (None, Some(height)) => [30, 14, 8, 220 - height as u8 * 60],
            _ if (air_from(-1, y) | air_from(1, y)) >> x & 1 != 0 => [30, 14, 8, 130],
            _ => CLEAR,
        }
    };
    let mut colours = vec![CLEAR; 64 * 64];
    let mask = Mask::of_words(64, 64, |_, y| {
        let column = &air[y as usize..=(y + ABOVE + BELOW) as usize];
        let near = column.iter().fold(air_from(-1, y) | air_from(1, y), |near, row| near | row);
        ones(near & !column[ABOVE as usize]).fold(0, |painted, x| {
            let own = &mut colours[y as usize * 64 + x];
            *own = colour(x, y);
            painted | u64::from(*own != CLEAR) << x
        })
    });
    let picture = Image::of_bytes(64, 64, colours.into_flattened());
    let at = [left, top];
    terrain.paint_with(
        Shape::mask(&mask, at),
        MaterialSet::NON_AIR,
        PaintSource::Picture(&picture, at),
    );
}
