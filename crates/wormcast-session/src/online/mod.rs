//! The client of a room, and the matches that are played there.
//!
//! The *host* chooses and starts matches. The *leader* keeps a match running: whenever the players
//! change or one desyncs, it sends everybody its confirmed state, and a new *epoch* starts from that.
//! The server appoints both, and delivers all messages in one order.

mod connection;
mod current;
mod epoch;
mod leader;
mod link;
mod note;
mod receive;
mod rollback;
mod seating;
mod time_sync;
mod transfer;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use wormcast_duel::{Duel, Input, Rules};
use wormcast_relay::{Hello, PROTOCOL, PeerId, Roster, To, Token, Up, encode, limits, plain_text};

pub use connection::{Connection, Heard, Trouble, Wire};
pub use link::{Link, LinkError};
pub use note::{Check, Choice, GAME_VERSION, Note, Plan};

use crate::spec::{Map, MatchSpec, Played, Scene};
use connection::Channel;
use current::CurrentMatch;
use epoch::Epoch;
use leader::{Context, Leader};
use note::Need;
use transfer::{Incoming, Outgoing};

/// The most letters in a line of chat.
pub const MAX_CHAT: usize = 100;

/// The most letters in a map's name.
const MAX_MAP_NAME: usize = 40;

/// The bytes left free in a message for what the relay wraps it in.
const ENVELOPE_BYTES: usize = 64;

const REMARKS_KEPT: usize = 30;

/// The milliseconds between requests to the leader.
const REQUEST_INTERVAL: f64 = 1000.0;

/// A download is abandoned after this many milliseconds without a piece.
const DOWNLOAD_TIMEOUT: f64 = 3000.0;

/// A line of chat, or a notice about the room.
#[derive(Clone, Debug)]
pub struct Remark {
    /// Who said it, unless it is a notice.
    pub name: Option<String>,
    /// Plain text.
    pub text: String,
    /// When, in the milliseconds of [`Online::advance`].
    pub at: f64,
}

/// One person's client for a room.
pub struct Online {
    link: Link,
    me: PeerId,
    channel: Channel,
    now: f64,
    roster: Option<Roster>,
    plan: Option<Plan>,
    /// The plan's rules, parsed.
    rules: Arc<Rules>,
    choices: BTreeMap<PeerId, Choice>,
    remarks: VecDeque<Remark>,
    current: Option<CurrentMatch>,
    /// Whether this client has yet to learn which match is being played, if any.
    is_match_unknown: bool,
    next_request_at: f64,
    last_epoch: u16,
    resyncs: u32,
    incoming: Option<Incoming>,
    outgoing: Outgoing,
    leader: Leader,
}

impl Online {
    /// It connects at the first [`advance`](Self::advance).
    pub fn new(link: Link, token: Token, name: &str) -> Self {
        let hello = Hello { protocol: PROTOCOL, game: GAME_VERSION, token, name: name.to_owned() };
        Self {
            me: PeerId::of(&token, link.code()),
            channel: Channel::new(link.socket(), hello),
            link,
            now: 0.0,
            roster: None,
            plan: None,
            rules: Rules::standard(),
            choices: BTreeMap::new(),
            remarks: VecDeque::new(),
            current: None,
            is_match_unknown: true,
            next_request_at: f64::MIN,
            last_epoch: 0,
            resyncs: 0,
            incoming: None,
            outgoing: Outgoing::default(),
            leader: Leader::default(),
        }
    }

