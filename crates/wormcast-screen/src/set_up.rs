//! The match's set-up, as the settings store it.

use serde::{Deserialize, Serialize};
use wormcast_duel::{Mode, Strength, Team};
use wormcast_session::MapKind;

/// A choice that is `None` or empty has not been made, and follows the rules or another choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SetUp {
    pub mode: Mode,
    /// Each mode's goal. The last two are in seconds.
    pub lives: Option<u32>,
    pub time: Option<u32>,
    pub hold: Option<u32>,
    /// A map of the player's own is stored apart.
    pub map: MapKind,
    pub skill: Strength,
    pub teams: bool,
    pub ground_falls: bool,
    pub dark: bool,
    /// Whether a room lets its players aim by mouse.
    pub allows_mouse: bool,
    /// How many bots a room has.
    pub bots: usize,
    /// How many of the seats are in the match. The others wait until there are more worms again.
    pub worms: usize,
    pub seats: Vec<SeatSetUp>,
}

impl Default for SetUp {
    fn default() -> Self {
        Self {
            mode: Mode::LastAlive,
            lives: None,
            time: None,
            hold: None,
            map: MapKind::STYLES[0],
            skill: Strength::Normal,
            teams: false,
            ground_falls: true,
            dark: false,
            allows_mouse: true,
            bots: 0,
            worms: 2,
            seats: Vec::new(),
        }
    }
}

impl SetUp {
    pub fn goal_mut(&mut self, mode: Mode) -> &mut Option<u32> {
        match mode {
            Mode::LastAlive => &mut self.lives,
            Mode::Deathmatch => &mut self.time,
            Mode::Zone => &mut self.hold,
        }
    }

    pub fn goal(&self, mode: Mode) -> Option<u32> {
        match mode {
            Mode::LastAlive => self.lives,
            Mode::Deathmatch => self.time,
            Mode::Zone => self.hold,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeatSetUp {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub colour: usize,
    pub team: Team,
    pub is_person: bool,
    /// Whether a person had it when several last played, and will again.
    pub is_person_together: bool,
    /// A bot's own skill, in place of the match's.
    pub skill: Option<Strength>,
    /// By name, since each rules file numbers its weapons in its own way.
    pub weapons: Option<[String; 5]>,
}
