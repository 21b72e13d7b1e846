//! One person's client for a room: what it holds, and what any member can do and ask.

use std::sync::Arc;

use wormcast_duel::Rules;
use wormcast_relay::{PeerId, Progress, Record, Roster, To, Token, Up, encode, plain_text};

use super::chat::{Chat, MAX_CHAT, Remark};
use super::connection::{Channel, Connection, Wire};
use super::current::CurrentMatch;
use super::epoch::Epoch;
use super::kit::{Kit, KitId};
use super::leader::Leader;
use super::link::Link;
use super::note::{Check, Fixture, Note};
use super::people::People;
use super::plan::{Choice, Plan};
use super::transfer::{Incoming, Outgoing};
use crate::spec::Scene;

/// What kind of member a client is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A person. A room that they host waits for them.
    Player,
    /// A program that plays. A room that it hosts passes to another as soon as it has gone.
    Bot,
    /// A program that only keeps a room open.
    Keeper,
}

/// One person's client for a room.
pub struct Online {
    pub(super) link: Link,
    pub(super) token: Token,
    pub(super) me: PeerId,
    pub(super) name: String,
    pub(super) role: Role,
    pub(super) choice: Choice,
    pub(super) channel: Channel,
    pub(super) now: f64,
    /// The time of the last [`advance`](Self::advance).
    pub(super) frame_at: f64,
    /// It counts the changes to what [`memory`](Self::memory) returns, apart from a match's state.
    pub(super) revision: u32,
    /// The host's copy has its changes before the server has.
    pub(super) record: Option<Record>,
    /// The record's settings, decoded.
    pub(super) planned: Option<(Plan, KitId)>,
    pub(super) roster: Option<Roster>,
    pub(super) people: People,
    pub(super) chat: Chat,
    pub(super) kits: Vec<Kit>,
    pub(super) incoming: Option<Incoming>,
    pub(super) outgoing: Outgoing,
    /// How often a kit has been asked for, and when it is next due.
    pub(super) kit_requests: (usize, f64),
    pub(super) round: u32,
    pub(super) current: Option<CurrentMatch>,
    /// A round that this person has called, until the server has sent it back.
    pub(super) call: Option<(u32, Option<Box<Fixture>>)>,
    /// When to send that call and any pending chat again, after a lost connection.
    pub(super) resend_at: Option<f64>,
    /// What the server was last told.
    pub(super) reported: Progress,
    /// Whether no roster has come yet on this connection.
    pub(super) is_arriving: bool,
    /// Whether the match has yet to show this person's new name.
    pub(super) is_renamed: bool,
    pub(super) next_request_at: f64,
    pub(super) last_epoch: u16,
    pub(super) resyncs: u32,
    pub(super) leader: Leader,
}

impl Online {
    /// Returns the commands that the application must carry out on its WebSocket.
    pub fn take_wires(&mut self) -> Vec<Wire> {
        std::mem::take(&mut self.channel.wires)
    }

    /// Tells everybody this person's weapons and team.
    pub fn choose(&mut self, choice: Choice) {
        if std::mem::replace(&mut self.choice, choice) != choice {
            self.revision += 1;
            self.announce_choice(To::Others);
        }
    }

    pub(super) fn announce_choice(&mut self, to: To) {
        self.people.choose(self.me, self.choice, self.now);
        self.send(to, &Note::Choice(self.choice));
    }

    /// Changes this person's name.
    pub fn rename(&mut self, name: &str) {
        name.clone_into(&mut self.name);
        self.revision += 1;
        self.channel.send(&Up::Rename(name.to_owned()));
    }

    /// Sends a line of chat to everybody, now or when the connection is back.
    pub fn chat(&mut self, text: &str) {
        let text = plain_text(text, MAX_CHAT);
        let number = (self.now as u64 as u32).wrapping_add(self.chat.pending.len() as u32);
        let (name, source) = (Some(self.name_of(self.me)), Some((self.me, number)));
        if self.chat.hold(Remark {
            name,
            text: text.clone(),
            at: self.now,
            is_pending: true,
            source,
        }) {
            self.send(To::Everyone, &Note::Chat(number, text));
        } else {
            self.chat.notice("That was not sent, as the connection is down", self.now);
        }
    }

    /// Hides or shows somebody's chat, for this person alone.
    pub fn set_muted(&mut self, id: PeerId, is_muted: bool) {
        self.chat.set_muted(id, is_muted);
        self.revision += 1;
    }

    /// Whether somebody's chat is hidden.
    pub fn is_muted(&self, id: PeerId) -> bool {
        self.chat.muted.contains(&id)
    }

