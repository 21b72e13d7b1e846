//! Reads and writes a WebSocket's frames.
//!
//! tungstenite parses and formats their headers. Its own `WebSocket` is not used, because that
//! copies each message into buffers that belong to the connection and never shrink.

use std::io::{self, Cursor};
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use bytes::{Buf, BufMut, Bytes, BytesMut};
use socket2::SockRef;
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader, Chain};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Control, Data, OpCode};
use wormcast_relay::{Refusal, limits};

use crate::budget::{Budget, Charge};

/// In bytes. Most messages are a few dozen, and there may be thousands of connections.
const BUFFER: usize = 2048;

/// The bytes that the kernel may hold for a client. Left alone, it holds megabytes for each.
const KERNEL_BUFFER: usize = 128 << 10;

/// The protocol's limit on a ping's bytes.
const LONGEST_PING: u64 = 125;

/// A message may come in so many frames.
const MOST_FRAMES: usize = 4096;

/// How often a message that has stopped arriving is checked against the budget.
const RECHECK: Duration = Duration::from_millis(limits::TICK);

/// Why a connection ends.
#[derive(Clone, Copy)]
pub enum End {
    /// The client has closed it, or it has broken.
    Left,
    Refused(Refusal),
}

impl From<io::Error> for End {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::TimedOut => Self::Refused(Refusal::TooSlow),
            _ => Self::Left,
        }
    }
}

pub struct Reader {
    stream: BufReader<Chain<Cursor<Vec<u8>>, OwnedReadHalf>>,
    budget: Arc<Budget>,
    /// The memory of the message that is arriving.
    charge: Option<Charge>,
    pings: mpsc::Sender<Bytes>,
}

/// Its methods can be cancelled at any point: the next call finishes any frame that was begun.
pub struct Writer {
    stream: Pin<Box<TimeoutWriter<OwnedWriteHalf>>>,
    /// Headers and short messages, which go out in one write.
    batch: BytesMut,
    /// A long message that follows them. It is shared, not copied.
    tail: Bytes,
}

/// Takes a socket whose handshake is done, and the bytes that were read `early` with that. A write
/// fails if it makes no progress for the time `stall`. The receiver gets the pings to answer.
pub fn split(
    stream: TcpStream,
    early: Vec<u8>,
    budget: Arc<Budget>,
    stall: Duration,
) -> (Reader, Writer, mpsc::Receiver<Bytes>) {
    // If this cannot be set, a client that does not read is only noticed later.
    let _ = SockRef::from(&stream).set_send_buffer_size(KERNEL_BUFFER);
    let (reading, writing) = stream.into_split();
    let (pings, pinged) = mpsc::channel(1);
    let stream = BufReader::with_capacity(BUFFER, AsyncReadExt::chain(Cursor::new(early), reading));
    let mut writing = TimeoutWriter::new(writing);
    writing.set_timeout(Some(stall));
    let writer = Writer { stream: Box::pin(writing), batch: BytesMut::new(), tail: Bytes::new() };
    (Reader { stream, budget, charge: None, pings }, writer, pinged)
}

impl Reader {
    /// Returns the next binary message. One over `longest` bytes is refused from its header.
    pub async fn read(&mut self, longest: usize) -> Result<Vec<u8>, End> {
        let message = self.read_frames(longest).await;
        self.charge = None;
        message
    }

    async fn read_frames(&mut self, longest: usize) -> Result<Vec<u8>, End> {
        let mut message = Vec::new();
        let mut frames = 0;
        loop {
            let (header, length) = self.read_header().await?;
            let expected = if frames == 0 { Data::Binary } else { Data::Continue };
            match header.opcode {
                OpCode::Data(data) if data == expected => {
                    frames += 1;
                    if length > (longest - message.len()) as u64 || frames > MOST_FRAMES {
                        return Err(End::Refused(Refusal::TooMuch));
                    }
                    self.read_payload(&header, length as usize, &mut message).await?;
                    if header.is_final {
                        return Ok(message);
                    }
                }
                OpCode::Control(kind @ (Control::Ping | Control::Pong))
                    if length <= LONGEST_PING =>
                {
                    let mut payload = vec![0; length as usize];
                    self.fill(&mut payload).await?;
                    unmask(&header, &mut payload);
                    if kind == Control::Ping {
                        // An earlier ping's answer may still be waiting, and will do for both.
                        let _ = self.pings.try_send(payload.into());
                    }
                    // A proxy may ping now and then. The wait keeps a flood from costing anything.
                    sleep(Duration::from_millis(1000 / limits::MESSAGE_RATE)).await;
                }
                OpCode::Control(Control::Close) => return Err(End::Left),
                _ => return Err(End::Refused(Refusal::Garbled)),
            }
        }
    }

