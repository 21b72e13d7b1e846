//! What those in a room say to each other. The server does not read it.

use serde::{Deserialize, Serialize};
use wormcast_duel::{Input, Loadout, MAX_WORMS, RULES_CHECKSUM, Saved, Strength, Team, Terms};
use wormcast_relay::PeerId;

use crate::spec::Seat;

/// It goes up when a [`Note`] changes.
const NOTES: u64 = 1;

/// No two builds that differ in this, and so would fall out of step, are let into one room.
pub const GAME_VERSION: u64 = RULES_CHECKSUM ^ NOTES;

/// One machine's buttons for one tick, by seat. Only those of the seats that it plays count.
pub type Hands = [Input; MAX_WORMS];

/// What the host has chosen for the next match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The map's name.
    pub map: String,
    /// How it is won.
    pub terms: Terms,
    /// How many bots join in, where there are seats.
    pub bots: usize,
    /// How well they play.
    pub strength: Strength,
    /// The text of the rules.
    pub rules: String,
}

/// What one person has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// With none, they go where the teams need them.
    pub team: Option<Team>,
    /// Their weapons.
    pub loadout: Loadout,
    /// Whether they would rather not play.
    pub watches: bool,
}

impl Default for Choice {
    fn default() -> Self {
        Self { team: None, loadout: [0, 1, 2, 3, 4], watches: false }
    }
}

/// The checksum of a confirmed tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Check {
    pub tick: u32,
    pub checksum: u64,
}

/// Why somebody speaks to the leader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Need {
    /// It follows the match, and would like to play.
    Seat,
    /// It has nothing to go on from.
    State,
    /// Its checksum was not the leader's.
    Mending,
}

/// A part of a [`MatchSpec`](crate::MatchSpec), which with its map may be too long to send at once.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece {
    pub match_id: u64,
    pub total: usize,
    pub offset: usize,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// The start of a leg: a stretch of a match that the same machines play.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Start {
    pub match_id: u64,
    /// Its inputs carry this, so that those of the leg before are not taken for them.
    pub leg: u16,
    pub seats: Vec<Seat>,
    /// The machines whose inputs count. The first is the leader's, which also plays the bots.
    pub players: Vec<PeerId>,
    /// The leader's newest confirmed state.
    pub saved: Saved,
    /// Who had fallen out of step, if that is the cause.
    pub mends: Option<PeerId>,
}

/// A message from one in a room to others.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Note {
    /// A player's `hands` for the next ticks of a `leg`, and how many ticks `ahead` it guesses.
    Inputs { leg: u16, ahead: i8, hands: Vec<Hands> },
    /// From the leader, each second of a leg.
    Check(u16, Check),
    /// From the leader.
    Start(Box<Start>),
    /// To the leader, from one who has the match with this id, or none.
    Ask(Option<u64>, Need),
    /// From the host, to start a match; or from the leader, to one who asked.
    Piece(Piece),
    /// From the leader, to one who asked. A match may have begun by the time that it is heard.
    NoMatch,
    /// From the host.
    EndMatch,
    /// From the host.
    Plan(Plan),
    /// From anybody.
    Choice(Choice),
    /// From anybody.
    Chat(String),
}
