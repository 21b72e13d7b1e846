//! Checksums that must be the same on x86-64, Arm and wasm.
//!
//! They have a crate of their own because the other crates' test tools do not build for wasm.
//! A change to the library's results, to a scene or to the game's rules changes them, on purpose.
#![cfg(test)]

use wormcast::{Style, Terrain};
use wormcast_duel::{Bot, Duel, Mode, RULES_CHECKSUM, Rules, Setup, Strength, Terms};
use wormcast_scenes::{SCENES, Scene};
use xxhash_rust::xxh3::Xxh3;

/// If the library changes one of these, and not a scene, `SIMULATION_VERSION` must be above the last release's.
const SCENE_CHECKSUMS: [&str; SCENES.len()] = [
    "dam ce88a2ca09c063f0",
    "rain 0781d0b464f25de5",
    "lakes 92277b6096e89759",
    "forest-fire 92a5b6d162119bd9",
    "volcano 4b437e3780b10067",
    "hopper ce870a50517c518a",
    "cave-in 6291b2c7d2599c89",
    "quarry 03568867dcd9b8e4",
    "shower 36bab3f2aa89064f",
    "slopes a198674363b13b75",
    "ropes 225a52802d5edc8c",
    "chase 20cdcaa243c0f348",
    "barrage 84e032c93bfa0a18",
    "torch b02258116ebead9a",
];

fn play(scene: Scene) -> String {
    let mut world = scene.start(Scene::SMALL);
    let mut hash = Xxh3::new();
    while world.tick < scene.ticks {
        scene.step(&mut world);
        hash.update(&world.checksum().to_le_bytes());
        if world.tick.is_multiple_of(100) {
            hash.update(&world.shapes_checksum().to_le_bytes());
        }
    }
    format!("{} {:016x}", scene.name, hash.digest())
}

#[test]
fn the_scenes() {
    assert_eq!(SCENES.map(play), SCENE_CHECKSUMS);
}

/// Eight bots in teams fight for a zone in a mine, and the match is saved and restored now and then.
#[test]
fn a_match_of_bots() {
    let mut setup = Setup::random(Rules::standard(), 8, 1998);
    setup.terms = Terms {
        mode: Mode::Zone,
        goal: None,
        has_teams: true,
        ground_falls: true,
        ..Terms::ENDLESS
    };
    // Every weapon is carried.
    for (first, entrant) in setup.entrants.iter_mut().enumerate() {
        entrant.loadout =
            std::array::from_fn(|slot| (first + slot * 8) % setup.rules.weapons.len());
    }
    let fresh = Duel::new(Terrain::generate(720, 420, Style::Mine, 1998).unwrap(), &setup).unwrap();
    let mut duel = fresh.clone();
    let mut bots: Vec<_> = (0..8).map(|me| Bot::new(me, Strength::ALL[me % 3], 1998)).collect();
    let mut hash = Xxh3::new();
    for tick in 0..4000 {
        let inputs: Vec<_> = bots.iter_mut().map(|bot| bot.input(&duel)).collect();
        duel.step(&inputs);
        if tick % 500 == 0 {
            duel = fresh.restored(&duel.save().unwrap()).unwrap();
        }
        hash.update(&duel.checksum().to_le_bytes());
    }
    assert!(duel.standings()[0].score > 0 && !duel.state.kills.is_empty());
    assert_eq!(format!("{:016x}", hash.digest()), format!("{RULES_CHECKSUM:016x}"));
}
