//! Duels that are set up for a test.

use std::sync::Arc;

use wormcast::{Material, Sides, Style, Terrain};
use wormcast_duel::{Bot, Button, Duel, Event, Input, Mode, Rules, Setup, Strength, Terms};

pub fn map(material: impl Fn(i32, i32) -> Option<Material>) -> Terrain {
    Terrain::from_fn(300, 200, |x, y| material(x, y).unwrap_or(Material::AIR)).unwrap()
}

/// Worm 0 is at `at`, and the other out of the way, on exactly this terrain.
pub fn staged(terrain: &Terrain, at: [i32; 2], rules: &str) -> Duel {
    let setup = Setup::random(Arc::new(Rules::parse(rules).unwrap()), 2, 1);
    let mut duel = Duel::new(terrain.clone(), &setup).unwrap();
    duel.terrain = terrain.clone();
    duel.terrain.set_walls(Sides::ALL);
    duel.state.worms[0].body.pixel = at;
    duel.state.worms[0].facing = 1.0;
    duel.state.worms[1].body.pixel = [0, 191];
    duel
}

pub fn hold(duel: &mut Duel, buttons: &[Button], ticks: u32) -> Vec<Event> {
    (0..ticks).flat_map(|_| duel.step(&[buttons.iter().copied().collect()])).collect()
}

pub fn weapon(rules: &Rules, name: &str) -> usize {
    rules.weapons.iter().position(|weapon| weapon.rules.name == name).unwrap()
}

pub fn kind(duel: &Duel, name: &str) -> usize {
    duel.rules.weapons[weapon(&duel.rules, name)].kind
}

pub fn generated(style: Style, seed: u64) -> Duel {
    let setup = Setup::random(Rules::standard(), 2, seed);
    Duel::new(Terrain::generate(504, 350, style, seed).unwrap(), &setup).unwrap()
}

/// Eight worms in a mine, with ground that falls and the weapons that burn.
pub fn burning(mode: Mode, has_teams: bool) -> Duel {
    let mut setup = Setup::random(Rules::standard(), 8, 5);
    setup.terms = Terms { mode, goal: Some(60), has_teams, ground_falls: true, ..Terms::ENDLESS };
    let names = ["Napalm", "Oil drum", "Lava bomb", "Acid flask", "Flamer"];
    let weapons = names.map(|name| weapon(&setup.rules, name));
    setup.entrants.iter_mut().for_each(|entrant| entrant.loadout = weapons);
    Duel::new(Terrain::generate(640, 380, Style::Mine, 5).unwrap(), &setup).unwrap()
}

/// Eight worms among lakes, with ground that falls and the weapons that move sand and water.
pub fn crowded(mode: Mode, goal: Option<u32>, has_teams: bool) -> Duel {
    let mut setup = Setup::random(Rules::standard(), 8, 3);
    setup.terms = Terms { mode, goal, has_teams, ground_falls: true, ..Terms::ENDLESS };
    let movers = ["Sand bomb", "Water balloon", "Earthquake"].iter().cycle();
    for (entrant, name) in setup.entrants.iter_mut().zip(movers) {
        entrant.loadout[0] = weapon(&setup.rules, name);
    }
    Duel::new(Terrain::generate(640, 380, Style::Lakes, 3).unwrap(), &setup).unwrap()
}

pub struct Bots(pub Vec<Bot>);

impl Bots {
    pub fn for_all(duel: &Duel) -> Self {
        Self((0..duel.state.worms.len()).map(|me| Bot::new(me, Strength::Hard, 5)).collect())
    }

    pub fn inputs(&mut self, duel: &Duel) -> Vec<Input> {
        self.0.iter_mut().map(|bot| bot.input(duel)).collect()
    }

    /// Up to this tick, or to the end of the match.
    pub fn play(&mut self, duel: &mut Duel, ticks: u32, mut check: impl FnMut(&Duel)) {
        while duel.state.tick < ticks && duel.state.outcome.is_none() {
            let inputs = self.inputs(duel);
            duel.step(&inputs);
            check(duel);
        }
    }
}

pub fn bots_play(duel: &mut Duel, ticks: u32, check: impl FnMut(&Duel)) {
    Bots::for_all(duel).play(duel, ticks, check);
}
