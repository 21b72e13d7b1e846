//! What is done with each thing that the room says. Who may say what is decided here.

use wormcast_duel::MAX_WORMS;
use wormcast_relay::{Down, PeerId, Roster, To, decode, plain_text};

use super::connection::{Connection, Heard, Trouble};
use super::current::Current;
use super::leader::Leader;
use super::leg::Leg;
use super::note::{Need, Note, Piece, Start};
use super::parcel::Incoming;
use super::{MAX_CHAT, Online};
use crate::spec::MatchSpec;

impl Online {
    /// Takes what the WebSocket did at the time `now`.
    pub fn hear(&mut self, heard: Heard, now: f64) {
        let was_open = self.channel.state == Connection::Open;
        match self.channel.hear(heard, now) {
            Some(Down::Roster(roster)) => {
                if !was_open {
                    self.arrive();
                }
                self.take_roster(roster);
            }
            Some(Down::From(from, bytes)) => {
                if let Some(note) = decode(&bytes) {
                    self.take_note(from, note, now);
                }
            }
            _ => {}
        }
    }

    /// Whatever was said while this machine was away is lost.
    fn arrive(&mut self) {
        self.is_unsure = true;
        self.incoming = None;
        self.outgoing = Default::default();
        self.leader = Leader::default();
        self.ask_at = f64::MIN;
        if let Some(leg) = self.current.as_mut().and_then(|current| current.leg.as_mut()) {
            leg.is_lost = true;
        }
        self.say(To::Others, &Note::Choice(self.choice()));
    }

    fn take_roster(&mut self, roster: Roster) {
        let old = self.roster.replace(roster.clone());
        self.choices.retain(|&id, _| id == self.me || roster.member(id).is_some());
        let Some(old) = old else { return };
        for member in
            roster.members.iter().filter(|member| member.id != self.me).collect::<Vec<_>>()
        {
            let before = old.member(member.id);
            if before.is_none() {
                self.remark(None, &format!("{} joined", member.name));
            }
            if before.is_none_or(|before| before.visit != member.visit) {
                self.say(To::One(member.id), &Note::Choice(self.choice()));
                if let Some(plan) = self.plan.clone().filter(|_| self.is_host()) {
                    self.say(To::One(member.id), &Note::Plan(plan));
                }
            }
        }
        for member in old.members.iter().filter(|member| roster.member(member.id).is_none()) {
            self.remark(None, &format!("{} left", member.name));
        }
        if old.host != roster.host {
            self.remark(None, &format!("{} is now the host", self.name_of(roster.host)));
        }
        if old.leader != roster.leader {
            self.leader = Leader::default();
            self.ask_at = f64::MIN;
        }
    }

    fn take_note(&mut self, from: PeerId, note: Note, now: f64) {
        let Some(roster) = &self.roster else { return };
        let is_host = from == roster.host;
        let is_leader = from == roster.leader;
        // The leader says which match is on only to one who has just come.
        let knows_the_match = is_host || (is_leader && self.is_unsure);
        let leads = roster.leader == self.me;
        let leg = self.current.as_mut().and_then(|current| current.leg.as_mut());
        match (note, leg) {
            (Note::Inputs { leg: number, ahead, hands }, Some(leg))
                if number == leg.number && from != self.me =>
            {
                leg.receive(from, ahead, &hands);
            }
            (Note::Check(number, check), Some(leg)) if is_leader && number == leg.number => {
                leg.expect(check);
            }
            (Note::Start(start), _) if is_leader => self.take_start(from, *start),
            (Note::Ask(has, need), _) if leads => self.answer(from, has, need),
            (Note::Piece(piece), _) if knows_the_match => self.take_piece(from, &piece, now),
            (Note::NoMatch, _) if is_leader && self.is_unsure => self.set_match(None),
            (Note::EndMatch, _) if is_host => self.set_match(None),
            (Note::Plan(plan), _) if is_host => self.take_plan(plan),
            (Note::Choice(choice), _) => _ = self.choices.insert(from, choice),
            (Note::Chat(text), _) => self.remark(Some(from), &plain_text(&text, MAX_CHAT)),
            _ => {}
        }
    }

    /// As the leader, answers a peer who has the match with the id `has`.
    fn answer(&mut self, from: PeerId, has: Option<u64>, need: Need) {
        let Some(current) = &self.current else { return self.say(To::One(from), &Note::NoMatch) };
        if has == Some(current.id) {
            self.leader.request(from, need);
        } else if self.leader.allow_download(from, self.now) {
            self.outgoing.add(To::One(from), current.id, current.spec.clone());
        }
    }

    fn take_start(&mut self, leader: PeerId, start: Start) {
        self.last_leg = start.leg;
        self.leader.is_starting = false;
        let mended = start.mends;
        let Some(current) = self.current.as_mut().filter(|current| current.id == start.match_id)
        else {
            // This machine came while the match was on its way, and has missed some of it.
            self.is_unsure = true;
            return;
        };
        if start.players.first() != Some(&leader) {
            return;
        }
        let Some(leg) = Leg::new(start, &current.fresh, self.me) else {
            return self.channel.close(Trouble::BadMatch);
        };
        current.leg = Some(leg);
        self.is_unsure = false;
        if let Some(id) = mended {
            self.mendings += 1;
            self.remark(
                None,
                &format!("{} fell out of step, and has been put right", self.name_of(id)),
            );
        }
    }

    fn take_piece(&mut self, from: PeerId, piece: &Piece, now: f64) {
        if self.match_id() == Some(piece.match_id) {
            return;
        }
        if piece.offset == 0 {
            self.incoming = Incoming::new(from, piece);
        }
        let Some(incoming) = &mut self.incoming else { return };
        incoming.add(from, piece, now);
        let Some(whole) = self.incoming.take_if(|incoming| incoming.is_whole()) else { return };
        let spec = decode::<MatchSpec>(&whole.bytes);
        let spec = spec.filter(|spec| (1..=MAX_WORMS).contains(&spec.seats.len()));
        let Some((fresh, first_seats)) =
            spec.and_then(|spec| Some((spec.start().ok()?, spec.seats)))
        else {
            return self.channel.close(Trouble::BadMatch);
        };
        let spec = whole.bytes.into();
        let id = whole.match_id;
        self.set_match(Some(Current { id, spec, fresh, first_seats, loaded_at: now, leg: None }));
    }

    fn set_match(&mut self, current: Option<Current>) {
        self.is_unsure = false;
        if current.is_none() && self.current.is_none() {
            return;
        }
        self.current = current;
        self.outgoing.keep_only_new_matches();
        self.leader = Leader::default();
        self.ask_at = f64::MIN;
    }
}
