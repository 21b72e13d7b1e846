//! Who leads: whoever holds the latest state of the match, and of those the longest present.

use crate::identity::PeerId;
use crate::limits;
use crate::protocol::Progress;

/// States whose ages differ by no more than this many seconds are as good as each other.
const MARGIN: u32 = 2;

/// A leader has so many milliseconds to load a match that somebody else holds.
const LOADING: u64 = 2000;

/// Somebody in the room.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub id: PeerId,
    pub progress: Progress,
    pub is_away: bool,
}

#[derive(Default)]
pub struct Lead {
    leader: Option<PeerId>,
    /// The most that the server has been told by those whom it believes.
    furthest: Progress,
    /// Until then it believes anybody, as it has lost what it knew.
    believing_until: u64,
    /// Since when the leader has lacked a match that another holds.
    lacking_since: Option<u64>,
}

impl Lead {
    /// For a room that was restored from a member's record at the time `now`.
    pub fn recovering(now: u64) -> Self {
        Self { believing_until: now + limits::RECOVERY, ..Self::default() }
    }

    pub fn leader(&self) -> Option<PeerId> {
        self.leader
    }

    pub fn round(&self) -> u32 {
        self.furthest.round
    }

    pub fn believe(&mut self, progress: Progress) {
        self.furthest = self.furthest.max(progress);
    }

    /// Returns the age of a state of the latest match.
    pub fn seconds(&self, progress: Progress) -> Option<u32> {
        progress.seconds.filter(|_| progress.round == self.furthest.round)
    }

    /// Gives a newcomer the lead if it holds a later state than the leader, who is among `others`.
    pub fn arrive(&mut self, newcomer: Candidate, others: &[Candidate], now: u64) {
        if now < self.believing_until {
            self.believe(newcomer.progress);
        }
        // One who comes back has missed things, so does not keep the lead.
        self.leader.take_if(|leader| *leader == newcomer.id);
        let leader = others.iter().find(|other| Some(other.id) == self.leader);
        let claimed = self.seconds(newcomer.progress);
        let is_credible = claimed <= with_margin(self.furthest.seconds);
        let leaders = leader.map(|leader| with_margin(self.seconds(leader.progress)));
        if is_credible && leaders.is_some_and(|leaders| claimed > leaders) {
            self.leader = Some(newcomer.id);
        }
    }

    /// Keeps the leader, unless it has gone, is silent, or cannot get the match.
    pub fn elect(&mut self, all: &[Candidate], now: u64) {
        let is_anybody_present = all.iter().any(|candidate| !candidate.is_away);
        let eligible = || all.iter().filter(|candidate| !(candidate.is_away && is_anybody_present));
        let holder = eligible().find(|candidate| Some(candidate.id) == self.leader);
        if let Some(holder) = holder {
            self.believe(holder.progress);
        }
        let best = eligible().filter_map(|candidate| self.seconds(candidate.progress)).max();
        let is_lacking =
            best.is_some() && holder.is_some_and(|holder| self.seconds(holder.progress).is_none());
        self.lacking_since = self.lacking_since.or(Some(now)).filter(|_| is_lacking);
        if holder.is_none() || self.lacking_since.is_some_and(|since| now > since + LOADING) {
            let heir = eligible().find(|heir| with_margin(self.seconds(heir.progress)) >= best);
            self.leader = heir.map(|heir| heir.id);
            self.lacking_since = None;
            self.believe(heir.map(|heir| heir.progress).unwrap_or_default());
        }
    }
}

fn with_margin(seconds: Option<u32>) -> Option<u32> {
    seconds.map(|seconds| seconds.saturating_add(MARGIN))
}
