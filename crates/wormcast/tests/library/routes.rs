use std::collections::{BTreeSet, VecDeque};

use oorandom::Rand32;
use wormcast::{
    Body, Follower, Layer, Material, Progress, Rect, Replace, Router, Shape, Sides, Style, Terrain,
    Walker,
};

use crate::support::{dirt_where, drawn, mirrored};

pub const SIZE: [u32; 2] = [5, 9];

/// The body's pixel after each tick of following, if it arrives.
pub fn follow(
    router: &Router,
    land: &mut Terrain,
    mut body: Body,
    goal: [i32; 2],
) -> Option<Vec<[i32; 2]>> {
    let mut follower = Follower::new(goal);
    let mut path = vec![body.pixel];
    for _ in 0..100_000 {
        let input = follower.input(router, land, &body);
        if follower.progress() != Progress::Underway {
            break;
        }
        router.apply(land, &mut body, input);
        path.push(body.pixel);
    }
    (follower.progress() == Progress::Arrived).then_some(path)
}

fn small_map(random: &mut Rand32) -> Terrain {
    let mut land = dirt_where(90, 70, |_, y| y >= 66);
    land.set_walls(Sides::ALL);
    for _ in 0..9 {
        let [x, y, width, height] = [90, 66, 22, 9].map(|most| random.rand_range(0..most));
        match random.rand_range(0..3) {
            0 => land.fill(
                Shape::circle([x as i32, y as i32], height + 2),
                Material::DIRT,
                Replace::Air,
            ),
            _ => land.fill(
                Rect::new(x as i32, y as i32, width + 2, height + 1),
                Material::DIRT,
                Replace::Air,
            ),
        };
    }
    land
}

/// Where the mover comes to stand, trying every input in every tick. States that are all but the same count as one.
fn brute_force(land: &Terrain, start: Body) -> BTreeSet<[i32; 2]> {
    let mut seen = std::collections::HashSet::new();
    let mut stood = BTreeSet::new();
    let mut pending = VecDeque::from([start]);
    while let Some(from) = pending.pop_front() {
        for (walk, jumps) in
            [-0.5, 0.0, 0.5].into_iter().flat_map(|walk| [(walk, false), (walk, true)])
        {
            let mut body = from;
            if jumps && !body.jump(2.0) {
                continue;
            }
            Walker::default().step(land, &mut body, walk);
            let fine = [body.offset()[0] * 3.0, body.stride() * 16.0, body.velocity[1] * 10.0]
                .map(|v| v.round() as i32);
            // A climb's debt is hidden, so a body that pays one goes on until it has moved.
            let pays = body.on_ground() && walk != 0.0 && body.position() == from.position();
            let mut paid = body;
            (0..if pays { 7 } else { 0 })
                .for_each(|_| _ = Walker::default().step(land, &mut paid, walk));
            if seen.insert((body.pixel, fine)) {
                stood.extend(body.on_ground().then_some(body.pixel));
                pending.push_back(body);
            }
            if paid.pixel != body.pixel && seen.insert((paid.pixel, [9; 3])) {
                pending.push_back(paid);
            }
        }
    }
    stood
}

#[test]
fn nearly_every_place_that_brute_force_reaches_gets_a_route_that_plays_back() {
    let mut random = Rand32::new(13);
    let router = Router::default();
    let [mut places, mut routed] = [0, 0];
    for _ in 0..12 {
        let mut land = small_map(&mut random);
        let starts: Vec<_> = router.walker.standing_places(&land, land.bounds(), SIZE, 0).collect();
        let start = Body::new(starts[random.rand_range(0..starts.len() as u32) as usize], SIZE);
        for goal in brute_force(&land, start).into_iter().step_by(5) {
            places += 1;
            let Some(route) = router.find(&land, &start, goal) else { continue };
            let mut body = start;
            route.inputs().for_each(|input| _ = router.apply(&mut land, &mut body, input));
            assert_eq!((body.pixel, route.arrives()), (goal, true));
            routed += 1;
        }
    }
    assert!(places > 200 && routed * 100 >= places * 99, "{routed} of {places}");
    println!("{routed} of {places}");
}

#[test]
fn a_digger_goes_round_rock_and_prefers_what_is_soft() {
    let mut land = dirt_where(160, 120, |_, _| true);
    land.set_walls(Sides::ALL);
    land.carve(Rect::new(10, 60, 5, 9));
    land.fill(Rect::new(70, 40, 9, 80), Material::ROCK, Replace::Everything);
    let body = Body::new([10, 60], SIZE);
    assert_eq!(Router::default().find(&land, &body, [140, 91]), None);
    let digger = Router::default().with_dig_cost(0.02);
    let path = follow(&digger, &mut land, body, [140, 91]).unwrap();
    assert!(path.iter().any(|pixel| pixel[1] <= 31) && path.last() == Some(&[140, 91]));

    // A wall, which is hard but for its top.
    let mut land = dirt_where(200, 90, |x, y| y >= 80 || x / 40 == 2);
    land.set_walls(Sides::ALL);
    land.define(
        Material::ICE,
        land.spec(Material::ICE).clone().with_hardness(200).with_friction(1.0),
    );
    land.fill(Rect::new(80, 66, 40, 24), Material::ICE, Replace::Everything);
    let ice = |land: &Terrain| land.material_counts().last().unwrap().1;
    follow(&digger, &mut land, Body::new([10, 71], SIZE), [180, 71]).unwrap();
    assert!(ice(&land) > 40 * 24 - 100, "{}", ice(&land));
}

