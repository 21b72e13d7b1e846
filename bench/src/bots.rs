//! The game's ticks, with eight bots thinking in them.

use std::time::{Duration, Instant};

use wormcast::maths::sin_cos;
use wormcast::{Material, Style, Terrain};
use wormcast_duel::{Bot, Duel, Rules, Setup, Strength};

use crate::maps::Map;
use crate::race::Figures;
use crate::scenes::{RUNS, beside_budget};

const TICKS: usize = 3600;

/// The level is no larger than the largest that people play on.
const LARGEST: [u32; 2] = [1920, 1024];

/// Caves in which half the dirt is rock, so that few ways are straight.
fn rocky_level(map: &Map) -> Terrain {
    let [width, height] = [map.ours.width().min(LARGEST[0]), map.ours.height().min(LARGEST[1])];
    let caves = Terrain::generate(width, height, Style::Caves, 1998).expect("the size is valid");
    let wave = |along: i32, across: i32| {
        sin_cos(along as f32 / 31.0 + sin_cos(across as f32 / 83.0).0 * 2.0).0
    };
    let material = |x, y| match caves.material_at([x, y]) {
        Material::DIRT if wave(x, y) + wave(y, x) > 0.1 => Material::ROCK,
        other => other,
    };
    Terrain::from_fn(width, height, material).expect("the size is valid")
}

pub fn worst(map: &Map) -> Figures {
    let mut loaded = Duel::new(rocky_level(map), &Setup::random(Rules::standard(), 8, 1998))
        .expect("there is room");
    let mut times = vec![Duration::MAX; TICKS];
    // The first flow looks at the whole map, which is part of loading it.
    loaded.terrain.flow();
    for _ in 0..RUNS {
        let mut duel = loaded.clone();
        let mut bots: Vec<_> = (0..8).map(|me| Bot::new(me, Strength::Hard, 1998)).collect();
        for time in &mut times {
            let began = Instant::now();
            let inputs: Vec<_> = bots.iter_mut().map(|bot| bot.input(&duel)).collect();
            duel.step(&inputs);
            *time = began.elapsed().min(*time);
        }
    }
    beside_budget(map, times)
}
