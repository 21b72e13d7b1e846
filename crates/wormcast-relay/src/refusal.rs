//! Why a client is refused.

use serde::{Deserialize, Serialize};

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
    #[error("Nobody is in this room")]
    NoRoom,
    #[error("The host has locked the room")]
    Locked,
    #[error("This link is old, or was cut short. Ask the host for the new one")]
    OldLink,
}
