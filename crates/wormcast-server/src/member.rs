//! One client's stay in a room, from its hello to its close.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::timeout;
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

/// A request for a room, whose WebSocket handshake has been answered.
pub struct Arrival {
    pub code: String,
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
        // Whoever reads the log must not be able to enter the room.
        let who = format!("{address} in {}...", &code[..4]);
        let (mut reader, mut writer, pings) =
            websocket::split(stream, early, self.budget.clone(), self.stall);
        let end = match pass.enter_room(forwarded) {
            Ok(()) => self.converse(&mut reader, &mut writer, pings, &code, &who).await,
            Err(refusal) => End::Refused(refusal),
        };
        self.log.line(&match end {
            End::Left => format!("left {who}"),
            End::Refused(refusal) => format!("refused {who}: {refusal:?}"),
        });
        let farewell = async {
            if let End::Refused(refusal) = end {
                writer.feed(encode(&Down::Refused(refusal)).into()).await?;
            }
            writer.close().await?;
            // Closing with its messages unread would reset the connection, and lose the reason.
            reader.drain().await
        };
        drop(timeout(LAST_WORDS, farewell).await);
    }

    async fn converse(
        &self,
        reader: &mut Reader,
        writer: &mut Writer,
        pings: mpsc::Receiver<Bytes>,
        code: &str,
        who: &str,
    ) -> End {
        let greeting = Duration::from_millis(limits::GREETING);
        let hello = match timeout(greeting, reader.read(limits::GUEST_MESSAGE)).await {
            Ok(Ok(hello)) => hello,
            Ok(Err(end)) => return end,
            Err(_) => return End::Refused(Refusal::Silent),
        };
        let (outbox, queue, refused) = outbox::open(self.budget.clone());
        let Some((room, visit, name)) = self.rooms.join(code, &hello, outbox) else {
            return refused.await.map_or(End::Left, End::Refused);
        };
        self.log.line(&format!("joined {who} as {name:?}"));

        let listen = async {
            loop {
                match reader.read(limits::MESSAGE).await {
                    Ok(message) => lock(&room).receive(visit, &message, self.rooms.now()),
                    Err(end) => break end,
                }
            }
        };
        let end = tokio::select! {
            biased;
            refusal = refused => refusal.map_or(End::Left, End::Refused),
            Err(error) = write(writer, queue, pings) => error.into(),
            end = listen => end,
        };
        lock(&room).leave(visit, self.rooms.now());
        end
    }
}

/// Sends what the room queues, all that is waiting in one write, and answers pings.
async fn write(
    writer: &mut Writer,
    mut queue: Queue,
    mut pings: mpsc::Receiver<Bytes>,
) -> std::io::Result<()> {
    loop {
        tokio::select! {
            Some(ping) = pings.recv() => writer.pong(ping).await?,
            message = queue.next() => {
                let Some(message) = message else { return Ok(()) };
                let length = message.len();
                writer.feed(message).await?;
                queue.sent(length);
            }
        }
        if queue.is_empty() {
            writer.flush().await?;
        }
    }
}
