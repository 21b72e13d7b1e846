//! The built-in substances, and tables of one's own.

use wormcast::ErrorKind;

use super::*;

#[test]
fn liquids_settle_in_layers_and_oil_does_not_pass_under_a_wall() {
    let mut land = walled(dirt_where(81, 100, |x, y| x == 40 && y < 95));
    land.pour(Rect::new(0, 70, 81, 30));
    land.add(Rect::new(0, 50, 40, 10), Fluid::OIL);
    land.pour(Rect::new(0, 10, 40, 10));
    settle(&mut land);
    let oil = land.bounds().pixels().filter(|&pixel| land.fluid_at(pixel) == Some(Fluid::OIL));
    assert_eq!(oil.filter(|&[x, y]| x < 40 && !land.is_water([x, y - 1])).count(), 400);
    assert!(levels(&land, 41..81)[0] <= 61);
}

#[test]
fn a_viscous_liquid_spreads_more_slowly() {
    let [water, lava] = [Fluid::WATER, Fluid::LAVA].map(|fluid| {
        let mut land = tank(400, 60);
        land.add(Rect::new(0, 20, 40, 40), fluid);
        run(&mut land, 40);
        land.amount_in(Rect::new(0, 59, 400, 1), fluid) - 40
    });
    assert!(lava > 5 && water > 2 * lava, "{water} and {lava}");
}

#[test]
fn a_film_of_oil_burns_from_end_to_end() {
    for x in [0, 77, 150] {
        let mut land = tank(300, 40);
        land.add(Rect::new(0, 39, 300, 1), Fluid::OIL);
        land.ignite(Shape::circle([x, 39], 4));
        settle(&mut land);
        assert_eq!(total(&land, Fluid::OIL) + total(&land, Fluid::BURNING_OIL), 0, "from {x}");
    }
}

#[test]
fn gas_rises_spreads_and_fades() {
    let mut land = tank(100, 100);
    land.add(Rect::new(45, 80, 10, 20), Fluid::SMOKE);
    run(&mut land, 80);
    let [high, inside] = [Rect::new(0, 0, 100, 75), Rect::new(45, 0, 10, 100)]
        .map(|area| land.amount_in(area, Fluid::SMOKE));
    let left = total(&land, Fluid::SMOKE);
    assert!(
        (50..130).contains(&left) && high > left * 9 / 10 && inside < left * 9 / 10,
        "{left} {high} {inside}"
    );
    settle(&mut land);
    assert_eq!(land, tank(100, 100));
}

#[test]
fn fire_spreads_over_what_burns_gives_smoke_and_burns_out() {
    for fuel in [Material::WOOD.into(), Material::GUNPOWDER.into(), Substance::from(Fluid::OIL)] {
        let mut land = tank(150, 60);
        land.add(Rect::new(0, 54, 150, 6), fuel);
        assert_eq!(land.ignite(Rect::new(0, 50, 5, 10)), 30);
        run(&mut land, 100);
        assert!(total(&land, Fluid::SMOKE) > 0 && !land.reacted().is_empty());
        assert!(
            land.reacted().iter().all(|event| event.area.x < 140 || fuel != Material::WOOD.into())
        );
        settle(&mut land);
        assert_eq!(land, tank(150, 60), "{fuel:?}");
    }
}

#[test]
fn water_quenches_a_fire() {
    let mut land = tank(100, 60);
    land.add(Rect::new(0, 54, 100, 6), Material::WOOD);
    land.ignite(Rect::new(40, 54, 20, 2));
    land.pour(Rect::new(0, 30, 100, 24));
    settle(&mut land);
    assert!(total(&land, Material::WOOD) > 300 && total(&land, Material::CHARCOAL) > 10);
}

#[test]
fn lava_and_water_make_stone_and_steam() {
    let mut land = tank(100, 100);
    land.pour(Rect::new(0, 70, 100, 30));
    land.add(Rect::new(45, 40, 10, 20), Fluid::LAVA);
    run(&mut land, 40);
    assert!(total(&land, Fluid::STEAM) > 0);
    settle(&mut land);
    assert_eq!(
        [land.amount_in(Rect::new(0, 80, 100, 20), Material::STONE), total(&land, Fluid::WATER)],
        [200, 2800]
    );
}

#[test]
fn acid_eats_dirt_spares_rock_and_is_used_up() {
    let mut land = walled(dirt_where(100, 100, |_, y| y >= 30));
    land.fill(Rect::new(45, 32, 10, 10), Material::ROCK, Replace::Everything);
    land.add(Rect::new(40, 10, 20, 20), Fluid::ACID);
    settle(&mut land);
    assert!(
        (5500..6600).contains(&total(&land, Material::DIRT)) && total(&land, Fluid::ACID) <= 10
    );
    assert_eq!(total(&land, Material::ROCK), 100);
}