    /// Reads and drops everything until the client closes.
    pub async fn drain(&mut self) -> io::Result<u64> {
        tokio::io::copy_buf(&mut self.stream, &mut tokio::io::sink()).await
    }

    async fn read_header(&mut self) -> Result<(FrameHeader, u64), End> {
        const GARBLED: End = End::Refused(Refusal::Garbled);
        let mut bytes = [0; 14];
        let mut filled = 0;
        // A masked header has one of these sizes, by the length of its payload.
        for size in [6, 8, 14] {
            self.fill(&mut bytes[filled..size]).await?;
            filled = size;
            let parsed = FrameHeader::parse(&mut Cursor::new(&bytes[..size]));
            if let Some((header, length)) = parsed.map_err(|_| GARBLED)? {
                let is_plain = !(header.rsv1 || header.rsv2 || header.rsv3);
                return if is_plain && header.mask.is_some() {
                    Ok((header, length))
                } else {
                    Err(GARBLED)
                };
            }
        }
        Err(GARBLED)
    }

    /// Adds a frame's bytes to `message`, which grows only as they arrive.
    async fn read_payload(
        &mut self,
        header: &FrameHeader,
        length: usize,
        message: &mut Vec<u8>,
    ) -> Result<(), End> {
        let start = message.len();
        while let missing @ 1.. = start + length - message.len() {
            let filled = message.len();
            let step = missing.min(filled.max(BUFFER));
            self.charge = Some(self.budget.charge(filled + step));
            message.reserve_exact(step);
            message.resize(filled + step, 0);
            self.fill(&mut message[filled..]).await?;
        }
        unmask(header, &mut message[start..]);
        Ok(())
    }

    /// Reads exactly so many bytes. While it waits, it gives up if its message holds too much.
    async fn fill(&mut self, mut bytes: &mut [u8]) -> Result<(), End> {
        while !bytes.is_empty() {
            if self.charge.as_ref().is_some_and(Charge::is_over_share) {
                return Err(End::Refused(Refusal::TooSlow));
            }
            let read = self.stream.read_buf(&mut bytes);
            let read = if self.charge.is_some() {
                let Ok(read) = timeout(RECHECK, read).await else { continue };
                read
            } else {
                read.await
            };
            if read? == 0 {
                return Err(End::Left);
            }
        }
        Ok(())
    }
}

fn unmask(header: &FrameHeader, payload: &mut [u8]) {
    let mask = header.mask.unwrap_or_default();
    for (index, byte) in payload.iter_mut().enumerate() {
        *byte ^= mask[index % mask.len()];
    }
}

impl Writer {
    /// Adds a binary message to what the next [`flush`](Self::flush) writes. A long one, or one
    /// that fills the batch, is written at once.
    pub async fn feed(&mut self, message: Bytes) -> io::Result<()> {
        self.feed_frame(OpCode::Data(Data::Binary), message).await
    }

    pub async fn pong(&mut self, ping: Bytes) -> io::Result<()> {
        self.feed_frame(OpCode::Control(Control::Pong), ping).await
    }

    pub async fn close(&mut self) -> io::Result<()> {
        self.feed_frame(OpCode::Control(Control::Close), Bytes::new()).await?;
        self.flush().await?;
        self.stream.shutdown().await
    }

    pub async fn flush(&mut self) -> io::Result<()> {
        self.stream.write_all_buf(&mut (&mut self.batch).chain(&mut self.tail)).await?;
        self.tail = Bytes::new();
        Ok(())
    }

    async fn feed_frame(&mut self, opcode: OpCode, payload: Bytes) -> io::Result<()> {
        if !self.tail.is_empty() {
            self.flush().await?;
        }
        let header = FrameHeader { opcode, ..FrameHeader::default() };
        let mut batch = (&mut self.batch).writer();
        header.format(payload.len() as u64, &mut batch).map_err(io::Error::other)?;
        if self.batch.len() + payload.len() <= BUFFER {
            self.batch.extend_from_slice(&payload);
            return Ok(());
        }
        self.tail = payload;
        self.flush().await
    }
}
