//! What the players have chosen for the next match.

use std::sync::Arc;

use wormcast::Terrain;
use wormcast_duel::{
    Chance, Entrant, MAX_WORMS, Mode, Rules, Strength, Team, Terms, random_loadout,
};
use wormcast_session::{COLOURS, Choice, Driver, Map, MatchSpec, Plan, Seat};

use crate::settings::MAX_PEOPLE;

const STYLES: [(&str, Map); 3] =
    [("Caves", Map::Caves), ("Islands", Map::Islands), ("Lakes", Map::Lakes)];

/// Something whose value left and right change. A number is a seat's.
#[derive(Clone, Copy, PartialEq)]
pub enum Dial {
    Mode,
    Goal,
    Map,
    Worms,
    Teams,
    Falls,
    Strength,
    Colour(usize),
    Driver(usize),
    Team(usize),
    Weapon {
        seat: usize,
        slot: usize,
    },
    /// These three are for a room.
    Bots,
    OwnTeam,
    Watches,
}

pub struct Choices {
    pub rules: Arc<Rules>,
    pub terms: Terms,
    pub strength: Strength,
    /// In a room, the first has this person's weapons.
    pub seats: Vec<Seat>,
    pub bots: usize,
    pub own_team: Option<Team>,
    pub watches: bool,
    /// A place in [`STYLES`], or just past them for the player's own.
    map: usize,
    own_map: Option<(String, Terrain)>,
    /// Bots whose weapons nobody has chosen get others for each match.
    has_chosen_weapons: [bool; MAX_WORMS],
    chance: Chance,
}

/// The place that is `by` on from `at`, among so many that go round.
pub fn turned(at: usize, by: isize, count: usize) -> usize {
    (at as isize + by).rem_euclid(count as isize) as usize
}

fn next<T: Copy + PartialEq>(all: &[T], value: T, by: isize) -> T {
    all[turned(all.iter().position(|&other| other == value).unwrap_or(0), by, all.len())]
}

impl Choices {
    pub fn new(rules: Arc<Rules>, seed: u64) -> Self {
        let mode = Mode::LastAlive;
        let mut choices = Self {
            terms: Terms { mode, goal: Some(mode.usual_goal(&rules)), ..Terms::ENDLESS },
            rules,
            strength: Strength::Normal,
            seats: Vec::new(),
            bots: 0,
            own_team: None,
            watches: false,
            map: 0,
            own_map: None,
            has_chosen_weapons: [false; MAX_WORMS],
            chance: Chance::new(seed, 0),
        };
        choices.seat_people(1);
        choices
    }

    pub fn seed(&mut self) -> u64 {
        self.chance.seed()
    }

    pub fn people(&self) -> usize {
        self.seats.iter().filter(|seat| matches!(seat.driver, Driver::Local(_))).count()
    }

    /// Makes the first so many worms people's, and the rest bots'.
    pub fn seat_people(&mut self, people: usize) {
        while self.seats.len() < people.max(2) {
            self.add_bot();
        }
        for index in 0..self.seats.len() {
            self.set_driver(
                index,
                if index < people { Driver::Local(0) } else { Driver::Bot(self.strength) },
            );
        }
    }

    fn add_bot(&mut self) {
        let entrant = Entrant {
            team: Team::of_seat(self.seats.len()),
            loadout: random_loadout(&self.rules, &mut self.chance),
        };
        self.has_chosen_weapons[self.seats.len()] = false;
        self.seats.push(Seat::new(
            Seat::free_colour(&self.seats),
            Driver::Bot(self.strength),
            entrant,
        ));
    }

    /// People are numbered in the order of their seats, and start with the plain weapons.
    fn set_driver(&mut self, index: usize, driver: Driver) {
        self.seats[index].driver = driver;
        if matches!(driver, Driver::Local(_)) && !self.has_chosen_weapons[index] {
            self.seats[index].entrant.loadout = Choice::default().loadout;
        }
        let people = self.seats.iter_mut().filter(|seat| matches!(seat.driver, Driver::Local(_)));
        for (person, seat) in people.enumerate() {
            seat.driver = Driver::Local(person);
        }
    }

    pub fn offer_map(&mut self, name: &str, map: Terrain) {
        self.own_map = Some((name.to_owned(), map));
        self.map = STYLES.len();
    }

    pub fn map_name(&self) -> &str {
        match &self.own_map {
            Some((name, _)) if self.map == STYLES.len() => name,
            _ => STYLES[self.map].0,
        }
    }

    pub fn map(&self) -> Map {
        match &self.own_map {
            Some((_, own)) if self.map == STYLES.len() => Map::Own(own.clone()),
            _ => STYLES[self.map].1.clone(),
        }
    }

    /// With no name, a worm is called after its colour.
    pub fn rename(&mut self, index: usize, name: &str) {
        let seat = &mut self.seats[index];
        seat.name = if name.is_empty() { COLOURS[seat.colour] } else { name }.to_owned();
    }

