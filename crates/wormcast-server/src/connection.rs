//! One client's WebSocket, from its hello to its close.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite;
use wormcast_relay::{Down, Line, Refusal, encode, limits};

use crate::rooms::{Rooms, lock};

/// A refused client has so long to read why.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// What a waiting message costs in memory, beside its bytes.
const OVERHEAD: usize = 64;

/// The room's end of a connection.
pub struct Outbox {
    queue: mpsc::UnboundedSender<Bytes>,
    waiting: Arc<AtomicUsize>,
    refusal: oneshot::Sender<Refusal>,
}

impl Line for Outbox {
    fn send(&mut self, message: &[u8]) -> bool {
        let waiting = self.waiting.fetch_add(message.len() + OVERHEAD, Ordering::Relaxed);
        waiting + message.len() <= limits::BACKLOG
            && self.queue.send(Bytes::copy_from_slice(message)).is_ok()
    }

    fn refuse(self, refusal: Refusal) {
        // If the connection has closed already, there is nobody to tell.
        let _ = self.refusal.send(refusal);
    }
}

pub async fn attend(socket: WebSocket, rooms: Arc<Rooms>, address: SocketAddr, code: String) {
    // Whoever reads the log must not be able to enter the room.
    let who = format!("{address} in {}...", &code[..4]);
    let (mut sink, mut stream) = socket.split();
    let pass = rooms.pass(address.ip());
    let refusal = match pass {
        Some(_) => converse(&mut sink, &mut stream, &rooms, &code, &who).await,
        None => Some(Refusal::TooManyConnections),
    };
    let Some(refusal) = refusal else { return rooms.log(&format!("left {who}")) };
    rooms.log(&format!("refused {who}: {refusal:?}"));
    let farewell = async {
        sink.send(Message::Binary(encode(&Down::Refused(refusal)).into())).await?;
        sink.close().await?;
        // Closing with its messages unread would reset the connection, and lose the reason.
        while let Some(Ok(_)) = stream.next().await {}
        Ok::<(), axum::Error>(())
    };
    drop(timeout(LAST_WORDS, farewell).await);
}

/// Runs until the client goes, or is to be refused.
async fn converse(
    sink: &mut SplitSink<WebSocket, Message>,
    stream: &mut SplitStream<WebSocket>,
    rooms: &Rooms,
    code: &str,
    who: &str,
) -> Option<Refusal> {
    let hello = match timeout(Duration::from_millis(limits::GREETING), read(stream)).await {
        Ok(Ok(hello)) => hello,
        Ok(Err(refusal)) => return refusal,
        Err(_) => return Some(Refusal::Silent),
    };
    let (queue, queued) = mpsc::unbounded_channel();
    let (refusal, refused) = oneshot::channel();
    let waiting = Arc::new(AtomicUsize::new(0));
    let outbox = Outbox { queue, waiting: waiting.clone(), refusal };
    let Some((room, visit, name)) = rooms.join(code, &hello, outbox) else {
        return refused.await.ok();
    };
    rooms.log(&format!("joined {who} as {name:?}"));

    let listen = async {
        loop {
            match read(stream).await {
                Ok(message) => lock(&room).receive(visit, &message, rooms.now()),
                Err(refusal) => break refusal,
            }
        }
    };
    let refusal = tokio::select! {
        biased;
        refusal = refused => refusal.ok(),
        Err(_) = write(sink, queued, &waiting) => None,
        refusal = listen => refusal,
    };
    lock(&room).leave(visit, rooms.now());
    refusal
}

/// The next message. If there is none, it gives what to tell the client, unless that has gone.
async fn read(stream: &mut SplitStream<WebSocket>) -> Result<Bytes, Option<Refusal>> {
    loop {
        return match stream.next().await {
            Some(Ok(Message::Binary(bytes))) => Ok(bytes),
            // A proxy may ping now and then. The wait keeps a flood of them from costing anything.
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => {
                tokio::time::sleep(Duration::from_millis(1000 / limits::MESSAGE_RATE)).await;
                continue;
            }
            Some(Ok(Message::Text(_))) => Err(Some(Refusal::Garbled)),
            Some(Ok(Message::Close(_))) | None => Err(None),
            Some(Err(error)) => Err(is_too_long(error).then_some(Refusal::TooMuch)),
        };
    }
}

fn is_too_long(error: axum::Error) -> bool {
    matches!(error.into_inner().downcast_ref(), Some(tungstenite::Error::Capacity(_)))
}

/// Sends all that is waiting in one write.
async fn write(
    sink: &mut SplitSink<WebSocket, Message>,
    mut queued: mpsc::UnboundedReceiver<Bytes>,
    waiting: &AtomicUsize,
) -> Result<(), axum::Error> {
    let mut batch = Vec::new();
    while queued.recv_many(&mut batch, 64).await > 0 {
        for message in batch.drain(..) {
            waiting.fetch_sub(message.len() + OVERHEAD, Ordering::Relaxed);
            sink.feed(Message::Binary(message)).await?;
        }
        sink.flush().await?;
    }
    Ok(())
}
