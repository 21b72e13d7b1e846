//! Handles each message from the room, and decides which peers may send which messages.

use wormcast_relay::{Down, PeerId, Record, Roster, To, Up, decode, plain_text};

use super::chat::{MAX_CHAT, Remark};
use super::client::Online;
use super::connection::{Connection, Heard, Trouble};
use super::current::CurrentMatch;
use super::epoch::Epoch;
use super::leader::Leader;
use super::note::{Fixture, Need, Note, Start};

/// After a restart of the server, the others have so many milliseconds to come back before this
/// client repeats what it was saying.
const RESEND_DELAY: f64 = 1000.0;

impl Online {
    /// Handles an event of the WebSocket at the time `now`.
    pub fn hear(&mut self, heard: Heard, now: f64) {
        self.now = self.now.max(now);
        if heard == Heard::Opened {
            let hello = self.hello();
            return self.channel.greet(hello, now);
        }
        self.is_arriving |= self.channel.state != Connection::Open;
        match self.channel.receive(heard, now) {
            Some(Down::Record(record)) if record.is_valid() => self.on_record(*record),
            Some(Down::Roster(roster)) => self.on_roster(roster),
            Some(Down::From(from, bytes)) => {
                if let Some(note) = decode(&bytes) {
                    self.on_note(from, note);
                }
            }
            _ => {}
        }
    }

    fn on_record(&mut self, record: Record) {
        let old = self.record().cloned();
        // The host's own changes may still be on their way, or were made while it was connecting.
        if let Some(own) = old.as_ref().filter(|own| record.host == self.me && amends(own, &record))
        {
            if self.is_arriving {
                self.channel.send(&Up::Amend(own.clone().into()));
            }
            return;
        }
        if let Some(old) = &old {
            let news = [
                (old.host != record.host, &*format!("{} is now the host", record.host_name)),
                (!old.is_locked && record.is_locked, "The host locked the room"),
                (!old.is_public && record.is_public, "The room is now public"),
                (old.key != record.key, "The room has a new link"),
            ];
            for (_, text) in news.into_iter().filter(|news| news.0) {
                self.chat.notice(text, self.now);
            }
        }
        record.removed.iter().for_each(|&id| self.people.forget(id));
        if old.as_ref() != Some(&record) {
            self.set_record(record);
        }
    }

    /// Resets what depends on messages that were missed while disconnected.
    fn on_arrival(&mut self, roster: &Roster) {
        self.incoming = None;
        self.outgoing = Default::default();
        self.leader = Leader::default();
        self.next_request_at = f64::MIN;
        self.resend_at = Some(self.now + RESEND_DELAY);
        if let Some(epoch) = self.current.as_mut().and_then(|current| current.epoch.as_mut()) {
            epoch.has_missed_inputs = true;
        }
        // The server has weighed this client's round, and did not believe it.
        if self.round > roster.round {
            self.set_round(roster.round, None);
        }
        self.announce_choice(To::Others);
    }

    fn on_roster(&mut self, roster: Roster) {
        if std::mem::take(&mut self.is_arriving) {
            self.on_arrival(&roster);
        }
        if self.round < roster.round {
            self.set_round(roster.round, None);
        }
        self.people.follow(&roster, self.now);
        let Some(old) = self.roster.replace(roster.clone()) else { return };
        for member in &roster.members {
            let before = old.member(member.id);
            match before.map(|before| &before.name) {
                None => self.chat.notice(format!("{} joined", member.name), self.now),
                Some(name) if *name == member.name => {}
                Some(_) if self.is_muted(member.id) => {}
                Some(name) => {
                    self.is_renamed |= member.id == self.me;
                    self.chat.notice(format!("{name} is now {}", member.name), self.now);
                }
            }
            if member.id != self.me && before.is_none_or(|before| before.visit != member.visit) {
                self.announce_choice(To::One(member.id));
            }
        }
        for member in old.members.iter().filter(|member| roster.member(member.id).is_none()) {
            self.chat.notice(format!("{} left", member.name), self.now);
        }
        if old.leader != roster.leader {
            self.leader = Leader::default();
            self.next_request_at = f64::MIN;
        }
    }

