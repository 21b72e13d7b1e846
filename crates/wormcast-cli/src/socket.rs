//! A WebSocket, on a thread of its own so that no frame waits for it.

use std::sync::mpsc;

use anyhow::{Result, ensure};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use wormcast_relay::limits;
use wormcast_session::{Heard, Wire};

/// No more than so many messages wait to be read. After that it is the server that waits.
const MOST_UNREAD: usize = 4096;

/// Bytes that nobody can guess.
pub fn secret() -> [u8; 16] {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system gives random bytes");
    bytes
}

#[derive(Default)]
pub struct Socket(Option<(UnboundedSender<Vec<u8>>, mpsc::Receiver<Heard>)>);

impl Socket {
    pub fn obey(&mut self, wire: Wire) -> Result<()> {
        match wire {
            Wire::Open(address) => {
                let (outgoing, queued) = unbounded_channel();
                let (heard, incoming) = mpsc::sync_channel(MOST_UNREAD);
                let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
                let is_secure = address.starts_with("wss:");
                std::thread::spawn(move || {
                    // However it ends, the session hears that it has, and says so in its own words.
                    let _ = runtime.block_on(converse(&address, queued, &heard));
                    let _ = heard.send(Heard::Closed);
                });
                self.0 = Some((outgoing, incoming));
                ensure!(
                    !is_secure || cfg!(feature = "tls"),
                    "this build cannot open https links: open it in a browser, or build with `--features tls`"
                );
            }
            Wire::Send(bytes) => _ = self.0.as_ref().map(|(outgoing, _)| outgoing.send(bytes)),
            Wire::Close => self.0 = None,
        }
        Ok(())
    }

    /// All that has happened since the last call.
    pub fn heard(&self) -> Vec<Heard> {
        self.0.iter().flat_map(|(_, incoming)| incoming.try_iter()).collect()
    }
}

async fn converse(
    address: &str,
    mut queued: UnboundedReceiver<Vec<u8>>,
    heard: &mpsc::SyncSender<Heard>,
) -> Result<(), Error> {
    // The server adds a sender's id to what it passes on.
    let config = WebSocketConfig::default().max_message_size(Some(limits::MESSAGE + 64));
    let (socket, _) =
        tokio_tungstenite::connect_async_with_config(address, Some(config), true).await?;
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
