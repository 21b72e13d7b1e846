//! Handles each message from the room, and decides which peers may send which messages.

use wormcast_duel::MAX_WORMS;
use wormcast_relay::{Down, PeerId, Roster, To, decode, plain_text};

use super::connection::{Connection, Heard, Trouble};
use super::current::CurrentMatch;
use super::epoch::Epoch;
use super::leader::Leader;
use super::note::{Need, Note, Piece, Start};
use super::transfer::Incoming;
use super::{MAX_CHAT, Online};
use crate::spec::MatchSpec;

impl Online {
    /// Handles an event of the WebSocket at the time `now`.
    pub fn hear(&mut self, heard: Heard, now: f64) {
        let was_open = self.channel.state == Connection::Open;
        match self.channel.receive(heard, now) {
            Some(Down::Roster(roster)) => {
                if !was_open {
                    self.on_connect();
                }
                self.on_roster(roster);
            }
            Some(Down::From(from, bytes)) => {
                if let Some(note) = decode(&bytes) {
                    self.on_note(from, note, now);
                }
            }
            _ => {}
        }
    }

    /// Resets what depends on messages that were missed while disconnected.
    fn on_connect(&mut self) {
        self.is_match_unknown = true;
        self.incoming = None;
        self.outgoing = Default::default();
        self.leader = Leader::default();
        self.next_request_at = f64::MIN;
        if let Some(epoch) = self.current.as_mut().and_then(|current| current.epoch.as_mut()) {
            epoch.has_missed_inputs = true;
        }
        self.send(To::Others, &Note::Choice(self.choice()));
    }

    fn on_roster(&mut self, roster: Roster) {
        let old = self.roster.replace(roster.clone());
        self.choices.retain(|&id, _| id == self.me || roster.member(id).is_some());
        let Some(old) = old else { return };
        for member in
            roster.members.iter().filter(|member| member.id != self.me).collect::<Vec<_>>()
        {
            let before = old.member(member.id);
            if before.is_none() {
                self.add_remark(None, &format!("{} joined", member.name));
            }
            if before.is_none_or(|before| before.visit != member.visit) {
                self.send(To::One(member.id), &Note::Choice(self.choice()));
                if let Some(plan) = self.plan.clone().filter(|_| self.is_host()) {
                    self.send(To::One(member.id), &Note::Plan(plan));
                }
            }
        }
        for member in old.members.iter().filter(|member| roster.member(member.id).is_none()) {
            self.add_remark(None, &format!("{} left", member.name));
        }
        if old.host != roster.host {
            self.add_remark(None, &format!("{} is now the host", self.name_of(roster.host)));
        }
        if old.leader != roster.leader {
            self.leader = Leader::default();
            self.next_request_at = f64::MIN;
        }
    }

    fn on_note(&mut self, from: PeerId, note: Note, now: f64) {
        let Some(roster) = &self.roster else { return };
        let is_host = from == roster.host;
        let is_leader = from == roster.leader;
        // The leader may name the current match only to a client that has just connected.
        let may_send_match = is_host || (is_leader && self.is_match_unknown);
        let is_leading = roster.leader == self.me;
        let epoch = self.current.as_mut().and_then(|current| current.epoch.as_mut());
        match (note, epoch) {
            (Note::Inputs { leg: number, ahead, hands }, Some(epoch))
                if number == epoch.number && from != self.me =>
            {
                epoch.receive(from, ahead, &hands);
            }
            (Note::Check(number, check), Some(epoch)) if is_leader && number == epoch.number => {
                epoch.add_leader_check(check);
            }
            (Note::Start(start), _) if is_leader => self.on_start(from, *start),
            (Note::Ask(has, need), _) if is_leading => self.answer(from, has, need),
            (Note::Piece(piece), _) if may_send_match => self.on_piece(from, &piece, now),
            (Note::NoMatch, _) if is_leader && self.is_match_unknown => self.set_match(None),
            (Note::EndMatch, _) if is_host => self.set_match(None),
            (Note::Plan(plan), _) if is_host => self.set_plan(plan),
            (Note::Choice(choice), _) => _ = self.choices.insert(from, choice),
            (Note::Chat(text), _) => self.add_remark(Some(from), &plain_text(&text, MAX_CHAT)),
            _ => {}
        }
    }

    /// As the leader, answers a peer who has the match with the id `has`.
    fn answer(&mut self, from: PeerId, has: Option<u64>, need: Need) {
        let Some(current) = &self.current else { return self.send(To::One(from), &Note::NoMatch) };
        if has == Some(current.id) {
            self.leader.request(from, need);
        } else if self.leader.allow_download(from, self.now) {
            self.outgoing.add(To::One(from), current.id, current.spec.clone());
        }
    }

    fn on_start(&mut self, leader: PeerId, start: Start) {
        self.last_epoch = start.epoch;
        self.leader.is_starting = false;
        let desynced = start.desynced;
        let Some(current) = self.current.as_mut().filter(|current| current.id == start.match_id)
        else {
            // This client joined while the spec was being sent, and missed part of it.
            self.is_match_unknown = true;
            return;
        };
        if start.players.first() != Some(&leader) {
            return;
        }
        let Some(epoch) = Epoch::new(start, &current.initial, self.me) else {
            return self.channel.close(Trouble::BadMatch);
        };
        current.epoch = Some(epoch);
        self.is_match_unknown = false;
        if let Some(id) = desynced {
            self.resyncs += 1;
            self.add_remark(
                None,
                &format!("{} fell out of step, and has been put right", self.name_of(id)),
            );
        }
    }

    fn on_piece(&mut self, from: PeerId, piece: &Piece, now: f64) {
        if self.match_id() == Some(piece.match_id) {
            return;
        }
        if piece.offset == 0 {
            self.incoming = Incoming::new(from, piece);
        }
        let Some(incoming) = &mut self.incoming else { return };
        incoming.add(from, piece, now);
        let Some(whole) = self.incoming.take_if(|incoming| incoming.is_complete()) else { return };
        let spec = decode::<MatchSpec>(&whole.bytes);
        let spec = spec.filter(|spec| (1..=MAX_WORMS).contains(&spec.seats.len()));
        let Some((initial, initial_seats)) =
            spec.and_then(|spec| Some((spec.start().ok()?, spec.seats)))
        else {
            return self.channel.close(Trouble::BadMatch);
        };
        let spec = whole.bytes.into();
        let id = whole.match_id;
        self.set_match(Some(CurrentMatch {
            id,
            spec,
            initial,
            initial_seats,
            loaded_at: now,
            epoch: None,
        }));
    }

    fn set_match(&mut self, current: Option<CurrentMatch>) {
        self.is_match_unknown = false;
        if current.is_none() && self.current.is_none() {
            return;
        }
        self.current = current;
        self.outgoing.keep_only_broadcasts();
        self.leader = Leader::default();
        self.next_request_at = f64::MIN;
    }
}
