//! Pixels that fly.

use wormcast::limits::MAX_FLYING_PIXELS;
use wormcast::{Body, Breaker, Cut, Debris, Layer, Material, Rect, Stamp};

use super::{after, count, extent, room, run};

#[test]
fn a_nugget_that_is_dug_free_falls_as_debris() {
    let mut land = room(&[
        (Rect::new(0, 40, 50, 4), Material::DIRT),
        (Rect::new(50, 40, 5, 4), Material::ICE),
    ]);
    assert_eq!(after(&mut land, |land| land.carve(Rect::new(0, 40, 50, 4))), []);
    assert!(count(&land, Material::ICE) == 20 && extent(&land, Material::ICE).y > 170);
}

#[test]
fn a_blast_throws_its_share_which_lands_as_it_was_and_not_in_a_body() {
    let ground = Rect::new(0, 120, 300, 60);
    let mut land = room(&[(ground, Material::ICE)]);
    land.paint(ground, [1, 2, 3, 255]);
    let mut breaker = Breaker::new(&land).with_debris_share(0.5);
    let removed =
        breaker.blast(&mut land, &Stamp::crater(25), [150, 120], Cut::default()).total_removed();
    let thrown = breaker.debris().len() as u64;
    assert!(thrown.abs_diff(removed / 2) < removed / 10);
    assert_eq!(breaker.material_counts(), [(Material::ICE, thrown)]);

    let mut bodies = [Body::new([190, 111], [5, 9])];
    run(&mut breaker, &mut land, &mut bodies);
    assert_eq!(count(&land, Material::ICE), ground.pixel_count() - removed + thrown);
    assert!(!land.overlaps(bodies[0].area(), Layer::Bodies));
    let heaped: Vec<_> = Rect::new(0, 0, 300, 120)
        .pixels()
        .filter(|&pixel| land.is_solid(pixel, Layer::Bodies))
        .collect();
    assert!(
        heaped.len() > 50 && heaped.iter().all(|&pixel| land.colour_at(pixel) == [1, 2, 3, 255])
    );
}

#[test]
fn debris_can_be_collected_and_no_more_than_the_limit_flies() {
    let mut breaker = Breaker::new(&room(&[]));
    let ore = |x| Debris::new([x, 50], Material::ICE, [9; 4]);
    breaker.throw([ore(10), ore(90)], [0, 0], 1.0);
    assert_eq!(breaker.collect(Rect::new(0, 0, 50, 99)), [ore(10)]);
    assert_eq!(breaker.throw(std::iter::repeat(ore(5)), [0, 0], 1.0), MAX_FLYING_PIXELS - 1);
}

#[test]
fn debris_rests_in_sealed_water_and_falls_back_from_far_above_the_map() {
    let pebbles =
        |y| (990..1010).map(move |x| wormcast::Debris::new([x, y], Material::ICE, [255; 4]));
    let mut sealed = wormcast::Terrain::new(2000, 40).unwrap();
    sealed.set_walls(wormcast::Sides::ALL);
    let mut open = sealed.clone();
    open.set_walls(wormcast::Sides { top: false, ..wormcast::Sides::ALL });
    sealed.pour(sealed.bounds());
    for (land, landed) in [(&mut sealed, 0), (&mut open, 20)] {
        let (mut breaker, water) = (Breaker::new(land), land.water_in(land.bounds()));
        breaker.throw(pebbles(30), [1000, 39], 8.0);
        run(&mut breaker, land, &mut []);
        assert_eq!(
            (count(land, Material::ICE), breaker.debris().len() as u64),
            (landed, 20 - landed)
        );
        assert_eq!(land.water_in(land.bounds()), water);
    }
}
