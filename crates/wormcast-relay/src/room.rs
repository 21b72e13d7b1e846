//! One room: who is in it, and who hears what.

use crate::allowance::Allowance;
use crate::charter::Charter;
use crate::identity::PeerId;
use crate::lead::{Candidate, Lead};
use crate::limits;
use crate::protocol::{
    Down, Hello, HostState, Listed, Member, PROTOCOL, Progress, Roster, To, Up, decode, encode,
};
use crate::refusal::Refusal;
use crate::text::{distinct_name, is_room_key};

/// Pings are told every so many milliseconds.
const ROSTER_PERIOD: u64 = 2000;

/// The way to one client.
pub trait Line {
    /// A message that any number of lines can queue without copying it.
    type Message;

    /// Wraps a message's bytes. It is called once, however many clients get the message.
    fn share(&self, bytes: Vec<u8>) -> Self::Message;

    /// Queues a message. Returns false if the client is too far behind to take it.
    fn send(&mut self, message: &Self::Message) -> bool;

    /// Tells the client why, and closes.
    fn refuse(self, refusal: Refusal);
}

/// One connection's stay in a room. A later one has a greater number, across restarts too.
pub type Visit = u64;

struct Guest<L> {
    member: Member,
    key: String,
    progress: Progress,
    line: L,
    heard_at: u64,
    messages: Allowance,
    bytes: Allowance,
    is_backlogged: bool,
}

impl<L> Guest<L> {
    fn as_candidate(&self) -> Candidate {
        Candidate { id: self.member.id, progress: self.progress, is_away: self.member.is_away }
    }
}

/// Those who have come with one code. Times are in milliseconds since the server started.
pub struct Room<L> {
    game: u64,
    guests: Vec<Guest<L>>,
    /// It is `None` until somebody has brought a record.
    charter: Option<Charter>,
    lead: Lead,
    /// The last that was sent, without its members. It is `None` if those have changed.
    told: Option<Roster>,
    active_at: u64,
    roster_at: u64,
}

impl<L> Default for Room<L> {
    fn default() -> Self {
        Self {
            game: 0,
            guests: Vec::new(),
            charter: None,
            lead: Lead::default(),
            told: None,
            active_at: 0,
            roster_at: 0,
        }
    }
}

impl<L: Line> Room<L> {
    /// Returns when the last person left, if nobody is here.
    pub fn empty_since(&self) -> Option<u64> {
        self.guests.is_empty().then_some(self.roster_at)
    }

    /// Whether it can be forgotten: it is empty, and no longer waits for its host.
    pub fn is_over(&self, now: u64) -> bool {
        let has_host = self.charter.as_ref().is_some_and(|charter| !charter.record().host_may_go);
        self.empty_since().is_some_and(|since| !has_host || now > since + limits::LINGER)
    }

    /// Returns its entry in the list, if it is public and can be joined.
    pub fn listed(&self, code: &str) -> Option<Listed> {
        let record = self.charter.as_ref()?.record();
        let is_open = !record.is_locked && self.guests.iter().any(|guest| !guest.member.is_away);
        (record.is_public && is_open).then(|| Listed {
            code: code.to_owned(),
            key: record.key.clone(),
            game: self.game,
            mode: record.mode.clone(),
            map: record.map.clone(),
            players: self.guests.iter().filter(|guest| !guest.member.is_keeper).count(),
            is_playing: self.is_playing(),
        })
    }

    /// Lets in the client whose first message this is, and returns its name. Or else refuses it.
    pub fn join(&mut self, visit: Visit, first: &[u8], mut line: L, now: u64) -> Option<String> {
        if self.is_over(now) {
            *self = Self::default();
        }
        let (id, hello) = match self.admit(visit, first, now) {
            Ok(admitted) => admitted,
            Err(refusal) => {
                line.refuse(refusal);
                return None;
            }
        };
        self.put_out(|guest| (guest.member.id == id).then_some(Refusal::Replaced));
        self.enforce_record();
        let record = self.charter.as_ref()?.record();
        let is_backlogged = !line.send(&line.share(encode(&Down::Record(record.clone().into()))));
        if id == record.host {
            self.lead.believe(hello.progress);
        }
        let name = self.free_name(id, &hello.name);
        let is_keeper = hello.is_keeper;
        let guest = Guest {
            member: Member { id, visit, name: name.clone(), ping: 0, is_away: false, is_keeper },
            key: hello.key,
            progress: hello.progress,
            line,
            heard_at: now,
            messages: Allowance::new(limits::MESSAGE_RATE, now),
            bytes: Allowance::new(limits::BYTE_RATE, now),
            is_backlogged,
        };
        self.lead.arrive(guest.as_candidate(), &self.candidates(), now);
        self.guests.push(guest);
        (self.active_at, self.told) = (now, None);
        self.announce_changes(now);
        Some(name)
    }

