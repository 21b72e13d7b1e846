//! What a server and its clients say to each other, and the [`Room`] that passes it on.
//!
//! A room knows nothing of the game: it keeps a list of who is there and a copy of the host's
//! [`Record`], and relays bytes. It has no sockets or clock either. This crate is internal: its API
//! may change in any release.

mod allowance;
mod charter;
mod identity;
mod lead;
pub mod limits;
mod protocol;
mod record;
mod refusal;
mod room;
mod text;

pub use identity::{PeerId, Token};
pub use protocol::{
    Down, Hello, HostState, Listed, Member, PROTOCOL, Progress, Roster, To, Up, decode, encode,
};
pub use record::{Edition, Record};
pub use refusal::Refusal;
pub use room::{Line, Room, Visit};
pub use text::{distinct_name, is_room_code, is_room_key, plain_text};
