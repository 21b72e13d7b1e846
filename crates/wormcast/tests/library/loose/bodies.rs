//! Bodies on chunks, under them, and in new ground.

use wormcast::{Body, Breaker, FallEvent, Layer, Material, Rect, Replace, Terrain, Walker};

use super::{count, room, run};

/// A slab of ice from column 50 to 150 that has just been cut loose at row 40.
fn falling_slab() -> (Terrain, Breaker) {
    let mut land = room(&[(Rect::new(0, 40, 150, 10), Material::ICE)]);
    let breaker = Breaker::new(&land);
    land.carve(Rect::new(0, 40, 50, 10));
    (land, breaker)
}

#[test]
fn a_body_rides_a_chunk_and_can_walk_on_it_all_the_way_down() {
    let (mut land, mut breaker) = falling_slab();
    let mut worm = Body::new([60, 31], [5, 9]);
    for tick in 0..100 {
        breaker.step(&mut land, [&mut worm]);
        assert!(Walker::default().step(&land, &mut worm, 0.5).ground.is_some(), "{tick}");
    }
    assert!(worm.pixel[1] == 161 && worm.pixel[0] > 75, "{worm:?}");
}

#[test]
fn a_body_under_the_edge_of_a_chunk_is_struck_and_pushed_aside() {
    let (mut land, mut breaker) = falling_slab();
    let mut bodies = [Body::new([144, 171], [5, 9])];
    let events = run(&mut breaker, &mut land, &mut bodies);
    let is_blow = |event: &FallEvent| matches!(event, FallEvent::Struck { body: 0, pixels: 1000, speed, .. } if *speed > 4.0);
    assert!(events.iter().any(is_blow) && !events.contains(&FallEvent::Crushed { body: 0 }));
    assert!(bodies[0].pixel[0] >= 150 && !land.overlaps(bodies[0].area(), Layer::Bodies));
}

#[test]
fn a_body_with_no_way_out_is_reported_and_no_ground_is_lost() {
    let (mut land, mut breaker) = falling_slab();
    land.fill(Rect::new(0, 20, 300, 1), Material::ROCK, Replace::Air);
    let mut bodies = [Body::new([200, 171], [5, 9]), Body::new([98, 171], [5, 9])];
    let events = run(&mut breaker, &mut land, &mut bodies);
    let is_inside = land.overlaps(bodies[1].area(), Layer::Bodies);
    assert!(events.iter().any(|event| matches!(event, FallEvent::Struck { body: 1, .. })));
    assert_eq!(events.last() == Some(&FallEvent::Crushed { body: 1 }), is_inside);
    assert!(
        !events.contains(&FallEvent::Crushed { body: 0 }) && count(&land, Material::ICE) == 1000
    );
}

#[test]
fn a_fill_pushes_a_body_out_or_reports_it() {
    for (fill, is_crushed) in
        [(Rect::new(90, 175, 30, 5), false), (Rect::new(20, 100, 200, 80), true)]
    {
        let mut land = room(&[]);
        let (mut breaker, mut worm) = (Breaker::new(&land), Body::new([100, 171], [5, 9]));
        land.fill(fill, Material::DIRT, Replace::Air);
        let events = breaker.step(&mut land, [&mut worm]);
        assert_eq!(events == [FallEvent::Crushed { body: 0 }], is_crushed);
        assert_eq!(worm.pixel, [100, if is_crushed { 171 } else { 166 }]);
    }
}

#[test]
fn a_body_is_never_pushed_through_a_wall() {
    let cell = Rect::new(100, 171, 5, 9);
    let mut land = room(&[(cell.grown(1), Material::ROCK), (cell, Material::AIR)]);
    let (mut breaker, mut worm) = (Breaker::new(&land), Body::new([100, 171], [5, 9]));
    land.fill(cell, Material::DIRT, Replace::Air);
    assert_eq!(breaker.step(&mut land, [&mut worm]), [FallEvent::Crushed { body: 0 }]);
}
