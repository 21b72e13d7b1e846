//! The rope.

use wormcast::{Body, Layer, Material, Rect, Replace, Rope, Terrain, Walker};

/// A worm that hangs straight down from a ceiling of dirt.
fn hanging() -> (Terrain, Body, Rope) {
    let mut land = Terrain::new(200, 150).unwrap();
    land.fill(Rect::new(0, 0, 200, 10), Material::DIRT, Replace::Air);
    let worm = Body::new([98, 80], [5, 9]);
    assert!(Rope::cast(&land, &worm, [100, 149], Layer::Bodies).is_none());
    let rope = Rope::cast(&land, &worm, [100, 0], Layer::Bodies).unwrap();
    (land, worm, rope)
}

#[test]
fn it_hangs_a_body_by_its_middle_and_winds_it_up() {
    let (land, mut worm, mut rope) = hanging();
    assert_eq!(rope.points().last(), Some([100, 84]));
    for _ in 0..40 {
        rope.wind(0.5);
        rope.step(&land, &Walker::default(), &mut worm, 0.0);
    }
    assert!(rope.holds() && (58..=62).contains(&worm.pixel[1]));
}

#[test]
fn it_wraps_round_a_corner_and_slips_off_when_that_is_blown_away() {
    let (mut land, mut worm, mut rope) = hanging();
    let peg = Rect::new(104, 40, 4, 4);
    land.fill(peg, Material::DIRT, Replace::Air);
    worm.push([2.0, 0.0]);
    for _ in 0..15 {
        rope.step(&land, &Walker::default(), &mut worm, 0.03);
    }
    assert!(rope.points().count() > 2);
    land.carve(peg);
    rope.step(&land, &Walker::default(), &mut worm, 0.03);
    assert_eq!((rope.holds(), rope.points().count()), (true, 2));
}

#[test]
fn it_lets_go_when_its_hook_goes() {
    let (mut land, mut worm, mut rope) = hanging();
    land.carve(Rect::new(90, 0, 20, 10));
    rope.step(&land, &Walker::default(), &mut worm, 0.0);
    assert!(!rope.holds());
}
