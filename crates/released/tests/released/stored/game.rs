//! A running game in version 3 of the serde forms, stored in the middle of a fall, a swim and a search.

use wormcast::{
    Body, Breaker, Controller, ControllerState, Flight, Fluid, Follower, Material, Progress,
    Router, Terrain,
};

use crate::support::*;

type Game =
    (Terrain, Breaker, Flight, (Controller, ControllerState, Body), (Router, Follower, Body));

fn check((mut land, mut breaker, flight, player, enemy): Game) {
    let ((_, state, swimmer), (router, mut follower, mut body)) = (player, enemy);
    assert_eq!((flight.drag, router.walker.climb, follower.costs().of(Fluid::OIL)), (0.25, 5, 2.0));
    assert!(swimmer.is_swimming() && state != ControllerState::default());
    assert!(follower.is_searching() && !breaker.at_rest());
    assert_eq!(land.amount_in(land.bounds(), Fluid::OIL), 300);
    for _ in 0..1500 {
        let input = follower.input(&router, &land, &body);
        router.apply(&mut land, &mut body, input);
        breaker.step(&mut land, [&mut body]);
    }
    assert_eq!((follower.goal(), follower.progress()), ([280, 51], Progress::Arrived));
    assert_eq!(land.amount_in(land.bounds(), Material::STONE), 100);
}

#[test]
fn a_running_game_opens_from_postcard_and_json_and_goes_on() {
    check(postcard::from_bytes(&sample("game-3.postcard")).unwrap());
    check(serde_json::from_slice(&sample("game-3.json")).unwrap());
}
