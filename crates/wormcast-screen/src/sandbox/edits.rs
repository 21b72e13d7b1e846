//! What the user did to one reading of a picture, to be done again to another.

use wormcast::{Fluid, Mask, Shape, Terrain};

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
            let corner = [area.x, area.y];
            let changes = |from: &Terrain, to: &Terrain| {
                let has = |fluid: &Fluid| to.amount_in(area, *fluid) > 0;
                let is_new = |fluid, pixel| {
                    to.fluid_at(pixel) == Some(fluid) && from.fluid_at(pixel) != Some(fluid)
                };
                Fluid::all()
                    .filter(has)
                    .map(|fluid| (fluid, mask_of(&|pixel| is_new(fluid, pixel))))
                    .collect::<Vec<_>>()
            };
            for (fluid, drained) in changes(after, before) {
                map.drain_fluid(Shape::mask(&drained, corner), fluid);
            }
            map.restore(Shape::mask(&ground, corner), after);
            for (fluid, poured) in changes(before, after) {
                map.add(Shape::mask(&poured, corner), fluid);
            }
        }
    }
}
