//! What the players have chosen for the next match. No choice changes another.

use std::sync::Arc;

use wormcast_duel::{Chance, MAX_WORMS, Mode, Rules, Strength, Team, Terms, random_loadout};
use wormcast_session::{Choice, Map, MatchSpec, Plan, Seat};

use super::dial::{Dial, next, turned};
use super::roster::Roster;
use crate::kept::Snapshot;
use crate::set_up::{MapKind, SetUp};

const STYLES: [(MapKind, &str, Map); 3] = [
    (MapKind::Caves, "Caves", Map::Caves),
    (MapKind::Islands, "Islands", Map::Islands),
    (MapKind::Lakes, "Lakes", Map::Lakes),
];

/// The step of a mode's goal, which is also its least, and its most.
fn goal_range(mode: Mode) -> (u32, u32) {
    match mode {
        Mode::LastAlive => (1, 99),
        Mode::Deathmatch => (30, 1800),
        Mode::Zone => (15, 600),
    }
}

/// A map that the player has opened or made.
pub struct OwnMap {
    pub name: String,
    pub snapshot: Snapshot,
    /// Whether the host has it for the next run.
    pub is_stored: bool,
}

impl OwnMap {
    pub fn new(name: &str, snapshot: Snapshot) -> Self {
        Self { name: name.to_owned(), snapshot, is_stored: false }
    }
}

pub struct Choices {
    pub rules: Arc<Rules>,
    /// In a room, the first seat has this person's weapons.
    pub roster: Roster,
    pub own_map: Option<OwnMap>,
    pub own_team: Option<Team>,
    pub watches: bool,
    /// All but the seats, which the roster has.
    chosen: SetUp,
    /// What was chosen before another host's plan took its place.
    set_aside: Option<SetUp>,
    chance: Chance,
}

impl Choices {
    pub fn new(mut chosen: SetUp, rules: Arc<Rules>, seed: u64) -> Self {
        let mut chance = Chance::new(seed, 0);
        let seats = std::mem::take(&mut chosen.seats);
        chosen.bots = chosen.bots.min(MAX_WORMS - 1);
        for mode in Mode::ALL {
            let (least, most) = goal_range(mode);
            *chosen.goal_mut(mode) = chosen.goal(mode).map(|goal| goal.clamp(least, most));
        }
        Self {
            roster: Roster::new(seats, chosen.worms, &rules, &mut chance),
            rules,
            own_map: None,
            own_team: None,
            watches: false,
            chosen,
            set_aside: None,
            chance,
        }
    }

    /// What [`new`](Self::new) takes to make these again.
    pub fn set_up(&self) -> SetUp {
        let chosen = self.set_aside.as_ref().unwrap_or(&self.chosen).clone();
        SetUp { worms: self.roster.worms(), seats: self.roster.stored(), ..chosen }
    }

    pub fn seed(&mut self) -> u64 {
        self.chance.seed()
    }

    pub fn terms(&self) -> Terms {
        let SetUp { mode, teams, ground_falls, .. } = self.chosen;
        let goal = self.chosen.goal(mode).unwrap_or_else(|| mode.usual_goal(&self.rules));
        Terms { mode, goal: Some(goal), has_teams: teams, ground_falls }
    }

    pub fn skill(&self) -> Strength {
        self.chosen.skill
    }

    pub fn bots(&self) -> usize {
        self.chosen.bots
    }

    pub fn seats(&self) -> Vec<Seat> {
        self.roster.seats(self.chosen.skill, &self.rules)
    }

    pub fn offer_map(&mut self, map: OwnMap) {
        self.own_map = Some(map);
        self.chosen.map = MapKind::Own;
    }

    pub fn give_up_own_map(&mut self) {
        self.chosen.map = self.style().0;
    }

    pub fn wants_own_map(&self) -> bool {
        self.chosen.map == MapKind::Own
    }

    /// An own map that is chosen but is not there gives way to the first style.
    fn style(&self) -> (MapKind, &'static str, Map) {
        STYLES.iter().find(|style| style.0 == self.chosen.map).unwrap_or(&STYLES[0]).clone()
    }

    fn own_map_in_use(&self) -> Option<&OwnMap> {
        self.own_map.as_ref().filter(|_| self.wants_own_map())
    }

