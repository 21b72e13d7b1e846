//! The scenes, played through the events that a host sends.

use wormcast::{Image, Loader, Material, Terrain};
use wormcast_duel::Worm;
use wormcast_screen::{App, Code, Event, Options, Pad, Phase, Place, Pointer, Request, Settings};

struct Player {
    app: App,
    now: f64,
}

impl Player {
    fn new(options: Options) -> Self {
        Self { app: App::new(options, [640, 360]), now: 0.0 }
    }

    /// In a match for two, on a flat floor.
    fn fighting(settings: Settings) -> Self {
        let floor =
            Terrain::from_fn(400, 100, |_, y| if y < 90 { Material::AIR } else { Material::ROCK })
                .unwrap();
        let mut player = Self::new(Options {
            map: Some(("floor".into(), floor)),
            settings,
            ..Options::default()
        });
        player.tap(&[Code::ArrowDown, Code::Enter, Code::Enter]);
        player.wait(60);
        player
    }

    /// In the sandbox, on solid dirt that exactly fills the screen.
    fn digging() -> Self {
        let dirt = Terrain::from_fn(640, 360, |_, _| Material::DIRT).unwrap();
        Self::new(Options {
            place: Place::Sandbox,
            map: Some(("dirt".into(), dirt)),
            ..Options::default()
        })
    }

    /// Gives the number of the frame's pixels that changed.
    fn wait(&mut self, ticks: u32) -> u64 {
        let frames = (0..ticks).flat_map(|_| {
            self.now += 1000.0 / 60.0;
            self.app.note_work(self.now as f32 % 7.0);
            self.app.advance(self.now)
        });
        frames.map(|area| area.pixel_count()).sum()
    }

    fn tap(&mut self, keys: &[Code]) {
        keys.iter()
            .flat_map(|&key| [Event::KeyDown(key), Event::KeyUp(key)])
            .for_each(|event| self.app.handle(event));
    }

    fn drag(&mut self, pointer: Pointer, from: [i32; 2], to: [i32; 2]) {
        for (phase, at) in [(Phase::Down, from), (Phase::Move, to), (Phase::Up, to)] {
            self.app.handle(Event::Pointer(pointer, phase, at));
        }
    }

    fn worm(&self, who: usize) -> &Worm {
        &self.app.duel().unwrap().worms[who]
    }

    fn saved(&mut self, key: Code) -> Vec<u8> {
        self.tap(&[key]);
        let Some(Request::Save(_, bytes)) = self.app.take_requests().pop() else {
            panic!("nothing was saved")
        };
        bytes
    }

    fn terrain(&mut self) -> Terrain {
        Terrain::from_wcmap(&self.saved(Code::KeyK)).unwrap()
    }
}

#[test]
fn a_tap_between_two_ticks_counts() {
    let mut player = Player::fighting(Settings::default());
    player.tap(&[Code::KeyO]);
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
    player.tap(&[Code::Enter]);
    player.wait(30);
    assert!(aim > 0.0 && player.worm(0).aim == aim && player.app.title() == "Duel");
}

#[test]
fn a_match_can_be_started_and_finished_with_a_gamepad_alone() {
    let mut player = Player::new(Options::default());
    let [south, east, west, start] =
        [0, 1, 2, 9].map(|bit| Pad { buttons: 1 << bit, stick: [0.0; 2] });
    let [left, up, down] =
        [[-1.0, 0.0], [0.0, -1.0], [0.0, 1.0]].map(|stick| Pad { buttons: 0, stick });
    let press = |player: &mut Player, pads: &[Pad]| {
        pads.iter()
            .flat_map(|&pad| [pad, Pad::default()])
            .for_each(|pad| player.app.handle(Event::Pad(3, pad)));
    };
    press(&mut player, &[south, down, down, left, left, left, left, up, up, south, start]);
    assert_eq!((player.app.title().as_str(), player.worm(0).lives), ("Paused", Some(1)));
    press(&mut player, &[east, west]);
    player.wait(1);
    assert_eq!(player.worm(0).gun().ammo, 49);
    let frames = (0..40_000).take_while(|_| {
        player.now += 150.0;
        player.app.advance(player.now);
        player.app.title() == "Duel"
    });
    assert!(frames.count() > 0 && player.app.title().ends_with("wins!"));
    press(&mut player, &[up, south]);
    assert_eq!(player.app.title(), "Menu");
}

