//! All of a server's rooms, and the limits on their number.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use wormcast_relay::{Line, Refusal, Room, Visit, limits};

use crate::Options;
use crate::connection::Outbox;

/// Each has a lock of its own, so that no room waits for another.
pub type Shared = Arc<Mutex<Room<Outbox>>>;

pub struct Rooms {
    options: Options,
    started: Instant,
    visits: AtomicU64,
    by_code: Mutex<HashMap<String, Shared>>,
    /// How many connections each address has.
    addresses: Mutex<HashMap<IpAddr, usize>>,
}

/// Counts a connection against its address for as long as it lives.
pub struct Pass<'a>(&'a Rooms, IpAddr);

/// Nothing is left half changed by a panic, so one task's need not end the others.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Rooms {
    pub fn new(options: Options) -> Self {
        // Clients tell a new visit from an old one by its number, across a restart too.
        let first_visit = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        Self {
            options,
            started: Instant::now(),
            visits: first_visit.into(),
            by_code: Mutex::default(),
            addresses: Mutex::default(),
        }
    }

    pub fn now(&self) -> u64 {
        self.started.elapsed().as_millis() as u64
    }

    pub fn log(&self, line: &str) {
        (self.options.log)(line);
    }

    /// The rooms and the connections.
    pub fn counts(&self) -> [usize; 2] {
        let rooms = lock(&self.by_code).len();
        [rooms, lock(&self.addresses).values().sum()]
    }

    /// A proxy on this machine speaks for everybody, so its address has no limit.
    pub fn pass(&self, address: IpAddr) -> Option<Pass<'_>> {
        let mut addresses = lock(&self.addresses);
        let count = addresses.get(&address).copied().unwrap_or(0);
        if count >= self.options.per_address && !address.to_canonical().is_loopback() {
            return None;
        }
        addresses.insert(address, count + 1);
        Some(Pass(self, address))
    }

    /// Puts a client in the room with this code, which is made if need be. Gives its name too.
    pub fn join(
        &self,
        code: &str,
        hello: &[u8],
        outbox: Outbox,
    ) -> Option<(Shared, Visit, String)> {
        // This is held throughout, so that an empty room is not forgotten while somebody enters it.
        let mut by_code = lock(&self.by_code);
        if by_code.len() >= self.options.rooms && !by_code.contains_key(code) {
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

    pub async fn shut_down(&self, patience: Duration) {
        for (_, room) in lock(&self.by_code).drain() {
            lock(&room).close(Refusal::ShuttingDown);
        }
        let deadline = Instant::now() + patience;
        while self.counts()[1] > 0 && Instant::now() < deadline {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        self.log("stopped");
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        let mut addresses = lock(&self.0.addresses);
        if let Some(count @ 2..) = addresses.remove(&self.1) {
            addresses.insert(self.1, count - 1);
        }
    }
}

#[test]
fn an_address_has_only_so_many_connections_unless_it_is_this_machine_s() {
    let rooms = Rooms::new(Options { per_address: 2, ..Options::default() });
    let [far, near] = [[192, 0, 2, 1], [127, 0, 0, 1]].map(IpAddr::from);
    let mut passes = vec![rooms.pass(far), rooms.pass(far)];
    assert!(passes.iter().all(Option::is_some) && rooms.pass(far).is_none());
    assert!([(); 3].map(|()| rooms.pass(near)).iter().all(Option::is_some));
    passes.pop();
    assert!(rooms.pass(far).is_some());
}
