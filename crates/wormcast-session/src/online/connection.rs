//! The connection to a room: opening it, keeping it alive, and opening it again.

use wormcast_relay::{Down, Hello, Refusal, Up, decode, encode};

/// In milliseconds: the silence that is worth telling the player of, and that ends a connection.
const STALL: f64 = 1000.0;
const SILENCE_TIMEOUT: f64 = 6000.0;

/// Retries are this many milliseconds apart for a minute, and then four times that for about 15.
/// They are counted and not timed, so that a phone's sleep does not use them up.
const RETRY_DELAY: f64 = 500.0;
const QUICK_RETRIES: u32 = 120;
const RETRIES: u32 = 540;

/// A command for the application's WebSocket.
#[derive(Clone, Debug, PartialEq)]
pub enum Wire {
    /// Open one to this address, and ignore events from any earlier one.
    Open(String),
    /// Send this as a binary message.
    Send(Vec<u8>),
    /// Close it, and ignore its later events.
    Close,
}

/// An event from the application's WebSocket.
#[derive(Clone, Debug, PartialEq)]
pub enum Heard {
    /// It is open.
    Opened,
    /// A binary message arrived.
    Message(Vec<u8>),
    /// It has closed, or could not be opened.
    Closed,
}

/// Why a client is no longer in a room.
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

/// The state of the connection to the server.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Connection {
    /// It has not answered yet.
    Opening,
    /// The client is in the room.
    Open,
    /// It was lost at this time, and is being tried again.
    Reopening(f64),
    /// The server has no such room, and is being asked again.
    Waiting,
    /// It is closed, and will not be retried.
    Closed(Trouble),
}

pub struct Channel {
    pub state: Connection,
    pub wires: Vec<Wire>,
    /// When the last message arrived, or the last attempt to connect began.
    pub received_at: f64,
    address: String,
    /// When to try next, if no socket is open or opening.
    retry_at: Option<f64>,
    retries: u32,
}

impl Channel {
    /// A channel that starts as [`Connection::Opening`] gives up if its first try fails.
    pub fn new(address: String, state: Connection) -> Self {
        let retry_at = Some(f64::MIN);
        Self { state, wires: Vec::new(), received_at: 0.0, address, retry_at, retries: 0 }
    }

    /// Whether the connection is down, or the server has been silent for a noticeable time.
    pub fn is_stalled(&self, now: f64) -> bool {
        self.state != Connection::Open || now - self.received_at > STALL
    }

    /// Answers [`Heard::Opened`].
    pub fn greet(&mut self, hello: Hello, now: f64) {
        if self.is_listening() {
            self.received_at = now;
            self.wires.push(Wire::Send(encode(&Up::Hello(hello))));
        }
    }

    fn is_listening(&self) -> bool {
        self.retry_at.is_none() && !matches!(self.state, Connection::Closed(_))
    }

    pub fn send(&mut self, message: &Up) {
        if self.state == Connection::Open {
            self.wires.push(Wire::Send(encode(message)));
        }
    }

    /// Handles an event. Returns the server's message, unless it concerns only the connection.
    pub fn receive(&mut self, heard: Heard, now: f64) -> Option<Down> {
        if !self.is_listening() {
            return None;
        }
        self.received_at = now;
        match heard {
            Heard::Opened => {}
            Heard::Closed => self.disconnect(now),
            Heard::Message(bytes) => match decode(&bytes) {
                Some(Down::Ping(number)) => self.send(&Up::Pong(number)),
                // These are temporary, so reconnect.
                Some(Down::Refused(Refusal::Silent | Refusal::TooSlow | Refusal::ShuttingDown)) => {
                    self.disconnect(now);
                }
                Some(Down::Refused(Refusal::NoRoom)) => {
                    self.state = Connection::Waiting;
                    self.retries = self.retries.max(QUICK_RETRIES);
                    self.disconnect(now);
                }
                Some(Down::Refused(refusal)) => self.close(Trouble::Refused(refusal)),
                Some(message) => {
                    (self.state, self.retries) = (Connection::Open, 0);
                    return Some(message);
                }
                None => self.close(Trouble::Refused(Refusal::Version)),
            },
        }
        None
    }

    /// Connects when an attempt is due, and times out a silent connection.
    pub fn poll(&mut self, now: f64) {
        match (self.state, self.retry_at) {
            (Connection::Closed(_), _) => {}
            (_, Some(at)) if now >= at => {
                self.wires.push(Wire::Open(self.address.clone()));
                self.retry_at = None;
                self.received_at = now;
            }
            (_, None) if now - self.received_at > SILENCE_TIMEOUT => self.disconnect(now),
            _ => {}
        }
    }

    pub fn close(&mut self, trouble: Trouble) {
        self.state = Connection::Closed(trouble);
        self.wires.push(Wire::Close);
    }

    fn disconnect(&mut self, now: f64) {
        match self.state {
            Connection::Opening => return self.close(Trouble::NoServer),
            Connection::Reopening(_) if self.retries == RETRIES => {
                return self.close(Trouble::Lost);
            }
            Connection::Waiting if self.retries == RETRIES => {
                return self.close(Trouble::Refused(Refusal::NoRoom));
            }
            Connection::Open => self.state = Connection::Reopening(now),
            Connection::Reopening(_) | Connection::Waiting | Connection::Closed(_) => {}
        }
        self.wires.push(Wire::Close);
        self.retries += 1;
        let delay = if self.retries > QUICK_RETRIES { 4.0 * RETRY_DELAY } else { RETRY_DELAY };
        self.retry_at = Some(now + delay);
    }
}
