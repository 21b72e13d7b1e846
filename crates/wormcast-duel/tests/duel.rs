//! Faults that players of games like this one report, and the rules as data.

use std::sync::Arc;

use wormcast::{Layer, Material, Rect, Replace, Style, Terrain};
use wormcast_duel::{
    Bot, Button, Duel, Event, Input, Outcome, Rope, Rules, Setup, Strength, rules,
};

fn map(material: impl Fn(i32, i32) -> Option<Material>) -> Terrain {
    Terrain::from_fn(300, 200, |x, y| material(x, y).unwrap_or(Material::AIR)).unwrap()
}

/// Worm 0 is at `at`, and the other out of the way, on exactly this terrain.
fn staged(terrain: &Terrain, at: [i32; 2], rules: &str) -> Duel {
    let mut duel =
        Duel::new(terrain.clone(), &Setup::random(Arc::new(Rules::parse(rules).unwrap()), 1))
            .unwrap();
    let walls = duel.terrain.walls();
    duel.terrain = terrain.clone();
    duel.terrain.set_walls(walls);
    (duel.worms[0].body.pixel, duel.worms[1].body.pixel, duel.worms[0].facing) =
        (at, [0, 191], 1.0);
    duel
}

fn hold(duel: &mut Duel, buttons: &[Button], ticks: u32) -> Vec<Event> {
    (0..ticks)
        .flat_map(|_| duel.step([buttons.iter().copied().collect(), Input::default()]))
        .collect()
}

fn kind(duel: &Duel, name: &str) -> usize {
    duel.rules.weapons.iter().find(|weapon| weapon.rules.name == name).unwrap().kind
}

fn bots_play(duel: &mut Duel, strengths: [Strength; 2], ticks: u32, mut check: impl FnMut(&Duel)) {
    let mut bots = [0, 1].map(|me| Bot::new(me, strengths[me], 5));
    while duel.tick < ticks && duel.outcome().is_none() {
        let inputs = bots.each_mut().map(|bot| bot.input(duel));
        duel.step(inputs);
        check(duel);
    }
}

fn generated(style: Style, seed: u64) -> Duel {
    Duel::new(
        Terrain::generate(504, 350, style, seed).unwrap(),
        &Setup::random(Rules::standard(), seed),
    )
    .unwrap()
}

#[test]
fn neither_the_rope_nor_a_fast_shot_crosses_a_thin_wall() {
    let rooms: [fn(i32, i32) -> i32; 2] = [|x, y| x.abs() + y.abs(), |x, y| x.abs().max(y.abs())];
    for (size, degrees) in
        rooms.into_iter().flat_map(|size| (-90..=90).step_by(9).map(move |degrees| (size, degrees)))
    {
        let room = map(|x, y| (size(x - 150, y - 100) == 60).then_some(Material::ROCK));
        let mut duel = staged(&room, [149, 96], "rope.speed = 20000");
        duel.worms[0].aim = degrees as f32;
        duel.launch(kind(&duel, "Laser"), 0, [150, 100], duel.worms[0].direction());
        let events = hold(&mut duel, &[Button::Rope], 2);
        assert!(matches!(duel.worms[0].rope, Rope::Fixed([x, y]) if size(x - 150, y - 100) == 60));
        assert!(events.iter().any(
            |event| matches!(event, Event::Flew { to: [x, y], .. } if size(x - 150, y - 100) == 59)
        ));
    }
}

#[test]
fn a_bouncing_shot_neither_lodges_nor_speeds_up() {
    let mut duel = staged(
        &generated(Style::Caves, 2).terrain,
        [0, 0],
        "weapons.ricochet.shot.damage = 0\nweapons.ricochet.shot.push = 0",
    );
    let [x, y] = duel.terrain.nearest_free(Rect::new(250, 170, 5, 5), 200, Layer::Shots).unwrap();
    duel.launch(kind(&duel, "Ricochet"), 0, [x + 2, y + 2], [0.6, 0.8]);
    let mut bounces = 0;
    for _ in 0..400 {
        bounces += hold(&mut duel, &[], 1).iter().filter(|event| **event == Event::Bounced).count();
        let shell = duel.shots[0].shell;
        assert!(!duel.terrain.is_solid(shell.pixel, Layer::Shots));
        assert!(shell.velocity.iter().map(|v| v * v).sum::<f32>() <= 3.5 * 3.5 + 0.01);
    }
    assert!(bounces > 5);
}

