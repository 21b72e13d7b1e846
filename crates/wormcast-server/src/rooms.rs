//! All of a server's rooms, and the limit on their number.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use wormcast_relay::{Line, Refusal, Room, Visit, limits};

use crate::lock::lock;
use crate::outbox::Outbox;

/// Each has a lock of its own, so that no room waits for another.
pub type Shared = Arc<Mutex<Room<Outbox>>>;

pub struct Rooms {
    most: usize,
    started: Instant,
    visits: AtomicU64,
    by_code: Mutex<HashMap<String, Shared>>,
}

impl Rooms {
    pub fn new(most: usize) -> Self {
        // Clients tell a new visit from an old one by its number, across a restart too.
        let first_visit = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        Self {
            most,
            started: Instant::now(),
            visits: first_visit.into(),
            by_code: Mutex::default(),
        }
    }

    pub fn now(&self) -> u64 {
        self.started.elapsed().as_millis() as u64
    }

    pub fn count(&self) -> usize {
        lock(&self.by_code).len()
    }

    /// Puts a client in the room with this code, which is made if need be. Returns its name too.
    pub fn join(
        &self,
        code: &str,
        hello: &[u8],
        outbox: Outbox,
    ) -> Option<(Shared, Visit, String)> {
        // This is held throughout, so that an empty room is not forgotten while somebody enters it.
        let mut by_code = lock(&self.by_code);
        if by_code.len() >= self.most && !by_code.contains_key(code) {
            outbox.refuse(Refusal::ServerFull);
            return None;
        }
        let room = by_code.entry(code.to_owned());
        let room = room.or_insert_with(|| Arc::new(Mutex::new(Room::new(code))));
        let visit = self.visits.fetch_add(1, Ordering::Relaxed);
        let name = lock(room).join(visit, hello, outbox, self.now())?;
        Some((room.clone(), visit, name))
    }

    /// Ticks a share of the rooms at a time, so that their pings do not all go out together.
    pub async fn keep_ticking(&self) {
        const SHARES: u64 = 20;
        let mut interval = tokio::time::interval(Duration::from_millis(limits::TICK / SHARES));
        interval.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        for share in (0..SHARES).cycle() {
            interval.tick().await;
            lock(&self.by_code).retain(|code, room| {
                if code.bytes().map(u64::from).sum::<u64>() % SHARES != share {
                    return true;
                }
                let mut room = lock(room);
                room.tick(self.now());
                !room.is_empty()
            });
        }
    }

    /// Tells everybody that the server is shutting down.
    pub fn close(&self) {
        for (_, room) in lock(&self.by_code).drain() {
            lock(&room).close(Refusal::ShuttingDown);
        }
    }
}
