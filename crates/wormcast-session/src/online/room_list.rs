//! A site's public rooms, kept up to date.

use wormcast_duel::MAX_WORMS;
use wormcast_relay::{Down, Listed, decode, limits, plain_text};

use super::connection::{Heard, Wire};
use super::link::{Link, Site};
use super::note::GAME_VERSION;

/// In milliseconds: between an answer and the next question, and the wait for an answer.
const REFRESH: f64 = 3000.0;
const TIMEOUT: f64 = 6000.0;

/// Asks a server for its public rooms, again and again.
pub struct RoomList {
    site: Site,
    rooms: Option<Vec<Listed>>,
    has_failed: bool,
    is_asking: bool,
    next_at: f64,
    wires: Vec<Wire>,
}

impl RoomList {
    /// It asks at the first [`advance`](Self::advance).
    pub fn new(site: Site) -> Self {
        let wires = Vec::new();
        Self { site, rooms: None, has_failed: false, is_asking: false, next_at: f64::MIN, wires }
    }

    /// Whose rooms they are.
    pub fn site(&self) -> &Site {
        &self.site
    }

    /// Those that this build can join, once the server has answered. Each keeps its place in the list.
    pub fn rooms(&self) -> Option<&[Listed]> {
        self.rooms.as_deref()
    }

    /// Whether no server has answered. It is not asked again.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Returns the link to one of the rooms.
    pub fn link(&self, room: &Listed) -> Option<Link> {
        self.site.room(&room.code, &room.key).ok()
    }

    /// Returns the busiest room that has a worm to spare, and of those one that is playing.
    pub fn best(&self) -> Option<Link> {
        let open = self.rooms()?.iter().filter(|room| room.players < MAX_WORMS);
        self.link(open.max_by_key(|room| (room.players, room.is_playing))?)
    }

    /// Asks, if that is due at the time `now`, in milliseconds.
    pub fn advance(&mut self, now: f64) {
        if now >= self.next_at && self.is_asking {
            self.hear(Heard::Closed, now);
        } else if now >= self.next_at && !self.has_failed {
            self.wires.push(Wire::Open(self.site.rooms()));
            (self.is_asking, self.next_at) = (true, now + TIMEOUT);
        }
    }

    /// Handles an event of the WebSocket.
    pub fn hear(&mut self, heard: Heard, now: f64) {
        if !self.is_asking || heard == Heard::Opened {
            return;
        }
        match (if let Heard::Message(bytes) = heard { decode(&bytes) } else { None }, &self.rooms) {
            (Some(Down::Rooms(rooms)), _) => self.take(rooms),
            (_, None) => self.has_failed = true,
            (_, Some(_)) => {}
        }
        self.wires.push(Wire::Close);
        (self.is_asking, self.next_at) = (false, now + REFRESH);
    }

    fn take(&mut self, mut rooms: Vec<Listed>) {
        rooms.truncate(limits::LISTED);
        rooms.retain(|room| room.game == GAME_VERSION && self.link(room).is_some());
        for room in &mut rooms {
            room.mode = plain_text(&room.mode, limits::LABEL);
            room.map = plain_text(&room.map, limits::LABEL);
        }
        let old = self.rooms().unwrap_or_default();
        let place = |room: &Listed| old.iter().position(|old| old.code == room.code);
        rooms.sort_by_key(|room| place(room).unwrap_or(usize::MAX));
        self.rooms = Some(rooms);
    }

    /// Returns the commands that the application must carry out on its WebSocket.
    pub fn take_wires(&mut self) -> Vec<Wire> {
        std::mem::take(&mut self.wires)
    }
}