    fn recolour(&mut self, index: usize, colour: usize) {
        let seat = &mut self.seats[index];
        if seat.name == COLOURS[std::mem::replace(&mut seat.colour, colour)] {
            self.rename(index, "");
        }
    }

    pub fn shuffle_weapons(&mut self, index: usize, rules: &Rules) {
        self.seats[index].entrant.loadout = random_loadout(rules, &mut self.chance);
        self.has_chosen_weapons[index] = true;
    }

    /// `by` is -1 for the value before, and 1 for the next. The weapons are those of `rules`.
    pub fn turn(&mut self, dial: Dial, by: isize, rules: &Rules) {
        match dial {
            Dial::Mode => {
                self.terms.mode = next(&Mode::ALL, self.terms.mode, by);
                self.terms.goal = Some(self.terms.mode.usual_goal(rules));
            }
            Dial::Goal => {
                let (step, most) = match self.terms.mode {
                    Mode::LastAlive => (1, 99),
                    Mode::Deathmatch => (30, 1800),
                    Mode::Zone => (15, 600),
                };
                let goal = self.terms.goal.unwrap_or(step);
                self.terms.goal =
                    Some(goal.saturating_add_signed(by as i32 * step as i32).clamp(step, most));
            }
            Dial::Map => {
                self.map = turned(self.map, by, STYLES.len() + usize::from(self.own_map.is_some()))
            }
            Dial::Worms => {
                let wanted = 2 + turned(self.seats.len() - 2, by, MAX_WORMS - 1);
                self.seats.truncate(wanted);
                while self.seats.len() < wanted {
                    self.add_bot();
                }
            }
            Dial::Teams => self.terms.has_teams ^= true,
            Dial::Falls => self.terms.ground_falls ^= true,
            Dial::Strength => {
                self.strength = next(&Strength::ALL, self.strength, by);
                for seat in
                    self.seats.iter_mut().filter(|seat| matches!(seat.driver, Driver::Bot(_)))
                {
                    seat.driver = Driver::Bot(self.strength);
                }
            }
            Dial::Colour(index) => {
                let old = self.seats[index].colour;
                let new = turned(old, by, COLOURS.len());
                if let Some(other) = self.seats.iter().position(|seat| seat.colour == new) {
                    self.recolour(other, old);
                }
                self.recolour(index, new);
            }
            Dial::Driver(index) => {
                let driver = self.seats[index].driver;
                let person = match driver {
                    Driver::Local(_) => Some(driver),
                    _ => (self.people() < MAX_PEOPLE).then_some(Driver::Local(0)),
                };
                let drivers: Vec<_> =
                    person.into_iter().chain(Strength::ALL.map(Driver::Bot)).collect();
                self.set_driver(index, next(&drivers, driver, by));
            }
            Dial::Team(index) => {
                self.seats[index].entrant.team = self.seats[index].entrant.team.rival()
            }
            Dial::Weapon { seat, slot } => {
                let weapon = &mut self.seats[seat].entrant.loadout[slot];
                *weapon = turned(*weapon, by, rules.weapons.len());
                self.has_chosen_weapons[seat] = true;
            }
            Dial::Bots => self.bots = turned(self.bots, by, MAX_WORMS),
            Dial::OwnTeam => {
                self.own_team = next(&[None, Some(Team::Sun), Some(Team::Moon)], self.own_team, by)
            }
            Dial::Watches => self.watches ^= true,
        }
    }

    /// A match on this machine. It is another each time.
    pub fn spec(&mut self) -> MatchSpec {
        for (seat, has_chosen) in self.seats.iter_mut().zip(self.has_chosen_weapons) {
            if matches!(seat.driver, Driver::Bot(_)) && !has_chosen {
                seat.entrant.loadout = random_loadout(&self.rules, &mut self.chance);
            }
        }
        let seed = self.seed();
        MatchSpec {
            rules: self.rules.clone(),
            map: self.map(),
            seed,
            terms: self.terms,
            seats: self.seats.clone(),
        }
    }

    /// What a room's host proposes.
    pub fn plan(&self) -> Plan {
        let Self { terms, bots, strength, .. } = *self;
        Plan {
            map: self.map_name().to_owned(),
            terms,
            bots,
            strength,
            rules: self.rules.text().to_owned(),
        }
    }

    /// Takes up another host's plan, so that little changes if this person becomes the host.
    pub fn adopt(&mut self, plan: &Plan) {
        self.terms = plan.terms;
        self.bots = plan.bots.min(MAX_WORMS - 1);
        self.strength = plan.strength;
        self.map = STYLES.iter().position(|style| style.0 == plan.map).unwrap_or(self.map);
    }

    pub fn own_choice(&self) -> Choice {
        Choice {
            team: self.own_team,
            loadout: self.seats[0].entrant.loadout,
            watches: self.watches,
        }
    }
}