    fn admit(&mut self, visit: Visit, first: &[u8], now: u64) -> Result<(PeerId, Hello), Refusal> {
        let Some(Up::Hello(mut hello)) = decode(first) else { return Err(Refusal::Version) };
        let id = PeerId::of(&hello.token);
        let others = self.guests.iter().filter(|guest| guest.member.id != id).count();
        if hello.protocol != PROTOCOL || (others > 0 && hello.game != self.game) {
            return Err(Refusal::Version);
        }
        if !is_room_key(&hello.key) || hello.record.as_ref().is_some_and(|own| !own.is_valid()) {
            return Err(Refusal::Garbled);
        }
        match (&mut self.charter, hello.record.take()) {
            (Some(charter), Some(record)) => charter.merge(id, *record, now),
            (None, Some(record)) => {
                let charter = self.charter.insert(Charter::new(*record, visit, now));
                if charter.is_recovering(now) {
                    self.lead = Lead::recovering(now);
                }
                (self.game, self.roster_at) = (hello.game, now);
            }
            (_, None) => {}
        }
        let charter = self.charter.as_ref().ok_or(Refusal::NoRoom)?;
        match charter.record().objection_to(id, &hello.key) {
            // The key may be that of a newer record, which is yet to come. The client then waits.
            Some(Refusal::OldLink) if charter.is_recovering(now) && !hello.key.is_empty() => {
                return Err(Refusal::NoRoom);
            }
            Some(refusal) => return Err(refusal),
            None => {}
        }
        if others >= limits::PEOPLE {
            return Err(Refusal::RoomFull);
        }
        // No match outlives its version of the game.
        if std::mem::replace(&mut self.game, hello.game) != hello.game {
            self.lead = Lead::default();
        }
        Ok((id, hello))
    }

    /// Takes a later message.
    pub fn receive(&mut self, visit: Visit, bytes: &[u8], now: u64) {
        let Some(place) = self.place_of(visit) else { return };
        let guest = &mut self.guests[place];
        let id = guest.member.id;
        guest.heard_at = now;
        if !(guest.messages.spend(1, now) && guest.bytes.spend(bytes.len() as u64, now)) {
            return self.refuse(id, Refusal::TooMuch, now);
        }
        let Some(charter) = &mut self.charter else { return };
        let is_official = id == charter.record().host || Some(id) == self.lead.leader();
        // It is only dropped, as its sender may not have heard yet that it no longer leads.
        if bytes.len() > limits::LONG_GUEST_MESSAGE && !is_official {
            return;
        }
        match decode(bytes) {
            Some(Up::Pong(sent)) => {
                guest.member.ping = now.saturating_sub(sent).min(9999) as u32;
                return;
            }
            Some(Up::Send(to, note)) => {
                if is_official || bytes.len() <= limits::GUEST_MESSAGE || matches!(to, To::One(_)) {
                    self.relay(id, to, note, now);
                }
                return;
            }
            Some(Up::Progress(progress)) => {
                guest.progress = progress;
                if is_official {
                    self.lead.believe(progress);
                }
            }
            Some(Up::Amend(record)) if record.is_valid() => charter.amend(id, *record, now),
            Some(Up::TakeOver) if charter.host_state(now) == HostState::Gone => {
                charter.appoint(id, now);
            }
            Some(Up::TakeOver) => {}
            // The next tick tells everybody, so that a flood of names is not one of rosters.
            Some(Up::Rename(name)) => {
                self.guests[place].member.name = self.free_name(id, &name);
                self.told = None;
                return;
            }
            Some(Up::Leave) => {
                charter.resign(id);
                return self.leave(visit, now);
            }
            Some(Up::Hello(_) | Up::Amend(_)) | None => {
                return self.refuse(id, Refusal::Garbled, now);
            }
        }
        if is_official {
            self.announce_changes(now);
        }
    }

    fn relay(&mut self, from: PeerId, to: To, note: Vec<u8>, now: u64) {
        self.active_at = now;
        self.deliver(&Down::From(from, note), |other| match to {
            To::Everyone => true,
            To::Others => other != from,
            To::One(only) => other == only,
        });
    }

