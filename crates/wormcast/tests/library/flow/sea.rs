//! The sea beyond a map's open sides.

use wormcast::{Body, Walker};

use super::*;

/// An island from column 100 to 200, with a sealed cave in it.
fn island() -> Terrain {
    let mut land = dirt_where(300, 200, |x, y| (100..200).contains(&x) && y >= 100);
    land.carve(Rect::new(130, 160, 40, 20));
    land.set_sea_level(Some(150));
    land
}

#[test]
fn it_stays_runs_into_a_cave_that_is_opened_and_takes_what_is_poured_in() {
    let mut land = island();
    assert!(land.flow().at_rest() && total(&land, Fluid::WATER) == 200 * 50);
    land.carve(Rect::new(100, 170, 30, 5));
    land.pour(Rect::new(10, 10, 50, 50));
    settle(&mut land);
    assert_eq!(total(&land, Fluid::WATER), 200 * 50 + 150 + 800);
}

#[test]
fn it_rises_and_falls() {
    let mut land = island();
    land.set_sea_level(Some(90));
    assert_eq!(levels(&land, 0..300), [90; 300]);
    land.set_sea_level(Some(170));
    settle(&mut land);
    assert_eq!(levels(&land, (0..100).chain(200..300)), [170; 200]);
    land.set_sea_level(None);
    settle(&mut land);
    assert_eq!(total(&land, Fluid::WATER), 0);
}

#[test]
fn a_body_floats_on_it_beyond_the_map_unless_a_wall_is_there() {
    let mut land = island();
    let mut body = Body::new([-80, 100], [5, 10]);
    (0..900).for_each(|_| {
        _ = Walker::default().with_buoyancy(2.0).with_water_drag(0.1).step(&land, &mut body, 0.0)
    });
    assert_eq!(body.pixel[1], 145);
    land.set_walls(Sides { left: true, ..Sides::NONE });
    assert_eq!([-80, 380].map(|x| land.is_water([x, 160])), [false, true]);
}

#[test]
fn it_falls_between_two_walls_and_is_no_floor_when_it_is_below_the_map() {
    let mut land = Terrain::new(64, 64).unwrap();
    land.set_walls(Sides { bottom: false, ..Sides::ALL });
    for level in [20, 50, 64] {
        land.set_sea_level(Some(level));
        settle(&mut land);
        assert_eq!(total(&land, Fluid::WATER), 64 * (64 - level as u64));
    }
    land.add(Rect::new(9, 9, 9, 9), Material::SAND);
    settle(&mut land);
    assert_eq!(total(&land, Material::SAND), 0);
}
