//! What a client knows of the others, which outlasts a short absence of theirs.

use std::collections::BTreeMap;

use wormcast_relay::{PeerId, Roster, limits};

use super::plan::Choice;

/// The milliseconds for which an absent person's worm and place are kept for them.
const KEPT: f64 = limits::HOST_GONE as f64;

struct Person {
    choice: Choice,
    seen_at: f64,
}

#[derive(Default)]
pub struct People(BTreeMap<PeerId, Person>);

impl People {
    /// Notes who is here, and forgets those who have been gone for long.
    pub fn follow(&mut self, roster: &Roster, now: f64) {
        self.0.retain(|_, person| now < person.seen_at + KEPT);
        for member in &roster.members {
            self.expect(member.id, now).seen_at = now;
        }
        while self.0.len() > limits::REMEMBERED {
            let oldest = self.0.iter().min_by(|a, b| a.1.seen_at.total_cmp(&b.1.seen_at));
            let Some((&id, _)) = oldest else { break };
            self.0.remove(&id);
        }
    }

    fn expect(&mut self, id: PeerId, now: f64) -> &mut Person {
        self.0.entry(id).or_insert(Person { choice: Choice::default(), seen_at: now })
    }

    /// Starts the wait for people who have worms in a match that this client has just joined.
    pub fn expect_all(&mut self, ids: impl Iterator<Item = PeerId>, now: f64) {
        ids.for_each(|id| _ = self.expect(id, now));
    }

    pub fn forget(&mut self, id: PeerId) {
        self.0.remove(&id);
    }

    /// Returns those who are here, or may soon be back.
    pub fn expected(&self) -> impl Iterator<Item = PeerId> {
        self.0.keys().copied()
    }

    /// Whether somebody's worm is to be kept for them.
    pub fn wants_worm(&self, id: PeerId) -> bool {
        self.0.get(&id).is_some_and(|person| !person.choice.watches)
    }

    pub fn choice_of(&self, id: PeerId) -> Choice {
        self.0.get(&id).map(|person| person.choice).unwrap_or_default()
    }

    pub fn choose(&mut self, id: PeerId, choice: Choice, now: f64) {
        self.expect(id, now).choice = choice;
    }
}
