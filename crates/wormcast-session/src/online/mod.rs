//! A place in a room, and the matches that are played there.
//!
//! The *host* chooses and starts matches. The *leader* keeps one going: whenever its players
//! change, or one falls out of step, it sends everybody its confirmed state, and a new *leg* starts
//! from that. The server names both, and puts all messages in one order.

mod connection;
mod current;
mod hearing;
mod leader;
mod leg;
mod link;
mod note;
mod parcel;
mod rollback;
mod seating;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use wormcast_duel::{Duel, Input, Rules};
use wormcast_relay::{Hello, PROTOCOL, PeerId, Roster, To, Token, Up, encode, limits, plain_text};

pub use connection::{Connection, Heard, Trouble, Wire};
pub use link::{Link, LinkError};
pub use note::{Check, Choice, GAME_VERSION, Note, Plan};

use crate::spec::{Map, MatchSpec, Played, Scene};
use connection::Channel;
use current::Current;
use leader::{Context, Leader};
use leg::Leg;
use note::Need;
use parcel::{Incoming, Outgoing};

/// The most letters in a line of chat.
pub const MAX_CHAT: usize = 100;

/// The most letters in a map's name.
const MAX_MAP_NAME: usize = 40;

/// The bytes left free in a message for what the relay wraps it in.
const ENVELOPE_BYTES: usize = 64;

const REMARKS_KEPT: usize = 30;

/// In milliseconds: how often the leader is asked for what is lacking, and how long a spec may pause.
const ASK_PERIOD: f64 = 1000.0;
const PARCEL_PATIENCE: f64 = 3000.0;

/// A line of chat, or news of the room.
#[derive(Clone, Debug)]
pub struct Remark {
    /// Who said it, unless it is news.
    pub name: Option<String>,
    /// Plain text.
    pub text: String,
    /// When, in the milliseconds of [`Online::advance`].
    pub at: f64,
}

