//! Whole matches, played through each device's own events.

use wormcast::maths::Vector;
use wormcast_duel::{Bot, Button, Input, Strength};
use wormcast_screen::{Code, Event, Options, Phase, Pointer, Settings};

use crate::player::{Player, floor};

const KEYS: [Code; 9] = {
    use Code::*;
    [KeyA, KeyD, KeyW, KeyS, KeyF, KeyG, KeyH, KeyR, KeyT]
};

/// Where each button is on the touch screen.
const SPOTS: [[i32; 2]; 9] = [
    [22, 296],
    [82, 296],
    [52, 266],
    [52, 326],
    [610, 278],
    [603, 321],
    [566, 278],
    [559, 321],
    [610, 234],
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Device {
    Keys,
    Mouse,
    Touch,
}

fn press(player: &mut Player, device: Device, button: Button, is_down: bool, mouse: [i32; 2]) {
    let phase = if is_down { Phase::Down } else { Phase::Up };
    let key = KEYS[button as usize];
    player.app.handle(match (device, button) {
        (Device::Touch, _) => {
            Event::Pointer(Pointer::Touch(button as u64), phase, SPOTS[button as usize])
        }
        (Device::Mouse, Button::Fire) => Event::Pointer(Pointer::Mouse, phase, mouse),
        (Device::Mouse, Button::Rope) => Event::Pointer(Pointer::OtherButton, phase, mouse),
        (Device::Mouse, Button::Weapon) => Event::Wheel(f32::from(is_down), mouse),
        _ if is_down => Event::KeyDown(key),
        _ => Event::KeyUp(key),
    });
}

fn mouse_settings() -> Settings {
    Settings::parse("aims_by_mouse = true").unwrap()
}

/// A bot decides for the person. Returns the result's heading, and how often the person fired.
fn play(device: Device, set_up: &str) -> (String, u32) {
    let settings = if device == Device::Mouse { mouse_settings() } else { Settings::default() };
    let mut player = Player::new(Options { settings, ..Options::default() });
    player.keys(set_up);
    if device == Device::Touch {
        player.app.expect_touch();
    }
    let (mut bot, mut held, mut shots) = (Bot::new(0, Strength::Hard, 1), Input::default(), 0);
    for tick in 0..30_000 {
        if player.app.title() != "Duel" {
            break;
        }
        let duel = player.app.scene().unwrap().duel;
        let (wanted, ammo) = (bot.input(duel), |player: &Player| {
            player.worm(0).guns.iter().map(|gun| gun.ammo).sum::<u32>()
        });
        // The camera keeps the worm near the middle.
        let way = Vector::between(player.worm(0).centre(), player.worm(1).centre());
        let mouse = way.resized(150.0).beyond([320, 175]);
        let before = ammo(&player);
        if device == Device::Mouse {
            player.point(Pointer::Mouse, Phase::Move, mouse);
        }
        for button in
            Button::ALL.into_iter().filter(|&button| wanted.has(button) != held.has(button))
        {
            press(&mut player, device, button, wanted.has(button), mouse);
        }
        held = wanted;
        if tick % 30 == 0 {
            _ = player.wait(1)
        } else {
            player.skip(1)
        }
        shots += u32::from(ammo(&player) < before);
    }
    if player.app.title() == "Replay" {
        player.next_title();
    }
    (player.app.title(), shots)
}

#[test]
fn each_mode_is_played_to_its_end_by_keys_by_mouse_and_by_touch() {
    // Two lives, a minute, and fifteen seconds in the zone.
    let set_ups = [(0, 3), (1, 4), (2, 2)].map(|(mode, shorter)| {
        format!("Enter ArrowDown ArrowRight*{mode} ArrowDown ArrowLeft*{shorter} ArrowUp*2 Enter")
    });
    for device in [Device::Keys, Device::Mouse, Device::Touch] {
        let mut fired = 0;
        for set_up in &set_ups {
            let (heading, shots) = play(device, set_up);
            println!("{device:?}: {heading} after {shots} shots");
            assert!(heading.ends_with('!'), "{device:?}, {set_up}: {heading}");
            fired += shots;
        }
        assert!(fired > 20, "{device:?}");
    }
}

#[test]
fn a_mouse_aims_at_what_it_points_to_and_fires_only_for_one_who_has_chosen_it() {
    for (settings, expected) in [(mouse_settings(), (true, 49)), (Settings::default(), (false, 50))]
    {
        let mut player = Player::new(Options { settings, map: floor(), ..Options::default() });
        player.keys("Enter Enter");
        player.wait(30);
        player.click([320, 14]);
        player.wait(2);
        assert_eq!((player.worm(0).aim > 30.0, player.worm(0).gun().ammo), expected);
    }
}

#[test]
fn a_key_that_is_held_as_the_result_appears_moves_no_cursor_and_steady_taps_start_a_rematch() {
    let mut player = Player::new(Options { map: floor(), ..Options::default() });
    player.keys("Enter ArrowDown*2 ArrowLeft*4 ArrowUp*2 Enter");
    player.app.handle(Event::KeyDown(Code::KeyS));
    while !player.next_title().ends_with('!') {}
    for _ in 0..10 {
        player.skip(6);
        player.app.handle(Event::KeyDown(Code::KeyS));
        if player.app.title() != "Duel" {
            player.keys("Enter");
        }
    }
    assert_eq!(player.app.title(), "Duel");
}
