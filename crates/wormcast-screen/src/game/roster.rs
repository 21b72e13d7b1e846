//! The worms of the next match. What is chosen for one stays while it sits out.

use wormcast_duel::{Chance, Entrant, Loadout, MAX_WORMS, Rules, Strength, Team, random_loadout};
use wormcast_relay::{limits, plain_text};
use wormcast_session::{COLOURS, Driver, Seat};

use super::dial::{next, turned};
use crate::set_up::SeatSetUp;
use crate::settings::MAX_PEOPLE;

pub struct Roster {
    seats: Vec<SeatSetUp>,
    /// How many of the seats are in the match.
    worms: usize,
    /// For each seat, what a bot has there if nobody has chosen its weapons.
    dealt: Vec<Loadout>,
    /// The seat whose colour is being turned, and the colour that it had before.
    recolouring: Option<(usize, usize)>,
}

impl Roster {
    /// `seats` may come from a file that was edited, so they are put in order.
    pub fn new(seats: Vec<SeatSetUp>, worms: usize, rules: &Rules, chance: &mut Chance) -> Self {
        let mut roster = Self { seats: Vec::new(), worms: 0, dealt: Vec::new(), recolouring: None };
        for mut seat in seats.into_iter().take(MAX_WORMS) {
            seat.name = plain_text(&seat.name, limits::NAME);
            if seat.colour >= COLOURS.len() || roster.seat_with(seat.colour).is_some() {
                seat.colour = roster.free_colour();
            }
            roster.seats.push(seat);
            roster.dealt.push(random_loadout(rules, chance));
        }
        roster.resize(worms.clamp(2, MAX_WORMS), rules, chance);
        roster
    }

    pub fn stored(&self) -> Vec<SeatSetUp> {
        self.seats.clone()
    }

    pub fn worms(&self) -> usize {
        self.worms
    }

    pub fn resize(&mut self, worms: usize, rules: &Rules, chance: &mut Chance) {
        self.worms = worms;
        for index in self.seats.len()..worms {
            self.seats.push(SeatSetUp {
                name: String::new(),
                colour: self.free_colour(),
                team: Team::of_seat(index),
                is_person: index == 0,
                is_person_together: index < 2,
                skill: None,
                weapons: None,
            });
            self.dealt.push(random_loadout(rules, chance));
        }
    }

    fn seat_with(&self, colour: usize) -> Option<usize> {
        self.seats.iter().position(|seat| seat.colour == colour)
    }

    fn free_colour(&self) -> usize {
        (0..COLOURS.len()).find(|&colour| self.seat_with(colour).is_none()).unwrap_or_default()
    }

    /// The seats of the people in the match, in order.
    fn people_seats(&self) -> impl Iterator<Item = usize> {
        (0..self.worms).filter(|&index| self.seats[index].is_person).take(MAX_PEOPLE)
    }

    pub fn people(&self) -> usize {
        self.people_seats().count()
    }

    /// Seats one person, or several where they last sat. Nothing changes if that is how it is.
    pub fn seat_people(&mut self, are_several: bool) {
        if self.people().min(2) == 1 + usize::from(are_several) {
            return;
        }
        let were_several = self.people() > 1;
        for (index, seat) in self.seats.iter_mut().enumerate() {
            if were_several {
                seat.is_person_together = seat.is_person;
            }
            seat.is_person = if are_several { seat.is_person_together } else { index == 0 };
        }
        if are_several && self.people() < 2 {
            self.seats[..2].iter_mut().for_each(|seat| seat.is_person = true);
        }
    }

    fn driver(&self, index: usize, skill: Strength) -> Driver {
        let person = self.people_seats().position(|seat| seat == index);
        person.map_or(Driver::Bot(self.seats[index].skill.unwrap_or(skill)), Driver::Local)
    }

