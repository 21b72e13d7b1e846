//! The client of a room, and the matches that are played there.
//!
//! The *host* writes the room's *record*, which has its settings, and starts matches. Every member
//! keeps a copy, and the newest wins when a server has lost its own. The *leader* keeps a match
//! running: whenever the players change or one desyncs, it sends everybody its confirmed state, and
//! a new *epoch* starts from that. The server appoints the leader, and delivers all messages in one
//! order.

mod backoff;
mod chat;
mod client;
mod connection;
mod current;
mod entry;
mod epoch;
mod hosting;
mod kit;
mod leader;
mod link;
mod memory;
mod note;
mod pacing;
mod people;
mod plan;
mod playing;
mod receive;
mod rollback;
mod room_list;
mod seating;
mod supply;
mod time_sync;
mod transfer;

pub use chat::{MAX_CHAT, Remark};
pub use client::{Online, Role};
pub use connection::{Connection, Heard, Trouble, Wire};
pub use entry::{Entry, Visitor};
pub use hosting::StartError;
pub use kit::Kit;
pub use link::{Link, LinkError, Site};
pub use memory::Memory;
pub use note::{Check, Fixture, GAME_VERSION, Note};
pub use plan::{Choice, Plan};
pub use room_list::RoomList;
