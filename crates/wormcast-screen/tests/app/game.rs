//! Menus and matches.

use wormcast::Terrain;
use wormcast_screen::{Code, Event, Options, Pad, Phase, Pointer, Settings};

use crate::player::{Player, floor, opened};

/// From the first menu to the first person's key for Fire.
const TO_FIRE_KEY: &str = "ArrowUp*2 Enter ArrowDown*5 Enter";

const SOUTH: Pad = Pad { buttons: 1, stick: [0.0; 2] };
const WEST: Pad = Pad { buttons: 1 << 2, ..SOUTH };

fn press(player: &mut Player, number: usize, pads: &[Pad]) {
    for &pad in pads {
        player.app.handle(Event::Pad(number, pad));
        player.app.handle(Event::Pad(number, Pad::default()));
    }
}

#[test]
fn a_tap_between_two_ticks_counts() {
    let mut player = Player::fighting(Settings::default());
    player.keys("KeyO");
    player.wait(3);
    assert_eq!([player.worm(0).chosen, player.worm(1).chosen], [0, 1]);
}

#[test]
fn losing_focus_pauses_and_lets_go_of_every_key() {
    let mut player = Player::fighting(Settings::default());
    player.app.handle(Event::KeyDown(Code::KeyW));
    player.wait(5);
    let aim = player.worm(0).aim;
    player.app.handle(Event::FocusLost);
    assert_eq!(player.app.title(), "Paused");
    player.keys("Enter");
    player.wait(30);
    assert!(aim > 0.0 && player.worm(0).aim == aim && player.app.title() == "Duel");
}

#[test]
fn asking_for_the_controls_pauses_and_shows_the_keys() {
    let mut player = Player::fighting(Settings::default());
    player.app.show_controls();
    player.wait(9);
    assert_eq!(
        (player.app.title().as_str(), player.app.scene().unwrap().duel.state.tick),
        ("Keys", 60)
    );
}

#[test]
fn a_match_is_started_finished_and_replayed_with_a_gamepad_alone() {
    let mut player = Player::new(Options { map: floor(), ..Options::default() });
    let [east, start] = [1, 9].map(|bit| Pad { buttons: 1 << bit, stick: [0.0; 2] });
    let [left, up, down] =
        [[-1.0, 0.0], [0.0, -1.0], [0.0, 1.0]].map(|stick| Pad { buttons: 0, stick });
    press(&mut player, 3, &[SOUTH, down, down, left, left, left, left, up, up, SOUTH, start]);
    assert_eq!((player.app.title().as_str(), player.worm(0).lives), ("Paused", Some(1)));
    press(&mut player, 3, &[east, WEST]);
    player.wait(1);
    assert_eq!(player.worm(0).gun().ammo, 49);
    assert_eq!([(); 2].map(|()| player.next_title()), ["Replay", "Blue wins!"]);
    // A tap that goes on from the fight does not start another.
    press(&mut player, 3, &[SOUTH]);
    assert_eq!(player.app.title(), "Blue wins!");
    player.skip(50);
    press(&mut player, 3, &[up, SOUTH]);
    assert_eq!(player.app.title(), "Menu");
}

#[test]
fn four_people_have_their_own_keys_and_gamepads_go_to_the_last_first() {
    let mut player = Player::new(Options { map: floor(), ..Options::default() });
    player.keys("ArrowDown Enter ArrowDown*3 ArrowRight*2 ArrowDown*6 Enter");
    player.keys("ArrowDown*2 Enter ArrowLeft*2 Escape ArrowDown Enter ArrowLeft*2 Escape Escape ArrowUp*9 Enter");
    // One that is never pressed takes nobody's place.
    player.app.handle(Event::Pad(0, Pad::default()));
    press(&mut player, 5, &[WEST]);
    player.keys("KeyT Numpad9");
    player.wait(1);
    let worms = [0, 1, 2, 3].map(|who| (player.worm(who).chosen, player.worm(who).guns[0].ammo));
    assert_eq!(worms, [(1, 50), (0, 50), (1, 50), (0, 49)]);
}

#[test]
fn a_rebound_key_is_stored_as_at_the_first_release_and_works_next_time() {
    let mut player = Player::new(Options::default());
    player.keys(&format!("{TO_FIRE_KEY} ControlLeft Tab KeyM KeyQ KeyM"));
    let settings = player.store(Settings::default());
    assert!(settings.to_text().ends_with(include_str!("../samples/settings-1.toml")));
    let mut player =
        Player::fighting(Settings::parse(include_str!("../samples/settings-1.toml")).unwrap());
    player.app.take_requests();
    player.keys("KeyQ");
    player.wait(1);
    assert_eq!((player.worm(0).gun().ammo, player.app.take_requests()), (49, vec![]));
}

#[test]
fn keys_that_are_changed_in_one_tab_outlast_a_mute_in_an_older_one() {
    let [mut older, mut newer] = [(); 2].map(|()| Player::new(Options::default()));
    newer.keys(&format!("{TO_FIRE_KEY} KeyQ"));
    // However long M is held, it mutes once.
    for _ in 0..4 {
        older.app.handle(Event::KeyDown(Code::KeyM));
    }
    let stored = older.store(newer.store(Settings::default()));
    assert_eq!(stored, Settings::parse(include_str!("../samples/settings-1.toml")).unwrap());
}

#[test]
fn a_finger_works_the_touch_buttons() {
    let mut player = Player::new(Options { map: floor(), ..Options::default() });
    player.app.expect_touch();
    player.keys("Enter Enter");
    player.drag(Pointer::Touch(1), [612, 280], [612, 280]);
    player.wait(1);
    assert_eq!(player.worm(0).gun().ammo, 49);
}

#[test]
fn a_double_tap_acts_once_and_two_cannot_play_by_touch_alone() {
    let mut player = Player::new(Options::default());
    player.app.expect_touch();
    let mut tap_after = |ticks, at| {
        player.wait(ticks);
        player.point(Pointer::Touch(1), Phase::Down, at);
        player.point(Pointer::Touch(1), Phase::Up, at);
        player.app.title()
    };
    assert_eq!(tap_after(0, [320, 160]), "Match");
    let back = [420, 280];
    assert_eq!(tap_after(8, back), "Match");
    let fight = [200, 90];
    assert_eq!(tap_after(20, fight), "Match");
    assert_eq!(tap_after(20, back), "Menu");
    assert_eq!(tap_after(20, [320, 120]), "Match");
    assert_eq!(tap_after(20, fight), "Duel");
}

#[test]
fn a_map_with_no_room_keeps_the_menu_open() {
    let mut player =
        Player::new(Options { map: opened(&Terrain::new(5, 5).unwrap()), ..Options::default() });
    player.keys("Enter Enter");
    assert_eq!(player.app.title(), "Match");
}
