//! The messages between a server and its clients: one postcard value in each WebSocket message.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::identity::{PeerId, Token};
use crate::record::Record;
use crate::refusal::Refusal;

/// It goes up when these messages change. `Up::Hello` and `Down::Refused(Refusal::Version)` stay
/// first, so that any two versions can tell that they differ.
pub const PROTOCOL: u32 = 2;

/// The first thing that a client says.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    /// [`PROTOCOL`].
    pub protocol: u32,
    /// The version of the game. All in a room have the same.
    pub game: u64,
    /// Who it is.
    pub token: Token,
    /// What to call it.
    pub name: String,
    /// Whether it is a program that only keeps the room open.
    pub is_keeper: bool,
    /// The key in its link.
    pub key: String,
    /// Its copy of the room's record, or a new one. With none, it cannot make the room.
    pub record: Option<Box<Record>>,
    /// What it has of the room's match.
    pub progress: Progress,
}

impl Hello {
    /// Returns the hello of one who makes the room, or joins it if it is there.
    pub fn making(game: u64, token: Token, name: &str) -> Self {
        Self {
            protocol: PROTOCOL,
            game,
            token,
            name: name.to_owned(),
            is_keeper: false,
            key: String::new(),
            record: Some(Box::new(Record::new(PeerId::of(&token)))),
            progress: Progress::default(),
        }
    }
}

/// How far a client has come in a room's matches. The greater is the later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Progress {
    /// It goes up each time that a match is started or ended.
    pub round: u32,
    /// The age of the state that it holds of that round's match, if it holds one.
    pub seconds: Option<u32>,
}

/// Who gets a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum To {
    /// The sender too, so that all see it at the same place among the room's messages.
    Everyone,
    /// All but the sender.
    Others,
    /// This one.
    One(PeerId),
}

/// From a client.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Up {
    /// Once, at first.
    Hello(Hello),
    /// The answer to a [`Down::Ping`].
    Pong(u64),
    /// Pass this on.
    Send(To, #[serde(with = "serde_bytes")] Vec<u8>),
    /// From the host: the record is now this.
    Amend(Box<Record>),
    /// From anybody, once the host is [gone](HostState::Gone): make me the host.
    TakeOver,
    /// Call me this.
    Rename(String),
    /// My progress has changed.
    Progress(Progress),
    /// I am not coming back. If I am the host, appoint another.
    Leave,
}

/// To a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Down {
    /// The last thing that it hears.
    Refused(Refusal),
    /// Who is here. It comes after the first record, after each change, and every two seconds.
    Roster(Roster),
    /// To be answered with the same number.
    Ping(u64),
    /// The server says who sent it, so nobody can speak as another.
    From(PeerId, #[serde(with = "serde_bytes")] Vec<u8>),
    /// The room's record. It comes first, and after each change.
    Record(Box<Record>),
    /// The public rooms. It is all that a connection with no code hears.
    Rooms(Vec<Listed>),
}

/// Who is in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// In the order in which they came.
    pub members: Vec<Member>,
    /// Whether the record's host is one of them.
    pub host: HostState,
    /// Whose state the others take up. It changes as soon as the leader falls silent.
    pub leader: PeerId,
    /// The latest round that the server knows of.
    pub round: u32,
    /// Whether the leader holds a match of that round.
    pub is_playing: bool,
}

impl Roster {
    /// One member, if it is here.
    pub fn member(&self, id: PeerId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// Whether somebody is here, and has not fallen silent.
    pub fn is_present(&self, id: PeerId) -> bool {
        self.member(id).is_some_and(|member| !member.is_away)
    }
}

/// How long a room has been without its host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HostState {
    /// Not for long enough to matter.
    Here,
    /// For [`HOST_AWAY`](crate::limits::HOST_AWAY).
    Away,
    /// For [`HOST_GONE`](crate::limits::HOST_GONE).
    Gone,
}

/// Somebody in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// Who.
    pub id: PeerId,
    /// It is new each time that they connect.
    pub visit: u64,
    /// Plain text, short, and nobody else's in the room.
    pub name: String,
    /// The time to the server and back, in milliseconds.
    pub ping: u32,
    /// Whether they have fallen silent.
    pub is_away: bool,
    /// Whether it is a program that only keeps the room open.
    pub is_keeper: bool,
}

/// A public room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    /// The code in its link.
    pub code: String,
    /// The key in its link, which may be empty.
    pub key: String,
    /// The version of its game.
    pub game: u64,
    /// The name of its mode.
    pub mode: String,
    /// The name of its map.
    pub map: String,
    /// How many people are in it.
    pub players: usize,
    /// Whether a match is being played.
    pub is_playing: bool,
}

/// A message as bytes.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("plain data always serialises")
}

/// The message in these bytes, if they hold one.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
