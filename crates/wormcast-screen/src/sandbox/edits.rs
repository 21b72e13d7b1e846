//! What the user did to one reading of a picture, to be done again to another.

use wormcast::{Mask, Shape, Terrain};

#[derive(Clone)]
pub struct Edits {
    pub before: Terrain,
    pub after: Terrain,
}

impl Edits {
    /// Changes the same pixels of `map`. Scorch marks come only where it has the same material.
    pub fn repeat_on(&self, map: &mut Terrain) {
        let Self { before, after } = self;
        for area in after.changed_since(before) {
            let mask_of = |is_set: &dyn Fn([i32; 2]) -> bool| {
                Mask::from_fn(area.width, area.height, |x, y| is_set([area.x + x, area.y + y]))
                    .expect("it is part of a map")
            };
            let ground = mask_of(&|pixel| {
                let material = after.material_at(pixel);
                material != before.material_at(pixel)
                    || (material == map.material_at(pixel)
                        && after.colour_at(pixel) != before.colour_at(pixel))
            });
            let poured = mask_of(&|pixel| after.is_water(pixel) && !before.is_water(pixel));
            let drained = mask_of(&|pixel| before.is_water(pixel) && !after.is_water(pixel));
            let corner = [area.x, area.y];
            map.drain(Shape::mask(&drained, corner));
            map.restore(Shape::mask(&ground, corner), after);
            map.pour(Shape::mask(&poured, corner));
        }
    }
}