    pub fn map_name(&self) -> &str {
        self.own_map_in_use().map_or(self.style().1, |own| &own.name)
    }

    pub fn map(&self) -> Map {
        self.own_map_in_use().map_or(self.style().2, |own| Map::Own(own.snapshot.terrain.clone()))
    }

    pub fn shuffle_weapons(&mut self, index: usize, rules: &Rules) {
        self.roster.arm(index, random_loadout(rules, &mut self.chance), rules);
    }

    /// `by` is -1 for the value before, and 1 for the next. The weapons are those of `rules`.
    pub fn turn(&mut self, dial: Dial, by: isize, rules: &Rules) {
        let Terms { mode, goal, .. } = self.terms();
        let Self { chosen, roster, .. } = self;
        match dial {
            Dial::Mode => chosen.mode = next(&Mode::ALL, mode, by),
            Dial::Goal => {
                let (step, most) = goal_range(mode);
                *chosen.goal_mut(mode) = goal.map(|goal| {
                    goal.saturating_add_signed(by as i32 * step as i32).clamp(step, most)
                });
            }
            Dial::Map => {
                let own = self.own_map.as_ref().map(|_| MapKind::Own);
                let kinds: Vec<_> = STYLES.iter().map(|style| style.0).chain(own).collect();
                chosen.map = next(&kinds, chosen.map, by);
            }
            Dial::Worms => {
                let worms = 2 + turned(roster.worms() - 2, by, MAX_WORMS - 1);
                roster.resize(worms, &self.rules, &mut self.chance);
            }
            Dial::Teams => chosen.teams ^= true,
            Dial::Falls => chosen.ground_falls ^= true,
            Dial::Strength => chosen.skill = next(&Strength::ALL, chosen.skill, by),
            Dial::Colour(index) => roster.turn_colour(index, by),
            Dial::Driver(index) => roster.turn_driver(index, by, chosen.skill),
            Dial::Team(index) => roster.change_team(index),
            Dial::Weapon { seat, slot } => roster.turn_weapon(seat, slot, by, rules),
            Dial::Bots => chosen.bots = turned(chosen.bots, by, MAX_WORMS),
            Dial::OwnTeam => {
                self.own_team = next(&[None, Some(Team::Sun), Some(Team::Moon)], self.own_team, by)
            }
            Dial::Watches => self.watches ^= true,
        }
    }

    /// A match on this machine. It is another each time.
    pub fn spec(&mut self) -> MatchSpec {
        self.roster.deal_weapons(&self.rules, &mut self.chance);
        let seed = self.seed();
        MatchSpec {
            rules: self.rules.clone(),
            map: self.map(),
            seed,
            terms: self.terms(),
            seats: self.seats(),
        }
    }

    /// What a room's host proposes.
    pub fn plan(&self) -> Plan {
        Plan {
            map: self.map_name().to_owned(),
            terms: self.terms(),
            bots: self.chosen.bots,
            strength: self.chosen.skill,
            rules: self.rules.text().to_owned(),
        }
    }

    /// Takes up another host's plan, so that little changes if this person becomes the host.
    pub fn adopt(&mut self, plan: &Plan) {
        let chosen = &mut self.chosen;
        self.set_aside.get_or_insert_with(|| chosen.clone());
        chosen.mode = plan.terms.mode;
        *chosen.goal_mut(plan.terms.mode) = plan.terms.goal;
        chosen.teams = plan.terms.has_teams;
        chosen.ground_falls = plan.terms.ground_falls;
        chosen.bots = plan.bots.min(MAX_WORMS - 1);
        chosen.skill = plan.strength;
        chosen.map =
            STYLES.iter().find(|style| style.1 == plan.map).map_or(chosen.map, |own| own.0);
    }

    /// Goes back to what was chosen before any plan was adopted.
    pub fn leave_room(&mut self) {
        if let Some(own) = self.set_aside.take() {
            self.chosen = own;
        }
    }

    /// The weapons are those of the room's `rules`.
    pub fn own_choice(&self, rules: &Rules) -> Choice {
        Choice {
            team: self.own_team,
            loadout: self.roster.loadout(0, rules),
            watches: self.watches,
        }
    }
}
