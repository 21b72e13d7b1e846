//! Whole matches of bots.

use std::path::Path;

use wormcast::{Material, Style, Terrain};
use wormcast_duel::{Bot, Duel, Outcome, Rules, Setup, Side, Strength};

use crate::stage::{Bots, bots_play, generated, staged};

const MINUTE: u32 = 3600;

#[test]
fn the_strongest_bot_beats_the_weakest() {
    let wins = (0..10).filter(|&seed| {
        let mut duel = generated(Style::Caves, seed);
        let hard = seed as usize % 2;
        let strength = |me| if me == hard { Strength::Hard } else { Strength::Easy };
        duel.state.terms.goal = Some(180);
        Bots((0..2).map(|me| Bot::new(me, strength(me), 5)).collect()).play(
            &mut duel,
            10 * MINUTE,
            |_| {},
        );
        duel.state.outcome == Some(Outcome::Won(Side::Worm(hard)))
    });
    assert!(wins.count() >= 8);
}

/// ```text
/// ##################
/// #  enemy
/// ###########
/// ######
/// ######  bot
/// ##################
/// ```
#[test]
fn a_bot_gets_round_the_lip_of_a_high_platform() {
    let is_rock = |x, y| y < 10 || (x < 150 && y >= 70) || (x < 200 && (70..78).contains(&y));
    let material = |x, y| if is_rock(x, y) { Material::ROCK } else { Material::AIR };
    let hall = Terrain::from_fn(600, 260, material).unwrap();
    for seed in 0..8 {
        let mut duel = staged(&hall, [160, 251], "");
        duel.state.worms[1].body.pixel = [40, 61];
        let mut has_arrived = false;
        Bots(vec![Bot::new(0, Strength::Hard, seed)]).play(&mut duel, MINUTE, |duel| {
            let [x, y] = duel.state.worms[0].centre();
            has_arrived |= x < 200 && y < 70;
        });
        assert!(has_arrived, "seed {seed}");
    }
}

fn kills(terrain: Terrain, worms: usize, ticks: u32) -> Vec<u32> {
    let mut duel = Duel::new(terrain, &Setup::random(Rules::standard(), worms, 1)).unwrap();
    bots_play(&mut duel, ticks, |_| {});
    duel.state.worms.iter().map(|worm| worm.kills).collect()
}

#[test]
fn bots_find_and_kill_each_other_on_generated_maps() {
    for style in [Style::Caves, Style::Islands, Style::Lakes] {
        let kills = kills(Terrain::generate(720, 400, style, 1).unwrap(), 2, 3 * MINUTE);
        assert!(kills.iter().sum::<u32>() >= 3, "{style:?}: {kills:?}");
    }
}

#[test]
#[ignore = "needs WORMCAST_MAPS"]
fn nearly_every_one_of_eight_bots_kills_on_each_real_level() {
    let folder = Path::new(&std::env::var_os("WORMCAST_MAPS").unwrap()).join("liero");
    let levels: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!levels.is_empty());
    for path in levels {
        let kills = kills(Terrain::open(&path).unwrap(), 8, 2 * MINUTE);
        assert!(kills.iter().filter(|&&kills| kills > 0).count() >= 7, "{path:?}: {kills:?}");
    }
}
