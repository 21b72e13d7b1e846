//! The scenes, played through the events that a host sends.

mod devices;
mod game;
mod keeping;
mod online;
mod pictures;
mod player;
mod released;
mod sandbox;
mod set_up;
mod shelf;

use player::Player;
use wormcast::Terrain;
use wormcast_screen::{Code, Event, Opened, Options, Phase, Place, Pointer};

#[test]
fn random_input_on_any_display_and_map_always_gives_an_opaque_frame_that_covers_it() {
    use Code::*;
    let keys = [
        Digit1,
        Digit2,
        Digit3,
        Digit5,
        Digit6,
        Digit7,
        Digit8,
        BracketRight,
        KeyV,
        KeyF,
        KeyZ,
        KeyH,
        KeyD,
        KeyG,
        KeyY,
        KeyR,
        KeyL,
        Delete,
        ArrowRight,
        Minus,
        Minus,
        Equal,
        Escape,
        Enter,
        Enter,
        ArrowDown,
        ArrowLeft,
    ];
    let mut random = oorandom::Rand32::new(1);
    let mut below = |end: u32| random.rand_range(0..end);
    for (display, [width, height]) in [
        ([1, 1], [300, 200]),
        ([97, 500], [1, 1]),
        ([700, 31], [65_536, 3]),
        ([500, 450], [9000, 9000]),
    ] {
        let mut player = Player::new(Options::default());
        player.app.resize(display, 1.0);
        let file = Terrain::new(width, height).unwrap().to_wcmap().unwrap();
        player.app.open_map(Opened::from_files(vec![("blank".to_owned(), file)]).unwrap());
        for step in 0..400 {
            let (at, key) = (
                display.map(|side| below(side + 40) as i32 - 20),
                keys[below(keys.len() as u32) as usize],
            );
            let pointer =
                [Pointer::Mouse, Pointer::OtherButton, Pointer::Touch(0), Pointer::Touch(1)]
                    [below(4) as usize];
            player.app.handle(Event::Pointer(
                pointer,
                [Phase::Down, Phase::Move, Phase::Up, Phase::Cancel][below(4) as usize],
                at,
            ));
            player.tap(&[key]);
            if step % 20 == 0 {
                player.app.go([Place::Game, Place::Sandbox][below(2) as usize]);
            }
            player.wait(1);
            let frame = player.app.frame();
            assert!((0..2).all(|axis| frame.size()[axis] * player.app.scale() >= display[axis]));
            assert!(frame.rgba().chunks(4).all(|pixel| pixel[3] == 255));
        }
    }
}
