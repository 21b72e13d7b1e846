//! Who gets which worm.

use wormcast_duel::{Chance, Duel, Entrant, MAX_WORMS, Rules, Team, random_loadout};
use wormcast_relay::{Member, Roster};

use super::note::{Choice, Plan};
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
    let wanted = seats.len().saturating_add(plan.bots).clamp(2, MAX_WORMS);
    while seats.len() < wanted {
        let entrant =
            Entrant { team: smaller_team(&seats), loadout: random_loadout(rules, &mut chance) };
        seats.push(Seat::new(Seat::free_colour(&seats), Driver::Bot(plan.strength), entrant));
    }
    seats
}

/// Finds a member a worm in a running match: their own, a new one, a bot's, or that of somebody
/// who has left. Returns whether there was one.
pub fn seat(
    member: &Member,
    choice: Choice,
    seats: &mut Vec<Seat>,
    duel: &mut Duel,
    roster: &Roster,
) -> bool {
    let own = seats.iter().position(|seat| seat.driver == Driver::Remote(member.id));
    if own.is_none() && duel.state.outcome.is_some() {
        return false;
    }
    let entrant = Entrant { team: smaller_team(seats), loadout: choice.loadout };
    if own.is_none() && duel.enter(entrant).is_some() {
        seats.push(seat_for(member, entrant, seats));
        return true;
    }
    let of_a_bot = seats.iter().position(|seat| matches!(seat.driver, Driver::Bot(_)));
    let is_abandoned =
        |seat: &Seat| matches!(seat.driver, Driver::Remote(id) if roster.member(id).is_none());
    let Some(index) = own.or(of_a_bot).or(seats.iter().position(is_abandoned)) else {
        return false;
    };
    seats[index].name.clone_from(&member.name);
    seats[index].driver = Driver::Remote(member.id);
    seats[index].entrant.loadout = choice.loadout;
    duel.state.worms[index].entrant.loadout = choice.loadout;
    true
}

fn seat_for(member: &Member, entrant: Entrant, others: &[Seat]) -> Seat {
    let seat = Seat::new(Seat::free_colour(others), Driver::Remote(member.id), entrant);
    Seat { name: member.name.clone(), ..seat }
}

fn smaller_team(seats: &[Seat]) -> Team {
    let suns = seats.iter().filter(|seat| seat.entrant.team == Team::Sun).count();
    if suns * 2 <= seats.len() { Team::Sun } else { Team::Moon }
}
