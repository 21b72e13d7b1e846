//! Two scenarios whose checksums must be the same on x86-64, Arm and wasm.
//!
//! They have a crate of their own because the other crates' test tools do not build for wasm.
//! A change to the library's results or to the game's rules changes them, on purpose.
#![cfg(test)]

use oorandom::Rand32;
use wormcast::{
    Body, Bounce, Cut, Flight, Image, IslandSearch, Layer, Mask, Material, Rect, Replace,
    SIMULATION_VERSION, Shape, Shell, Sides, Stamp, Style, Terrain, Walker,
};
use wormcast_duel::{Bot, Duel, Mode, RULES_CHECKSUM, Rules, Setup, Strength, Terms};
use xxhash_rust::xxh3::Xxh3;

/// What `terrain_and_movers` reaches under each `SIMULATION_VERSION`. A released one stays as it is.
const BY_VERSION: [&str; 2] = ["a7dac56e8bff3048", "50798147b3a8ae03"];

fn edit(land: &mut Terrain, tick: u32, [x, y]: [i32; 2]) {
    let mut weak = Cut::default();
    weak.strength = 5;
    let girder = Image::from_fn(40, 5, |x, y| [x as u8 * 6, 90, 90, 255 - y as u8 * 9]).unwrap();
    let mask = Mask::from_fn(70, 9, |x, y| (x + y) % 5 < 3).unwrap();
    let edit = match tick / 10 % 9 {
        0 => land.stamp(&Stamp::crater(14), [x, y]),
        1 => land.carve(Shape::capsule([x, y], [x + 60, y - 25], 6)),
        2 => land.fill(
            Shape::polygon(&[[x, y], [x + 30, y + 9], [x - 12, y + 22]]),
            Material::ICE,
            Replace::Air,
        ),
        3 => land.fill(Rect::new(x, y, 25, 4), Material::BOUNCY, Replace::Destructible),
        4 => land.paint(Shape::circle([x, y], 140), [200, 0, 0, 40]),
        5 => land.place_image(&girder, [x, y], Material::BARRIER, Replace::Air),
        6 => land.fill(Shape::circle([x, y], 9), Material::LOOSE_DIRT, Replace::Air),
        7 => land.carve_with(Shape::circle([x, y], 50), weak),
        _ => land.carve(Shape::mask(&mask, [x, y])),
    };
    land.remove_islands(edit.bounds(), IslandSearch::up_to(30));
}

fn play(style: Style, hash: &mut Xxh3) {
    let mut land = Terrain::generate(900, 500, style, 1998).unwrap();
    land.set_walls(Sides::ALL);
    let mut random = Rand32::new(7);
    let mut anywhere = || [900, 500].map(|side| random.rand_range(0..side) as i32);
    let mut free = |land: &Terrain| {
        let [x, y] = anywhere();
        land.nearest_free(Rect::new(x, y, 9, 9), 500, Layer::Bodies).unwrap()
    };
    let mut bodies = [(); 16].map(|()| Body::new(free(&land), [5, 9]));
    let mut shells = [0, 1, 2, 3]
        .repeat(8)
        .into_iter()
        .map(|r| Shell::new(free(&land).map(|v| v + 4), [1.7, -2.3]).with_radius(r))
        .collect::<Vec<_>>();
    let mut flights = [Flight::default(); 2];
    (flights[1].bounce, flights[1].acceleration) = (Bounce::Axis, [0.013, 0.09]);

    for tick in 0..4000 {
        if tick % 10 == 0 {
            edit(&mut land, tick, anywhere());
        }
        for (i, body) in (0..).zip(&mut bodies) {
            let step = Walker::default().step(
                &land,
                body,
                if (tick / 300 + i) % 2 == 0 { 0.7 } else { -0.45 },
            );
            if step.wall.is_some() {
                body.jump(2.1);
            }
        }
        for (i, shell) in shells.iter_mut().enumerate() {
            flights[i / 16].step(&land, shell);
            if shell.at_rest() {
                shell.push([i as f32 * 0.37 - 6.0, -4.1]);
            }
        }
        let bodies = bodies.iter().map(|body| (body.pixel, body.offset(), body.velocity));
        for (pixel, offset, velocity) in
            bodies.chain(shells.iter().map(|shell| (shell.pixel, shell.offset(), shell.velocity)))
        {
            hash.update(
                [
                    pixel.map(i32::to_le_bytes),
                    offset.map(f32::to_le_bytes),
                    velocity.map(f32::to_le_bytes),
                ]
                .as_flattened()
                .as_flattened(),
            );
        }
    }
    let mut rgba = Vec::new();
    land.write_rgba(land.bounds(), &mut rgba);
    hash.update(&rgba);
    hash.update(&land.checksum().to_le_bytes());
    land.outlines(land.bounds(), 1.5, Layer::Shots)
        .concat()
        .concat()
        .iter()
        .for_each(|v| hash.update(&v.to_le_bytes()));
}

/// Blasts under lakes, while sand and water pour in and a body floats.
fn pour(hash: &mut Xxh3) {
    let mut land = Terrain::generate(700, 400, Style::Lakes, 1998).unwrap();
    land.set_walls(Sides { left: false, ..Sides::ALL });
    let mut random = Rand32::new(7);
    let swimmer = Walker::default().with_buoyancy(1.4).with_water_drag(0.07);
    let mut body = Body::new([350, 10], [5, 9]);
    let mut moved = [0; 2];
    for tick in 0..1500 {
        let disc = Shape::circle([700, 400].map(|side| random.rand_range(0..side) as i32), 18);
        match tick % 40 {
            0 => _ = land.fill(disc, Material::SAND, Replace::Air),
            10 => _ = land.pour(disc),
            20 => _ = land.carve(disc),
            30 => _ = land.loosen(disc),
            _ => {}
        }
        let flow = land.flow_among(&[body.area()]);
        moved = [moved[0] + flow.sand, moved[1] + flow.water];
        swimmer.step(&land, &mut body, if tick / 400 % 2 == 0 { 0.6 } else { -0.6 });
        hash.update(body.position().map(f32::to_le_bytes).as_flattened());
        hash.update(&land.checksum().to_le_bytes());
    }
    assert!(moved.iter().all(|&pixels| pixels > 100_000));
}

#[test]
fn terrain_and_movers() {
    let mut hash = Xxh3::new();
    play(Style::Caves, &mut hash);
    play(Style::Islands, &mut hash);
    pour(&mut hash);
    assert_eq!(format!("{:016x}", hash.digest()), BY_VERSION[SIMULATION_VERSION as usize - 1]);
}

/// Eight bots in teams fight for a zone among lakes, and the match is saved and restored now and then.
#[test]
fn a_match_of_bots() {
    let mut setup = Setup::random(Rules::standard(), 8, 1998);
    setup.terms = Terms { mode: Mode::Zone, goal: None, has_teams: true, ground_falls: true };
    // Every weapon is carried.
    for (first, entrant) in setup.entrants.iter_mut().enumerate() {
        entrant.loadout = std::array::from_fn(|slot| (first + slot * 8) % 30);
    }
    let fresh =
        Duel::new(Terrain::generate(720, 420, Style::Lakes, 1998).unwrap(), &setup).unwrap();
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
