//! A question that waits for its answer.

use wormcast_session::Link;

use crate::host::Prompt;

/// How a person means to enter a room.
#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    Join,
    /// Make it, with their own settings.
    Make,
    /// Make it public, and start a match with bots.
    PlayNow,
}

pub enum Topic {
    SeatName(usize),
    /// On the way to this room.
    OwnName(Link, Intent),
    /// In a room.
    NewName,
    Address,
    Chat,
}

pub struct Question {
    pub topic: Topic,
    pub prompt: Prompt,
}