#[test]
fn a_rebound_key_is_stored_and_works_next_time() {
    use Code::{ArrowDown as Down, ControlLeft, Enter, KeyQ};
    let mut player = Player::new(Options::default());
    player.tap(&[
        Down,
        Down,
        Down,
        Enter,
        Down,
        Down,
        Down,
        Down,
        Down,
        Enter,
        ControlLeft,
        KeyQ,
        Code::KeyM,
    ]);
    let mut stored = player.app.take_requests().into_iter().filter_map(|request| match request {
        Request::StoreSettings(text) => Some(Settings::parse(&text).unwrap()),
        _ => None,
    });
    let settings = stored.next_back().unwrap();
    assert_eq!(settings, Settings::parse(include_str!("samples/settings-1.toml")).unwrap());
    let mut player = Player::fighting(settings);
    player.tap(&[KeyQ]);
    player.wait(1);
    assert_eq!((player.worm(0).gun().ammo, player.app.take_requests()), (49, vec![]));
}

#[test]
fn a_finger_works_the_touch_buttons() {
    let mut player = Player::fighting(Settings::default());
    player.drag(Pointer::Touch(1), [616, 280], [616, 280]);
    player.wait(1);
    assert_eq!(player.worm(0).gun().ammo, 49);
}

#[test]
fn a_map_with_no_room_keeps_the_menu_open() {
    let mut player = Player::new(Options {
        map: Some(("tiny".into(), Terrain::new(5, 5).unwrap())),
        ..Options::default()
    });
    player.tap(&[Code::Enter, Code::Enter]);
    assert_eq!(player.app.title(), "Against a bot");
}

#[test]
fn a_drag_digs_with_no_gaps_and_can_be_undone() {
    let mut player = Player::digging();
    let before = player.terrain();
    player.drag(Pointer::Mouse, [100, 200], [500, 200]);
    let after = player.terrain();
    assert!((100..=500).all(|x| after.material_at([x, 212]) == Material::AIR
        && after.material_at([x, 213]) == Material::DIRT));
    assert_eq!(Image::from_bytes(&player.saved(Code::KeyP)).unwrap().colour_at([300, 200])[3], 0);
    player.tap(&[Code::KeyZ]);
    assert_eq!(player.terrain(), before);
}

#[test]
fn a_pinch_zooms_and_does_not_dig() {
    let mut player = Player::digging();
    let before = player.terrain();
    player.app.handle(Event::Pointer(Pointer::Touch(1), Phase::Down, [300, 180]));
    player.drag(Pointer::Touch(2), [340, 180], [380, 180]);
    assert_eq!(player.terrain(), before);
    player.drag(Pointer::Mouse, [100, 200], [500, 200]);
    let dug = player.terrain();
    assert_eq!((0..640).filter(|&x| dug.material_at([x, 190]) == Material::AIR).count(), 200 + 25);
}

#[test]
fn a_piece_that_is_cut_loose_falls_and_settles_whole() {
    let tower = |x: i32, y: i32| y >= 300 || (y >= 100 && (310..320).contains(&x));
    let map =
        Terrain::from_fn(640, 360, |x, y| if tower(x, y) { Material::DIRT } else { Material::AIR })
            .unwrap();
    let mut player = Player::new(Options {
        place: Place::Sandbox,
        map: Some(("tower".into(), map)),
        ..Options::default()
    });
    player.tap(&[Code::KeyF]);
    player.drag(Pointer::Mouse, [300, 200], [330, 200]);
    player.wait(60);
    let after = player.terrain();
    assert!(
        (125..300).all(|y| after.material_at([315, y]) == Material::DIRT)
            && after.material_at([315, 110]) == Material::AIR
    );
}

#[test]
fn a_still_scene_changes_no_pixel_in_any_view() {
    let mut player = Player::new(Options { place: Place::Sandbox, ..Options::default() });
    for _ in 0..5 {
        player.drag(Pointer::Mouse, [100, 250], [120, 290]);
        assert!(player.wait(150) > 0);
        assert_eq!(player.wait(10), 0);
        player.tap(&[Code::KeyV]);
    }
}

#[test]
fn a_bad_file_leaves_the_map_as_it_was() {
    let mut player = Player::digging();
    let before = player.terrain();
    let error = player.app.read_map(&[("broken.lev", b"short")]).unwrap_err();
    assert!(error.to_string().starts_with("broken.lev: "));
    assert_eq!(player.terrain(), before);
}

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
        player.app.resize(display);
        let file = Terrain::new(width, height).unwrap().to_wcmap().unwrap();
        player.app.open_map("blank", Loader::default().read("blank", &file).unwrap());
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
                [Phase::Down, Phase::Move, Phase::Up][below(3) as usize],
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