    /// People start with the first weapons. One that `rules` lack gives way to one of those too.
    pub fn loadout(&self, index: usize, rules: &Rules) -> Loadout {
        let plain = rules.first_weapons;
        match &self.seats[index].weapons {
            Some(names) => std::array::from_fn(|slot| {
                let mut keys = (0..rules.weapons.len()).map(|weapon| weapon_name(rules, weapon));
                keys.position(|name| name == names[slot]).unwrap_or(plain[slot])
            }),
            None if self.people_seats().any(|seat| seat == index) => plain,
            None => self.dealt[index].map(|weapon| weapon % rules.weapons.len()),
        }
    }

    /// Those in the match. A bot has this `skill` unless it was given its own.
    pub fn seats(&self, skill: Strength, rules: &Rules) -> Vec<Seat> {
        let seats = self.seats[..self.worms].iter().enumerate().map(|(index, chosen)| {
            let entrant = Entrant { team: chosen.team, loadout: self.loadout(index, rules) };
            let seat = Seat::new(chosen.colour, self.driver(index, skill), entrant);
            if chosen.name.is_empty() { seat } else { Seat { name: chosen.name.clone(), ..seat } }
        });
        seats.collect()
    }

    /// Bots whose weapons nobody has chosen get others.
    pub fn deal_weapons(&mut self, rules: &Rules, chance: &mut Chance) {
        for (seat, dealt) in self.seats[..self.worms].iter().zip(&mut self.dealt) {
            if !seat.is_person && seat.weapons.is_none() {
                *dealt = random_loadout(rules, chance);
            }
        }
    }

    pub fn arm(&mut self, index: usize, loadout: Loadout, rules: &Rules) {
        self.seats[index].weapons = Some(loadout.map(|weapon| weapon_name(rules, weapon)));
    }

    pub fn turn_weapon(&mut self, index: usize, slot: usize, by: isize, rules: &Rules) {
        let loadout = self.loadout(index, rules);
        let names = loadout.map(|weapon| weapon_name(rules, weapon));
        self.seats[index].weapons.get_or_insert(names)[slot] =
            weapon_name(rules, turned(loadout[slot], by, rules.weapons.len()));
    }

    /// Empty if the worm is called after its colour.
    pub fn name(&self, index: usize) -> &str {
        &self.seats[index].name
    }

    pub fn rename(&mut self, index: usize, name: &str) {
        name.clone_into(&mut self.seats[index].name);
    }

    pub fn change_team(&mut self, index: usize) {
        self.seats[index].team = self.seats[index].team.rival();
    }

    pub fn turn_driver(&mut self, index: usize, by: isize, skill: Strength) {
        let driver = self.driver(index, skill);
        let person = match driver {
            Driver::Local(_) => Some(driver),
            _ => (self.people() < MAX_PEOPLE).then_some(Driver::Local(0)),
        };
        let drivers: Vec<_> = person.into_iter().chain(Strength::ALL.map(Driver::Bot)).collect();
        let seat = &mut self.seats[index];
        (seat.is_person, seat.skill) = match next(&drivers, driver, by) {
            Driver::Bot(own) => (false, Some(own).filter(|&own| own != skill)),
            _ => (true, None),
        };
    }

    /// A worm whose colour is taken gets it back as the dial moves on.
    pub fn turn_colour(&mut self, index: usize, by: isize) {
        let colour = self.seats[index].colour;
        let first = self.recolouring.filter(|own| own.0 == index).map_or(colour, |own| own.1);
        self.recolouring = Some((index, first));
        for wanted in [first, turned(colour, by, COLOURS.len())] {
            if let Some(other) = self.seat_with(wanted) {
                self.seats[other].colour = self.seats[index].colour;
            }
            self.seats[index].colour = wanted;
        }
    }
}

/// A weapon's name, with a number if the rules give an earlier one the same.
fn weapon_name(rules: &Rules, weapon: usize) -> String {
    let name = &rules.weapons[weapon].rules.name;
    match rules.weapons[..weapon].iter().filter(|other| other.rules.name == *name).count() {
        0 => name.clone(),
        earlier => format!("{name} #{}", earlier + 1),
    }
}