/// One person's place in a room.
pub struct Online {
    link: Link,
    me: PeerId,
    channel: Channel,
    now: f64,
    roster: Option<Roster>,
    plan: Option<Plan>,
    /// Those of the plan.
    rules: Arc<Rules>,
    choices: BTreeMap<PeerId, Choice>,
    remarks: VecDeque<Remark>,
    current: Option<Current>,
    /// Whether it has yet to hear which match is on, if any.
    is_unsure: bool,
    ask_at: f64,
    last_leg: u16,
    mendings: u32,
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
            is_unsure: true,
            ask_at: f64::MIN,
            last_leg: 0,
            mendings: 0,
            incoming: None,
            outgoing: Outgoing::default(),
            leader: Leader::default(),
        }
    }

    /// Plays up to the time `now`, in milliseconds.
    ///
    /// `buttons` gives this person's for their seat, once a tick. `confirm` sees each state that no
    /// rollback can change, though a new leg may start from a little before it.
    pub fn advance(
        &mut self,
        now: f64,
        buttons: impl FnMut(&Duel, usize) -> Input,
        confirm: impl FnMut(&Duel),
    ) -> Vec<Played> {
        let passed = now - std::mem::replace(&mut self.now, now);
        self.channel.keep_up(now);
        let Some(roster) = self.roster.clone().filter(|_| self.connection() == Connection::Open)
        else {
            return Vec::new();
        };
        let leg = self.current.as_mut().and_then(|current| current.leg.as_mut());
        let progress = leg.filter(|leg| !leg.is_lost).map(|leg| leg.advance(now, buttons, confirm));
        let progress = progress.unwrap_or_default();
        for note in &progress.notes {
            self.say(To::Others, note);
        }
        while let Some((to, piece)) = self.outgoing.next(now) {
            self.say(to, &Note::Piece(piece));
        }
        self.incoming.take_if(|incoming| now - incoming.heard_at > PARCEL_PATIENCE);
        if let Some(need) = self.need().filter(|_| now >= self.ask_at && self.incoming.is_none()) {
            self.ask_at = now + ASK_PERIOD;
            self.say(To::One(roster.leader), &Note::Ask(self.match_id(), need));
        }
        if roster.leader == self.me {
            self.lead(&roster, passed);
        }
        progress.played
    }

    /// As the leader, starts a new leg if one is needed.
    fn lead(&mut self, roster: &Roster, elapsed: f64) {
        self.leader.forget_departed(roster, self.now);
        let Some(current) = &self.current else { return };
        let context = Context {
            me: self.me,
            roster,
            choices: &self.choices,
            current,
            last_leg: self.last_leg,
            now: self.now,
            elapsed,
            server_silence: self.now - self.channel.heard_at,
        };
        let Some(start) = self.leader.update(&context) else { return };
        let bytes = encode(&Note::Start(Box::new(start)));
        if bytes.len() < limits::MESSAGE - ENVELOPE_BYTES {
            self.channel.send(&Up::Send(To::Everyone, bytes));
            self.leader.is_starting = true;
        } else {
            let text = "The map has changed too much to send. The host can start a new match";
            self.remark(None, text);
            self.current = None;
        }
    }

    fn need(&self) -> Option<Need> {
        match self.leg() {
            _ if self.is_unsure => Some(Need::State),
            None => self.current.is_some().then_some(Need::State),
            Some(leg) if leg.is_lost => Some(Need::State),
            Some(leg) if leg.is_out_of_step() => Some(Need::Mending),
            Some(leg) => (!leg.is_steering() && !self.choice().watches).then_some(Need::Seat),
        }
    }

    /// What the host is to do with its WebSocket.
    pub fn take_wires(&mut self) -> Vec<Wire> {
        std::mem::take(&mut self.channel.wires)
    }

    /// As the host, tells everybody what the next match will be.
    pub fn propose(&mut self, plan: Plan) {
        if self.is_host() && self.plan.as_ref() != Some(&plan) {
            self.say(To::Others, &Note::Plan(plan.clone()));
            self.take_plan(plan);
        }
    }

    /// As the host, starts the match that was proposed, on `map`. An error is for the player to read.
    pub fn start(&mut self, map: Map, seed: u64) -> Result<(), String> {
        let (Some(roster), Some(plan)) = (&self.roster, &self.plan) else { return Ok(()) };
        let people: Vec<_> =
            roster.members.iter().map(|member| (member, self.choice_of(member.id))).collect();
        let seats = seating::first_seats(&people, plan, &self.rules, seed);
        let spec = MatchSpec { rules: self.rules.clone(), map, seed, terms: plan.terms, seats };
        if let Map::Own(_) = spec.map {
            spec.start().map_err(|no_room| no_room.to_string())?;
        }
        let bytes =
            postcard::to_allocvec(&spec).ok().filter(|bytes| bytes.len() <= parcel::MAX_BYTES);
        let megabytes = parcel::MAX_BYTES >> 20;
        let too_large =
            || format!("this map is too large to send: the limit is {megabytes} MB as a .wcmap");
        // Two matches in a row must have different ids, even with one seed.
        let id = seed.wrapping_add(self.match_id().unwrap_or(0)).wrapping_add(1);
        self.outgoing.add(To::Everyone, id, bytes.ok_or_else(too_large)?.into());
        Ok(())
    }

    /// As the host, takes everybody back to the room.
    pub fn end_match(&mut self) {
        self.say(To::Everyone, &Note::EndMatch);
    }

    /// As the host, puts somebody out.
    pub fn remove(&mut self, id: PeerId) {
        self.channel.send(&Up::Remove(id));
    }

    /// Tells everybody this person's weapons and team.
    pub fn choose(&mut self, choice: Choice) {
        if self.choices.insert(self.me, choice) != Some(choice) {
            self.say(To::Others, &Note::Choice(choice));
        }
    }

    /// Says something to everybody.
    pub fn chat(&mut self, text: &str) {
        self.say(To::Everyone, &Note::Chat(plain_text(text, MAX_CHAT)));
    }

    /// The room's link.
    pub fn link(&self) -> &Link {
        &self.link
    }

    /// This person.
    pub fn me(&self) -> PeerId {
        self.me
    }

    /// How things stand with the server.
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

    /// The next match, once the host has said.
    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    /// Its rules.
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

    /// The last lines of chat and news, oldest first.
    pub fn remarks(&self) -> &VecDeque<Remark> {
        &self.remarks
    }

    /// It is another for each match.
    pub fn match_id(&self) -> Option<u64> {
        self.current.as_ref().map(|current| current.id)
    }

    /// How much of the next match has come, from 0 to 1, while it is on its way or about to start.
    pub fn loading(&self) -> Option<f32> {
        let is_about_to_start = self.current.is_some() && self.leg().is_none();
        self.incoming.as_ref().map(Incoming::share).or(is_about_to_start.then_some(1.0))
    }

    /// Whether it is known that no match is on, or on its way.
    pub fn is_idle(&self) -> bool {
        !self.is_unsure && self.current.is_none() && self.incoming.is_none()
    }

    /// The match, if one is being played.
    pub fn scene(&self) -> Option<Scene<'_>> {
        self.leg().map(Leg::scene)
    }

    /// Whether somebody's own buttons move their worm now. If not, a bot has it.
    pub fn is_playing(&self, id: PeerId) -> bool {
        self.leg().is_some_and(|leg| leg.players.contains(&id))
    }

    /// The checksum of the newest confirmed second.
    pub fn last_check(&self) -> Option<Check> {
        self.leg()?.last_check()
    }

    /// How often somebody has fallen out of step.
    pub fn mendings(&self) -> u32 {
        self.mendings
    }

    fn leg(&self) -> Option<&Leg> {
        self.current.as_ref()?.leg.as_ref()
    }

    fn take_plan(&mut self, mut plan: Plan) {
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

    fn say(&mut self, to: To, note: &Note) {
        self.channel.send(&Up::Send(to, encode(note)));
    }

    fn remark(&mut self, by: Option<PeerId>, text: &str) {
        if self.remarks.len() == REMARKS_KEPT {
            self.remarks.pop_front();
        }
        let name = by.map(|id| self.name_of(id));
        self.remarks.push_back(Remark { name, text: text.to_owned(), at: self.now });
    }
}