    /// Leaves for good, so that another is the host and this person's worm is free. Returns the
    /// last commands for the WebSocket.
    pub fn leave(mut self) -> Vec<Wire> {
        self.send(To::Others, &Note::Leaving);
        self.channel.send(&Up::Leave);
        self.channel.wires.push(Wire::Close);
        self.channel.wires
    }

    /// The room's link, which changes when the host renews it.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// This person's id.
    pub fn me(&self) -> PeerId {
        self.me
    }

    /// The state of the connection to the server.
    pub fn connection(&self) -> Connection {
        self.channel.state
    }

    /// Whether the connection is down, or has been silent for a second.
    pub fn is_stalled(&self) -> bool {
        self.channel.is_stalled(self.now)
    }

    /// Who is here, once that is known.
    pub fn roster(&self) -> Option<&Roster> {
        self.roster.as_ref()
    }

    /// The room's record, once the room is known to be there.
    pub fn record(&self) -> Option<&Record> {
        self.record.as_ref().filter(|record| record.edition.founded != 0)
    }

    /// Whether this person chooses the matches.
    pub fn is_host(&self) -> bool {
        self.record().is_some_and(|record| record.host == self.me)
    }

    /// The next match.
    pub fn plan(&self) -> Option<&Plan> {
        self.planned.as_ref().map(|planned| &planned.0)
    }

    /// Returns the next match's rules and map, once they have arrived.
    pub fn kit(&self) -> Option<Kit> {
        self.kit_with(self.planned.as_ref()?.1)
    }

    /// Returns the next match's rules, or the standard ones until they have arrived.
    pub fn rules(&self) -> Arc<Rules> {
        self.kit().map_or_else(Rules::standard, |kit| kit.rules().clone())
    }

    /// What this person has chosen.
    pub fn choice(&self) -> Choice {
        self.choice
    }

    /// What somebody has chosen.
    pub fn choice_of(&self, id: PeerId) -> Choice {
        self.people.choice_of(id)
    }

    /// Returns the last lines of chat and notices, oldest first.
    pub fn remarks(&self) -> impl Iterator<Item = &Remark> {
        self.chat.remarks()
    }

    /// The current match's id. Consecutive matches have different ids.
    pub fn match_id(&self) -> Option<u64> {
        self.current.as_ref().map(|current| current.fixture.id)
    }

    /// How much of a map has arrived, from 0 to 1, while one is arriving.
    pub fn downloading(&self) -> Option<f32> {
        self.incoming.as_ref().map(Incoming::progress)
    }

    /// How much of a map has been sent, from 0 to 1, while somebody waits for it.
    pub fn uploading(&self) -> Option<f32> {
        self.outgoing.progress().map(|progress| progress.1)
    }

    /// Whether a match has been called that this client cannot show yet.
    pub fn is_starting(&self) -> bool {
        let is_called = self.call.as_ref().is_some_and(|call| call.1.is_some());
        is_called || (self.epoch().is_none() && self.roster.is_some() && !self.is_idle())
    }

    /// Whether it is known that no match is being played or loaded.
    pub fn is_idle(&self) -> bool {
        let is_room_idle = self.roster.as_ref().is_some_and(|roster| !roster.is_playing);
        is_room_idle && self.current.is_none() && self.call.is_none()
    }

    /// The match, if one is being played.
    pub fn scene(&self) -> Option<Scene<'_>> {
        self.epoch().map(Epoch::scene)
    }

    /// Whether somebody's own buttons move their worm now. If not, a bot has it.
    pub fn is_playing(&self, id: PeerId) -> bool {
        self.epoch().is_some_and(|epoch| epoch.people().contains(&id))
    }

    /// The checksum of the newest confirmed second.
    pub fn last_check(&self) -> Option<Check> {
        self.epoch()?.last_check()
    }

    /// Returns how many resyncs there have been, each after somebody desynced.
    pub fn mendings(&self) -> u32 {
        self.resyncs
    }

    pub(super) fn epoch(&self) -> Option<&Epoch> {
        self.current.as_ref()?.epoch.as_ref()
    }

    pub(super) fn progress(&self) -> Progress {
        Progress {
            round: self.round,
            seconds: self.current.as_ref().and_then(CurrentMatch::seconds),
        }
    }

    pub(super) fn set_record(&mut self, record: Record) {
        let plain = || (Plan::default(), Kit::plain().id);
        self.planned = Some(Plan::read_from(&record).unwrap_or_else(plain));
        self.link.set_key(&record.key);
        self.record = Some(record);
        self.revision += 1;
    }

    pub(super) fn name_of(&self, id: PeerId) -> String {
        let member = self.roster.as_ref().and_then(|roster| roster.member(id));
        member.map_or("Somebody", |member| &member.name).to_owned()
    }

    pub(super) fn send(&mut self, to: To, note: &Note) {
        self.channel.send(&Up::Send(to, encode(note)));
    }
}
