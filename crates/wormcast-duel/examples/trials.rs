//! Long matches of bots, which measure the rules. `docs/performance.md` has the results.
//!
//! `cargo run --release -p wormcast-duel --example trials -- (ticks | balance [MATCHES] | deaths | stalls MAP...)`

use std::time::{Duration, Instant};

use wormcast::{Style, Terrain};
use wormcast_duel::{
    Bot, Cause, Duel, Event, Input, Mode, Rules, Setup, Strength, TICKS_PER_SECOND,
};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;
const STYLES: [Style; 6] =
    [Style::Mine, Style::Archipelago, Style::Caverns, Style::Caves, Style::Islands, Style::Lakes];

struct Trial {
    duel: Duel,
    bots: Vec<Bot>,
}

impl Trial {
    fn new(map: Terrain, setup: &Setup) -> Self {
        let bots = (0..setup.entrants.len()).map(|me| Bot::new(me, Strength::Hard, setup.seed));
        Self { duel: Duel::new(map, setup).expect("the map has room"), bots: bots.collect() }
    }

    fn think(&mut self) -> Vec<Input> {
        self.bots.iter_mut().map(|bot| bot.input(&self.duel)).collect()
    }

    fn step(&mut self) -> Vec<Event> {
        let inputs = self.think();
        self.duel.step(&inputs)
    }
}

fn map_for_eight(style: Style, seed: u64) -> Terrain {
    Terrain::generate(1120, 620, style, seed).expect("the size is within the limits")
}

/// The mean time of a tick of eight bots' match over five minutes.
fn ticks(ground_falls: bool) {
    println!("With ground that {}:", if ground_falls { "falls" } else { "hangs" });
    for (style, mode) in STYLES.into_iter().zip(Mode::ALL.into_iter().cycle()) {
        let mut setup = Setup::random(Rules::standard(), 8, 1);
        setup.terms.mode = mode;
        setup.terms.ground_falls = ground_falls;
        let mut trial = Trial::new(map_for_eight(style, 1), &setup);
        let mut thinking = Duration::ZERO;
        let mut playing = Duration::ZERO;
        let mut worst = Duration::ZERO;
        for _ in 0..5 * MINUTE {
            let began = Instant::now();
            let inputs = trial.think();
            let thought = Instant::now();
            trial.duel.step(&inputs);
            thinking += thought - began;
            playing += thought.elapsed();
            worst = worst.max(began.elapsed());
        }
        let [playing, thinking] = [playing, thinking].map(|time| time / (5 * MINUTE));
        let saved = postcard::to_allocvec(&trial.duel.save().expect("it is small")).expect("data");
        println!(
            "{style:?}: {playing:?} a tick, {thinking:?} of thinking, {worst:?} at worst, {} bytes saved",
            saved.len()
        );
    }
}

/// How often a worm that carries each weapon wins a two-minute deathmatch of eight, and its kills.
fn balance(matches: u64) {
    let rules = Rules::standard();
    let mut tallies = vec![[0_u32; 3]; rules.weapons.len()];
    for seed in 0..matches {
        let mut setup = Setup::random(rules.clone(), 8, seed);
        (setup.terms.goal, setup.terms.ground_falls) = (Some(120), true);
        let mut trial =
            Trial::new(map_for_eight(STYLES[seed as usize % STYLES.len()], seed), &setup);
        while trial.duel.state.outcome.is_none() {
            trial.step();
            let state = &trial.duel.state;
            for kill in state.kills.iter().filter(|kill| kill.tick == state.tick) {
                if let (Cause::Weapon(weapon), true) = (kill.cause, kill.by != kill.worm) {
                    tallies[weapon][2] += 1;
                }
            }
        }
        let winner = trial.duel.standings()[0].side;
        for (index, entrant) in setup.entrants.iter().enumerate() {
            for weapon in entrant.loadout {
                tallies[weapon][0] += 1;
                tallies[weapon][1] += u32::from(trial.duel.side_of(index) == winner);
            }
        }
    }
    let win_rate = |[carried, won, _]: [u32; 3]| f64::from(won) / f64::from(carried);
    let mut ranked: Vec<_> = rules.weapons.iter().zip(tallies).collect();
    ranked.sort_by(|a, b| win_rate(b.1).total_cmp(&win_rate(a.1)));
    let median = win_rate(ranked[ranked.len() / 2].1);
    for (weapon, tally) in ranked {
        let kills = f64::from(tally[2]) / f64::from(tally[0]);
        let [wins, ratio] = [win_rate(tally) * 100.0, win_rate(tally) / median];
        println!(
            "{:16} wins {wins:4.1}%, {ratio:.2} of the median; {kills:.2} kills",
            weapon.rules.name
        );
    }
}

/// The longest spell with no death: in an hour of two bots, and in ten minutes of one bot against a
/// worm that stands still. Then each of eight bots' kills in five minutes.
fn stalls(paths: &[String]) {
    let longest_peace = |mut trial: Trial, ticks: u32| {
        let mut last = 0;
        let mut longest = 0;
        for tick in 0..ticks {
            if trial.step().iter().any(|event| matches!(event, Event::Died { .. })) {
                last = tick;
            }
            longest = longest.max(tick - last);
        }
        longest / TICKS_PER_SECOND
    };
    for path in paths {
        let map = Terrain::open(path).expect("the map opens");
        let trial = |worms| Trial::new(map.clone(), &Setup::random(Rules::standard(), worms, 1));
        let mut alone = trial(2);
        alone.bots.pop();
        let mut eight = trial(8);
        for _ in 0..5 * MINUTE {
            eight.step();
        }
        let kills: Vec<_> = eight.duel.state.worms.iter().map(|worm| worm.kills).collect();
        let [two, still] =
            [longest_peace(trial(2), 60 * MINUTE), longest_peace(alone, 10 * MINUTE)];
        println!("{two:4} s, {still:4} s, {kills:?} {path}");
    }
}

/// What eight bots die of in five minutes on each kind of map.
fn deaths() {
    for style in STYLES {
        let mut tally = std::collections::BTreeMap::<String, u32>::new();
        for seed in 0..2 {
            let mut setup = Setup::random(Rules::standard(), 8, seed);
            setup.terms.ground_falls = true;
            let mut trial = Trial::new(map_for_eight(style, seed), &setup);
            for _ in 0..5 * MINUTE / 2 {
                trial.step();
                let state = &trial.duel.state;
                for kill in state.kills.iter().filter(|kill| kill.tick == state.tick) {
                    let cause = match kill.cause {
                        Cause::Weapon(_) if kill.by == kill.worm => "Its own weapon".to_owned(),
                        Cause::Weapon(_) => "An enemy".to_owned(),
                        cause => format!("{cause:?}"),
                    };
                    *tally.entry(cause).or_default() += 1;
                }
            }
        }
        println!("{style:?}: {tally:?}");
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.first().map(String::as_str) {
        Some("balance") => {
            balance(arguments.get(1).map_or(300, |count| count.parse().expect("a number")))
        }
        Some("deaths") => deaths(),
        Some("stalls") => stalls(&arguments[1..]),
        _ => {
            ticks(false);
            ticks(true);
        }
    }
}
