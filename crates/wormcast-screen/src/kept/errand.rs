//! What the scenes ask of the host's store of maps, and what it answers.

use super::parts::Part;

/// The id of the player's own map in the match's set-up.
pub const MATCH_MAP: &str = "match";

/// The id under which the last room's maps and rules are kept. Each part is one kit.
pub const ROOM_KITS: &str = "room";

/// Whether every tab and window may replace what has this id. It is none of the sandbox's maps.
pub fn is_shared(id: &str) -> bool {
    [MATCH_MAP, ROOM_KITS].contains(&id)
}

/// What a host that stores maps says at the start.
pub struct Keeping {
    /// A random number, which sets the ids of this run's maps apart from all others.
    pub run: u64,
    /// What [`Errand::Remember`] last gave to this tab.
    pub last: Option<String>,
    /// Whether a map is stored as a draft as soon as it opens. A page must, because it cannot encode
    /// a large map later without stalling, nor finish a large write as it closes.
    pub writes_drafts: bool,
}

/// Something to do with the stored maps. The host does them in order. A string is a map's id.
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    /// Give [`Answer::Listed`].
    List,
    /// Give [`Answer::Read`].
    Read(String),
    /// Store this. It has an answer only if it fails.
    Write(Write),
    /// Remove this map.
    Delete(String),
    /// This map is the one to show after a reload.
    Remember(String),
}

/// A change to a stored map.
#[derive(Clone, Debug, PartialEq)]
pub struct Write {
    /// The map's id.
    pub id: String,
    /// So many of its parts stay: none, only the `.wcmap`, or all.
    pub staying: usize,
    /// These follow them.
    pub parts: Vec<Part>,
    /// Its new card. With none, the map is as it was, and so is its age.
    pub card: Option<Vec<u8>>,
}

/// What came of an [`Errand`].
#[derive(Debug)]
pub enum Answer {
    /// Every stored map, in any order.
    Listed(Vec<Listed>),
    /// One map.
    Read(Stored),
    /// The map with this id was not written, because it was deleted or changed from elsewhere.
    Lost(String),
    /// The map with this id was not written, for this reason.
    Failed(String, String),
}

/// A stored map, without its parts.
#[derive(Debug)]
pub struct Listed {
    /// Its id.
    pub id: String,
    /// The seconds since it was changed. Infinite if that is not known.
    pub age: f64,
    /// Empty if it cannot be read.
    pub card: Vec<u8>,
}

/// A stored map. Whatever cannot be read of it is empty.
#[derive(Debug)]
pub struct Stored {
    /// Its id.
    pub id: String,
    /// Its card.
    pub card: Vec<u8>,
    /// Its parts, in order.
    pub parts: Vec<Vec<u8>>,
    /// Whether this run now has it to itself. If not, another tab or window may be changing it.
    pub is_ours: bool,
}
