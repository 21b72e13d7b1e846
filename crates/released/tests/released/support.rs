//! Scenes, made only of calls that the first release's manual shows.

use wormcast::{Image, Material, Rect, Terrain};

/// All of a `field`.
pub const FIELD: Rect = Rect::new(0, 0, 200, 100);

pub const BROWN: [u8; 4] = [150, 90, 40, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const BLACK: [u8; 4] = [0, 0, 0, 255];
pub const MAGENTA: [u8; 4] = [255, 0, 255, 255];
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const CLEAR: [u8; 4] = [0; 4];

/// Air, over `ground` from row 50 down.
pub fn field_of(ground: Material) -> Terrain {
    Terrain::from_fn(200, 100, |_, y| if y < 50 { Material::AIR } else { ground }).unwrap()
}

pub fn field() -> Terrain {
    field_of(Material::DIRT)
}

/// Dirt from the row that `level` gives for each column.
pub fn hill(level: impl Fn(i32) -> i32) -> Terrain {
    let material = |x, y| if y < level(x) { Material::AIR } else { Material::DIRT };
    Terrain::from_fn(200, 100, material).unwrap()
}

/// A picture one pixel high.
pub fn row(colours: &[[u8; 4]]) -> Image {
    Image::new(colours.len() as u32, 1, colours.concat()).unwrap()
}

pub fn top_row<const N: usize>(land: &Terrain) -> [Material; N] {
    std::array::from_fn(|x| land.material_at([x as i32, 0]))
}

pub fn rgba(land: &Terrain, area: Rect) -> Vec<u8> {
    let mut rgba = Vec::new();
    land.write_rgba(area, &mut rgba);
    rgba
}

pub fn colour(land: &Terrain, [x, y]: [i32; 2]) -> [u8; 4] {
    rgba(land, Rect::new(x, y, 1, 1)).try_into().unwrap()
}

pub fn pixels(area: Rect) -> impl Iterator<Item = [i32; 2]> {
    let Rect { x, y, width, height } = area;
    (y..y + height as i32).flat_map(move |y| (x..x + width as i32).map(move |x| [x, y]))
}

pub fn count(land: &Terrain, area: Rect, material: Material) -> usize {
    pixels(area).filter(|&pixel| land.material_at(pixel) == material).count()
}

pub fn covers(areas: &[Rect], pixel: [i32; 2]) -> bool {
    areas.iter().any(|&area| pixels(area).any(|inside| inside == pixel))
}

pub fn sample_path(name: &str) -> String {
    format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))
}

pub fn sample(name: &str) -> Vec<u8> {
    std::fs::read(sample_path(name)).unwrap()
}
