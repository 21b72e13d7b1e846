//! What a room remembers. The host writes it, and every member keeps a copy.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::identity::PeerId;
use crate::limits;
use crate::refusal::Refusal;
use crate::text::{is_room_key, plain_text};

/// Which of two records is the newer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edition {
    /// The visit that made the room. It is 0 until a server has filled it in.
    pub founded: u64,
    /// It goes up when the server appoints a host, so that this outranks what the last one wrote.
    pub term: u32,
    /// It goes up with each change that a host makes.
    pub version: u32,
}

impl Edition {
    /// Whether this outranks `other`. Of two rooms made with one code, the first counts.
    pub fn is_newer_than(self, other: Self) -> bool {
        let rank = |edition: Self| (Reverse(edition.founded), edition.term, edition.version);
        self.founded != 0 && rank(self) > rank(other)
    }
}

/// A room's host, who may enter, and the settings of its next match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// How new it is.
    pub edition: Edition,
    /// Who may change it.
    pub host: PeerId,
    /// What the host was last called.
    pub host_name: String,
    /// Whether another becomes the host as soon as this one is not connected.
    pub host_may_go: bool,
    /// Whether the room is in the server's list.
    pub is_public: bool,
    /// Whether only the admitted may enter.
    pub is_locked: bool,
    /// What a link must have beside the code. It is empty until the link is renewed.
    pub key: String,
    /// Those who were in the room when it was locked, or its link was renewed.
    pub admitted: Vec<PeerId>,
    /// Those who may not enter.
    pub removed: Vec<PeerId>,
    /// The mode's name, for the list.
    pub mode: String,
    /// The map's name, for the list.
    pub map: String,
    /// The game's own settings, which the server does not read.
    #[serde(with = "serde_bytes")]
    pub settings: Vec<u8>,
}

impl Record {
    /// Returns the record of a private room that is yet to be made.
    pub fn new(host: PeerId) -> Self {
        Self {
            edition: Edition::default(),
            host,
            host_name: String::new(),
            host_may_go: false,
            is_public: false,
            is_locked: false,
            key: String::new(),
            admitted: Vec::new(),
            removed: Vec::new(),
            mode: String::new(),
            map: String::new(),
            settings: Vec::new(),
        }
    }

    /// Whether it is within the limits, its text is plain, and its host may enter.
    pub fn is_valid(&self) -> bool {
        let texts = [
            (&self.host_name, limits::NAME),
            (&self.mode, limits::LABEL),
            (&self.map, limits::LABEL),
        ];
        texts.iter().all(|&(text, letters)| *text == plain_text(text, letters))
            && is_room_key(&self.key)
            && !self.removed.contains(&self.host)
            && self.admitted.len().max(self.removed.len()) <= limits::REMEMBERED
            && self.settings.len() <= limits::SETTINGS
    }

    /// Returns why somebody whose link has this `key` may not be in the room, if they may not.
    pub fn objection_to(&self, id: PeerId, key: &str) -> Option<Refusal> {
        if id == self.host {
            None
        } else if self.removed.contains(&id) {
            Some(Refusal::Removed)
        } else if self.admitted.contains(&id) {
            None
        } else if self.is_locked {
            Some(Refusal::Locked)
        } else {
            (key != self.key).then_some(Refusal::OldLink)
        }
    }
}
