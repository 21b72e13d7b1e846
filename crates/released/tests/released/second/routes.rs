//! Routers and followers.

use wormcast::{
    Body, Follower, Input, Material, Progress, Rect, Replace, Router, Sides, Terrain, Walker,
};

use crate::support::*;

const GOAL: [i32; 2] = [150, 41];

fn worm() -> Body {
    Body::new([20, 41], [5, 9])
}

/// A closed field, with a fence of this height before the goal.
fn fenced(height: u32) -> Terrain {
    let mut land = field();
    land.set_walls(Sides::ALL);
    land.fill(Rect::new(80, 50 - height as i32, 6, height), Material::DIRT, Replace::Air);
    land
}

fn follow(
    follower: &mut Follower,
    router: &Router,
    land: &mut Terrain,
    body: &mut Body,
    ticks: u32,
) -> Progress {
    for _ in 0..ticks {
        let input: Input = follower.input(router, land, body);
        router.apply(land, body, input);
    }
    follower.progress()
}

#[test]
fn a_router_says_how_a_body_gets_about() {
    let walks = Router::default().with_speed(1.0).with_jump(0.0);
    let climbs = walks.with_walker(Walker::default().with_climb(10));
    for (router, height, progress) in [
        (walks, 10, Progress::NoWay),
        (climbs, 10, Progress::Arrived),
        (walks.with_jump(2.0), 10, Progress::Arrived),
        (walks.with_flies(true), 35, Progress::Arrived),
        (walks.with_dig_cost(0.02), 50, Progress::Arrived),
    ] {
        let (mut land, mut body) = (fenced(height), worm());
        assert_eq!(follow(&mut Follower::new(GOAL), &router, &mut land, &mut body, 900), progress);
        assert_eq!(body.pixel[0] == GOAL[0], progress == Progress::Arrived);
    }
}

#[test]
fn a_follower_plans_again_when_the_ground_or_a_push_spoils_its_way() {
    let (router, mut follower, mut body) = (Router::default(), Follower::new(GOAL), worm());
    assert_eq!(follow(&mut follower, &router, &mut fenced(0), &mut body, 20), Progress::Underway);
    body.push([-1.0, -1.0]);
    assert_eq!(follow(&mut follower, &router, &mut fenced(10), &mut body, 900), Progress::Arrived);
}

#[test]
fn find_gives_the_route_or_past_its_budget_a_part_of_it() {
    let mut router = Router::default();
    (router.walker, router.speed, router.jump) = (Walker::default(), 1.0, 2.0);
    (router.dig_cost, router.flies, router.reach) = (None, false, 0);
    router.budget /= 10;
    let land = fenced(10);
    let route = router.find(&land, &worm(), GOAL).unwrap();
    assert!(route.arrives() && route.points().last() == Some(GOAL));
    assert!(!router.with_budget(50).find(&land, &worm(), GOAL).unwrap().arrives());
    assert!(router.find(&fenced(50), &worm(), GOAL).is_none());
}
