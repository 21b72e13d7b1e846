//! Swimming, platforms and the controller.

use wormcast::{
    Body, Buttons, Controller, ControllerState, Flight, Fluid, Material, Rect, Replace, Shell,
    Terrain, Walker,
};

use crate::support::{dirt_where, pond};

const SIZE: [u32; 2] = [5, 9];
const NONE: Buttons = Buttons { left: false, right: false, up: false, down: false, jump: false };
const RIGHT: Buttons = Buttons { right: true, ..NONE };
const JUMP: Buttons = Buttons { jump: true, ..NONE };

#[derive(Clone, Copy, Debug, PartialEq)]
struct Player {
    controller: Controller,
    body: Body,
    state: ControllerState,
}

impl Player {
    fn settled(land: &Terrain, pixel: [i32; 2], controller: Controller) -> Self {
        let mut player =
            Self { controller, body: Body::new(pixel, SIZE), state: Default::default() };
        player.hold(land, NONE, 400);
        player
    }

    /// Returns the highest row that it reached.
    fn hold(&mut self, land: &Terrain, buttons: Buttons, ticks: u32) -> i32 {
        let rows = (0..ticks).map(|_| {
            self.controller.step(land, &mut self.body, &mut self.state, buttons);
            self.body.pixel[1]
        });
        rows.min().unwrap_or(i32::MAX)
    }
}

#[test]
fn by_default_water_floats_a_body_and_slows_a_shell() {
    let land = pond(0, Fluid::WATER);
    let swimmer = Player::settled(&land, [150, 0], Controller::default()).body;
    assert!(swimmer.is_swimming() && (46..=48).contains(&swimmer.pixel[1]), "{swimmer:?}");
    let mut shell = Shell::new([150, 0], [0.0; 2]);
    (0..65).for_each(|_| _ = Flight::default().step(&land, &mut shell));
    assert!(shell.pixel[1] > 70 && shell.velocity[1] < 1.6, "{shell:?}");
}

#[test]
fn a_swimmer_climbs_a_low_bank_and_jumps_a_high_one() {
    for (bank, climbs, jumps) in
        [(0, true, true), (2, true, true), (4, true, true), (12, false, true), (40, false, false)]
    {
        let land = pond(bank, Fluid::WATER);
        for (way, shore) in [(RIGHT, 200..300), (Buttons { left: true, ..NONE }, 0..96)] {
            let mut player = Player::settled(&land, [150, 60], Controller::default());
            let is_out =
                |player: Player| shore.contains(&player.body.pixel[0]) && player.body.on_ground();
            player.hold(&land, way, 160);
            assert_eq!(is_out(player), climbs, "{bank}: {player:?}");
            player.hold(&land, Buttons { jump: true, up: true, ..way }, 70);
            assert_eq!(is_out(player), jumps, "{bank}: {player:?}");
        }
    }
}

#[test]
fn a_swimmer_wades_up_a_beach() {
    let mut land = dirt_where(300, 100, |x, y| y >= (140 - x / 2).max(30));
    land.add(Rect::new(0, 50, 300, 50), Fluid::WATER);
    let mut player = Player::settled(&land, [100, 45], Controller::default());
    player.hold(&land, RIGHT, 260);
    assert!(player.body.on_ground() && player.body.pixel[1] == 21, "{player:?}");
}

#[test]
fn a_swimmer_dives_to_the_bed_and_comes_up_again() {
    for liquid in [Fluid::WATER, Fluid::LAVA] {
        let land = pond(0, liquid);
        let mut player = Player::settled(&land, [150, 40], Controller::default());
        let afloat = player.body.pixel;
        player.hold(&land, Buttons { down: true, ..NONE }, 500);
        assert_eq!(player.body.pixel, [150, 111], "{liquid:?}");
        player.hold(&land, NONE, 500);
        assert_eq!(player.body.pixel, afloat);
    }
}

#[test]
fn a_heavy_body_sinks_and_can_swim_up() {
    let land = pond(0, Fluid::WATER);
    let heavy = Controller::default().with_walker(Walker::default().with_buoyancy(0.5));
    let mut player = Player::settled(&land, [150, 40], heavy);
    assert!(player.body.on_ground());
    player.hold(&land, Buttons { up: true, ..RIGHT }, 200);
    assert!(player.body.pixel[0] > 200 && player.body.on_ground(), "{player:?}");
}

