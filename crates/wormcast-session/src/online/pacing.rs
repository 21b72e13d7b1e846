//! Paces a transfer by the connection's backlog, so that inputs do not wait behind it.
//!
//! A browser's `bufferedAmount` leaves out what waits in the kernel and the router, which is most
//! of it. So the backlog is measured by receipts, which follow each piece to the server and back.

use std::collections::VecDeque;

/// A piece's size, and the least milliseconds between pieces: at most 400 kB a second. With their
/// receipts and a player's inputs, that is well within what a server allows.
pub const PIECE_BYTES: usize = 5000;
const PIECE_INTERVAL: f64 = 12.5;

/// After a pause, at most this many milliseconds' worth are sent at once.
const MAX_BURST: f64 = 300.0;

/// The milliseconds by which a round trip may exceed the shortest without slowing the transfer.
const ALLOWED_DELAY: f64 = 40.0;

#[derive(Default)]
pub struct Pacer {
    /// For each piece without a receipt: when it was sent, and how many were then in flight.
    in_flight: VecDeque<(f64, usize)>,
    /// How many may be in flight for another to be sent.
    window: usize,
    shortest_trip: Option<f64>,
    last_receipt_at: f64,
    next_at: f64,
}

impl Pacer {
    pub fn may_send(&self, now: f64) -> bool {
        now >= self.next_at && self.in_flight.len() <= self.window
    }

    pub fn on_send(&mut self, now: f64) {
        if self.in_flight.is_empty() && now > self.last_receipt_at + MAX_BURST {
            // A whole window at once would queue on an idle line, which may also have changed.
            (self.window, self.shortest_trip) = (0, None);
        }
        self.next_at = self.next_at.max(now - MAX_BURST) + PIECE_INTERVAL;
        self.in_flight.push_back((now, self.in_flight.len() + 1));
    }

    /// Sets the window to what the line carries in its shortest round trip and the allowed delay.
    pub fn on_receipt(&mut self, now: f64) {
        let Some((sent_at, pieces)) = self.in_flight.pop_front() else { return };
        self.last_receipt_at = now;
        let trip = now - sent_at;
        let shortest = self.shortest_trip.map_or(trip, |shortest| shortest.min(trip));
        self.shortest_trip = Some(shortest);
        let pieces_per_millisecond = pieces as f64 / trip.max(ALLOWED_DELAY);
        self.window = (pieces_per_millisecond * (shortest + ALLOWED_DELAY)) as usize;
    }
}