#[test]
fn a_ceiling_gives_a_roped_worm_no_grip() {
    for slope in [0, 1] {
        let mut duel = staged(
            &map(|x, y| (y < 40 + slope * x / 3).then_some(Material::ROCK)),
            [150, 180],
            "rope.length = 10",
        );
        duel.worms[0].aim = 90.0;
        let mut highest = 180;
        for _ in 0..300 {
            hold(&mut duel, &[Button::Rope], 1);
            highest = highest.min(duel.worms[0].body.pixel[1]);
            assert!(highest > 170 || !duel.worms[0].body.on_ground());
        }
        assert!(highest < 100 && (duel.worms[0].centre()[0] - 151).abs() < 12);
        hold(&mut duel, &[Button::Jump], 200);
        assert_eq!(duel.worms[0].body.pixel[1], 191);
    }
}

#[test]
fn the_hook_falls_when_its_pixel_goes() {
    let mut duel = staged(&map(|_, y| (y < 100).then_some(Material::DIRT)), [150, 191], "");
    duel.worms[0].aim = 90.0;
    hold(&mut duel, &[Button::Rope], 20);
    assert!(matches!(duel.worms[0].rope, Rope::Fixed([_, 99])));
    duel.terrain.carve(Rect::new(140, 90, 20, 10));
    hold(&mut duel, &[], 1);
    assert!(matches!(duel.worms[0].rope, Rope::Flying(_)));
}

#[test]
fn no_tick_ends_with_a_worm_inside_the_ground() {
    let mut duel = generated(Style::Caves, 3);
    let frost =
        duel.rules.weapons.iter().position(|weapon| weapon.rules.name == "Frost gun").unwrap();
    duel.worms[0].guns.iter_mut().for_each(|gun| gun.weapon = frost);
    let unfrozen = duel.terrain.material_counts().len();
    let mut froze = false;
    bots_play(&mut duel, [Strength::Hard; 2], 5000, |duel| {
        froze |= duel.terrain.material_counts().len() > unfrozen;
        assert!(duel.worms.iter().all(
            |worm| !worm.is_alive() || !duel.terrain.overlaps(worm.body.area(), Layer::Bodies)
        ));
    });
    assert!(froze);
}

#[test]
fn a_buried_worm_digs_out_and_leaves_nothing_to_trap_it() {
    let mut duel =
        staged(&map(|_, y| (y >= 150).then_some(Material::ROCK)), [50, 141], "crates.most = 0");
    duel.terrain.fill(Rect::new(40, 100, 80, 50), Material::DIRT, Replace::Air);
    hold(&mut duel, &[Button::Dig, Button::Right], 240);
    assert!(duel.worms[0].centre()[0] > 125);
    hold(&mut duel, &[Button::Left], 300);
    assert!(duel.worms[0].centre()[0] < 52);
}

#[test]
fn worms_never_spawn_in_rock_or_sealed_off_from_each_other() {
    let split = map(|x, y| Some(if x == 100 || y > 150 { Material::ROCK } else { Material::DIRT }));
    for seed in 0..30 {
        let duel = Duel::new(split.clone(), &Setup::random(Rules::standard(), seed)).unwrap();
        for worm in &duel.worms {
            assert!(
                worm.body.pixel[0] > 100 && !duel.terrain.overlaps(worm.body.area(), Layer::Bodies)
            );
        }
    }
    for cramped in [
        map(|_, _| Some(Material::ROCK)),
        map(|_, y| (y % 8 == 0).then_some(Material::BARRIER)),
        Terrain::new(9, 9).unwrap(),
    ] {
        assert!(Duel::new(cramped, &Setup::random(Rules::standard(), 0)).is_err());
    }
}

#[test]
fn mirrored_input_on_a_mirrored_map_gives_the_mirrored_path() {
    let ground =
        |x: i32, y: i32| (y > 120 + x * x % 7 - x / 9 || y < 30 + x % 11).then_some(Material::DIRT);
    let mut duel = staged(&map(ground), [100, 80], "crates.most = 0");
    let mut twin = staged(&map(|x, y| ground(299 - x, y)), [197, 80], "crates.most = 0");
    (twin.worms[0].facing, twin.worms[1].body.pixel) = (-1.0, [297, 191]);
    let script = [
        Button::Right,
        Button::Up,
        Button::Rope,
        Button::Left,
        Button::Jump,
        Button::Down,
        Button::Dig,
        Button::Fire,
    ];
    for tick in 0..900 {
        let buttons = [script[tick / 25 % 8], script[tick / 70 % 8]];
        hold(&mut duel, &buttons, 1);
        let swap = |button| match button {
            Button::Left => Button::Right,
            Button::Right => Button::Left,
            other => other,
        };
        hold(&mut twin, &buttons.map(swap), 1);
        let [x, y] = duel.worms[0].centre();
        assert_eq!(twin.worms[0].centre(), [299 - x, y], "at tick {tick}");
    }
}

