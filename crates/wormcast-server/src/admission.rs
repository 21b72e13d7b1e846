//! Counts every connection from the moment that it is accepted, so that open files never run out.
//!
//! A connection starts as HTTP, and may then enter a room. Rooms cannot take all the open files,
//! and HTTP connections give way to newer ones, so a full server still answers and says why.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::{Notify, oneshot};
use tokio::time::timeout;
use wormcast_relay::{Refusal, limits};

use crate::lock::lock;
use crate::log::Log;
use crate::visitor::Visitor;

const MOST_MEMBERS: usize = limits::ROOMS * limits::PEOPLE;

/// The most HTTP connections, and the number that there is space for even when rooms are full.
const MOST_HTTP: usize = 2048;
const RESERVED_HTTP: usize = 24;

/// An HTTP connection holds a socket, and perhaps one of the site's files.
const FILES_PER_HTTP: usize = 2;

/// For the standard streams, the listener, the runtime, and sockets that are opening or closing.
const SPARE_FILES: usize = 24;

/// The open files that it takes to reach every other limit.
pub const FILES_WANTED: usize = MOST_MEMBERS + MOST_HTTP * FILES_PER_HTTP + SPARE_FILES;

/// A browser opens so many connections to load the site.
const HTTP_PER_MEMBER: usize = 6;

/// No connection gives way before it has had so long to be served.
const GRACE: Duration = Duration::from_millis(250);

pub struct Admission {
    /// The open files that connections may hold.
    files: usize,
    per_visitor: usize,
    counts: Mutex<Counts>,
    freed: Notify,
}

#[derive(Default)]
struct Counts {
    last_id: u64,
    http: Tally,
    members: Tally,
    /// The HTTP connections that have not been told to give way, by id.
    evictable: BTreeMap<u64, Evictable>,
}

struct Evictable {
    peer: SocketAddr,
    visitor: Option<Visitor>,
    accepted_at: Instant,
    has_sent_request: bool,
    evict: oneshot::Sender<()>,
}

/// A number of connections, in all and for each visitor. A proxy's are no visitor's.
#[derive(Default)]
struct Tally {
    total: usize,
    by_visitor: HashMap<Visitor, usize>,
}

/// Counts one connection for as long as it lives.
pub struct Pass {
    admission: Arc<Admission>,
    id: u64,
    visitor: Option<Visitor>,
    is_member: bool,
}

impl Admission {
    pub fn new(open_files: usize, per_visitor: usize) -> Arc<Self> {
        let files = open_files.saturating_sub(SPARE_FILES).max(FILES_PER_HTTP);
        Arc::new(Self { files, per_visitor, counts: Mutex::default(), freed: Notify::new() })
    }

    /// The connections to rooms that there are files for.
    pub fn most_members(&self) -> usize {
        self.files.saturating_sub(RESERVED_HTTP * FILES_PER_HTTP).min(MOST_MEMBERS)
    }

    /// The connections to rooms.
    pub fn members(&self) -> usize {
        lock(&self.counts).members.total
    }

    /// Counts a new connection, once there is space. Returns `None` if its visitor has too many.
    /// The receiver gets a value if the connection must close to make space for another.
    pub async fn admit(
        self: &Arc<Self>,
        peer: SocketAddr,
        visitor: Option<Visitor>,
        log: &Log,
    ) -> Option<(Pass, oneshot::Receiver<()>)> {
        let most = self.per_visitor.max(1).saturating_mul(HTTP_PER_MEMBER);
        if lock(&self.counts).http.of(visitor).is_some_and(|count| count >= most) {
            return None;
        }
        while !self.has_space() {
            let freed = self.freed.notified();
            let evicted = lock(&self.counts).evict_one();
            if let Some(peer) = evicted {
                log.dropped(peer, "closed to make space, as the server has too many connections");
            }
            let _ = timeout(GRACE / 10, freed).await;
        }
        let (evict, evicted) = oneshot::channel();
        let mut counts = lock(&self.counts);
        counts.last_id += 1;
        let (id, accepted_at) = (counts.last_id, Instant::now());
        counts.http.add(visitor);
        let evictable = Evictable { peer, visitor, accepted_at, has_sent_request: false, evict };
        counts.evictable.insert(id, evictable);
        Some((Pass { admission: self.clone(), id, visitor, is_member: false }, evicted))
    }

    fn has_space(&self) -> bool {
        let counts = lock(&self.counts);
        counts.http.total < MOST_HTTP
            && counts.members.total + (counts.http.total + 1) * FILES_PER_HTTP <= self.files
    }
}

