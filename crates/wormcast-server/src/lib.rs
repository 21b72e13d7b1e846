//! The server of wormcast's site and rooms. It relays, and keeps nothing.
//!
//! Each connection is counted by `admission`, and starts as HTTP in `routes`. One that asks for a
//! room becomes a `websocket`, which `member` runs. This crate is internal: its API may change in
//! any release.

mod admission;
mod budget;
mod lock;
mod log;
mod member;
mod options;
mod outbox;
mod rooms;
mod routes;
mod server;
mod signal;
mod visitor;
mod websocket;

pub use options::Options;
pub use server::{run, serve};