#[test]
fn a_blast_throws_a_resting_mine_and_it_falls_when_its_ground_goes() {
    let mut duel =
        staged(&map(|_, y| (100..110).contains(&y).then_some(Material::DIRT)), [10, 91], "");
    duel.launch(kind(&duel, "Mine"), 0, [150, 90], [0.0, 1.0]);
    hold(&mut duel, &[], 120);
    assert!(duel.shots[0].shell.at_rest());
    let mut undermined = duel.clone();
    undermined.terrain.carve(Rect::new(140, 100, 20, 10));
    duel.blast([142, 98], 24.0, 0, 0);
    hold(&mut duel, &[], 60);
    hold(&mut undermined, &[], 60);
    assert!(duel.shots[0].shell.pixel[0] > 170 && undermined.shots[0].shell.pixel[1] > 130);
}

#[test]
fn a_blast_very_far_away_hurts_nobody() {
    let mut duel = staged(&map(|_, _| None), [10, 10], "");
    for at in [[65_547, 14], [i32::MAX; 2], [i32::MIN; 2], [11, 46_355]] {
        duel.blast(at, 200.0, 100, 1);
    }
    assert_eq!(duel.worms[0].health, 100);
    duel.blast([21, 14], 20.0, 30, 1);
    assert_eq!(duel.worms[0].health, 85);
}

struct Session;

impl ggrs::Config for Session {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Duel;
    type Address = ();
}

#[test]
fn rolling_back_eight_frames_each_tick_gives_the_checksum_of_a_straight_run() {
    let builder =
        ggrs::SessionBuilder::<Session>::new().with_max_prediction_window(9).with_check_distance(8);
    let mut session = builder.start_synctest_session().unwrap();
    let (mut duel, mut straight) = (generated(Style::Caves, 4), generated(Style::Caves, 4));
    let mut bots = [0, 1].map(|me| Bot::new(me, Strength::Hard, 4));
    for _ in 0..3000 {
        let inputs = bots.each_mut().map(|bot| bot.input(&duel));
        straight.step(inputs);
        (0..2).for_each(|player| session.add_local_input(player, inputs[player]).unwrap());
        for request in session.advance_frame().unwrap() {
            match request {
                ggrs::GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(duel.clone()), Some(duel.checksum().into()))
                }
                ggrs::GgrsRequest::LoadGameState { cell, .. } => {
                    // A branch that is thrown away must leave no trace.
                    hold(&mut duel, &[Button::Fire, Button::Dig], 1);
                    duel = cell.load().unwrap();
                }
                ggrs::GgrsRequest::AdvanceFrame { inputs } => {
                    drop(duel.step([inputs[0].0, inputs[1].0]))
                }
            }
        }
    }
    assert_eq!((duel.checksum(), &duel.terrain), (straight.checksum(), &straight.terrain));
    assert!(duel.worms[0].kills + duel.worms[1].kills > 0);
}

#[test]
fn the_strongest_bot_beats_the_weakest() {
    let wins = (0..10).filter(|&seed| {
        let (mut duel, hard) = (generated(Style::Caves, seed), seed as usize % 2);
        duel.worms.iter_mut().for_each(|worm| worm.lives = Some(5));
        bots_play(
            &mut duel,
            [0, 1].map(|me| if me == hard { Strength::Hard } else { Strength::Easy }),
            60_000,
            |_| {},
        );
        duel.outcome() == Some(Outcome::Won(hard))
    });
    assert!(wins.count() >= 8);
}

fn kills_in_five_minutes(terrain: Terrain, seed: u64) -> u32 {
    let mut duel = Duel::new(terrain, &Setup::random(Rules::standard(), seed)).unwrap();
    bots_play(&mut duel, [Strength::Hard; 2], 18_000, |_| {});
    duel.worms[0].kills + duel.worms[1].kills
}

#[test]
fn bots_find_and_kill_each_other_on_generated_maps() {
    for style in [Style::Caves, Style::Islands] {
        assert!(kills_in_five_minutes(Terrain::generate(720, 400, style, 1).unwrap(), 1) >= 3);
    }
}

