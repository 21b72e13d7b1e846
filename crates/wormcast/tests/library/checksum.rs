//! What a terrain's checksum covers.

use std::collections::BTreeSet;

use wormcast::{Image, Look, Material, MaterialSpec, Rect, Replace, Sides, Terrain};

fn field() -> Terrain {
    Terrain::from_fn(70, 70, |_, y| if y < 35 { Material::AIR } else { Material::DIRT }).unwrap()
}

fn redefine(land: &mut Terrain, change: fn(MaterialSpec) -> MaterialSpec) {
    land.define(Material::DIRT, change(land.spec(Material::DIRT).clone()));
}

fn checksum_after(change: fn(&mut Terrain)) -> u64 {
    let mut land = field();
    land.checksum();
    change(&mut land);
    land.checksum()
}

#[test]
fn all_that_decides_what_happens_next_changes_it() {
    let changes: [fn(&mut Terrain); 15] = [
        |_| {},
        |land| _ = land.fill(Rect::new(0, 0, 1, 1), Material::ICE, Replace::Air),
        |land| _ = land.pour(Rect::new(0, 0, 1, 1)),
        |land| land.set_walls(Sides { left: true, ..Sides::NONE }),
        |land| land.set_walls(Sides { right: true, ..Sides::NONE }),
        |land| land.set_walls(Sides { top: true, ..Sides::NONE }),
        |land| land.set_walls(Sides { bottom: true, ..Sides::NONE }),
        |land| redefine(land, |spec| spec.with_hardness(11)),
        |land| redefine(land, |spec| spec.with_friction(0.5)),
        |land| redefine(land, |spec| spec.with_restitution(0.5)),
        |land| redefine(land, |spec| spec.with_stops_bodies(false)),
        |land| redefine(land, |spec| spec.with_stops_shots(false)),
        |land| redefine(land, |spec| spec.with_powder(true)),
        // A material that is not yet in the map decides what a fill of it does.
        |land| land.define(Material::custom(0).unwrap(), MaterialSpec::default().with_hardness(11)),
        |land| land.define(Material::custom(1).unwrap(), MaterialSpec::default().with_hardness(11)),
    ];
    assert_eq!(BTreeSet::from(changes.map(checksum_after)).len(), changes.len());
}

#[test]
fn looks_and_names_do_not() {
    let changes: [fn(&mut Terrain); 4] = [
        |land| _ = land.paint(land.bounds(), [1, 2, 3, 255]),
        |land| land.set_art(Image::from_fn(70, 70, |_, _| [9; 4]).ok(), None).unwrap(),
        |land| redefine(land, |spec| spec.with_look(Look::Colour([9; 4]))),
        |land| redefine(land, |spec| spec.with_name("soil".into())),
    ];
    assert_eq!(changes.map(checksum_after), [field().checksum(); 4]);
}
