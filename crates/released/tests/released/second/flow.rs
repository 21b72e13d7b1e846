//! Sand and water.

use wormcast::{Cut, Layer, Look, Material, MaterialSpec, Rect, Replace, Sides, Terrain};

use crate::support::*;

fn tank() -> Terrain {
    let mut land = field();
    land.set_walls(Sides::ALL);
    land
}

fn come_to_rest(land: &mut Terrain) {
    assert!((0..20_000).any(|_| land.flow().at_rest()));
}

#[test]
fn sand_is_soft_ground() {
    let mut land = field_of(Material::SAND);
    assert!(land.is_solid([9, 50], Layer::Bodies) && land.is_solid([9, 50], Layer::Shots));
    let mut carved =
        |strength| land.carve_with(FIELD, Cut::default().with_strength(strength)).total_removed();
    assert_eq!([carved(2), carved(3)], [0, 10_000]);
}

#[test]
fn powders_lie_until_they_flow_and_then_heap_and_sink() {
    let snow = Material::custom(0).unwrap();
    for powder in [Material::SAND, snow] {
        let mut land = tank();
        land.define(snow, MaterialSpec::new("snow", Look::Colour(WHITE)).with_powder(true));
        land.pour(Rect::new(0, 45, 200, 5));
        land.fill(Rect::new(100, 0, 4, 25), powder, Replace::Air);
        assert_eq!(land.material_at([100, 0]), powder);
        come_to_rest(&mut land);
        assert_eq!(
            (count(&land, Rect::new(85, 38, 34, 12), powder), land.water_in(FIELD)),
            (100, 1000)
        );
        assert_eq!([96, 107].map(|x| land.material_at([x, 49])), [powder; 2]);
    }
}

#[test]
fn loosened_ground_falls_and_rests_on_a_box() {
    let mut land = tank();
    land.fill(Rect::new(100, 9, 1, 1), Material::DIRT, Replace::Air);
    land.loosen(Rect::new(90, 0, 20, 20));
    assert!((0..999).any(|_| land.flow_among(&[Rect::new(98, 41, 5, 9)]).at_rest()));
    assert_eq!(land.material_at([100, 40]), Material::SAND);
}

#[test]
fn water_lies_in_air_survives_blasts_is_pushed_aside_and_drains() {
    let mut land = tank();
    let dry = land.checksum();
    land.pour(Rect::new(0, 45, 200, 9));
    assert_eq!([44, 45, 50].map(|y| land.is_water([9, y])), [false, true, false]);
    assert!(land.material_at([9, 45]) == Material::AIR && !land.is_solid([9, 45], Layer::Shots));
    assert!((1..255).contains(&colour(&land, [9, 45])[3]));
    assert_ne!(land.checksum(), dry);

    land.carve(Rect::new(0, 40, 50, 10));
    land.fill(Rect::new(100, 45, 5, 5), Material::ROCK, Replace::Air);
    assert_eq!((land.water_in(FIELD), count(&land, FIELD, Material::ROCK)), (1000, 25));
    land.drain(FIELD);
    assert_eq!(land.water_in(FIELD), 0);
}

#[test]
fn water_levels_through_a_bend_stops_at_a_thin_wall_and_leaves_by_an_open_side() {
    let mut land = tank();
    land.fill(Rect::new(20, 0, 1, 48), Material::ROCK, Replace::Air);
    land.fill(Rect::new(41, 0, 1, 50), Material::ROCK, Replace::Air);
    land.pour(Rect::new(0, 10, 20, 40));
    come_to_rest(&mut land);
    let [left, right] = [5, 35].map(|x| land.water_in(Rect::new(x, 0, 1, 50)));
    assert!(left.abs_diff(right) <= 1);
    assert_eq!(land.water_in(Rect::new(0, 0, 41, 50)), 800);

    land.set_walls(Sides { left: false, ..Sides::ALL });
    come_to_rest(&mut land);
    assert!(land.water_in(FIELD) < 100);
}

#[test]
fn a_clone_a_save_and_a_patch_all_go_on_alike() {
    let (mut land, mut patched) = (tank(), tank());
    land.fill(Rect::new(90, 0, 20, 20), Material::SAND, Replace::Air);
    land.pour(Rect::new(70, 0, 60, 30));
    for _ in 0..10 {
        land.flow();
    }
    patched.apply_patch(&land.patch_since(&patched).unwrap()).unwrap();
    let saved = Terrain::from_wcmap_within(&land.to_wcmap().unwrap(), 1 << 24).unwrap();
    let ends = [land.clone(), patched, saved, land].map(|mut copy| {
        for _ in 0..40 {
            copy.flow();
        }
        copy.checksum()
    });
    assert_eq!(ends, [ends[0]; 4]);
}
