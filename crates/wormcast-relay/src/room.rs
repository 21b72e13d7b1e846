//! One room: who is in it, and who hears what.

use crate::allowance::Allowance;
use crate::limits;
use crate::protocol::{
    Down, Hello, Member, PROTOCOL, PeerId, Refusal, Roster, To, Up, decode, encode, plain_text,
};

/// Pings are told every so many milliseconds.
const ROSTER_PERIOD: u64 = 2000;

/// The most that a room remembers of those who were removed.
const MOST_REMOVED: usize = 256;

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

/// One connection's stay in a room. No two on a server are the same.
pub type Visit = u64;

struct Guest<L> {
    member: Member,
    line: L,
    heard_at: u64,
    messages: Allowance,
    bytes: Allowance,
    is_backlogged: bool,
}

/// Those who have come with one code. Times are in milliseconds, from any start.
pub struct Room<L> {
    code: String,
    game: u64,
    guests: Vec<Guest<L>>,
    /// Both are somebody who is here, unless nobody is.
    host: Option<PeerId>,
    leader: Option<PeerId>,
    removed: Vec<PeerId>,
    active_at: u64,
    roster_at: u64,
}

impl<L: Line> Room<L> {
    /// An empty one.
    pub fn new(code: &str) -> Self {
        Self {
            code: code.to_owned(),
            game: 0,
            guests: Vec::new(),
            host: None,
            leader: None,
            removed: Vec::new(),
            active_at: 0,
            roster_at: 0,
        }
    }

    /// Whether it can be forgotten.
    pub fn is_empty(&self) -> bool {
        self.guests.is_empty()
    }

    /// Lets in the client whose first message this is, and gives its name. Or else refuses it.
    pub fn join(&mut self, visit: Visit, first: &[u8], line: L, now: u64) -> Option<String> {
        let (id, hello) = match self.admit(first) {
            Ok(admitted) => admitted,
            Err(refusal) => {
                line.refuse(refusal);
                return None;
            }
        };
        self.put_out(|guest| (guest.member.id == id).then_some(Refusal::Replaced));
        // One who comes back has missed things, so is not fit to lead.
        self.leader.take_if(|leader| *leader == id);
        let name = Some(plain_text(&hello.name, limits::NAME)).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| "Worm".to_owned());
        self.guests.push(Guest {
            member: Member { id, visit, name: name.clone(), ping: 0, is_away: false },
            line,
            heard_at: now,
            messages: Allowance::new(limits::MESSAGE_RATE, now),
            bytes: Allowance::new(limits::BYTE_RATE, now),
            is_backlogged: false,
        });
        self.game = hello.game;
        self.active_at = now;
        self.announce(now);
        Some(name)
    }

    fn admit(&self, first: &[u8]) -> Result<(PeerId, Hello), Refusal> {
        let Some(Up::Hello(hello)) = decode(first) else { return Err(Refusal::Version) };
        let id = PeerId::of(&hello.token, &self.code);
        let others = self.guests.iter().filter(|guest| guest.member.id != id).count();
        if hello.protocol != PROTOCOL || (others > 0 && hello.game != self.game) {
            Err(Refusal::Version)
        } else if self.removed.contains(&id) {
            Err(Refusal::Removed)
        } else if others >= limits::PEOPLE {
            Err(Refusal::RoomFull)
        } else {
            Ok((id, hello))
        }
    }

    /// Takes a later message.
    pub fn receive(&mut self, visit: Visit, bytes: &[u8], now: u64) {
        let Some(guest) = self.guests.iter_mut().find(|guest| guest.member.visit == visit) else {
            return;
        };
        let id = guest.member.id;
        guest.heard_at = now;
        if !(guest.messages.spend(1, now) && guest.bytes.spend(bytes.len() as u64, now)) {
            return self.refuse(id, Refusal::TooMuch, now);
        }
        // It is only dropped, as its sender may not have heard yet that it no longer leads.
        if bytes.len() > limits::GUEST_MESSAGE && ![self.host, self.leader].contains(&Some(id)) {
            return;
        }
        match decode(bytes) {
            Some(Up::Pong(sent)) => guest.member.ping = now.saturating_sub(sent).min(9999) as u32,
            Some(Up::Send(to, bytes)) => {
                self.active_at = now;
                self.deliver(&Down::From(id, bytes), |other| match to {
                    To::Everyone => true,
                    To::Others => other != id,
                    To::One(only) => other == only,
                });
            }
            Some(Up::Remove(other)) if self.host == Some(id) && other != id => {
                if self.removed.len() == MOST_REMOVED {
                    self.removed.remove(0);
                }
                self.removed.push(other);
                self.refuse(other, Refusal::Removed, now);
            }
            Some(Up::Remove(_)) => {}
            Some(Up::Hello(_)) | None => self.refuse(id, Refusal::Garbled, now),
        }
    }

    /// Takes note that a connection has closed.
    pub fn leave(&mut self, visit: Visit, now: u64) {
        if let Some(place) = self.guests.iter().position(|guest| guest.member.visit == visit) {
            self.guests.remove(place);
            self.announce(now);
        }
    }

    /// Pings everybody, and notices who has fallen silent or behind.
    pub fn tick(&mut self, now: u64) {
        let is_idle = now.saturating_sub(self.active_at) > limits::IDLE;
        let mut has_changed = self.put_out(|guest| {
            if is_idle {
                Some(Refusal::Idle)
            } else if guest.is_backlogged {
                Some(Refusal::TooSlow)
            } else {
                (now.saturating_sub(guest.heard_at) > limits::SILENCE).then_some(Refusal::Silent)
            }
        });
        for guest in &mut self.guests {
            let is_away = now.saturating_sub(guest.heard_at) > limits::AWAY;
            has_changed |= std::mem::replace(&mut guest.member.is_away, is_away) != is_away;
        }
        if has_changed || now >= self.roster_at + ROSTER_PERIOD {
            self.announce(now);
        }
        self.deliver(&Down::Ping(now), |_| true);
    }

    /// Puts everybody out.
    pub fn close(&mut self, refusal: Refusal) {
        self.put_out(|_| Some(refusal));
    }

    fn refuse(&mut self, id: PeerId, refusal: Refusal, now: u64) {
        if self.put_out(|guest| (guest.member.id == id).then_some(refusal)) {
            self.announce(now);
        }
    }

    /// Says whether there was anybody with a `fault`.
    fn put_out(&mut self, fault: impl Fn(&Guest<L>) -> Option<Refusal>) -> bool {
        let before = self.guests.len();
        for guest in std::mem::take(&mut self.guests) {
            match fault(&guest) {
                Some(refusal) => guest.line.refuse(refusal),
                None => self.guests.push(guest),
            }
        }
        self.guests.len() < before
    }

    /// Fills any empty office with whoever has been here longest, and tells everybody who is here.
    fn announce(&mut self, now: u64) {
        let members: Vec<_> = self.guests.iter().map(|guest| guest.member.clone()).collect();
        let holder =
            |office: Option<PeerId>| members.iter().find(|member| Some(member.id) == office);
        let present = members.iter().find(|member| !member.is_away);
        let Some(senior) = present.or(members.first()) else { return };
        let host = holder(self.host).unwrap_or(senior).id;
        let can_lead = |leader: &&Member| !leader.is_away || present.is_none();
        let leader = holder(self.leader).filter(can_lead).unwrap_or(senior).id;
        self.host = Some(host);
        self.leader = Some(leader);
        self.roster_at = now;
        self.deliver(&Down::Roster(Roster { members, host, leader }), |_| true);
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
