//! The connection to a room: opening it, keeping it alive, and opening it again.

use wormcast_relay::{Down, Hello, Refusal, Up, decode, encode};

/// In milliseconds: how long a silence ends a connection, the wait before the next try, and how
/// long the tries go on.
const SILENCE: f64 = 6000.0;
const RETRY: f64 = 500.0;
const PATIENCE: f64 = 60_000.0;

/// What a host is to do with its WebSocket.
#[derive(Clone, Debug, PartialEq)]
pub enum Wire {
    /// Open one to this address, and hear no more from any other.
    Open(String),
    /// Send this as a binary message.
    Send(Vec<u8>),
    /// Close it, and hear no more from it.
    Close,
}

/// What a host's WebSocket did.
#[derive(Clone, Debug, PartialEq)]
pub enum Heard {
    /// It is open.
    Opened,
    /// A binary message came.
    Message(Vec<u8>),
    /// It has closed, or could not be opened.
    Closed,
}

/// Why one is no longer in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum Trouble {
    #[error("No game server answers at this address")]
    NoServer,
    #[error("The connection was lost")]
    Lost,
    #[error(transparent)]
    Refused(Refusal),
    #[error("The host's map or rules cannot be opened")]
    BadMatch,
}

/// How things stand with the server.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Connection {
    /// It has not answered yet.
    Opening,
    /// All is well.
    Open,
    /// It was lost at this time, and is being tried again.
    Reopening(f64),
    /// For good.
    Closed(Trouble),
}

pub struct Channel {
    pub state: Connection,
    pub wires: Vec<Wire>,
    /// When the server last spoke, or the last try began.
    pub heard_at: f64,
    address: String,
    hello: Hello,
    /// When to try next, if no socket is open or opening.
    retry_at: Option<f64>,
}

impl Channel {
    pub fn new(address: String, hello: Hello) -> Self {
        let retry_at = Some(f64::MIN);
        Self {
            state: Connection::Opening,
            wires: Vec::new(),
            heard_at: 0.0,
            address,
            hello,
            retry_at,
        }
    }

    pub fn send(&mut self, message: &Up) {
        if self.state == Connection::Open {
            self.wires.push(Wire::Send(encode(message)));
        }
    }

    /// Gives what the room said, if it is for somebody else to deal with.
    pub fn hear(&mut self, heard: Heard, now: f64) -> Option<Down> {
        if self.retry_at.is_some() || matches!(self.state, Connection::Closed(_)) {
            return None;
        }
        self.heard_at = now;
        match heard {
            Heard::Opened => self.wires.push(Wire::Send(encode(&Up::Hello(self.hello.clone())))),
            Heard::Closed => self.lose(now),
            Heard::Message(bytes) => match decode(&bytes) {
                Some(Down::Ping(number)) => self.send(&Up::Pong(number)),
                // These pass.
                Some(Down::Refused(Refusal::Silent | Refusal::TooSlow | Refusal::ShuttingDown)) => {
                    self.lose(now);
                }
                Some(Down::Refused(refusal)) => self.close(Trouble::Refused(refusal)),
                Some(message) => {
                    self.state = Connection::Open;
                    return Some(message);
                }
                None => self.close(Trouble::Refused(Refusal::Version)),
            },
        }
        None
    }

    pub fn keep_up(&mut self, now: f64) {
        match (self.state, self.retry_at) {
            (Connection::Closed(_), _) => {}
            (_, Some(at)) if now >= at => {
                self.wires.push(Wire::Open(self.address.clone()));
                self.retry_at = None;
                self.heard_at = now;
            }
            (_, None) if now - self.heard_at > SILENCE => self.lose(now),
            _ => {}
        }
    }

    pub fn close(&mut self, trouble: Trouble) {
        self.state = Connection::Closed(trouble);
        self.wires.push(Wire::Close);
    }

    fn lose(&mut self, now: f64) {
        match self.state {
            Connection::Opening => return self.close(Trouble::NoServer),
            Connection::Reopening(since) if now - since > PATIENCE => {
                return self.close(Trouble::Lost);
            }
            Connection::Open => self.state = Connection::Reopening(now),
            Connection::Reopening(_) | Connection::Closed(_) => {}
        }
        self.wires.push(Wire::Close);
        self.retry_at = Some(now + RETRY);
    }
}
