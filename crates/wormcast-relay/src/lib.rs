//! What a server and its clients say to each other, and the [`Room`] that passes it on.
//!
//! A room knows nothing of the game: it keeps a list of who is there, and relays bytes. It has no
//! sockets or clock either. This crate is internal: its API may change in any release.

mod allowance;
pub mod limits;
mod protocol;
mod room;

pub use protocol::{
    Down, Hello, Member, PROTOCOL, PeerId, Refusal, Roster, To, Token, Up, decode, encode,
    is_room_code, plain_text,
};
pub use room::{Line, Room, Visit};
