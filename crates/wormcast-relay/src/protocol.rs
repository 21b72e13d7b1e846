//! The messages between a server and its clients: one postcard value in each WebSocket message.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};

/// It goes up when these messages change. `Up::Hello` and `Down::Refused(Refusal::Version)` stay
/// first, so that any two versions can tell that they differ.
pub const PROTOCOL: u32 = 1;

/// A client's secret. Whoever comes back with the same one is the same player.
pub type Token = [u8; 16];

/// Who somebody is, in one room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PeerId([u8; 8]);

impl PeerId {
    /// A hash that cannot be undone, so the server need remember nothing, even across a restart.
    pub fn of(token: &Token, code: &str) -> Self {
        let digest = Sha1::new().chain_update(token).chain_update(code).finalize();
        Self(std::array::from_fn(|index| digest[index]))
    }
}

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
    /// From the host: put this one out, for as long as the room lasts.
    Remove(PeerId),
}

/// To a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Down {
    /// The last thing that it hears.
    Refused(Refusal),
    /// Who is here. It comes first, after each change, and every two seconds.
    Roster(Roster),
    /// To be answered with the same number.
    Ping(u64),
    /// The server says who sent it, so nobody can speak as another.
    From(PeerId, #[serde(with = "serde_bytes")] Vec<u8>),
}

/// Who is in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// In the order in which they came.
    pub members: Vec<Member>,
    /// Who chooses the match. It changes only when the host leaves.
    pub host: PeerId,
    /// Whose state the others take up. It changes as soon as the leader falls silent.
    pub leader: PeerId,
}

impl Roster {
    /// One member, if it is here.
    pub fn member(&self, id: PeerId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }
}

/// Somebody in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// Who.
    pub id: PeerId,
    /// It is new each time that they connect.
    pub visit: u64,
    /// Plain text, and short.
    pub name: String,
    /// The time to the server and back, in milliseconds.
    pub ping: u32,
    /// Whether they have fallen silent.
    pub is_away: bool,
}

/// Why a client was not let in, or was put out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Refusal {
    #[error("The room has another version of the game. Everybody should reload or update")]
    Version,
    #[error("The room is full")]
    RoomFull,
    #[error("The server is full. Try again later")]
    ServerFull,
    #[error("The server has too many connections from your address")]
    TooManyConnections,
    #[error("The host removed you from the room")]
    Removed,
    #[error("You joined this room again somewhere else")]
    Replaced,
    #[error("The server cut you off for sending too much")]
    TooMuch,
    #[error("The server could not understand you")]
    Garbled,
    #[error("Your connection could not keep up")]
    TooSlow,
    #[error("The server heard nothing from you for too long")]
    Silent,
    #[error("The room closed, as nobody had played for an hour")]
    Idle,
    #[error("The server is shutting down")]
    ShuttingDown,
}

/// A message as bytes.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("plain data always serialises")
}

/// The message in these bytes, if they hold one.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

/// Whether this is 8 to 32 letters, digits and hyphens.
pub fn is_room_code(code: &str) -> bool {
    (8..=32).contains(&code.len())
        && code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// Up to `letters` of `text` on one line, with nothing that could steer a terminal.
pub fn plain_text(text: &str, letters: usize) -> String {
    let printable = text.trim().chars().filter(|letter| !letter.is_control());
    printable.take(letters).collect::<String>().trim().to_owned()
}
