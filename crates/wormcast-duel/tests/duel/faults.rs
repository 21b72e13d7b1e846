//! Faults that players of games like this one report.

use wormcast::maths::Vector;
use wormcast::{Layer, Material, Rect, Replace, Style, Terrain};
use wormcast_duel::{Button, Duel, Event, Rope, Rules, Setup};

use crate::stage::{bots_play, generated, hold, kind, map, staged};

#[test]
fn neither_the_rope_nor_a_fast_shot_crosses_a_thin_wall() {
    let rooms: [fn(i32, i32) -> i32; 2] = [|x, y| x.abs() + y.abs(), |x, y| x.abs().max(y.abs())];
    for (size, degrees) in
        rooms.into_iter().flat_map(|size| (-90..=90).step_by(9).map(move |degrees| (size, degrees)))
    {
        let room = map(|x, y| (size(x - 150, y - 100) == 60).then_some(Material::ROCK));
        let mut duel = staged(&room, [149, 96], "rope.speed = 20000");
        duel.state.worms[0].aim = degrees as f32;
        duel.launch(kind(&duel, "Laser"), 0, [150, 100], duel.state.worms[0].direction());
        let events = hold(&mut duel, &[Button::Rope], 2);
        assert!(
            matches!(duel.state.worms[0].rope, Rope::Fixed([x, y]) if size(x - 150, y - 100) == 60)
        );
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
    duel.launch(kind(&duel, "Ricochet"), 0, [x + 2, y + 2], Vector::new(0.6, 0.8));
    let mut bounces = 0;
    for _ in 0..400 {
        bounces += hold(&mut duel, &[], 1)
            .iter()
            .filter(|event| matches!(event, Event::Bounced { .. }))
            .count();
        let shell = duel.state.shots[0].shell;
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
        duel.state.worms[0].aim = 90.0;
        let mut highest = 180;
        for _ in 0..300 {
            hold(&mut duel, &[Button::Rope], 1);
            highest = highest.min(duel.state.worms[0].body.pixel[1]);
            assert!(highest > 170 || !duel.state.worms[0].body.on_ground());
        }
        assert!(highest < 100 && (duel.state.worms[0].centre()[0] - 151).abs() < 12);
        hold(&mut duel, &[Button::Jump], 200);
        assert_eq!(duel.state.worms[0].body.pixel[1], 191);
    }
}

#[test]
fn the_hook_falls_when_its_pixel_goes() {
    let mut duel = staged(&map(|_, y| (y < 100).then_some(Material::DIRT)), [150, 191], "");
    duel.state.worms[0].aim = 90.0;
    hold(&mut duel, &[Button::Rope], 20);
    assert!(matches!(duel.state.worms[0].rope, Rope::Fixed([_, 99])));
    duel.terrain.carve(Rect::new(140, 90, 20, 10));
    hold(&mut duel, &[], 1);
    assert!(matches!(duel.state.worms[0].rope, Rope::Flying(_)));
}

#[test]
fn no_tick_ends_with_a_worm_inside_the_ground() {
    let mut duel = generated(Style::Caves, 3);
    let frost =
        duel.rules.weapons.iter().position(|weapon| weapon.rules.name == "Frost gun").unwrap();
    duel.state.worms[0].guns.iter_mut().for_each(|gun| gun.weapon = frost);
    let unfrozen = duel.terrain.material_counts().len();
    let mut froze = false;
    bots_play(&mut duel, 5000, |duel| {
        froze |= duel.terrain.material_counts().len() > unfrozen;
        assert!(duel.state.worms.iter().all(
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
    assert!(duel.state.worms[0].centre()[0] > 125);
    hold(&mut duel, &[Button::Left], 300);
    assert!(duel.state.worms[0].centre()[0] < 52);
}

#[test]
fn worms_never_spawn_in_rock_or_sealed_off_from_each_other() {
    let split = map(|x, y| Some(if x == 100 || y > 150 { Material::ROCK } else { Material::DIRT }));
    for seed in 0..30 {
        let duel = Duel::new(split.clone(), &Setup::random(Rules::standard(), 2, seed)).unwrap();
        for worm in &duel.state.worms {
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
        assert!(Duel::new(cramped, &Setup::random(Rules::standard(), 2, 0)).is_err());
    }
}

#[test]
fn mirrored_input_on_a_mirrored_map_gives_the_mirrored_path() {
    let ground =
        |x: i32, y: i32| (y > 120 + x * x % 7 - x / 9 || y < 30 + x % 11).then_some(Material::DIRT);
    let mut duel = staged(&map(ground), [100, 80], "crates.most = 0");
    let mut twin = staged(&map(|x, y| ground(299 - x, y)), [197, 80], "crates.most = 0");
    (twin.state.worms[0].facing, twin.state.worms[1].body.pixel) = (-1.0, [297, 191]);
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
        let [x, y] = duel.state.worms[0].centre();
        assert_eq!(twin.state.worms[0].centre(), [299 - x, y], "at tick {tick}");
    }
}

#[test]
fn a_blast_throws_a_resting_mine_and_it_falls_when_its_ground_goes() {
    let mut duel = staged(
        &map(|_, y| (100..110).contains(&y).then_some(Material::DIRT)),
        [10, 91],
        "weapons.Puff.shot = { fuse = 0, gravity = 0, blast = 24 }",
    );
    duel.launch(kind(&duel, "Mine"), 0, [150, 90], Vector::new(0.0, 1.0));
    hold(&mut duel, &[], 120);
    assert!(duel.state.shots[0].shell.at_rest());
    let mut undermined = duel.clone();
    undermined.terrain.carve(Rect::new(140, 100, 20, 10));
    duel.launch(kind(&duel, "Puff"), 0, [142, 98], Vector::ZERO);
    hold(&mut duel, &[], 60);
    hold(&mut undermined, &[], 60);
    assert!(
        duel.state.shots[0].shell.pixel[0] > 170 && undermined.state.shots[0].shell.pixel[1] > 130
    );
}

#[test]
fn a_corridor_that_a_worm_fits_is_room_at_any_height_and_on_any_map() {
    for [width, height] in [[300, 100], [4096, 2048]] {
        for top in 40..49 {
            let mut land = Terrain::new(width, height).unwrap();
            land.fill(land.bounds(), Material::ROCK, Replace::Air);
            land.fill(Rect::new(0, top, width, 9), Material::AIR, Replace::Everything);
            let setup = Setup::random(Rules::standard(), 2, 1);
            let duel = Duel::new(land.clone(), &setup).unwrap();
            assert!(duel.state.worms.iter().all(|worm| worm.body.pixel[1] == top));
            land.fill(Rect::new(0, top, width, 1), Material::ROCK, Replace::Air);
            assert!(Duel::new(land, &setup).is_err());
        }
    }
}

#[test]
fn holding_the_rope_s_key_again_winds_the_same_rope_and_a_tap_throws_it_anew() {
    let mut duel = staged(&map(|_, y| (y < 60).then_some(Material::ROCK)), [150, 191], "");
    duel.state.worms[0].aim = 90.0;
    hold(&mut duel, &[Button::Rope], 1);
    hold(&mut duel, &[], 400);
    let hung_at = duel.state.worms[0].centre()[1];
    let throws = |events: &[Event]| events.contains(&Event::RopeThrown { worm: 0 });
    assert!(!throws(&hold(&mut duel, &[Button::Rope, Button::Down], 50)));
    assert!(!throws(&hold(&mut duel, &[], 400)));
    assert!(duel.state.worms[0].centre()[1] > hung_at + 40);
    hold(&mut duel, &[Button::Rope], 3);
    assert!(throws(&hold(&mut duel, &[], 1)));
}

#[test]
fn crates_land_near_each_worm_alike() {
    let floor =
        Terrain::from_fn(2000, 60, |_, y| if y < 50 { Material::AIR } else { Material::ROCK });
    let mut duel = staged(&floor.unwrap(), [300, 41], "crates = { every = 1, most = 50 }");
    duel.state.worms[1].body.pixel = [1700, 41];
    hold(&mut duel, &[], 3000);
    let left = duel.state.crates.iter().filter(|item| item.body.pixel[0] < 1000).count();
    assert!(duel.state.crates.len() == 50 && (17..=33).contains(&left), "{left}");
}

#[test]
fn a_worm_floats_dives_and_swims_across() {
    let mut pool = map(|_, _| None);
    pool.pour(Rect::new(0, 100, 300, 100));
    let mut duel = staged(&pool, [20, 170], "crates.most = 0");
    hold(&mut duel, &[], 400);
    assert!((92..106).contains(&duel.state.worms[0].centre()[1]));
    duel.state.worms[0].aim = -60.0;
    hold(&mut duel, &[Button::Right], 200);
    let [x, y] = duel.state.worms[0].centre();
    assert!(x > 80 && y > 120, "{x}, {y}");
}

#[test]
fn ground_that_is_cut_loose_falls_only_if_the_match_says_so() {
    for falls in [false, true] {
        let hanging = |x: i32, y: i32| {
            (x == 150 && y < 40) || ((140..160).contains(&x) && (40..60).contains(&y))
        };
        let mut duel = staged(&map(|x, y| hanging(x, y).then_some(Material::DIRT)), [10, 191], "");
        duel.state.terms.ground_falls = falls;
        duel.launch(kind(&duel, "Rifle"), 0, [100, 20], Vector::new(1.0, 0.0));
        hold(&mut duel, &[], 120);
        let is_solid = |pixel| duel.terrain.is_solid(pixel, Layer::Bodies);
        assert_eq!([is_solid([145, 50]), is_solid([145, 190])], [!falls, falls]);
    }
}
