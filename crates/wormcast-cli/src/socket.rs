//! A WebSocket, on a thread of its own so that no frame waits for it.

use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;
use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{Connector, connect_async_tls_with_config};
use wormcast_relay::limits;
use wormcast_session::{Heard, Wire};

use crate::tls;

/// A server that has not answered by then is given up on, so that its thread ends.
const OPENING: Duration = Duration::from_secs(10);

/// No more than so many messages wait to be read. After that it is the server that waits.
const MOST_UNREAD: usize = 4096;

/// Bytes that nobody can guess.
pub fn secret() -> [u8; 16] {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system gives random bytes");
    bytes
}

#[derive(Default)]
pub struct Socket(Option<Open>);

struct Open {
    outgoing: UnboundedSender<Vec<u8>>,
    incoming: mpsc::Receiver<Heard>,
    /// Why the server's certificate was refused, if it was.
    distrust: mpsc::Receiver<anyhow::Error>,
}

impl Socket {
    pub fn obey(&mut self, wire: Wire) -> Result<()> {
        match wire {
            Wire::Open(address) => {
                let connector = address.starts_with("wss:").then(tls::connector).transpose()?;
                let (outgoing, queued) = unbounded_channel();
                let (heard, incoming) = mpsc::sync_channel(MOST_UNREAD);
                let (distrusted, distrust) = mpsc::channel();
                let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
                std::thread::spawn(move || {
                    let ended = runtime.block_on(converse(&address, connector, queued, &heard));
                    // The session has its own words for every other ending.
                    if let Some(fault) = ended.err().as_ref().and_then(tls::certificate_fault) {
                        let _ = distrusted.send(fault);
                    }
                    let _ = heard.send(Heard::Closed);
                });
                self.0 = Some(Open { outgoing, incoming, distrust });
            }
            Wire::Send(bytes) => _ = self.0.as_ref().map(|open| open.outgoing.send(bytes)),
            Wire::Close => {
                if let Some(fault) = self.0.take().and_then(|open| open.distrust.try_recv().ok()) {
                    return Err(fault);
                }
            }
        }
        Ok(())
    }

    /// All that has happened since the last call.
    pub fn heard(&self) -> Vec<Heard> {
        self.0.iter().flat_map(|open| open.incoming.try_iter()).collect()
    }
}

async fn converse(
    address: &str,
    connector: Option<Connector>,
    mut queued: UnboundedReceiver<Vec<u8>>,
    heard: &mpsc::SyncSender<Heard>,
) -> Result<(), Error> {
    // The server adds a sender's id to what it passes on.
    let config = WebSocketConfig::default().max_message_size(Some(limits::MESSAGE + 64));
    let opening = connect_async_tls_with_config(address, Some(config), true, connector);
    let opened = tokio::time::timeout(OPENING, opening).await;
    let (socket, _) = opened.map_err(std::io::Error::from)??;
    let (mut sink, mut stream) = socket.split();
    let _ = heard.send(Heard::Opened);
    let write = async {
        while let Some(bytes) = queued.recv().await {
            sink.send(Message::Binary(bytes.into())).await?;
        }
        sink.close().await
    };
    let read = async {
        while let Some(message) = stream.next().await {
            if let Message::Binary(bytes) = message? {
                let _ = heard.send(Heard::Message(bytes.into()));
            }
        }
        Ok(())
    };
    tokio::select! {
        ended = write => ended,
        ended = read => ended,
    }
}