#[test]
fn a_jump_still_works_for_a_moment_after_a_ledge_but_only_once() {
    let land = dirt_where(100, 300, |x, y| x < 50 && y >= 50);
    for (late, jumps) in [(0, true), (5, true), (6, false)] {
        let mut player = Player::settled(&land, [40, 41], Controller::default());
        while player.body.on_ground() {
            player.hold(&land, RIGHT, 1);
        }
        player.hold(&land, RIGHT, late);
        player.hold(&land, JUMP, 1);
        assert_eq!(
            (player.state.has_jumped, player.body.velocity[1] < -2.0),
            (jumps, jumps),
            "{late}"
        );
        player.hold(&land, NONE, 1);
        player.hold(&land, JUMP, 1);
        assert!(!player.state.has_jumped);
    }
}

#[test]
fn a_press_just_before_landing_is_remembered() {
    let land = dirt_where(100, 100, |_, y| y >= 90);
    let start = Player {
        body: Body::new([40, 0], SIZE),
        ..Player::settled(&land, [0, 0], Controller::default())
    };
    let start = Player { state: ControllerState::default(), ..start };
    let mut falling = start;
    let ticks = (1..).find(|_| falling.hold(&land, NONE, 1) == 81).unwrap();
    for (early, jumps) in [(1, true), (6, true), (7, false)] {
        let mut player = start;
        player.hold(&land, NONE, ticks - early);
        player.hold(&land, JUMP, early);
        assert_eq!(player.hold(&land, JUMP, 30) < 60, jumps, "{early}");
    }
}

#[test]
fn a_jump_is_lower_the_sooner_it_is_let_go_and_holding_does_not_repeat_it() {
    let land = dirt_where(100, 100, |_, y| y >= 90);
    let heights = [1, 8, 60].map(|held| {
        let mut player = Player::settled(&land, [40, 81], Controller::default());
        81 - player.hold(&land, JUMP, held).min(player.hold(&land, NONE, 60))
    });
    assert_eq!(heights, [8, 19, 29]);
    let mut player = Player::settled(&land, [40, 81], Controller::default());
    player.hold(&land, JUMP, 60);
    assert_eq!(player.hold(&land, JUMP, 60), 81);
}

#[test]
fn any_material_is_a_platform_to_jump_up_and_drop_down_through() {
    for platform in [Material::LOOSE_DIRT, Material::WOOD, Material::ROCK] {
        let mut land = dirt_where(100, 100, |_, y| y >= 90);
        land.fill(Rect::new(20, 70, 60, 14), platform, Replace::Air);
        let controller =
            Controller::default().with_walker(Walker::default().with_one_way(platform));
        let mut player = Player::settled(&land, [5, 81], controller);
        player.hold(&land, RIGHT, 40);
        assert_eq!(player.body.pixel, [45, 81]);
        player.hold(&land, NONE, 1);
        player.hold(&land, JUMP, 80);
        assert_eq!(player.body.pixel, [45, 61]);
        player.hold(&land, Buttons { down: true, ..NONE }, 80);
        assert_eq!(player.body.pixel, [45, 81]);
        let places = controller.walker.standing_places(&land, Rect::new(45, 0, 1, 100), SIZE, 0);
        assert!(places.eq([[45, 61], [45, 81]]));
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_player_that_is_stored_in_every_tick_goes_on_alike() {
    let land = pond(6, Fluid::WATER);
    let mut plain = Player::settled(&land, [80, 41], Controller::default());
    let mut stored = plain;
    for tick in 0..400 {
        let all = (stored.controller, stored.body, stored.state);
        (stored.controller, stored.body, stored.state) = match tick % 3 {
            0 => serde_json::from_str(&serde_json::to_string(&all).unwrap()).unwrap(),
            1 => postcard::from_bytes(&postcard::to_allocvec(&all).unwrap()).unwrap(),
            _ => rmp_serde::from_slice(&rmp_serde::to_vec(&all).unwrap()).unwrap(),
        };
        for player in [&mut plain, &mut stored] {
            player.hold(&land, Buttons { jump: tick % 70 > 50, ..RIGHT }, 1);
        }
        assert_eq!(plain, stored);
    }
    assert!(plain.body.pixel[0] > 200);
}
