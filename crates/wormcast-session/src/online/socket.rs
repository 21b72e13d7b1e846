//! What `ggrs` takes for its network.
//!
//! `ggrs` trusts its packets: a forged one makes it panic, or drop another player. So none comes
//! from a peer. Peers send bare inputs through the relay, which loses and reorders nothing, and this
//! makes well-formed packets of them. It also answers the handshake and acknowledges on the spot,
//! so a leg starts at once, and one small message a tick serves every peer.

use std::cell::RefCell;
use std::rc::Rc;

use ggrs::{Frame, Message, NULL_FRAME, NonBlockingSocket};
use serde::{Deserialize, Serialize};
use wormcast_relay::{decode, encode};

/// A player's number in the `ggrs` session.
pub type Handle = usize;

/// What is waiting for `ggrs` to read.
#[derive(Clone, Default)]
pub struct Socket(Rc<RefCell<Vec<(Handle, Message)>>>);

/// `ggrs::Message`, whose fields are private, as far as it is needed here.
#[derive(Serialize, Deserialize)]
struct Packet {
    magic: u16,
    body: Body,
}

#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        /// For each player, whether it has gone, and its last frame.
        statuses: Vec<(bool, Frame)>,
        disconnects: bool,
        start: Frame,
        ack: Frame,
        bytes: Vec<u8>,
    },
    InputAck(Frame),
}

impl Socket {
    /// Gives `ggrs` one player's input for a frame. `change` is its bits that differ from the last.
    pub fn deliver(&self, from: Handle, players: usize, frame: Frame, change: u128) {
        let length = size_of::<u128>() as u16;
        let bytes =
            bitfield_rle::encode([&length.to_le_bytes()[..], &change.to_le_bytes()].concat());
        let statuses = vec![(false, NULL_FRAME); players];
        self.push(
            from,
            Body::Input { statuses, disconnects: false, start: frame, ack: NULL_FRAME, bytes },
        );
    }

    fn push(&self, from: Handle, body: Body) {
        let message = decode(&encode(&Packet { magic: 1, body })).expect("it has ggrs's form");
        self.0.borrow_mut().push((from, message));
    }
}

impl NonBlockingSocket<Handle> for Socket {
    fn send_to(&mut self, message: &Message, to: &Handle) {
        match decode(&encode(message)).map(|packet: Packet| packet.body) {
            Some(Body::SyncRequest(number)) => self.push(*to, Body::SyncReply(number)),
            // Each is acknowledged before the next is made, so a packet holds just one frame.
            Some(Body::Input { start, .. }) => self.push(*to, Body::InputAck(start)),
            _ => {}
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(Handle, Message)> {
        self.0.take()
    }
}
