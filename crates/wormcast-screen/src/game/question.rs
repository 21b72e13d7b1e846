//! A question that waits for its answer.

use wormcast_session::Link;

use crate::host::Prompt;

pub enum Topic {
    SeatName(usize),
    /// On the way to this room.
    OwnName(Link),
    Address,
    Chat,
}

pub struct Question {
    pub topic: Topic,
    pub prompt: Prompt,
}
