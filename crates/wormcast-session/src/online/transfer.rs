//! Sending a kit in pieces, so that inputs can go between them.

use std::collections::BTreeMap;

use wormcast_relay::{PeerId, Roster, To};

use super::backoff::Backoff;
use super::kit::{Kit, KitId, MAX_BYTES};
use super::note::Piece;
use super::pacing::{PIECE_BYTES, Pacer};

/// The kits that peers have asked for, which are sent one at a time.
#[derive(Default)]
pub struct Outgoing {
    waiting: Vec<(PeerId, Kit)>,
    sending: Option<Sending>,
    backoffs: BTreeMap<PeerId, Backoff>,
    pub pacer: Pacer,
}

struct Sending {
    kit: Kit,
    to: To,
    /// Those who had asked by the time that it began.
    readers: Vec<PeerId>,
    offset: usize,
}

impl Outgoing {
    pub fn add(&mut self, peer: PeerId, kit: Kit, now: f64) {
        let backoff = self.backoffs.entry(peer).or_default();
        if backoff.is_over(now) && self.waiting.iter().all(|waiting| waiting.0 != peer) {
            backoff.start(now);
            self.waiting.push((peer, kit));
        }
    }

    pub fn cancel(&mut self, peer: PeerId, kit: KitId) {
        self.waiting.retain(|waiting| (waiting.0, waiting.1.id) != (peer, kit));
    }

    /// Forgets peers who have left, and kits that are no longer `in_use`.
    pub fn prune(&mut self, roster: &Roster, in_use: &[KitId], now: f64) {
        self.waiting
            .retain(|(peer, kit)| roster.member(*peer).is_some() && in_use.contains(&kit.id));
        self.backoffs.retain(|_, backoff| !backoff.is_forgotten(now));
        self.sending.take_if(|sending| self.waiting.iter().all(|waiting| waiting.1 != sending.kit));
    }

    /// Returns which kit is being sent, and the fraction that has gone.
    pub fn progress(&self) -> Option<(KitId, f32)> {
        let Sending { kit, offset, .. } = self.sending.as_ref()?;
        Some((kit.id, *offset as f32 / kit.bytes().len() as f32))
    }

    /// Returns the next piece, if it is due. `audience` says where a kit goes that so many want.
    pub fn next(&mut self, now: f64, audience: impl Fn(&[PeerId]) -> To) -> Option<(To, Piece)> {
        let (_, kit) = self.waiting.first().filter(|_| self.pacer.may_send(now))?;
        let sending = self.sending.get_or_insert_with(|| {
            let wanting = self.waiting.iter().filter(|waiting| waiting.1 == *kit);
            let mut readers: Vec<_> = wanting.map(|waiting| waiting.0).collect();
            let to = audience(&readers);
            readers.retain(|&reader| to == To::Others || to == To::One(reader));
            Sending { kit: kit.clone(), to, readers, offset: 0 }
        });
        self.pacer.on_send(now);
        let (all, offset, to) = (sending.kit.bytes(), sending.offset, sending.to);
        sending.offset = all.len().min(offset + PIECE_BYTES);
        let bytes = all[offset..sending.offset].to_vec();
        let piece = Piece { kit: sending.kit.id, total: all.len(), offset, bytes };
        if let Some(sent) = self.sending.take_if(|sending| sending.offset == piece.total) {
            sent.readers.iter().for_each(|&reader| self.cancel(reader, piece.kit));
        }
        Some((to, piece))
    }
}

/// A kit that is being received.
pub struct Incoming {
    pub from: PeerId,
    pub kit: KitId,
    pub bytes: Vec<u8>,
    /// When its last piece arrived.
    pub received_at: f64,
    total: usize,
}

impl Incoming {
    /// Prepares for the `first` piece. Returns `None` if its total is over [`MAX_BYTES`].
    pub fn new(from: PeerId, first: &Piece, now: f64) -> Option<Self> {
        let Piece { kit, total, .. } = *first;
        (total <= MAX_BYTES).then_some(Self {
            from,
            kit,
            bytes: Vec::new(),
            received_at: now,
            total,
        })
    }

    /// Adds a piece, if it is the next one.
    pub fn add(&mut self, from: PeerId, piece: &Piece, now: f64) {
        let is_next = (from, piece.kit, piece.offset) == (self.from, self.kit, self.bytes.len());
        if is_next && piece.bytes.len() == PIECE_BYTES.min(self.total - piece.offset) {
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
