//! Bodies and shells, and what is guaranteed of them.

use wormcast::{
    Body, Bounce, Flight, Layer, Material, Rect, Replace, Shell, Side, Sides, Terrain, Walker,
};

use crate::support::*;

fn walked(land: &Terrain, mut body: Body, walk: f32, ticks: u32) -> Body {
    for _ in 0..ticks {
        Walker::default().step(land, &mut body, walk);
    }
    body
}

fn flown(land: &Terrain, mut shell: Shell, ticks: u32) -> Shell {
    for _ in 0..ticks {
        Flight::default().step(land, &mut shell);
    }
    shell
}

#[test]
fn a_walker_climbs_low_walls_at_a_cost_and_follows_the_ground_down() {
    let worm = Body::new([20, 41], [5, 9]);
    let level = walked(&field(), worm, 1.0, 40).pixel;
    let climbed = walked(&hill(|x| if x < 40 { 50 } else { 47 }), worm, 1.0, 40).pixel;
    assert!(climbed[1] == 38 && (41..level[0]).contains(&climbed[0]));
    assert_eq!(walked(&hill(|x| if x < 40 { 50 } else { 20 }), worm, 1.0, 40).pixel, [35, 41]);

    let slope = hill(|x| 50 + (x - 30).max(0) / 2);
    let [x, y] = walked(&slope, worm, 1.0, 40).pixel;
    assert!(y > 45 && slope.overlaps(Rect::new(x, y + 1, 5, 9), Layer::Bodies));
}

#[test]
fn a_walker_slips_on_ice() {
    let mut worm = Body::new([20, 41], [5, 9]);
    worm.push([2.0, 0.0]);
    let slid = |ground| walked(&field_of(ground), worm, 0.0, 60).pixel[0];
    assert!(slid(Material::ICE) > slid(Material::DIRT) + 20);
}

#[test]
fn a_shell_bounces_rests_and_wakes() {
    let mut land = field();
    let dropped = Shell::new([50, 49], [0.0, 3.0]);
    let height = |ground| 49 - flown(&field_of(ground), dropped, 12).pixel[1];
    assert!(0 < height(Material::DIRT) && height(Material::DIRT) < height(Material::BOUNCY));

    let resting = flown(&land, dropped, 600);
    assert!(resting.at_rest());
    assert_eq!(flown(&land, Shell::new([50, 30], [0.0, 0.0]).with_radius(3), 600).pixel[1], 46);
    let mut pushed = resting;
    pushed.push([0.0, -2.0]);
    assert!(flown(&land, pushed, 5).pixel[1] < 45);
    land.carve(Rect::new(40, 50, 20, 20));
    assert_eq!(flown(&land, resting, 600).pixel[1], 69);
}

#[test]
fn a_rocket_stops_at_what_it_hits() {
    let mut flight = Flight::default();
    (flight.acceleration, flight.bounce) = ([0.0, 0.0], Bounce::Stop);
    let mut rocket = Shell::new([50, 0], [0.0, 99.0]);
    let impact = flight.step(&field(), &mut rocket).unwrap();
    assert_eq!((impact.pixel, rocket.pixel), ([50, 50], [50, 49]));
}

#[test]
fn nothing_crosses_a_thin_wall_and_a_mirror_mirrors() {
    let side = |is_wall: bool| if is_wall { Material::ROCK } else { Material::AIR };
    let [mut land, mut mirror] = [|x| x, |x| 199 - x].map(|turn: fn(i32) -> i32| {
        Terrain::from_fn(200, 100, |x, y| side(turn(x) == y + 60)).unwrap()
    });
    for map in [&mut land, &mut mirror] {
        map.set_walls(Sides { left: true, right: true, top: true, bottom: true });
    }
    for speed in [3.0, 70.0, 16_384.0] {
        let [x, y] = flown(&land, Shell::new([20, 30], [speed, 1.0]), 30).pixel;
        assert!(x < y + 60 && !land.is_solid([x, y], Layer::Shots));
        assert_eq!(flown(&mirror, Shell::new([179, 30], [-speed, 1.0]), 30).pixel, [199 - x, y]);

        let [mut worm, mut twin] = [20, 175].map(|x| Body::new([x, 30], [5, 9]));
        worm.push([speed, 0.0]);
        twin.push([-speed, 0.0]);
        let [x, y] = walked(&land, worm, 0.5, 30).pixel;
        assert!(x < y + 60 && !land.overlaps(Rect::new(x, y, 5, 9), Layer::Bodies));
        assert_eq!(walked(&mirror, twin, -0.5, 30).pixel, [195 - x, y]);
    }
}

#[test]
fn a_mover_inside_ground_says_so_until_it_is_moved_out() {
    let mut land = field();
    land.fill(Rect::new(0, 40, 200, 10), Material::DIRT, Replace::Air);
    let mut worm = Body::new([20, 41], [5, 9]);
    assert!(Walker::default().step(&land, &mut worm, 1.0).inside);
    assert!(Flight::default().step(&land, &mut Shell::new([9, 45], [1.0, 0.0])).unwrap().inside);
    worm.pixel = land.nearest_free(worm.area(), 20, Layer::Bodies).unwrap();
    assert!(!Walker::default().step(&land, &mut worm, 1.0).inside);
}

#[test]
fn left_map_names_the_side() {
    let land = field();
    let sides = [[9, 9], [-99, 9], [999, 9], [9, -99], [9, 999]].map(|pixel| {
        let side = Body::new(pixel, [5, 9]).left_map(&land);
        assert_eq!(Shell::new(pixel, [0.0, 0.0]).left_map(&land), side);
        side
    });
    assert_eq!(
        sides,
        [None, Some(Side::Left), Some(Side::Right), Some(Side::Top), Some(Side::Bottom)]
    );
}
