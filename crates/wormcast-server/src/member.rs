//! One client's stay in a room, from its hello to its close.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval_at, timeout};
use wormcast_relay::{Down, Refusal, encode, limits};

use crate::admission::Pass;
use crate::budget::Budget;
use crate::lock::lock;
use crate::log::Log;
use crate::outbox::{self, Queue};
use crate::rooms::Rooms;
use crate::visitor::Visitor;
use crate::websocket::{self, End, Reader, Writer};

/// A refused client has so long to read why.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// What waits for a client is written this often, all together. A write costs the kernel far more
/// than its bytes do, and a player sends once in about this time.
const WRITE_PERIOD: Duration = Duration::from_millis(16);

/// Rooms write at this many different moments in that period.
const WRITE_PHASES: u32 = 4;

/// A request for a room, whose WebSocket handshake has been answered.
pub struct Arrival {
    /// With none, it asks for the list of public rooms.
    pub code: Option<String>,
    /// The client's address, for the log.
    pub address: String,
    /// Whom a proxy says that it speaks for.
    pub forwarded: Option<Visitor>,
    /// What was read from the socket after the request.
    pub early: Vec<u8>,
}

/// What all of a server's members share.
pub struct Relay {
    pub rooms: Rooms,
    pub budget: Arc<Budget>,
    pub stall: Duration,
    pub log: Log,
}

impl Relay {
    /// Runs a client's WebSocket until it closes.
    pub async fn attend(&self, stream: TcpStream, arrival: Arrival, pass: &mut Pass) {
        let Arrival { code, address, forwarded, early } = arrival;
        let (mut reader, mut writer, pings) =
            websocket::split(stream, early, self.budget.clone(), self.stall);
        let last_words = match (pass.enter_room(forwarded), code) {
            (Err(refusal), _) => self.turn_away(&address, End::Refused(refusal)),
            (Ok(()), None) => Some(Down::Rooms(self.rooms.listed())),
            (Ok(()), Some(code)) => {
                self.converse(&mut reader, &mut writer, pings, &code, &address).await
            }
        };
        let farewell = async {
            if let Some(message) = last_words {
                writer.feed(encode(&message).into()).await?;
            }
            writer.close().await?;
            // Closing with its messages unread would reset the connection, and lose the reason.
            reader.drain().await
        };
        drop(timeout(LAST_WORDS, farewell).await);
    }

    /// Logs a client that did not get into a room, and returns what to tell it.
    fn turn_away(&self, address: &str, end: End) -> Option<Down> {
        let End::Refused(refusal) = end else { return None };
        match refusal {
            // Such a client asks again and again, until the room is there.
            Refusal::NoRoom => self.log.dropped(address, "no such room"),
            _ => self.log.line(&format!("refused {address}: {refusal:?}")),
        }
        Some(Down::Refused(refusal))
    }

    /// Returns the last thing to tell the client.
    async fn converse(
        &self,
        reader: &mut Reader,
        writer: &mut Writer,
        pings: mpsc::Receiver<Bytes>,
        code: &str,
        address: &str,
    ) -> Option<Down> {
        let greeting = Duration::from_millis(limits::GREETING);
        let hello = timeout(greeting, reader.read(limits::LONG_GUEST_MESSAGE)).await;
        let hello = match hello.unwrap_or(Err(End::Refused(Refusal::Silent))) {
            Ok(hello) => hello,
            Err(end) => return self.turn_away(address, end),
        };
        let (outbox, queue, refused) = outbox::open(self.budget.clone());
        let Some((shared, visit, name)) = self.rooms.join(code, &hello, outbox) else {
            return self.turn_away(address, refused.await.map_or(End::Left, End::Refused));
        };
        let who = format!("{address} in room {}", shared.number);
        self.log.line(&format!("joined {who} as {name:?}"));

        let listen = async {
            loop {
                match reader.read(limits::MESSAGE).await {
                    Ok(message) => lock(&shared.room).receive(visit, &message, self.rooms.now()),
                    Err(end) => break end,
                }
            }
        };
        let phase = WRITE_PERIOD / WRITE_PHASES * (shared.number as u32 % WRITE_PHASES);
        let end = tokio::select! {
            biased;
            refusal = refused => refusal.map_or(End::Left, End::Refused),
            Err(error) = write(writer, queue, pings, self.rooms.started + phase) => error.into(),
            end = listen => end,
        };
        lock(&shared.room).leave(visit, self.rooms.now());
        let End::Refused(refusal) = end else {
            self.log.line(&format!("left {who}"));
            return None;
        };
        self.log.line(&format!("refused {who}: {refusal:?}"));
        Some(Down::Refused(refusal))
    }
}

/// Sends what the room queues, and answers pings. It writes at whole periods after `first_beat`.
async fn write(
    writer: &mut Writer,
    mut queue: Queue,
    mut pings: mpsc::Receiver<Bytes>,
    first_beat: Instant,
) -> std::io::Result<()> {
    let mut beats = interval_at(first_beat.into(), WRITE_PERIOD);
    beats.set_missed_tick_behavior(MissedTickBehavior::Skip);
    loop {
        // Waiting for a message first keeps a quiet room from costing anything.
        let mut next = tokio::select! {
            Some(ping) = pings.recv() => writer.pong(ping).await.map(|()| None)?,
            message = queue.next() => match message {
                None => return Ok(()),
                message => message,
            },
        };
        beats.tick().await;
        while let Some(message) = next.take().or_else(|| queue.try_next()) {
            let length = message.len();
            writer.feed(message).await?;
            queue.sent(length);
        }
        writer.flush().await?;
    }
}
