//! What a device stores of a room, so that a reload or a closed tab loses nothing.

use serde::{Deserialize, Serialize};
use wormcast_relay::{PROTOCOL, PeerId, Record, decode, encode};

use super::note::{Fixture, GAME_VERSION, Start};
use super::plan::Choice;

/// A member's copy of a room, without its kits.
#[derive(Serialize, Deserialize)]
pub struct Memory {
    pub(super) record: Record,
    pub(super) name: String,
    pub(super) muted: Vec<PeerId>,
    #[serde(skip)]
    pub(super) play: Play,
}

/// The part that only the same version of the game can read.
#[derive(Default, Serialize, Deserialize)]
pub struct Play {
    pub choice: Choice,
    pub round: u32,
    pub fixture: Option<Fixture>,
    pub checkpoint: Option<Box<Start>>,
}

impl Memory {
    /// Returns its stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&(PROTOCOL, self, GAME_VERSION, &self.play))
    }

    /// Opens its stored form. After an upgrade of the game, the room is there without its match.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let ((PROTOCOL, mut memory, game), rest): ((u32, Self, u64), _) =
            postcard::take_from_bytes(bytes).ok()?
        else {
            return None;
        };
        memory.play = decode(rest).filter(|_| game == GAME_VERSION).unwrap_or_default();
        memory.record.is_valid().then_some(memory)
    }
}
