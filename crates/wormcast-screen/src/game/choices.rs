//! What the players have chosen for the next match. No choice changes another.

use std::sync::Arc;

use wormcast_duel::{Chance, MAX_WORMS, Mode, Rules, Strength, Terms, random_loadout};
use wormcast_session::{MapKind, MatchSpec, Plan, Seat};

use super::dial::{Dial, next, turned};
use super::roster::Roster;
use crate::kept::Snapshot;
use crate::set_up::SetUp;

/// The name of a map that has come from the sandbox.
pub const SANDBOX_MAP: &str = "Sandbox";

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
    /// All but the seats, which the roster has.
    chosen: SetUp,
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
            chosen,
            chance,
        }
    }

    /// What [`new`](Self::new) takes to make these again.
    pub fn set_up(&self) -> SetUp {
        SetUp { worms: self.roster.worms(), seats: self.roster.stored(), ..self.chosen.clone() }
    }

    pub fn seed(&mut self) -> u64 {
        self.chance.seed()
    }

    pub fn terms(&self) -> Terms {
        self.plan().terms
    }

    pub fn seats(&self) -> Vec<Seat> {
        self.roster.seats(self.chosen.skill, &self.rules)
    }

    pub fn offer_map(&mut self, map: OwnMap) {
        self.own_map = Some(map);
        self.chosen.map = MapKind::Own;
    }

    pub fn give_up_own_map(&mut self) {
        self.chosen.map = plan_of(&self.chosen, &self.rules, None).map;
    }

    pub fn wants_own_map(&self) -> bool {
        self.chosen.map == MapKind::Own
    }

    pub fn own_map_in_use(&self) -> Option<&OwnMap> {
        self.own_map.as_ref().filter(|_| self.wants_own_map())
    }

    pub fn shuffle_weapons(&mut self, index: usize, rules: &Rules) {
        self.roster.arm(index, random_loadout(rules, &mut self.chance), rules);
    }

    /// `by` is -1 for the value before, and 1 for the next. The weapons are those of `rules`.
    pub fn turn(&mut self, dial: Dial, by: isize, rules: &Rules) {
        let Self { chosen, roster, .. } = self;
        match dial {
            Dial::Worms => {
                let worms = 2 + turned(roster.worms() - 2, by, MAX_WORMS - 1);
                roster.resize(worms, &self.rules, &mut self.chance);
            }
            Dial::Colour(index) => roster.turn_colour(index, by),
            Dial::Driver(index) => roster.turn_driver(index, by, chosen.skill),
            Dial::Team(index) => roster.change_team(index),
            Dial::Weapon { seat, slot } => roster.turn_weapon(seat, slot, by, rules),
            _ => turn_terms(chosen, dial, by, rules, self.own_map.is_some()),
        }
    }

    /// Returns a room's `plan` with one of its dials turned. This person's own next room starts so.
    pub fn turn_plan(
        &mut self,
        plan: &Plan,
        dial: Dial,
        by: isize,
        rules: &Rules,
        has_own_map: bool,
    ) -> Plan {
        let Terms { mode, goal, has_teams: teams, ground_falls, is_dark: dark, allows_mouse } =
            plan.terms;
        let Plan { map, bots, strength: skill, bots_give_way, .. } = *plan;
        let mut chosen = SetUp {
            mode,
            teams,
            ground_falls,
            dark,
            allows_mouse,
            map,
            skill,
            ..self.chosen.clone()
        };
        (*chosen.goal_mut(mode), chosen.bots) = (goal, bots.min(MAX_WORMS - 1));
        turn_terms(&mut chosen, dial, by, rules, has_own_map);
        let turned = Plan { bots_give_way, ..plan_of(&chosen, rules, Some(&plan.own_map_name)) };
        let is_theirs = chosen.map == MapKind::Own && self.own_map.is_none();
        self.chosen = SetUp { map: if is_theirs { self.chosen.map } else { chosen.map }, ..chosen };
        turned
    }

    /// A match on this machine. It is another each time.
    pub fn spec(&mut self) -> MatchSpec {
        self.roster.deal_weapons(&self.rules, &mut self.chance);
        let seed = self.seed();
        let own = self.own_map.as_ref().map(|own| &own.snapshot.terrain);
        MatchSpec {
            rules: self.rules.clone(),
            map: self.plan().map.map(own).expect("a plan names only a map that is there"),
            seed,
            terms: Terms { allows_mouse: true, ..self.terms() },
            seats: self.seats(),
        }
    }

    /// The settings of the next match here, and of a room that this person makes.
    pub fn plan(&self) -> Plan {
        plan_of(&self.chosen, &self.rules, self.own_map.as_ref().map(|own| own.name.as_str()))
    }
}

/// An own map that is chosen but is not there, and so has no name, gives way to the first style.
fn plan_of(chosen: &SetUp, rules: &Rules, own_map: Option<&str>) -> Plan {
    let SetUp { mode, teams: has_teams, ground_falls, map, bots, skill: strength, .. } = *chosen;
    let goal = Some(chosen.goal(mode).unwrap_or_else(|| mode.usual_goal(rules)));
    Plan {
        map: if map == MapKind::Own && own_map.is_none() { MapKind::STYLES[0] } else { map },
        own_map_name: own_map.unwrap_or_default().to_owned(),
        terms: Terms {
            mode,
            goal,
            has_teams,
            ground_falls,
            is_dark: chosen.dark,
            allows_mouse: chosen.allows_mouse,
        },
        bots,
        bots_give_way: false,
        strength,
    }
}

/// Turns a dial that a room has too.
fn turn_terms(chosen: &mut SetUp, dial: Dial, by: isize, rules: &Rules, has_own_map: bool) {
    let mode = chosen.mode;
    match dial {
        Dial::Mode => chosen.mode = next(&Mode::ALL, mode, by),
        Dial::Goal => {
            let (step, most) = goal_range(mode);
            let goal = chosen.goal(mode).unwrap_or_else(|| mode.usual_goal(rules));
            *chosen.goal_mut(mode) =
                Some(goal.saturating_add_signed(by as i32 * step as i32).clamp(step, most));
        }
        Dial::Map => {
            let own = has_own_map.then_some(MapKind::Own);
            let kinds: Vec<_> = MapKind::STYLES.into_iter().chain(own).collect();
            chosen.map = next(&kinds, chosen.map, by);
        }
        Dial::Teams => chosen.teams ^= true,
        Dial::Falls => chosen.ground_falls ^= true,
        Dial::Dark => chosen.dark ^= true,
        Dial::Mouse => chosen.allows_mouse ^= true,
        Dial::Strength => chosen.skill = next(&Strength::ALL, chosen.skill, by),
        Dial::Bots => chosen.bots = turned(chosen.bots, by, MAX_WORMS),
        Dial::Worms | Dial::Colour(_) | Dial::Driver(_) | Dial::Team(_) | Dial::Weapon { .. } => {}
    }
}
