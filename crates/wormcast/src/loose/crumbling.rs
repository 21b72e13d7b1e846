//! Burning ground breaks up when it lands.

use crate::edit::Shape;
use crate::islands::Sprite;
use crate::material::{Material, MaterialSet, Reaction, Substance};
use crate::terrain::Terrain;

/// Loosens the pixels of a chunk, which lies at `at`, whose material air uses up.
pub fn crumble(terrain: &mut Terrain, sprite: &Sprite, at: [i32; 2]) {
    for (material, part) in &sprite.parts {
        let burning = Substance::from(*material);
        let burns_away = |own: Reaction| {
            own.from == burning
                && own.to != burning
                && own.other.is_some_and(|other| other.0 == Substance::AIR)
        };
        if terrain.reactions().iter().any(|&own| burns_away(own) || burns_away(own.reversed())) {
            let others = MaterialSet::NON_AIR.without(MaterialSet::of(*material));
            let spared = others.or(MaterialSet::of(Material::AIR));
            terrain.fill_sparing(Shape::mask(part, at), material.loose(), spared, None);
        }
    }
}
