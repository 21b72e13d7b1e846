//! The messages between the peers in a room. The server relays them without reading them.

use serde::{Deserialize, Serialize};
use wormcast_duel::{Input, Loadout, MAX_WORMS, RULES_CHECKSUM, Saved, Strength, Team, Terms};
use wormcast_relay::PeerId;

use crate::spec::Seat;

/// The version of these messages. Raise it when the encoding of a [`Note`] changes.
const NOTES: u64 = 2;

/// Builds that differ in this would desync, so a room admits only one value.
pub const GAME_VERSION: u64 = RULES_CHECKSUM ^ NOTES;

/// One machine's inputs for one tick, by seat. Only the seats that it controls are read.
pub type TickInputs = [Input; MAX_WORMS];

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
    /// With `None`, they join the smaller team.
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

/// What a peer asks the leader for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Need {
    /// It is spectating, and would like to play.
    Seat,
    /// It has no state to continue from.
    State,
    /// Its checksum differed from the leader's.
    Resync,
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

/// The start of an epoch: a part of a match with a fixed set of players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Start {
    pub match_id: u64,
    /// Inputs carry this number, so that late ones from the previous epoch are ignored.
    pub epoch: u16,
    pub seats: Vec<Seat>,
    /// The machines whose inputs count. The first is the leader's, which also plays the bots.
    pub players: Vec<PeerId>,
    /// The leader's newest confirmed state.
    pub saved: Saved,
    /// The peer who desynced, if this is a resync.
    pub desynced: Option<PeerId>,
}

/// A message from one peer to others.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Note {
    /// A player's inputs (`hands`) for the next ticks of the epoch numbered `leg`, and how many
    /// ticks `ahead` it predicts.
    Inputs { leg: u16, ahead: i8, hands: Vec<TickInputs> },
    /// From the leader, each second: the epoch's number and a checksum.
    Check(u16, Check),
    /// From the leader.
    Start(Box<Start>),
    /// To the leader, from a peer who has the match with this id, or none.
    Ask(Option<u64>, Need),
    /// From the host, to start a match; or from the leader, to a peer who asked.
    Piece(Piece),
    /// From the leader, to a peer who asked. A match may have begun by the time that it arrives.
    NoMatch,
    /// From the host.
    EndMatch,
    /// From the host.
    Plan(Plan),
    /// From anybody.
    Choice(Choice),
    /// From anybody.
    Chat(String),
    /// To oneself, after each piece of a transfer. When it comes back, the server has had that piece.
    Receipt,
}
