//! Matches of the wormcast game in time: [`Local`] on one machine, and [`Online`] through a room.
//!
//! A session owns the clock and the rules' state. It is told the time and the players' buttons, and
//! returns events with their ticks. It has no sockets: the application carries its bytes. This crate
//! is internal: its API may change in any release.

mod clock;
mod local;
mod online;
mod spec;

pub use clock::Clock;
pub use local::Local;
pub use online::{
    Check, Choice, Connection, Entry, Fixture, GAME_VERSION, Heard, Kit, Link, LinkError, MAX_CHAT,
    Memory, Note, Online, Plan, Remark, Role, RoomList, Site, StartError, Trouble, Visitor, Wire,
};
pub use spec::{COLOURS, Driver, Map, MapKind, MatchSpec, Played, Scene, Seat};