    /// Plays up to the time `now`, in milliseconds.
    ///
    /// `buttons` returns the input for this person's seat, once a tick. `confirm` sees each state
    /// that no rollback can change, though a new epoch may start from a slightly earlier one.
    pub fn advance(
        &mut self,
        now: f64,
        buttons: impl FnMut(&Duel, usize) -> Input,
        confirm: impl FnMut(&Duel),
    ) -> Vec<Played> {
        let elapsed = now - std::mem::replace(&mut self.now, now);
        self.channel.poll(now);
        let Some(roster) = self.roster.clone().filter(|_| self.connection() == Connection::Open)
        else {
            return Vec::new();
        };
        let epoch = self.current.as_mut().and_then(|current| current.epoch.as_mut());
        let progress = epoch
            .filter(|epoch| !epoch.has_missed_inputs)
            .map(|epoch| epoch.advance(now, buttons, confirm));
        let progress = progress.unwrap_or_default();
        for note in &progress.notes {
            self.send(To::Others, note);
        }
        while let Some((to, piece)) = self.outgoing.next(now) {
            self.send(to, &Note::Piece(piece));
        }
        self.incoming.take_if(|incoming| now - incoming.received_at > DOWNLOAD_TIMEOUT);
        if let Some(need) =
            self.need().filter(|_| now >= self.next_request_at && self.incoming.is_none())
        {
            self.next_request_at = now + REQUEST_INTERVAL;
            self.send(To::One(roster.leader), &Note::Ask(self.match_id(), need));
        }
        if roster.leader == self.me {
            self.lead(&roster, elapsed);
        }
        progress.played
    }

    /// As the leader, starts a new epoch if one is needed.
    fn lead(&mut self, roster: &Roster, elapsed: f64) {
        self.leader.forget_departed(roster, self.now);
        let Some(current) = &self.current else { return };
        let context = Context {
            me: self.me,
            roster,
            choices: &self.choices,
            current,
            last_epoch: self.last_epoch,
            now: self.now,
            elapsed,
            server_silence: self.now - self.channel.received_at,
        };
        let Some(start) = self.leader.update(&context) else { return };
        let bytes = encode(&Note::Start(Box::new(start)));
        if bytes.len() < limits::MESSAGE - ENVELOPE_BYTES {
            self.channel.send(&Up::Send(To::Everyone, bytes));
            self.leader.is_starting = true;
        } else {
            let text = "The map has changed too much to send. The host can start a new match";
            self.add_remark(None, text);
            self.current = None;
        }
    }

    fn need(&self) -> Option<Need> {
        match self.epoch() {
            _ if self.is_match_unknown => Some(Need::State),
            None => self.current.is_some().then_some(Need::State),
            Some(epoch) if epoch.has_missed_inputs => Some(Need::State),
            Some(epoch) if epoch.is_desynced() => Some(Need::Resync),
            Some(epoch) => {
                (!epoch.controls_a_worm() && !self.choice().watches).then_some(Need::Seat)
            }
        }
    }

    /// Returns the commands that the application must carry out on its WebSocket.
    pub fn take_wires(&mut self) -> Vec<Wire> {
        std::mem::take(&mut self.channel.wires)
    }

    /// As the host, tells everybody what the next match will be.
    pub fn propose(&mut self, plan: Plan) {
        if self.is_host() && self.plan.as_ref() != Some(&plan) {
            self.send(To::Others, &Note::Plan(plan.clone()));
            self.set_plan(plan);
        }
    }

    /// As the host, starts the match that was proposed, on `map`. An error is for the player to read.
    pub fn start(&mut self, map: Map, seed: u64) -> Result<(), String> {
        let (Some(roster), Some(plan)) = (&self.roster, &self.plan) else { return Ok(()) };
        let people: Vec<_> =
            roster.members.iter().map(|member| (member, self.choice_of(member.id))).collect();
        let seats = seating::initial_seats(&people, plan, &self.rules, seed);
        let spec = MatchSpec { rules: self.rules.clone(), map, seed, terms: plan.terms, seats };
        if let Map::Own(_) = spec.map {
            spec.start().map_err(|no_room| no_room.to_string())?;
        }
        let bytes =
            postcard::to_allocvec(&spec).ok().filter(|bytes| bytes.len() <= transfer::MAX_BYTES);
        let megabytes = transfer::MAX_BYTES >> 20;
        let too_large =
            || format!("this map is too large to send: the limit is {megabytes} MB as a .wcmap");
        // Two matches in a row must have different ids, even with one seed.
        let id = seed.wrapping_add(self.match_id().unwrap_or(0)).wrapping_add(1);
        self.outgoing.add(To::Everyone, id, bytes.ok_or_else(too_large)?.into());
        Ok(())
    }