#[test]
fn a_reaction_has_its_chance_whichever_way_round_it_is_written() {
    let grass = Material::custom(0).unwrap();
    let grows = Reaction::new((Material::DIRT, Material::AIR), (grass, Material::AIR), 1.0 / 64.0);
    let reversed =
        Reaction::new((Material::AIR, Material::DIRT), (Material::AIR, grass), 1.0 / 64.0);
    for reaction in [grows, reversed] {
        let mut land = dirt_where(4000, 70, |_, y| y >= 64);
        land.set_reactions(&[reaction]).unwrap();
        run(&mut land, 44);
        // Half of the surface, by then.
        assert!((1850..2200).contains(&total(&land, grass)), "{}", total(&land, grass));
        settle(&mut land);
        assert_eq!(total(&land, grass), 4000);
    }
}

#[test]
fn a_bad_table_is_refused_with_its_cause() {
    let mut land = tank(9, 9);
    let (oil, air) = (Fluid::OIL, Material::AIR);
    let good = Reaction::new((oil, air), (air, air), 0.5);
    for (bad, cause) in [
        (Reaction::decay(oil, air, 0.0), "has the chance 0"),
        (Reaction::decay(oil, air, f32::NAN), "has the chance NaN"),
        (Reaction::decay(oil, oil, 0.5), "changes nothing"),
        (Reaction::new((oil, air), (air, oil), 0.5), "only swaps"),
        (Reaction::decay(air, oil, 0.5), "starts from air alone"),
        (Reaction::new((air, oil), (air, air), 0.1), "repeats the one at index 0"),
    ] {
        let error = land.set_reactions(&[good, bad]).unwrap_err().to_string();
        assert!(error.contains(&format!("at index 1 {cause}")), "{error}");
    }
    assert_eq!(land.set_reactions(&[good; 257]).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(land, tank(9, 9));
    let built_in = land.reactions().to_vec();
    land.set_reactions(&[good]).unwrap();
    assert_ne!(land.checksum(), tank(9, 9).checksum());
    land.set_reactions(&built_in).unwrap();
    assert_eq!(land.checksum(), tank(9, 9).checksum());
}

#[cfg(feature = "physics")]
#[test]
fn a_burnt_beam_drops_what_it_held_and_embers_that_fall_into_water_sink_as_charcoal() {
    // Some of these fall level, and some land on one end.
    for shift in 0..6 {
        let mut land = tank(200, 150);
        land.add(Rect::new(0, 50, 200, 8), Material::WOOD);
        land.add(Rect::new(90, 35, 20, 15), Material::STONE);
        land.pour(Rect::new(0, 110, 200, 40));
        let mut breaker = wormcast::Breaker::new(&land);
        for x in [20 + 3 * shift, 180 - shift] {
            land.ignite(Shape::circle([x, 54], 6));
        }
        assert!((0..5000).any(|_| {
            let flow = land.flow();
            breaker.step(&mut land, []);
            // The whole lake rises by about eight rows, and no water climbs a slanted beam.
            assert_eq!(land.water_in(Rect::new(0, 0, 200, 95)), 0, "shifted by {shift}");
            flow.at_rest() && breaker.at_rest()
        }));
        let bed = Rect::new(0, 120, 200, 30);
        assert_eq!(land.amount_in(bed, Material::STONE), 300, "shifted by {shift}");
        let charcoal = land.amount_in(land.bounds(), Material::CHARCOAL);
        assert!(charcoal > 0 && land.amount_in(bed, Material::CHARCOAL) == charcoal);
    }
}

#[test]
fn loosened_ground_stays_loose_when_it_is_lit_and_when_it_is_quenched() {
    let mut land = tank(100, 100);
    let heap = Rect::new(40, 30, 20, 10);
    land.add(heap, Material::WOOD);
    land.loosen(heap);
    land.pour(Rect::new(0, 50, 100, 50));
    assert_eq!(land.ignite(heap), 200);
    assert!(heap.pixels().all(|pixel| land.is_powder(pixel)));
    settle(&mut land);
    let charcoal = land.amount_in(land.bounds(), Material::CHARCOAL);
    assert!(charcoal > 100, "{charcoal}");
    assert_eq!(land.amount_in(Rect::new(0, 85, 100, 15), Material::CHARCOAL), charcoal);
}

#[test]
fn painted_grains_keep_their_paint_among_plain_ones() {
    const RED: [u8; 4] = [255, 0, 1, 255];
    let mut land = tank(200, 200);
    land.add(Rect::new(40, 0, 50, 90), Material::STONE);
    land.loosen(land.bounds());
    let spots = [[45, 5], [62, 62], [80, 30]];
    spots.into_iter().for_each(|[x, y]| _ = land.paint(Rect::new(x, y, 4, 4), RED));
    while !land.flow().at_rest() {
        let red = crate::support::rgba(&land)
            .as_chunks()
            .0
            .iter()
            .filter(|&&colour| colour == RED)
            .count();
        assert_eq!(red, 48);
    }
}
