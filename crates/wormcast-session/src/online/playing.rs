//! A client's work in each frame.

use wormcast_duel::{Duel, Input};
use wormcast_relay::{Roster, To, Up, encode, limits};

use super::client::Online;
use super::connection::Connection;
use super::leader::Context;
use super::note::{Need, Note};
use crate::spec::Played;

/// The bytes left free in a message for what the relay wraps it in.
const ENVELOPE_BYTES: usize = 64;

/// The milliseconds between requests to the leader.
const REQUEST_INTERVAL: f64 = 1000.0;

/// A match is called off if nobody has sent the leader its kit for so many milliseconds.
const KIT_TIMEOUT: f64 = 10_000.0;

impl Online {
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
        let elapsed = now - std::mem::replace(&mut self.frame_at, now);
        self.now = self.now.max(now);
        self.channel.poll(now);
        let is_in = self.connection() == Connection::Open && !self.is_arriving;
        let Some(roster) = self.roster.clone().filter(|_| is_in) else { return Vec::new() };
        let epoch = self.current.as_mut().and_then(|current| current.epoch.as_mut());
        let progress = epoch
            .filter(|epoch| !epoch.has_missed_inputs)
            .map(|epoch| epoch.advance(now, buttons, confirm));
        let progress = progress.unwrap_or_default();
        for note in &progress.notes {
            self.send(To::Others, note);
        }
        self.report_progress();
        self.keep_office_open();
        self.exchange_kits(&roster);
        if self.resend_at.take_if(|at| now >= *at).is_some() {
            self.resend();
        }
        if let Some(need) = self.need(&roster).filter(|_| now >= self.next_request_at) {
            self.next_request_at = now + REQUEST_INTERVAL;
            self.send(To::One(roster.leader), &Note::Ask(self.match_id(), need));
        }
        if roster.leader == self.me {
            self.lead(&roster, elapsed);
        }
        progress.played
    }

    fn report_progress(&mut self) {
        let progress = self.progress();
        if std::mem::replace(&mut self.reported, progress) != progress {
            self.channel.send(&Up::Progress(progress));
        }
    }

    /// Sends again what may have been lost with the last connection.
    fn resend(&mut self) {
        for remark in self.chat.pending.clone() {
            let number = remark.source.map_or(0, |source| source.1);
            self.send(To::Everyone, &Note::Chat(number, remark.text));
        }
        if let Some((round, fixture)) = self.call.clone() {
            self.send(To::Everyone, &Note::Round(round, fixture));
        }
    }

    fn need(&self, roster: &Roster) -> Option<Need> {
        let Some(current) = &self.current else {
            return (roster.is_playing && roster.round == self.round).then_some(Need::State);
        };
        match &current.epoch {
            None => current.initial.is_some().then_some(Need::State),
            Some(epoch) if epoch.has_missed_inputs || self.is_renamed => Some(Need::State),
            Some(epoch) if epoch.is_desynced() => Some(Need::Resync),
            Some(epoch) => (!epoch.controls_a_worm() && !self.choice.watches).then_some(Need::Seat),
        }
    }

    /// As the leader, starts a new epoch if one is needed.
    fn lead(&mut self, roster: &Roster, elapsed: f64) {
        self.leader.forget_departed(roster, self.now);
        let Some(current) = &mut self.current else { return };
        let is_sending =
            self.outgoing.progress().is_some_and(|(kit, _)| kit == current.fixture.kit);
        if is_sending || self.incoming.is_some() {
            current.loaded_at = self.now;
        }
        let lacks_kit = current.initial.is_none() && !current.fixture.has_begun;
        if lacks_kit && self.call.is_none() && self.now > current.loaded_at + KIT_TIMEOUT {
            return self.call_round(None);
        }
        let context = Context {
            me: self.me,
            roster,
            people: &self.people,
            round: self.round,
            current,
            last_epoch: self.last_epoch,
            now: self.now,
            elapsed,
            server_silence: self.now - self.channel.received_at,
        };
        let Some(start) = self.leader.update(&context) else { return };
        let bytes = encode(&Note::Start(Box::new(start)));
        self.leader.is_starting = true;
        if bytes.len() < limits::MESSAGE - ENVELOPE_BYTES {
            self.channel.send(&Up::Send(To::Everyone, bytes));
        } else {
            self.chat("The map has changed too much to send, so this match must end");
            self.call_round(None);
        }
    }
}
