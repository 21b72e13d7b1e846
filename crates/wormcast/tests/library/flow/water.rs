//! Water among edits and movers.

use wormcast::{Body, Flight, IslandSearch, Shell, Style, Walker};

use super::*;

#[test]
fn water_drains_off_an_open_side_and_a_carve_wakes_what_lay_on_it() {
    let mut land = dirt_where(200, 140, |x, y| y >= 128 || x == 0 || x == 128);
    let poured = land.pour(Rect::new(1, 100, 127, 28));
    land.fill(Rect::new(150, 63, 9, 1), Material::DIRT, Replace::Air);
    land.fill(Rect::new(154, 62, 1, 1), Material::SAND, Replace::Air);
    assert!(land.flow().at_rest());
    land.carve(Rect::new(154, 63, 1, 1));
    assert_eq!(land.flow().sand, 1);
    land.carve(Rect::new(0, 0, 1, 128));
    let drained: u64 = (0..2000).map(|_| land.flow().drained_water).sum();
    // A film stays where it cannot see the edge.
    assert!(drained + total(&land, Fluid::WATER) == poured && poured - drained <= 64);
}

#[test]
fn water_survives_blasts_holds_nothing_up_and_makes_way_for_a_fill() {
    let mut land = dirt_where(130, 100, |x, y| y >= 90 || !(5..125).contains(&x));
    let poured = land.pour(Rect::new(0, 50, 130, 50));
    land.carve(Shape::circle([60, 70], 15));
    let girder = Rect::new(40, 60, 50, 8);
    assert_eq!(land.fill(girder, Material::DIRT, Replace::Air).added(), 400);
    assert_eq!([land.water_in(girder), land.water_in(land.bounds())], [0, poured]);
    assert_eq!(land.islands(girder, IslandSearch::default()).len(), 1);

    let mut sealed = walled(Terrain::new(20, 20).unwrap());
    sealed.pour(Rect::new(0, 1, 20, 19));
    assert_eq!(sealed.fill(Rect::new(5, 5, 10, 10), Material::DIRT, Replace::Air).added(), 20);
    assert_eq!(sealed.water_in(sealed.bounds()), 380);
}

#[test]
fn checksums_cover_water_and_forget_it_once_it_has_gone() {
    let mut land = dirt_where(600, 100, |_, y| y > 50);
    let mut checksums = vec![land.checksum()];
    for x in [3, 67, 515] {
        land.pour(Rect::new(x, 3, 1, 1));
        checksums.push(land.checksum());
        land.flow();
        checksums.push(land.checksum());
    }
    assert_eq!(checksums.iter().collect::<std::collections::BTreeSet<_>>().len(), 7);
    land.drain(land.bounds());
    settle(&mut land);
    assert_eq!(land.checksum(), checksums[0]);
}

#[test]
fn movers_float_sink_and_are_slowed_as_their_settings_say() {
    let mut lake = walled(Terrain::new(60, 200).unwrap());
    let dry = lake.clone();
    lake.pour(Rect::new(0, 100, 60, 100));
    let depth = |land: &Terrain, walker: Walker, ticks| {
        let mut body = Body::new([20, 80], [5, 10]);
        (0..ticks).for_each(|_| _ = walker.step(land, &mut body, 0.0));
        body.position()[1]
    };
    let plain = Walker::default().with_buoyancy(0.0).with_water_drag(0.0);
    let slowed = plain.with_water_drag(0.1);
    assert_eq!(depth(&lake, plain, 40), depth(&dry, plain, 40));
    assert!(depth(&lake, slowed, 40) < depth(&dry, slowed, 40) - 10.0);
    assert!(depth(&lake, slowed.with_buoyancy(0.5), 900) >= 190.0);
    assert!((depth(&lake, slowed.with_buoyancy(2.0), 900) - 95.0).abs() < 1.5);

    let cork = Flight::default().with_buoyancy(2.0).with_water_drag(0.1);
    let mut shell = Shell::new([20, 150], [0.0; 2]);
    (0..900).for_each(|_| _ = cork.step(&lake, &mut shell));
    assert!((shell.position()[1] - 100.0).abs() < 2.0);
}

#[test]
fn a_map_of_lakes_has_sand_and_water_and_is_at_rest() {
    for seed in 0..20 {
        let mut land = Terrain::generate(800, 450, Style::Lakes, seed).unwrap();
        assert!(land.water_in(land.bounds()) > 2000 && sand_in(&land, land.bounds()) > 500);
        assert!(land.flow().at_rest(), "seed {seed}");
    }
}

#[test]
fn a_spill_under_water_raises_the_lake() {
    let mut land = tank(100, 200);
    land.pour(Rect::new(0, 50, 100, 150));
    assert_eq!(land.spill(Rect::new(40, 170, 10, 10), Fluid::WATER), 100);
    settle(&mut land);
    assert_eq!(levels(&land, 0..100), [49; 100]);
}

#[test]
fn each_liquid_lifts_and_slows_a_mover_by_its_own_figures() {
    let depth = |fluid, buoyancy, ticks| {
        let mut lake = tank(60, 200);
        lake.add(Rect::new(0, 50, 60, 150), fluid);
        let walker = Walker::default().with_buoyancy(buoyancy).with_water_drag(0.05);
        let mut body = Body::new([20, 60], [5, 10]);
        (0..ticks).for_each(|_| _ = walker.step(&lake, &mut body, 0.0));
        body.pixel[1]
    };
    assert_eq!(
        [Fluid::WATER, Fluid::OIL, Fluid::LAVA].map(|fluid| depth(fluid, 1.1, 2000) < 50),
        [true, false, true]
    );
    assert!(depth(Fluid::LAVA, 0.0, 60) + 30 < depth(Fluid::WATER, 0.0, 60));
    assert_eq!(depth(Fluid::SMOKE, 2.0, 60), 190);
}

#[test]
fn a_fill_or_a_spill_across_a_wall_leaves_each_pool_its_own_water() {
    let mut land = walled(dirt_where(101, 100, |x, _| x == 50));
    let sides = [Rect::new(0, 0, 50, 100), Rect::new(51, 0, 50, 100)];
    land.pour(Rect { y: 20, ..sides[0] });
    land.pour(Rect { y: 60, ..sides[1] });
    land.fill(Rect::new(40, 80, 21, 5), Material::ROCK, Replace::Air);
    land.spill(Rect::new(45, 90, 11, 2), Fluid::WATER);
    assert_eq!(sides.map(|side| land.water_in(side)), [4010, 2010]);
}

#[test]
fn draining_a_falling_drop_leaves_the_map_at_rest() {
    let mut land = Terrain::new(20, 20).unwrap();
    land.pour(Rect::new(5, 5, 1, 1));
    assert_eq!((land.flow().water, land.drain(land.bounds())), (1, 1));
    assert!(land.flow().at_rest());
}
