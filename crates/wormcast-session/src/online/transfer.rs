//! Sending a match's spec in pieces, so that inputs can go between them.

use std::sync::Arc;

use wormcast_relay::{PeerId, To};

use super::note::Piece;

/// The longest spec, in bytes. Nearly all of it is the map, as a `.wcmap` file.
pub const MAX_BYTES: usize = 8 << 20;

/// A piece's size, and the milliseconds between pieces: 400 kB a second.
const PIECE_BYTES: usize = 8000;
const PIECE_INTERVAL: f64 = 20.0;

/// After a pause, at most this many milliseconds' worth are sent at once.
const MAX_BURST: f64 = 300.0;

/// The specs that are waiting to be sent, one at a time.
#[derive(Default)]
pub struct Outgoing {
    queue: Vec<(To, u64, Arc<[u8]>)>,
    offset: usize,
    next_at: f64,
}

impl Outgoing {
    pub fn add(&mut self, to: To, match_id: u64, bytes: Arc<[u8]>) {
        if self.queue.iter().all(|queued| queued.0 != to) {
            self.queue.push((to, match_id, bytes));
        }
    }

    /// Cancels the transfers to single peers, whose match has been replaced.
    pub fn keep_only_broadcasts(&mut self) {
        if self.queue.first().is_some_and(|first| first.0 != To::Everyone) {
            self.offset = 0;
        }
        self.queue.retain(|queued| queued.0 == To::Everyone);
    }

    /// Returns the next piece, if it is due.
    pub fn next(&mut self, now: f64) -> Option<(To, Piece)> {
        let (to, match_id, all) = self.queue.first().filter(|_| now >= self.next_at)?.clone();
        self.next_at = self.next_at.max(now - MAX_BURST) + PIECE_INTERVAL;
        let offset = self.offset;
        self.offset = all.len().min(offset + PIECE_BYTES);
        let bytes = all[offset..self.offset].to_vec();
        if self.offset == all.len() {
            self.queue.remove(0);
            self.offset = 0;
        }
        Some((to, Piece { match_id, total: all.len(), offset, bytes }))
    }
}

/// A spec that is being received.
pub struct Incoming {
    pub from: PeerId,
    pub match_id: u64,
    pub bytes: Vec<u8>,
    /// When its last piece arrived.
    pub received_at: f64,
    total: usize,
}

impl Incoming {
    /// Prepares for the `first` piece. Returns `None` if its total is over [`MAX_BYTES`].
    pub fn new(from: PeerId, first: &Piece) -> Option<Self> {
        let Piece { match_id, total, .. } = *first;
        (total <= MAX_BYTES).then_some(Self {
            from,
            match_id,
            bytes: Vec::new(),
            received_at: 0.0,
            total,
        })
    }

    /// Adds a piece, if it is the next one.
    pub fn add(&mut self, from: PeerId, piece: &Piece, now: f64) {
        let is_next = from == self.from
            && piece.match_id == self.match_id
            && piece.offset == self.bytes.len();
        if is_next && self.bytes.len() + piece.bytes.len() <= self.total {
            self.bytes.extend(&piece.bytes);
            self.received_at = now;
        }
    }

    pub fn is_complete(&self) -> bool {
        self.bytes.len() == self.total
    }

    /// Returns the fraction that has arrived, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.bytes.len() as f32 / self.total.max(1) as f32
    }
}