impl Counts {
    /// Chooses a connection of the visitor who has most: a silent one if it can, and the oldest.
    fn evict_one(&mut self) -> Option<SocketAddr> {
        let (&id, chosen) = self.evictable.iter().max_by_key(|&(id, connection)| {
            let siblings = self.http.of(connection.visitor).unwrap_or(1);
            (siblings, !connection.has_sent_request, Reverse(id))
        })?;
        if chosen.accepted_at.elapsed() < GRACE {
            return None;
        }
        let chosen = self.evictable.remove(&id)?;
        chosen.evict.send(()).ok().map(|()| chosen.peer)
    }
}

impl Tally {
    fn of(&self, visitor: Option<Visitor>) -> Option<usize> {
        visitor.map(|visitor| self.by_visitor.get(&visitor).copied().unwrap_or(0))
    }

    fn add(&mut self, visitor: Option<Visitor>) {
        self.total += 1;
        if let Some(visitor) = visitor {
            *self.by_visitor.entry(visitor).or_default() += 1;
        }
    }

    fn remove(&mut self, visitor: Option<Visitor>) {
        self.total -= 1;
        if let Some(visitor) = visitor
            && let Some(count @ 2..) = self.by_visitor.remove(&visitor)
        {
            self.by_visitor.insert(visitor, count - 1);
        }
    }
}

impl Pass {
    /// Whom it counts against, unless it comes from this machine or a proxy.
    pub fn visitor(&self) -> Option<Visitor> {
        self.visitor
    }

    pub fn note_request(&self) {
        if let Some(connection) = lock(&self.admission.counts).evictable.get_mut(&self.id) {
            connection.has_sent_request = true;
        }
    }

    /// From now on it counts as a connection to a room, against the visitor that a proxy has
    /// `forwarded`, if any. It no longer gives way to others.
    pub fn enter_room(&mut self, forwarded: Option<Visitor>) -> Result<(), Refusal> {
        let admission = &self.admission;
        let visitor = self.visitor.or(forwarded);
        let mut counts = lock(&admission.counts);
        if counts.members.of(visitor).is_some_and(|count| count >= admission.per_visitor) {
            return Err(Refusal::TooManyConnections);
        }
        if counts.members.total >= admission.most_members() {
            return Err(Refusal::ServerFull);
        }
        counts.evictable.remove(&self.id);
        counts.http.remove(self.visitor);
        counts.members.add(visitor);
        (self.visitor, self.is_member) = (visitor, true);
        admission.freed.notify_waiters();
        Ok(())
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut counts = lock(&self.admission.counts);
        counts.evictable.remove(&self.id);
        let tally = if self.is_member { &mut counts.members } else { &mut counts.http };
        tally.remove(self.visitor);
        self.admission.freed.notify_waiters();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn admit(admission: &Arc<Admission>, host: u8) -> Option<(Pass, oneshot::Receiver<()>)> {
        let peer = SocketAddr::from(([192, 0, 2, host], 1));
        admission.admit(peer, Some(Visitor::at(peer.ip())), &Log::new(|_| {})).await
    }

    #[tokio::test]
    async fn a_visitor_s_connections_count_before_they_send_anything() {
        let admission = Admission::new(FILES_WANTED, 1);
        let mut passes = Vec::new();
        for _ in 0..HTTP_PER_MEMBER {
            passes.push(admit(&admission, 1).await.unwrap().0);
        }
        assert!(admit(&admission, 1).await.is_none() && admit(&admission, 2).await.is_some());
        assert_eq!(passes[0].enter_room(None), Ok(()));
        let claimed = Visitor::at([192, 0, 2, 9].into());
        assert_eq!(passes[1].enter_room(Some(claimed)), Err(Refusal::TooManyConnections));
        passes.remove(0);
        assert_eq!(passes[0].enter_room(None), Ok(()));
    }

    #[tokio::test]
    async fn the_busiest_visitor_s_silent_connection_gives_way_first() {
        let admission = Admission::new(SPARE_FILES + 3 * FILES_PER_HTTP, 64);
        let _lone = admit(&admission, 1).await.unwrap();
        let download = admit(&admission, 2).await.unwrap();
        download.0.note_request();
        let (silent, evicted) = admit(&admission, 2).await.unwrap();
        let gives_way = async {
            evicted.await.unwrap();
            drop(silent);
        };
        let both = async { tokio::join!(admit(&admission, 3), gives_way).0 };
        assert!(timeout(Duration::from_secs(20), both).await.unwrap().is_some());
        assert_eq!(lock(&admission.counts).evictable.len(), 2);
    }
}
