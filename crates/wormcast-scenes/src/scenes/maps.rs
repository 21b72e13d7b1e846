//! Ground that several scenes start from.

use wormcast::maths::sin_cos;
use wormcast::{Material, Rect, Sides, Style, Terrain};

const SIZE_IS_VALID: &str = "a scene's size is within the limits";

/// Returns a map with four walls, of dirt wherever `is_dirt` holds.
pub fn dirt_map([width, height]: [i32; 2], is_dirt: impl Fn(i32, i32) -> bool) -> Terrain {
    let material = |x, y| if is_dirt(x, y) { Material::DIRT } else { Material::AIR };
    let mut land = Terrain::from_fn(width as u32, height as u32, material).expect(SIZE_IS_VALID);
    land.set_walls(Sides::ALL);
    land
}

pub fn generated([width, height]: [i32; 2], style: Style) -> Terrain {
    Terrain::generate(width as u32, height as u32, style, 1998).expect(SIZE_IS_VALID)
}

/// Returns the height of gently rolling ground at each column, within 11 pixels of `level`.
pub fn rolling(width: i32, level: i32) -> Vec<i32> {
    let wave = |x: f32| sin_cos(x / 47.0 - 4.6).0 * 9.0 + sin_cos(x / 13.0).0 * 2.0;
    (0..width).map(|x| (level as f32 + wave(x as f32)) as i32).collect()
}

/// Returns the rectangle from one pixel up to, but not including, another.
pub fn between([left, top]: [i32; 2], [right, bottom]: [i32; 2]) -> Rect {
    Rect::new(left, top, right.abs_diff(left), bottom.abs_diff(top))
}