#[test]
fn a_flyer_finds_a_way_just_its_size_and_no_smaller() {
    let mut land = drawn(&[
        "     #      ",
        "     #  ####",
        "  ####  #   ",
        "        #   ",
        "            ",
        "#####       ",
    ]);
    land.set_walls(Sides::ALL);
    let flyer = Router::default().with_flies(true);
    assert_eq!(
        follow(&flyer, &mut land, Body::new([3, 0], [2, 2]), [10, 2]).unwrap().last(),
        Some(&[10, 2])
    );
    assert_eq!(flyer.find(&land, &Body::new([3, 0], [2, 2]), [9, 0]), None);
    assert_eq!(flyer.find(&land, &Body::new([0, 0], [3, 2]), [9, 2]), None);
}

#[test]
fn a_follower_plans_again_when_the_ground_changes_and_a_clone_goes_on_alike() {
    let mut land = dirt_where(300, 90, |_, y| y >= 50);
    let router = Router::default();
    let mut body = Body::new([10, 41], SIZE);
    let mut follower = Follower::new([280, 0]);
    let play = |land: &mut Terrain, body: &mut Body, follower: &mut Follower, ticks: u32| {
        for _ in 0..ticks {
            let input = follower.input(&router, land, body);
            router.apply(land, body, input);
        }
        follower.progress()
    };
    play(&mut land, &mut body, &mut follower, 100);
    land.fill(Rect::new(150, 0, 9, 50), Material::DIRT, Replace::Air);
    assert_eq!(play(&mut land, &mut body, &mut follower, 1500), Progress::NoWay);
    land.carve(Shape::circle([154, 20], 19));
    land.carve(Rect::new(200, 0, 12, 90));
    body.push([-3.0, -1.0]);
    play(&mut land, &mut body, &mut follower, 150);
    let mut snapshot = (land.clone(), body, follower.clone());
    assert_eq!(play(&mut land, &mut body, &mut follower, 900), Progress::Arrived);
    play(&mut snapshot.0, &mut snapshot.1, &mut snapshot.2, 900);
    assert_eq!((body.pixel, snapshot.1), ([280, 41], body));
}

#[test]
fn a_small_budget_gives_part_of_the_way_and_a_follower_the_rest() {
    let mut land = dirt_where(600, 90, |x, y| y >= 50 + x % 40 / 8);
    let body = Body::new([1, 41], SIZE);
    let router = Router::default().with_budget(1000);
    let part = router.find(&land, &body, [560, 41]).unwrap();
    assert!(!part.arrives() && (30..500).contains(&part.points().last().unwrap()[0]));
    assert!(follow(&router, &mut land, body, [560, 41]).is_some());
}

#[test]
fn routes_mirror_and_any_settings_and_goal_are_safe() {
    let land = Terrain::generate(300, 200, Style::Caves, 3).unwrap();
    let places: Vec<_> = Walker::default().standing_places(&land, land.bounds(), SIZE, 0).collect();
    let flip = |[x, y]: [i32; 2]| [295 - x, y];
    let [from, to] = [places[0], places[places.len() - 1]];
    for router in [
        Router::default().with_dig_cost(0.02),
        Router::default().with_flies(true),
        Router::default(),
    ] {
        let path = follow(&router, &mut land.clone(), Body::new(from, SIZE), to);
        let twin = follow(&router, &mut mirrored(&land), Body::new(flip(from), SIZE), flip(to));
        assert!(path.is_some() || router.dig_cost.is_none());
        assert_eq!(path.map(|path| path.into_iter().map(flip).collect()), twin);
        let odd = router.with_speed(f32::NAN).with_jump(f32::INFINITY).with_budget(20_000);
        for [start, goal] in
            [[from, [i32::MAX, i32::MIN]], [[i32::MIN; 2], to], [[i32::MAX; 2], [i32::MIN; 2]]]
        {
            let (mut follower, mut body) = (Follower::new(goal), Body::new(start, SIZE));
            for _ in 0..200 {
                let input = follower.input(&odd, &land, &body);
                odd.apply(&mut land.clone(), &mut body, input);
            }
            assert!(
                odd.find(&land, &Body::new(start, SIZE), goal).is_none_or(|route| !route.arrives())
            );
        }
    }
    assert!(!land.overlaps(Body::new(from, SIZE).area(), Layer::Bodies));
}
