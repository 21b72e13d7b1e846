//! The bytes of a sheet's textures.

use wormcast::{Material, Rect, Terrain};

/// Returns the colours of `area`. For a sampler that blends, a transparent pixel takes the colour of a
/// neighbour, so that edges get no dark fringe.
pub fn colours(terrain: &Terrain, area: Rect, is_smooth: bool) -> Vec<u8> {
    let mut rgba = Vec::new();
    let around = terrain.write_rgba(area.grown(is_smooth.into()), &mut rgba);
    if !is_smooth {
        return rgba;
    }
    let colour = |[x, y]: [i32; 2]| -> [u8; 4] {
        rgba.as_chunks().0
            [(y - around.y) as usize * around.width as usize + (x - around.x) as usize]
    };
    let bled = |pixel @ [x, y]: [i32; 2]| match colour(pixel) {
        [.., 0] => {
            let mut near = Rect::new(x, y, 1, 1).grown(1).intersection(around).pixels().map(colour);
            near.find(|near| near[3] != 0).map_or([0; 4], |[r, g, b, _]| [r, g, b, 0])
        }
        own => own,
    };
    area.pixels().flat_map(bled).collect()
}

/// Returns two bytes for each pixel of `area`: its material's ID, and its fluid's plus one, or zero.
pub fn substances(terrain: &Terrain, area: Rect) -> Vec<u8> {
    let mut materials = Vec::new();
    terrain.write_materials(area, &mut materials);
    let both = |(pixel, material): (_, Material)| {
        let fluid = (material == Material::AIR).then(|| terrain.fluid_at(pixel)).flatten();
        [material.id(), fluid.map_or(0, |fluid| fluid.id() + 1)]
    };
    area.pixels().zip(materials).flat_map(both).collect()
}
