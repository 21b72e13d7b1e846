//! The messages between the peers in a room. The server relays them without reading them.

use serde::{Deserialize, Serialize};
use wormcast_duel::{Input, MAX_WORMS, RULES_CHECKSUM, Saved, Terms};
use wormcast_relay::PeerId;

use super::kit::{Kit, KitId};
use super::plan::Choice;
use crate::spec::{MapKind, MatchSpec, Seat};

/// The version of these messages. Raise it when the encoding of a [`Note`] changes.
const NOTES: u64 = 3;

/// Builds that differ in this would desync, so a room admits only one value.
pub const GAME_VERSION: u64 = RULES_CHECKSUM ^ NOTES;

/// One machine's inputs for one tick, by seat. Only the seats that it controls are read.
pub type TickInputs = [Input; MAX_WORMS];

/// A match that has been called, without its kit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fixture {
    pub(super) id: u64,
    pub(super) kit: KitId,
    pub(super) map: MapKind,
    pub(super) seed: u64,
    pub(super) terms: Terms,
    pub(super) seats: Vec<Seat>,
    pub(super) bots_give_way: bool,
    /// Whether it has had an epoch, and so must not be played from its first tick again.
    pub(super) has_begun: bool,
}

impl Fixture {
    pub(super) fn spec(&self, kit: &Kit) -> Option<MatchSpec> {
        let Self { seed, terms, .. } = *self;
        let seats =
            Some(self.seats.clone()).filter(|seats| (1..=MAX_WORMS).contains(&seats.len()))?;
        let map = self.map.map(kit.map())?;
        Some(MatchSpec { rules: kit.rules().clone(), map, seed, terms, seats })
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

/// A part of a kit, which may be too long to send at once.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece {
    pub kit: KitId,
    pub total: usize,
    pub offset: usize,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// The start of an epoch: a part of a match with a fixed set of players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Start {
    pub round: u32,
    pub match_id: u64,
    /// Inputs carry this number, so that late ones from the previous epoch are ignored.
    pub epoch: u16,
    pub seats: Vec<Seat>,
    /// The machines whose inputs count. The first is the leader's, which also plays the bots.
    pub players: Vec<PeerId>,
    /// Whether the leader's person only watches, so that a bot has any worm of theirs.
    pub leader_watches: bool,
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
    /// From the host or the leader: this round has this match, or none.
    Round(u32, Option<Box<Fixture>>),
    /// From anybody, to a peer who may have this kit.
    WantKit(KitId),
    /// To a peer who was asked for this kit, and need not send it.
    HaveKit(KitId),
    /// From a peer who was asked.
    Piece(Piece),
    /// From anybody.
    Choice(Choice),
    /// From anybody, with a number that shows when a line has been sent twice.
    Chat(u32, String),
    /// From a peer who is not coming back, so that its worm is free.
    Leaving,
    /// To oneself, after each piece of a transfer. When it comes back, the server has had that piece.
    Receipt,
}