    fn on_note(&mut self, from: PeerId, note: Note) {
        let (Some(roster), Some(record)) = (&self.roster, &self.record) else { return };
        let now = self.now;
        let is_host = from == record.host;
        let is_leader = from == roster.leader;
        let is_leading = roster.leader == self.me;
        if matches!(note, Note::Round(round, _) if from == self.me && self.is_call(round)) {
            self.call = None;
        }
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
            (Note::Round(round, fixture), _) if is_host || is_leader => {
                self.on_round(from, is_leader, round, fixture);
            }
            (Note::WantKit(id), _) => {
                self.kit_with(id).into_iter().for_each(|kit| self.outgoing.add(from, kit, now));
            }
            (Note::HaveKit(id), _) => self.outgoing.cancel(from, id),
            (Note::Piece(piece), _) => self.on_piece(from, &piece),
            (Note::Receipt, _) if from == self.me => self.outgoing.pacer.on_receipt(now),
            (Note::Choice(choice), _) => self.people.choose(from, choice, now),
            (Note::Leaving, _) => self.people.forget(from),
            (Note::Chat(number, text), _) => self.chat.hear(Remark {
                name: Some(self.name_of(from)),
                text: plain_text(&text, MAX_CHAT),
                at: now,
                is_pending: false,
                source: Some((from, number)),
            }),
            _ => {}
        }
    }

    fn is_call(&self, round: u32) -> bool {
        self.call.as_ref().is_some_and(|call| call.0 == round)
    }

    /// As the leader, answers a peer who has the match with the id `has`.
    fn answer(&mut self, from: PeerId, has: Option<u64>, need: Need) {
        match &self.current {
            Some(current) if has == Some(current.fixture.id) => self.leader.request(from, need),
            Some(current) => {
                let fixture = Some(current.fixture.clone().into());
                self.send(To::One(from), &Note::Round(self.round, fixture));
            }
            None => {}
        }
    }

    fn on_round(
        &mut self,
        from: PeerId,
        is_leader: bool,
        round: u32,
        fixture: Option<Box<Fixture>>,
    ) {
        let is_other_match = fixture.as_ref().is_some_and(|new| Some(new.id) != self.match_id());
        let is_answer =
            round == self.round && is_other_match && (is_leader || self.current.is_none());
        if round > self.round || is_answer {
            if fixture.is_none() && self.current.is_some() {
                self.chat.notice(format!("{} ended the match", self.name_of(from)), self.now);
            }
            self.set_round(round, fixture);
        }
    }

    fn on_start(&mut self, leader: PeerId, start: Start) {
        self.last_epoch = start.epoch;
        self.leader.is_starting = false;
        if start.round < self.round || start.players.first() != Some(&leader) {
            return;
        }
        let Some(current) = self.current.as_mut().filter(|own| own.fixture.id == start.match_id)
        else {
            return self.set_round(start.round, None);
        };
        (current.fixture.has_begun, current.checkpoint) = (true, None);
        let Some(initial) = &current.initial else { return };
        let desynced = start.desynced;
        let Some(epoch) = Epoch::new(start, initial, self.me) else {
            return self.channel.close(Trouble::BadMatch);
        };
        self.is_renamed = false;
        if current.epoch.is_none() {
            self.people.expect_all(epoch.seated(), self.now);
            self.revision += 1;
        }
        current.epoch = Some(epoch);
        if let Some(id) = desynced {
            self.resyncs += 1;
            let name = self.name_of(id);
            self.chat.notice(format!("{name} fell out of step, and has been put right"), self.now);
        }
    }

    fn set_round(&mut self, round: u32, fixture: Option<Box<Fixture>>) {
        self.round = round;
        self.call.take_if(|call| call.0 <= round);
        self.current = fixture.map(|fixture| CurrentMatch::new(*fixture, self.now));
        self.leader = Leader::default();
        self.next_request_at = f64::MIN;
        self.revision += 1;
        self.load_match();
    }
}

/// Whether `own` is a later version of the `held` record, by the same host.
fn amends(own: &Record, held: &Record) -> bool {
    let [own, held] = [own.edition, held.edition];
    (own.founded, own.term) == (held.founded, held.term) && own.version > held.version
}
