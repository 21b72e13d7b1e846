//! The table of materials, and those of one's own.

use wormcast::{Cut, Layer, Look, Material, MaterialSpec, Rect, Replace};

use crate::support::*;

#[test]
fn materials_stop_and_resist_as_their_table_says() {
    for (material, stops, hardness) in [
        (Material::DIRT, [true, true], Some(10)),
        (Material::ROCK, [true, true], None),
        (Material::LOOSE_DIRT, [false, true], Some(5)),
        (Material::BARRIER, [true, false], None),
        (Material::ICE, [true, true], Some(10)),
        (Material::BOUNCY, [true, true], Some(10)),
    ] {
        let land = field_of(material);
        let solid = |pixel| [Layer::Bodies, Layer::Shots].map(|layer| land.is_solid(pixel, layer));
        assert_eq!([solid([9, 49]), solid([9, 50])], [[false; 2], stops]);
        let weakest = (0..=255).find(|&strength| {
            let mut cut = Cut::default();
            cut.strength = strength;
            land.clone().carve_with(Rect::new(9, 50, 1, 1), cut).total_removed() == 1
        });
        assert_eq!(weakest, hardness, "{material:?}");
    }
}

#[test]
fn define_changes_a_material_or_adds_one_of_48() {
    let mut spec = MaterialSpec::new("fog", Look::Colour(RED));
    (spec.stops_bodies, spec.stops_shots) = (false, true);
    (spec.hardness, spec.friction, spec.restitution) = (1, 0.5, 0.25);
    for material in [Material::ROCK, Material::custom(47).unwrap()] {
        let mut land = field();
        land.define(material, spec.clone());
        land.fill(Rect::new(0, 0, 2, 2), material, Replace::Air);
        assert_eq!(colour(&land, [1, 1]), RED);
        assert!(!land.is_solid([1, 1], Layer::Bodies) && land.is_solid([1, 1], Layer::Shots));
        assert_eq!(land.carve(Rect::new(0, 0, 9, 9)).removed(material), 4);
    }
}