    /// Takes note that a connection has closed.
    pub fn leave(&mut self, visit: Visit, now: u64) {
        if let Some(place) = self.place_of(visit) {
            self.guests.remove(place);
            (self.roster_at, self.told) = (now, None);
            self.announce_changes(now);
        }
    }

    /// Pings everybody, and notices who has fallen silent or behind.
    pub fn tick(&mut self, now: u64) {
        if self.guests.is_empty() {
            return;
        }
        let is_kept = self.guests.iter().any(|guest| guest.member.is_keeper);
        if !is_kept && now.saturating_sub(self.active_at) > limits::IDLE {
            return self.close(Refusal::Idle);
        }
        self.put_out(|guest| match guest.is_backlogged {
            true => Some(Refusal::TooSlow),
            false => {
                (now.saturating_sub(guest.heard_at) > limits::SILENCE).then_some(Refusal::Silent)
            }
        });
        let mut is_due = now >= self.roster_at + ROSTER_PERIOD;
        for guest in &mut self.guests {
            let is_away = now.saturating_sub(guest.heard_at) > limits::AWAY;
            is_due |= std::mem::replace(&mut guest.member.is_away, is_away) != is_away;
        }
        self.told.take_if(|_| is_due);
        self.announce_changes(now);
        self.deliver(&Down::Ping(now), |_| true);
    }

    /// Puts everybody out, and forgets the record.
    pub fn close(&mut self, refusal: Refusal) {
        self.put_out(|_| Some(refusal));
        self.charter = None;
    }

    fn place_of(&self, visit: Visit) -> Option<usize> {
        self.guests.iter().position(|guest| guest.member.visit == visit)
    }

    fn candidates(&self) -> Vec<Candidate> {
        self.guests.iter().map(Guest::as_candidate).collect()
    }

    fn is_playing(&self) -> bool {
        let leader = self.guests.iter().find(|guest| Some(guest.member.id) == self.lead.leader());
        leader.is_some_and(|leader| self.lead.seconds(leader.progress).is_some())
    }

    fn free_name(&self, id: PeerId, wanted: &str) -> String {
        distinct_name(wanted, limits::NAME, |name| {
            self.guests.iter().any(|guest| guest.member.id != id && guest.member.name == name)
        })
    }

    fn refuse(&mut self, id: PeerId, refusal: Refusal, now: u64) {
        self.put_out(|guest| (guest.member.id == id).then_some(refusal));
        self.announce_changes(now);
    }

    fn put_out(&mut self, fault: impl Fn(&Guest<L>) -> Option<Refusal>) {
        while let Some((place, refusal)) =
            self.guests.iter().enumerate().find_map(|(place, guest)| Some((place, fault(guest)?)))
        {
            self.guests.remove(place).line.refuse(refusal);
            self.told = None;
        }
    }

    /// If the record has changed, puts out those whom it no longer admits, and tells the rest.
    fn enforce_record(&mut self) {
        let Some(charter) = &mut self.charter else { return };
        if charter.take_has_changed() {
            let record = charter.record().clone();
            self.put_out(|guest| record.objection_to(guest.member.id, &guest.key));
            self.deliver(&Down::Record(record.into()), |_| true);
        }
    }

    /// Fills any empty office, and tells everybody what has changed.
    fn announce_changes(&mut self, now: u64) {
        let Some(charter) = &mut self.charter else { return };
        charter.follow_host(self.guests.iter().map(|guest| &guest.member), now);
        let host = charter.host_state(now);
        self.enforce_record();
        self.lead.elect(&self.candidates(), now);
        let Some(leader) = self.lead.leader() else { return };
        let (round, is_playing) = (self.lead.round(), self.is_playing());
        let roster = Roster { members: Vec::new(), host, leader, round, is_playing };
        if self.told.replace(roster.clone()).as_ref() != Some(&roster) {
            self.roster_at = now;
            let members = self.guests.iter().map(|guest| guest.member.clone()).collect();
            self.deliver(&Down::Roster(Roster { members, ..roster }), |_| true);
        }
    }

    fn deliver(&mut self, message: &Down, hears: impl Fn(PeerId) -> bool) {
        let Some(first) = self.guests.first() else { return };
        let message = first.line.share(encode(message));
        for guest in &mut self.guests {
            // After a gap it hears nothing more, for what follows would mislead it.
            if hears(guest.member.id) && !guest.is_backlogged {
                guest.is_backlogged = !guest.line.send(&message);
            }
        }
    }
}
