//! What the leader does: it sends the match to newcomers, and starts a leg when the players change.

use std::collections::BTreeMap;

use wormcast_relay::{PeerId, Roster, To, encode, limits};

use super::note::{Need, Note, Start};
use super::{Online, seating};
use crate::spec::Driver;

/// Times are in milliseconds. One who keeps the others waiting for so long is left behind. The
/// debt is forgiven at this share of the rate at which it grows.
const MOST_DEBT: f64 = 1100.0;
const FORGIVENESS: f64 = 0.25;

/// If the server has been silent for so long, it may be the leader that is late.
const OWN_STALL: f64 = 2.0 * limits::TICK as f64 + 50.0;

/// The first leg waits so long for those who are still loading.
const LOADING: f64 = 3000.0;

/// Each new leg is a jolt for everybody, so those that can wait are this far apart.
const LEG_SPACING: f64 = 700.0;

/// One who causes a leg is not heard again for so long, doubled each time up to the longest. After
/// twice the longest with no cause, that is forgotten.
const FIRST_REST: f64 = 400.0;
const LONGEST_REST: f64 = 15_000.0;

#[derive(Default)]
struct Conduct {
    debt: f64,
    rest: f64,
    rests_until: f64,
}

impl Conduct {
    fn make_rest(&mut self, now: f64) {
        let is_forgotten = now > self.rests_until + 2.0 * LONGEST_REST;
        self.rest =
            if is_forgotten { FIRST_REST } else { self.rest * 2.0 }.clamp(FIRST_REST, LONGEST_REST);
        self.rests_until = now + self.rest;
    }
}

#[derive(Default)]
pub struct Leadership {
    asked: BTreeMap<PeerId, Need>,
    conduct: BTreeMap<PeerId, Conduct>,
    /// Whether a leg has been sent, and has not come back yet.
    pub is_starting: bool,
    started_at: f64,
}

impl Online {
    pub(super) fn answer(&mut self, from: PeerId, has: Option<u64>, need: Need) {
        let conduct = self.leadership.conduct.entry(from).or_default();
        match &self.current {
            None => self.say(To::One(from), &Note::NoMatch),
            Some(current) if has == Some(current.id) => {
                self.leadership.asked.insert(from, need);
            }
            Some(current) if self.now >= conduct.rests_until => {
                conduct.make_rest(self.now);
                self.outgoing.add(To::One(from), current.id, current.spec.clone());
            }
            Some(_) => {}
        }
    }

    /// `passed` is the time since the last call.
    pub(super) fn lead(&mut self, roster: &Roster, passed: f64) {
        self.leadership.asked.retain(|&id, _| roster.member(id).is_some());
        self.leadership.conduct.retain(|&id, conduct| {
            roster.member(id).is_some() || self.now < conduct.rests_until + LONGEST_REST
        });
        if self.leadership.is_starting || self.is_waiting_for_loaders(roster) {
            return;
        }
        let late = self.too_late(passed);
        let Some(start) = self.next_leg(roster, &late) else { return };
        let note = Note::Start(Box::new(start));
        if encode(&note).len() < limits::MESSAGE - 64 {
            self.say(To::Everyone, &note);
            self.leadership.is_starting = true;
        } else {
            self.remark(
                None,
                "The map has changed too much to send. The host can start a new match",
            );
            self.current = None;
        }
        self.leadership.started_at = self.now;
    }

    fn is_waiting_for_loaders(&self, roster: &Roster) -> bool {
        let Some(current) = &self.current else { return true };
        let is_loading = |driver| {
            matches!(driver, Driver::Remote(id) if id != self.me
                && roster.member(id).is_some_and(|member| !member.is_away)
                && !self.leadership.asked.contains_key(&id))
        };
        current.leg.is_none()
            && self.now < current.loaded_at + LOADING
            && current.first_seats.iter().any(|seat| is_loading(seat.driver))
    }

    /// The players who have kept the rest waiting too long.
    fn too_late(&mut self, passed: f64) -> Vec<PeerId> {
        let Some(leg) = self.leg() else { return Vec::new() };
        let is_own_fault = self.now - self.channel.heard_at > OWN_STALL;
        let laggards = if is_own_fault { Vec::new() } else { leg.laggards() };
        let mut late = Vec::new();
        for player in leg.players.clone() {
            let conduct = self.leadership.conduct.entry(player).or_default();
            let rate = if laggards.contains(&player) { 1.0 } else { -FORGIVENESS };
            conduct.debt = (conduct.debt + passed.min(OWN_STALL) * rate).max(0.0);
            if conduct.debt > MOST_DEBT {
                conduct.debt = 0.0;
                conduct.make_rest(self.now);
                late.push(player);
            }
        }
        late
    }

    /// The start of another leg, if one is called for.
    fn next_leg(&mut self, roster: &Roster, late: &[PeerId]) -> Option<Start> {
        let current = self.current.as_ref()?;
        let leg = current.leg.as_ref();
        let playing = leg.map_or(&[][..], |leg| &leg.players);
        let can_play = |id: PeerId| {
            let is_here = roster.member(id).is_some_and(|member| !member.is_away);
            is_here && !late.contains(&id) && !self.choice_of(id).watches
        };
        let is_broken = playing.first() != Some(&self.me)
            || playing[1..].iter().any(|&player| !can_play(player));
        let is_rested = |id: &PeerId| {
            leg.is_none()
                || self.leadership.conduct.get(id).is_none_or(|own| self.now >= own.rests_until)
        };
        let heard: Vec<_> = self
            .leadership
            .asked
            .iter()
            .filter(|(id, _)| is_rested(id))
            .map(|(&id, &need)| (id, need))
            .collect();
        let may_jolt = self.now >= self.leadership.started_at + LEG_SPACING;
        if !is_broken && (heard.is_empty() || !may_jolt) {
            return None;
        }

        let mut duel = leg.map_or(&current.fresh, |leg| leg.scene().confirmed).clone();
        let mut seats = leg.map_or(&current.first_seats, |leg| &leg.seats).clone();
        let mut players = vec![self.me];
        for member in &roster.members {
            let id = member.id;
            let is_ready =
                id == self.me || playing.contains(&id) || heard.iter().any(|ask| ask.0 == id);
            let is_seated = is_ready
                && can_play(id)
                && seating::seat(member, self.choice_of(id), &mut seats, &mut duel, roster);
            if is_seated && id != self.me {
                players.push(id);
            }
        }
        let is_same = leg.is_some_and(|leg| leg.players == players && leg.seats == seats);
        let is_wanted = !is_same || heard.iter().any(|ask| ask.1 != Need::Seat);
        for (id, _) in &heard {
            self.leadership.asked.remove(id);
            if is_wanted {
                self.leadership.conduct.entry(*id).or_default().make_rest(self.now);
            }
        }
        if !is_wanted {
            return None;
        }
        Some(Start {
            match_id: current.id,
            leg: self.last_leg.wrapping_add(1),
            seats,
            players,
            saved: duel.save().ok()?,
            mends: heard.iter().find(|ask| ask.1 == Need::Mending).map(|ask| ask.0),
        })
    }
}
