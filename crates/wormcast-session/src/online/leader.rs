//! The leader's decisions: when a new epoch starts, and who plays in it.

use std::collections::BTreeMap;

use wormcast_relay::{PeerId, Roster, limits};

use super::backoff::Backoff;
use super::current::CurrentMatch;
use super::note::{Need, Start};
use super::people::People;
use super::seating::Table;
use crate::spec::Driver;

// All times are in milliseconds.

/// A player who stalls the others for this long is dropped from the epoch.
const MAX_STALL: f64 = 1100.0;

/// A player's stall time falls at this fraction of the rate at which it rises.
const STALL_DECAY: f64 = 0.25;

/// If the server has been silent for this long, the leader's own connection may be the slow one.
const OWN_STALL: f64 = 2.0 * limits::TICK as f64 + 50.0;

/// The first epoch waits this long for players who are still loading.
const LOAD_TIMEOUT: f64 = 3000.0;

/// A new epoch interrupts everybody, so those that are not urgent are at least this far apart.
const MIN_EPOCH_INTERVAL: f64 = 700.0;

/// Each input carries its epoch's number, and these take two bytes.
const EPOCH_NUMBERS: u16 = 1 << 14;

/// What keeps one peer from disrupting the match over and over.
#[derive(Default)]
struct Penalty {
    stall_time: f64,
    /// After it has caused an epoch, its requests wait.
    backoff: Backoff,
}

/// What the leader decides from.
pub struct Context<'a> {
    pub me: PeerId,
    pub roster: &'a Roster,
    pub people: &'a People,
    pub round: u32,
    pub current: &'a CurrentMatch,
    pub last_epoch: u16,
    pub now: f64,
    /// The time since the last update.
    pub elapsed: f64,
    /// The time since the last message from the server.
    pub server_silence: f64,
}

#[derive(Default)]
pub struct Leader {
    requests: BTreeMap<PeerId, Need>,
    penalties: BTreeMap<PeerId, Penalty>,
    /// Whether a [`Start`] has been sent, and the relay has not echoed it yet.
    pub is_starting: bool,
    started_at: f64,
}

impl Leader {
    /// Records a request for a new epoch.
    pub fn request(&mut self, from: PeerId, need: Need) {
        self.requests.insert(from, need);
    }

    /// Forgets peers who have left. A penalty is kept for a while, so that rejoining does not clear it.
    pub fn forget_departed(&mut self, roster: &Roster, now: f64) {
        self.requests.retain(|&id, _| roster.member(id).is_some());
        self.penalties.retain(|&id, penalty| {
            roster.member(id).is_some() || !penalty.backoff.is_forgotten(now)
        });
    }

    /// Returns the start of a new epoch, if one is needed now.
    pub fn update(&mut self, context: &Context) -> Option<Start> {
        if self.is_starting || self.is_waiting_for_loaders(context) {
            return None;
        }
        let timed_out = self.time_out_laggards(context);
        let start = self.next_epoch(context, &timed_out)?;
        self.started_at = context.now;
        Some(start)
    }

    fn is_waiting_for_loaders(&self, context: &Context) -> bool {
        let current = context.current;
        let is_loading = |driver| {
            matches!(driver, Driver::Remote(id) if id != context.me
                && context.roster.is_present(id)
                && !self.requests.contains_key(&id))
        };
        current.epoch.is_none()
            && context.now < current.loaded_at + LOAD_TIMEOUT
            && current.fixture.seats.iter().any(|seat| is_loading(seat.driver))
    }

    /// Updates each player's stall time, and returns those who have passed [`MAX_STALL`].
    fn time_out_laggards(&mut self, context: &Context) -> Vec<PeerId> {
        let Some(epoch) = &context.current.epoch else { return Vec::new() };
        let is_own_fault = context.server_silence > OWN_STALL;
        let laggards = if is_own_fault { Vec::new() } else { epoch.laggards() };
        let elapsed = context.elapsed.min(OWN_STALL);
        let mut timed_out = Vec::new();
        for &player in &epoch.players {
            let penalty = self.penalties.entry(player).or_default();
            let rate = if laggards.contains(&player) { 1.0 } else { -STALL_DECAY };
            penalty.stall_time = (penalty.stall_time + elapsed * rate).max(0.0);
            if penalty.stall_time > MAX_STALL {
                penalty.stall_time = 0.0;
                penalty.backoff.start(context.now);
                timed_out.push(player);
            }
        }
        timed_out
    }

    /// Returns the requests that are not waiting for a backoff. None waits for the first epoch.
    fn due_requests(&self, context: &Context) -> BTreeMap<PeerId, Need> {
        let is_due = |id: &PeerId| {
            context.current.epoch.is_none()
                || self.penalties.get(id).is_none_or(|penalty| penalty.backoff.is_over(context.now))
        };
        self.requests.iter().filter(|(id, _)| is_due(id)).map(|(&id, &need)| (id, need)).collect()
    }

    fn next_epoch(&mut self, context: &Context, timed_out: &[PeerId]) -> Option<Start> {
        let Context { me, roster, people, current, now, .. } = *context;
        let epoch = current.epoch.as_ref();
        let playing = epoch.map_or(&[][..], |epoch| &epoch.players);
        let can_play = |id: PeerId| {
            context.roster.is_present(id)
                && !timed_out.contains(&id)
                && !people.choice_of(id).watches
        };
        let leader_watches = people.choice_of(me).watches;
        let is_urgent = playing.first() != Some(&me)
            || epoch.is_some_and(|epoch| epoch.leader_watches != leader_watches)
            || playing[1..].iter().any(|&player| !can_play(player));
        let requests = self.due_requests(context);
        let is_too_soon = now < self.started_at + MIN_EPOCH_INTERVAL;
        if !is_urgent && (requests.is_empty() || is_too_soon) {
            return None;
        }

        let mut table = Table {
            duel: current.state()?.clone(),
            seats: epoch.map_or(&current.fixture.seats, |epoch| &epoch.seats).clone(),
            bots_give_way: current.fixture.bots_give_way,
        };
        let mut players = vec![me];
        for member in &roster.members {
            let id = member.id;
            let is_ready = id == me || playing.contains(&id) || requests.contains_key(&id);
            let is_seated = is_ready && can_play(id) && table.seat(member, people);
            if is_seated && id != me {
                players.push(id);
            }
        }
        let Table { duel, seats, .. } = table;
        let is_same = !is_urgent
            && epoch.is_some_and(|epoch| epoch.players == players && epoch.seats == seats);
        self.requests.retain(|id, _| !requests.contains_key(id));
        if is_same && requests.values().all(|&need| need == Need::Seat) {
            return None;
        }
        for &id in requests.keys() {
            self.penalties.entry(id).or_default().backoff.start(now);
        }
        // A leader who has been away must not reuse the number of the others' epoch.
        let stride = roster.member(me).map_or(0, |own| own.visit % 97) as u16 + 1;
        Some(Start {
            round: context.round,
            match_id: current.fixture.id,
            epoch: context.last_epoch.wrapping_add(stride) % EPOCH_NUMBERS,
            leader_watches,
            seats,
            players,
            saved: duel.save().ok()?,
            desynced: requests.iter().find(|&(_, &need)| need == Need::Resync).map(|(&id, _)| id),
        })
    }
}
