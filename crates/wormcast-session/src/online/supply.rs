//! Getting the kits that this client lacks, and giving others those that it has.

use wormcast_relay::{PeerId, Roster, To};

use super::client::Online;
use super::connection::Trouble;
use super::epoch::Epoch;
use super::kit::{self, Kit, KitId};
use super::note::{Note, Piece};
use super::transfer::Incoming;

/// In milliseconds: between requests for a kit, and the silence after which a download is given up.
const REQUEST_INTERVAL: f64 = 1000.0;
const DOWNLOAD_TIMEOUT: f64 = 3000.0;

impl Online {
    /// Returns the kits of the current match and of the next, as far as they are here and not plain.
    pub fn kits(&self) -> &[Kit] {
        &self.kits
    }

    /// Whether the room uses a kit that is not here.
    pub fn lacks_a_kit(&self) -> bool {
        self.wanted_kit().is_some()
    }

    /// Takes a kit that was stored, if the room uses it.
    pub fn add_kit(&mut self, kit: Kit) {
        if self.kit_with(kit.id).is_none() && self.kits_in_use().contains(&kit.id) {
            self.kits.push(kit);
            self.load_match();
        }
    }

    pub(super) fn kit_with(&self, id: KitId) -> Option<Kit> {
        self.kits.iter().cloned().chain([Kit::plain()]).find(|kit| kit.id == id)
    }

    fn kits_in_use(&self) -> Vec<KitId> {
        let current = self.current.as_ref().map(|current| &current.fixture);
        let called = self.call.as_ref().and_then(|call| call.1.as_deref());
        let planned = self.planned.as_ref().map(|planned| planned.1);
        current.into_iter().chain(called).map(|fixture| fixture.kit).chain(planned).collect()
    }

    fn wanted_kit(&self) -> Option<KitId> {
        self.kits_in_use().into_iter().find(|&id| self.kit_with(id).is_none())
    }

    /// Sets the current match up, once its kit is here.
    pub(super) fn load_match(&mut self) {
        let unloaded = self.current.as_ref().filter(|current| current.initial.is_none());
        let Some(kit) = unloaded.and_then(|current| self.kit_with(current.fixture.kit)) else {
            return;
        };
        let Some(current) = &mut self.current else { return };
        let Some(initial) = current.fixture.spec(&kit).and_then(|spec| spec.start().ok()) else {
            return self.channel.close(Trouble::BadMatch);
        };
        current.epoch =
            current.checkpoint.take().and_then(|start| Epoch::new(*start, &initial, self.me));
        current.epoch.iter_mut().for_each(|epoch| epoch.has_missed_inputs = true);
        (current.initial, current.loaded_at) = (Some(initial), self.now);
        self.next_request_at = f64::MIN;
    }

    pub(super) fn exchange_kits(&mut self, roster: &Roster) {
        let (now, in_use) = (self.now, self.kits_in_use());
        self.kits.retain(|kit| in_use.contains(&kit.id));
        self.outgoing.prune(roster, &in_use, now);
        // Only these two may send long messages to all. In a match, that would delay the others.
        let may_broadcast = self.is_host() || roster.leader == self.me;
        let is_playing = self.epoch().is_some();
        let audience =
            |readers: &[PeerId]| match may_broadcast && (readers.len() > 1 || !is_playing) {
                true => To::Others,
                false => To::One(readers[0]),
            };
        while let Some((to, piece)) = self.outgoing.next(now, audience) {
            self.send(to, &Note::Piece(piece));
            self.send(To::One(self.me), &Note::Receipt);
        }
        self.incoming.take_if(|incoming| {
            now - incoming.received_at > DOWNLOAD_TIMEOUT || !in_use.contains(&incoming.kit)
        });
        let Some(wanted) = self.wanted_kit().filter(|_| self.incoming.is_none()) else {
            self.kit_requests = (0, f64::MIN);
            return;
        };
        let (tries, due_at) = self.kit_requests;
        let likeliest = self.record.iter().map(|record| record.host).chain([roster.leader]);
        let all = likeliest.chain(roster.members.iter().map(|member| member.id));
        let sources: Vec<_> = all.filter(|&id| id != self.me && roster.is_present(id)).collect();
        if now >= due_at && !sources.is_empty() {
            self.kit_requests = (tries + 1, now + REQUEST_INTERVAL);
            self.send(To::One(sources[tries % sources.len()]), &Note::WantKit(wanted));
        }
    }

    pub(super) fn on_piece(&mut self, from: PeerId, piece: &Piece) {
        let is_wanted =
            self.kits_in_use().contains(&piece.kit) && self.kit_with(piece.kit).is_none();
        let is_free = self.incoming.as_ref().is_none_or(|incoming| incoming.from == from);
        if piece.offset == 0 && is_wanted && is_free {
            self.incoming = Incoming::new(from, piece, self.now);
        } else if piece.offset == 0 {
            self.send(To::One(from), &Note::HaveKit(piece.kit));
        }
        let Some(incoming) = &mut self.incoming else { return };
        incoming.add(from, piece, self.now);
        let Some(whole) = self.incoming.take_if(|incoming| incoming.is_complete()) else { return };
        if kit::id_of(&whole.bytes) == whole.kit {
            self.send(To::Others, &Note::HaveKit(whole.kit));
            match Kit::from_bytes(whole.bytes) {
                Some(kit) => self.add_kit(kit),
                None => self.channel.close(Trouble::BadMatch),
            }
        }
    }
}
