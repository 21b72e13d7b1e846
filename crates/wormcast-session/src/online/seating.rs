//! Who gets which worm.

use wormcast_duel::{Chance, Duel, Entrant, MAX_WORMS, Rules, Team, random_loadout};
use wormcast_relay::{Member, distinct_name, limits};

use super::people::People;
use super::plan::{Choice, Plan};
use crate::spec::{Driver, Seat};

/// Returns the seats at the start: the people who want to play, and then the plan's bots, or
/// one bot if a person would be alone.
pub fn initial_seats(
    people: &[(&Member, Choice)],
    plan: &Plan,
    rules: &Rules,
    seed: u64,
) -> Vec<Seat> {
    let mut playing: Vec<_> =
        people.iter().filter(|person| !person.1.watches).take(MAX_WORMS).collect();
    // Those who chose a team sit first, so that the rest can even the teams up.
    playing.sort_by_key(|person| person.1.team.is_none());
    let mut seats = Vec::new();
    for (member, choice) in playing {
        let team = choice.team.unwrap_or(smaller_team(&seats));
        seats.push(seat_for(member, Entrant { team, loadout: choice.loadout }, &seats));
    }
    let mut chance = Chance::new(seed, 0);
    let beside_bots = if plan.bots_give_way { 0 } else { seats.len() };
    let wanted = beside_bots.saturating_add(plan.bots).clamp(2, MAX_WORMS);
    while seats.len() < wanted {
        let entrant =
            Entrant { team: smaller_team(&seats), loadout: random_loadout(rules, &mut chance) };
        seats.push(Seat::new(Seat::free_colour(&seats), Driver::Bot(plan.strength), entrant));
    }
    seats
}

/// A running match, and whose its worms are.
pub struct Table {
    pub duel: Duel,
    pub seats: Vec<Seat>,
    pub bots_give_way: bool,
}

impl Table {
    /// Finds a member a worm: their own, a new one, a bot's, or one that nobody wants any more.
    /// Returns whether there was one.
    pub fn seat(&mut self, member: &Member, people: &People) -> bool {
        let driver = Driver::Remote(member.id);
        let own = self.seats.iter().position(|seat| seat.driver == driver);
        let Some(index) = own.or_else(|| self.new_seat(member, people)) else { return false };
        self.seats[index].driver = driver;
        self.seats[index].name = distinct_name(&member.name, limits::NAME, |name| {
            self.seats.iter().any(|other| other.driver != driver && other.name == name)
        });
        true
    }

    fn new_seat(&mut self, member: &Member, people: &People) -> Option<usize> {
        if self.duel.state.outcome.is_some() {
            return None;
        }
        let loadout = people.choice_of(member.id).loadout;
        let find = |is_free: &dyn Fn(Driver) -> bool| {
            let is_in_play = |index: usize| !self.duel.state.worms[index].is_out();
            (0..self.seats.len())
                .find(|&index| is_in_play(index) && is_free(self.seats[index].driver))
        };
        let of_a_bot = find(&|driver| matches!(driver, Driver::Bot(_)));
        let unwanted =
            find(&|driver| matches!(driver, Driver::Remote(id) if !people.wants_worm(id)));
        let spare = of_a_bot.or(unwanted);
        let entrant = Entrant { team: smaller_team(&self.seats), loadout };
        if !(self.bots_give_way && spare.is_some())
            && let Some(index) = self.duel.enter(entrant)
        {
            self.seats.push(seat_for(member, entrant, &self.seats));
            return Some(index);
        }
        let index = spare?;
        self.seats[index].entrant.loadout = loadout;
        self.duel.state.worms[index].entrant.loadout = loadout;
        Some(index)
    }
}

fn seat_for(member: &Member, entrant: Entrant, others: &[Seat]) -> Seat {
    let seat = Seat::new(Seat::free_colour(others), Driver::Remote(member.id), entrant);
    Seat { name: member.name.clone(), ..seat }
}

fn smaller_team(seats: &[Seat]) -> Team {
    let suns = seats.iter().filter(|seat| seat.entrant.team == Team::Sun).count();
    if suns * 2 <= seats.len() { Team::Sun } else { Team::Moon }
}
