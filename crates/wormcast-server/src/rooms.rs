//! All of a server's rooms, and the limit on their number.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use wormcast_relay::{Line, Listed, Refusal, Room, Visit, limits};

use crate::lock::lock;
use crate::outbox::Outbox;

/// A room, with a lock of its own so that it waits for no other.
pub struct Shared {
    pub room: Mutex<Room<Outbox>>,
    /// What the log calls it, as whoever reads that must not learn its code.
    pub number: u64,
}

pub struct Rooms {
    most: usize,
    pub started: Instant,
    visits: AtomicU64,
    made: AtomicU64,
    by_code: Mutex<HashMap<String, Arc<Shared>>>,
}

impl Rooms {
    pub fn new(most: usize) -> Self {
        // Clients tell a new visit from an old one by its number, across a restart too.
        let first_visit = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        Self {
            most,
            started: Instant::now(),
            visits: first_visit.into(),
            made: 0.into(),
            by_code: Mutex::default(),
        }
    }

    pub fn now(&self) -> u64 {
        self.started.elapsed().as_millis() as u64
    }

    /// Returns how many have somebody in them.
    pub fn count(&self) -> usize {
        let by_code = lock(&self.by_code);
        by_code.values().filter(|shared| lock(&shared.room).empty_since().is_none()).count()
    }

    /// Returns the public ones, the busiest first.
    pub fn listed(&self) -> Vec<Listed> {
        let by_code = lock(&self.by_code);
        let all = by_code.iter().filter_map(|(code, shared)| lock(&shared.room).listed(code));
        let mut listed: Vec<_> = all.collect();
        listed.sort_by(|a, b| (Reverse(a.players), &a.code).cmp(&(Reverse(b.players), &b.code)));
        listed.truncate(limits::LISTED);
        listed
    }

    /// Puts a client in the room with this code, which it may make. Returns its name too.
    pub fn join(
        &self,
        code: &str,
        hello: &[u8],
        outbox: Outbox,
    ) -> Option<(Arc<Shared>, Visit, String)> {
        // This is held throughout, so that an empty room is not forgotten while somebody enters it.
        let mut by_code = lock(&self.by_code);
        let visit = self.visits.fetch_add(1, Ordering::Relaxed);
        if let Some(shared) = by_code.get(code) {
            let name = lock(&shared.room).join(visit, hello, outbox, self.now())?;
            return Some((shared.clone(), visit, name));
        }
        let is_full = by_code.len() >= self.most;
        let displaced = is_full.then(|| longest_empty(&by_code)).flatten();
        if is_full && displaced.is_none() {
            outbox.refuse(Refusal::ServerFull);
            return None;
        }
        let mut room = Room::default();
        let name = room.join(visit, hello, outbox, self.now())?;
        let number = self.made.fetch_add(1, Ordering::Relaxed) + 1;
        let shared = Arc::new(Shared { room: room.into(), number });
        displaced.map(|code| by_code.remove(&code));
        by_code.insert(code.to_owned(), shared.clone());
        Some((shared, visit, name))
    }

    /// Ticks a share of the rooms at a time, so that their pings do not all go out together.
    pub async fn keep_ticking(&self) {
        const SHARES: u64 = 20;
        let mut interval = tokio::time::interval(Duration::from_millis(limits::TICK / SHARES));
        interval.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        for share in (0..SHARES).cycle() {
            interval.tick().await;
            lock(&self.by_code).retain(|_, shared| {
                if shared.number % SHARES != share {
                    return true;
                }
                let mut room = lock(&shared.room);
                room.tick(self.now());
                !room.is_over(self.now())
            });
        }
    }

    /// Tells everybody that the server is shutting down.
    pub fn close(&self) {
        for (_, shared) in lock(&self.by_code).drain() {
            lock(&shared.room).close(Refusal::ShuttingDown);
        }
    }
}

fn longest_empty(by_code: &HashMap<String, Arc<Shared>>) -> Option<String> {
    let empty =
        by_code.iter().filter_map(|(code, shared)| Some((lock(&shared.room).empty_since()?, code)));
    empty.min().map(|(_, code)| code.clone())
}
