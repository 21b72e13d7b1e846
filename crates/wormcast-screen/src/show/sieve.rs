//! Lets each event through once, however often its tick is played.

use std::mem::{Discriminant, discriminant};

use wormcast_duel::Event;
use wormcast_session::Played;

/// After a rollback, an event within so many ticks of one that was shown is taken for the same.
const DRIFT: u32 = 6;

/// No rollback goes back farther than so many ticks.
pub const MEMORY: u32 = 64;

/// An event's kind, and its worm or its kind of shot. Its place may change in a rollback.
type Likeness = (Discriminant<Event>, usize);

#[derive(Default)]
pub struct Sieve {
    /// The events of the ticks that stand, oldest first.
    shown: Vec<(u32, Likeness)>,
    /// Those that were shown, and whose ticks were then taken back.
    undone: Vec<(u32, Likeness)>,
}

impl Sieve {
    /// The events of a tick that have not been shown yet.
    pub fn fresh(&mut self, &Played { tick, ref events }: &Played) -> Vec<Event> {
        let standing = self.shown.partition_point(|shown| shown.0 < tick);
        self.undone.extend(self.shown.drain(standing..));
        self.undone.retain(|undone| undone.0 + DRIFT >= tick);
        self.shown.retain(|shown| shown.0 + MEMORY >= tick);
        let mut fresh = Vec::new();
        for &event in events {
            let like = (discriminant(&event), subject(event));
            let is_same = |&(then, other): &(u32, Likeness)| other == like && then <= tick + DRIFT;
            match self.undone.iter().position(is_same) {
                Some(place) => drop(self.undone.remove(place)),
                None => fresh.push(event),
            }
            self.shown.push((tick, like));
        }
        fresh
    }
}

fn subject(event: Event) -> usize {
    match event {
        Event::Flew { kind, .. } => kind,
        _ => event.worm().unwrap_or_default(),
    }
}

#[test]
fn a_replayed_tick_shows_only_what_is_new_in_it() {
    let mut sieve = Sieve::default();
    let mut fresh = |tick, events: &[Event]| sieve.fresh(&Played { tick, events: events.to_vec() });
    let blast = |x| Event::Blast { at: [x, 0], radius: 9.0 };
    let [jump, other_jump] = [0, 1].map(|worm| Event::Jumped { worm });
    assert_eq!(fresh(10, &[jump]), [jump]);
    assert_eq!(fresh(11, &[blast(5)]), [blast(5)]);
    assert_eq!(fresh(10, &[jump, other_jump]), [other_jump]);
    assert_eq!(fresh(11, &[]), []);
    assert_eq!(fresh(12, &[blast(7)]), []);
    assert_eq!(fresh(13, &[jump, blast(7)]), [jump, blast(7)]);
}