#[test]
#[ignore = "needs WORMCAST_MAPS"]
fn bots_find_and_kill_each_other_on_real_levels() {
    let folder = std::path::Path::new(&std::env::var_os("WORMCAST_MAPS").unwrap()).join("liero");
    let levels = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let kills: Vec<_> = levels
        .map(|path| (kills_in_five_minutes(Terrain::open(&path).unwrap(), 1), path))
        .collect();
    println!("{kills:?}");
    assert!(!kills.is_empty() && kills.iter().all(|&(kills, _)| kills >= 3));
}

#[test]
fn a_rules_file_changes_only_what_it_names() {
    let rules =
        Rules::parse("[weapons.bazooka.shot]\nspeed = 99.5\n[weapons.peashooter]\nclip = 9")
            .unwrap();
    let (bazooka, added) = (&rules.weapons[2].rules, &rules.weapons.last().unwrap().rules);
    assert_eq!(
        (bazooka.shot.speed.get(), bazooka.shot.crater.get(), rules.worm.health.get()),
        (99.5, 13, 100)
    );
    assert_eq!(
        (added.name.as_str(), added.clip.get(), added.shot.count.get()),
        ("peashooter", 9, 1)
    );
    assert_eq!(
        format!("{:?}", Rules::parse(rules::DEFAULT_TOML).unwrap()),
        format!("{:?}", Rules::standard())
    );
}

#[test]
fn a_mistake_in_the_rules_gives_its_line_and_cause() {
    let mistakes = [
        ("helth = 5", "unknown field `helth`"),
        ("health = 0", "from 1 to 10000"),
        ("health = 2.5", "a whole number"),
        ("gravity = nan", "from 1 to 2000"),
        ("walk = \"fast\"", "a number from 0 to 600"),
        ("walk = ", "string values must be quoted"),
    ];
    for (line, cause) in mistakes {
        let message = Rules::parse(&format!("# Mine\n[worm]\n{line}")).unwrap_err().to_string();
        assert!(message.contains("line 3") && message.contains(cause), "{message}");
    }
}

#[test]
fn the_most_extreme_rules_stay_within_bounds() {
    let shot = "count = 100\nspeed = 20000\nspread = 180\nthrust = 5000\nfuse = 0\ncrater = 48\nbuild = 48\nblast = 200\nblast_damage = 10000\n";
    let tables = ["shot", "shot.splinters", "shot.splinters.splinters"]
        .map(|table| format!("[weapons.minigun.{table}]\n{shot}"));
    let rules = format!(
        "worm.respawn_delay = 0\ncrates.least_health = 99\n[weapons.minigun]\ndelay = 0\nreload = 0\n{}",
        tables.concat()
    );
    let mut duel = staged(&map(|_, y| (y > 100).then_some(Material::DIRT)), [150, 50], &rules);
    duel.worms[0].guns[0].weapon = 0;
    hold(&mut duel, &[Button::Fire], 60);
    assert!((1000..=2000).contains(&duel.shots.len()));
}

#[test]
fn a_corridor_that_a_worm_fits_is_room_at_any_height_and_on_any_map() {
    for [width, height] in [[300, 100], [4096, 2048]] {
        for top in 40..49 {
            let mut land = Terrain::new(width, height).unwrap();
            land.fill(land.bounds(), Material::ROCK, Replace::Air);
            land.fill(Rect::new(0, top, width, 9), Material::AIR, Replace::Everything);
            let setup = Setup::random(Rules::standard(), 1);
            let duel = Duel::new(land.clone(), &setup).unwrap();
            assert!(duel.worms.iter().all(|worm| worm.body.pixel[1] == top));
            land.fill(Rect::new(0, top, width, 1), Material::ROCK, Replace::Air);
            assert!(Duel::new(land, &setup).is_err());
        }
    }
}

#[test]
fn shots_past_a_tick_s_work_wait_their_turn() {
    let rules = "[weapons.minigun.shot]\ncount = 100\nspeed = 20000\nspread = 180\non_ground = 'bounce'\nbounce = 1\ndamage = 0\npush = 0";
    let mut duel = staged(&map(|_, _| None), [9, 191], rules);
    for _ in 0..30 {
        duel.launch(kind(&duel, "Minigun"), 0, [150, 100], [1.0, 0.0]);
    }
    hold(&mut duel, &[], 1);
    let moved = duel.shots.iter().filter(|shot| shot.shell.pixel != [150, 100]).count();
    assert!(duel.shots.len() == 2000 && (100..400).contains(&moved), "{moved}");
}