    /// As the host, takes everybody back to the room.
    pub fn end_match(&mut self) {
        self.send(To::Everyone, &Note::EndMatch);
    }

    /// As the host, removes somebody from the room.
    pub fn remove(&mut self, id: PeerId) {
        self.channel.send(&Up::Remove(id));
    }

    /// Tells everybody this person's weapons and team.
    pub fn choose(&mut self, choice: Choice) {
        if self.choices.insert(self.me, choice) != Some(choice) {
            self.send(To::Others, &Note::Choice(choice));
        }
    }

    /// Sends a line of chat to everybody.
    pub fn chat(&mut self, text: &str) {
        self.send(To::Everyone, &Note::Chat(plain_text(text, MAX_CHAT)));
    }

    /// The room's link.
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

    /// Who is here, once that is known.
    pub fn roster(&self) -> Option<&Roster> {
        self.roster.as_ref()
    }

    /// Whether this person chooses the matches.
    pub fn is_host(&self) -> bool {
        self.roster.as_ref().is_some_and(|roster| roster.host == self.me)
    }

    /// The next match, once the host has proposed one.
    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    /// The next match's rules.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// What this person has chosen.
    pub fn choice(&self) -> Choice {
        self.choice_of(self.me)
    }

    /// What somebody has chosen.
    pub fn choice_of(&self, id: PeerId) -> Choice {
        self.choices.get(&id).copied().unwrap_or_default()
    }

    /// The last lines of chat and notices, oldest first.
    pub fn remarks(&self) -> &VecDeque<Remark> {
        &self.remarks
    }

    /// The current match's id. Consecutive matches have different ids.
    pub fn match_id(&self) -> Option<u64> {
        self.current.as_ref().map(|current| current.id)
    }

    /// How much of the next match has arrived, from 0 to 1, while it is loading or about to start.
    pub fn loading(&self) -> Option<f32> {
        let is_about_to_start = self.current.is_some() && self.epoch().is_none();
        self.incoming.as_ref().map(Incoming::progress).or(is_about_to_start.then_some(1.0))
    }

    /// Whether it is known that no match is being played or loaded.
    pub fn is_idle(&self) -> bool {
        !self.is_match_unknown && self.current.is_none() && self.incoming.is_none()
    }

    /// The match, if one is being played.
    pub fn scene(&self) -> Option<Scene<'_>> {
        self.epoch().map(Epoch::scene)
    }

    /// Whether somebody's own buttons move their worm now. If not, a bot has it.
    pub fn is_playing(&self, id: PeerId) -> bool {
        self.epoch().is_some_and(|epoch| epoch.players.contains(&id))
    }

    /// The checksum of the newest confirmed second.
    pub fn last_check(&self) -> Option<Check> {
        self.epoch()?.last_check()
    }

    /// Returns how many resyncs there have been, each after somebody desynced.
    pub fn mendings(&self) -> u32 {
        self.resyncs
    }

    fn epoch(&self) -> Option<&Epoch> {
        self.current.as_ref()?.epoch.as_ref()
    }

    fn set_plan(&mut self, mut plan: Plan) {
        if plan.rules != self.rules.text() {
            let Ok(rules) = Rules::parse(&plan.rules) else { return };
            self.rules = Arc::new(rules);
        }
        plan.map = plain_text(&plan.map, MAX_MAP_NAME);
        self.plan = Some(plan);
    }

    fn name_of(&self, id: PeerId) -> String {
        let member = self.roster.as_ref().and_then(|roster| roster.member(id));
        member.map_or("Somebody", |member| &member.name).to_owned()
    }

    fn send(&mut self, to: To, note: &Note) {
        self.channel.send(&Up::Send(to, encode(note)));
    }

    fn add_remark(&mut self, by: Option<PeerId>, text: &str) {
        if self.remarks.len() == REMARKS_KEPT {
            self.remarks.pop_front();
        }
        let name = by.map(|id| self.name_of(id));
        self.remarks.push_back(Remark { name, text: text.to_owned(), at: self.now });
    }
}
