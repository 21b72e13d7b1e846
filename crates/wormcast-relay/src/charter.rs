//! A server's copy of a room's record, and the rules for who may replace it.

use crate::identity::PeerId;
use crate::limits;
use crate::protocol::{HostState, Member};
use crate::record::{Edition, Record};

pub struct Charter {
    record: Record,
    /// Until then, a member's copy may rightly be newer than this one.
    recovering_until: u64,
    host_seen_at: u64,
    has_changed: bool,
}

impl Charter {
    /// Takes the record that the first to arrive has brought. The server started at the time 0.
    pub fn new(mut record: Record, visit: u64, now: u64) -> Self {
        let recovering_until = match record.edition.founded {
            // A program makes whichever room it is sent to, which may be one that a restart lost.
            0 if record.host_may_go => limits::RECOVERY,
            0 => 0,
            _ => now + limits::RECOVERY,
        };
        if record.edition.founded == 0 {
            record.edition = Edition { founded: visit.max(1), ..Edition::default() };
        }
        Self { record, recovering_until, host_seen_at: now, has_changed: false }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn is_recovering(&self, now: u64) -> bool {
        now < self.recovering_until
    }

    /// Returns whether the record has changed since the last call.
    pub fn take_has_changed(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// Takes the copy that somebody has arrived with, if it is newer and can be believed.
    pub fn merge(&mut self, from: PeerId, record: Record, now: u64) {
        if self.is_recovering(now) {
            self.replace_if_newer(record, now);
        } else {
            self.amend(from, record, now);
        }
    }

    /// Takes a change, if it is from the host.
    pub fn amend(&mut self, from: PeerId, record: Record, now: u64) {
        let [old, new] = [self.record.edition, record.edition];
        if from == self.record.host && (old.founded, old.term) == (new.founded, new.term) {
            self.replace_if_newer(record, now);
        }
    }

    fn replace_if_newer(&mut self, record: Record, now: u64) {
        if record.edition.is_newer_than(self.record.edition) {
            if record.host != self.record.host {
                self.host_seen_at = now;
            }
            self.record = record;
            self.has_changed = true;
        }
    }

    pub fn appoint(&mut self, host: PeerId, now: u64) {
        self.record.host = host;
        self.record.host_may_go = false;
        self.record.edition.term = self.record.edition.term.saturating_add(1);
        self.host_seen_at = now;
        self.has_changed = true;
    }

    /// Lets the next person who is present succeed `from`, if that is the host.
    pub fn resign(&mut self, from: PeerId) {
        self.record.host_may_go |= from == self.record.host;
    }

    /// Notes whether the host is among the `members`, and fills the office if it is vacant.
    pub fn follow_host<'a>(
        &mut self,
        mut members: impl Iterator<Item = &'a Member> + Clone,
        now: u64,
    ) {
        let Some(host) = members.clone().find(|member| member.id == self.record.host) else {
            let heir = members.find(|member| !member.is_away).filter(|_| self.record.host_may_go);
            if let Some(heir) = heir {
                self.appoint(heir.id, now);
                self.record.host_name.clone_from(&heir.name);
            }
            return;
        };
        self.recovering_until = self.recovering_until.min(now + limits::RECOVERY_WITH_HOST);
        if !host.is_away {
            self.host_seen_at = now;
        }
        if host.name != self.record.host_name {
            self.record.host_name.clone_from(&host.name);
            self.has_changed = true;
        }
    }

    pub fn host_state(&self, now: u64) -> HostState {
        match now.saturating_sub(self.host_seen_at) {
            ..limits::HOST_AWAY => HostState::Here,
            limits::HOST_GONE.. => HostState::Gone,
            _ => HostState::Away,
        }
    }
}
