//! A stay in a room: its client, and what this device stores of it.

use std::rc::Rc;

use wormcast::Terrain;
use wormcast_duel::Rules;
use wormcast_relay::{Member, PeerId, Refusal};
use wormcast_session::{Connection, Kit, MapKind, Online, Plan, Trouble, Wire};

use super::dial::turned;
use crate::kept::{Errand, Part, ROOM_KITS, Write};
use crate::options::RoomStore;

/// One who is alone in a match stores it every so many milliseconds, as nobody else has a copy.
const CHECKPOINT_PERIOD: f64 = 15_000.0;

pub struct Visit {
    pub online: Online,
    /// The id of the match that is being shown.
    pub shown: Option<u64>,
    /// Whether the room is yet to be made public, and its first match started.
    pub is_eager: bool,
    /// Whether the stored kits are being read. The client connects after that, so that it can say
    /// what it has.
    pub awaits_kits: bool,
    /// Whom the People page is about.
    chosen: Option<PeerId>,
    /// An own map that the host has turned away from, with its name.
    spare_map: Option<(String, Terrain)>,
    store: Rc<dyn RoomStore>,
    stored_revision: u32,
    stored_at: f64,
    stored_kits: Vec<Kit>,
}

impl Visit {
    pub fn new(
        online: Online,
        store: Rc<dyn RoomStore>,
        spare_map: Option<(String, Terrain)>,
    ) -> Self {
        Self {
            online,
            shown: None,
            is_eager: false,
            awaits_kits: false,
            chosen: None,
            spare_map,
            store,
            stored_revision: 0,
            stored_at: 0.0,
            stored_kits: Vec::new(),
        }
    }

    /// Stores the room as it is now.
    pub fn store(&mut self, now: f64) {
        (self.stored_revision, self.stored_at) = (self.online.revision(), now);
        if let Some(memory) = self.online.memory() {
            self.store.keep(self.online.link().code(), Some(&memory.to_bytes()));
        }
    }

    /// Stores whatever has changed. Returns an errand if that includes a kit.
    pub fn keep_up(&mut self, now: f64) -> Option<Errand> {
        let is_alone = self.online.roster().is_some_and(|roster| roster.members.len() == 1);
        let is_due = is_alone && self.shown.is_some() && now > self.stored_at + CHECKPOINT_PERIOD;
        if is_due || self.stored_revision != self.online.revision() {
            self.store(now);
        }
        let kits = self.online.kits();
        if kits.iter().all(|kit| self.stored_kits.contains(kit)) {
            return None;
        }
        self.stored_kits = kits.to_vec();
        let parts = kits.iter().map(|kit| Part::encoded(kit.bytes().clone())).collect();
        Some(Errand::Write(Write { id: ROOM_KITS.to_owned(), staying: 0, parts, card: None }))
    }

    pub fn take_kits(&mut self, parts: Vec<Vec<u8>>) {
        self.awaits_kits = false;
        self.stored_kits = parts.into_iter().filter_map(Kit::from_bytes).collect();
        self.stored_kits.iter().for_each(|kit| self.online.add_kit(kit.clone()));
    }

    /// Returns the last commands for the WebSocket.
    pub fn leave(self) -> Vec<Wire> {
        // What is stored then belongs to the tab that has taken this one's place.
        if self.online.connection() != Connection::Closed(Trouble::Refused(Refusal::Replaced)) {
            self.store.keep(self.online.link().code(), None);
        }
        self.online.leave()
    }

    fn others(&self) -> Vec<&Member> {
        let members = self.online.roster().into_iter().flat_map(|roster| &roster.members);
        members.filter(|member| member.id != self.online.me()).collect()
    }

    /// Returns whom the People page is about. If they leave, nobody takes their place unasked.
    pub fn chosen(&self) -> Option<&Member> {
        self.others().into_iter().find(|member| Some(member.id) == self.chosen)
    }

    /// Chooses the person who is `by` on in the list, or the first.
    pub fn choose_next(&mut self, by: isize) {
        let others = self.others();
        let place = others.iter().position(|member| Some(member.id) == self.chosen);
        let next = place.map_or(0, |place| turned(place, by, others.len()));
        self.chosen = others.get(next).map(|member| member.id);
    }

    /// Returns the own map that the host can choose, with its name.
    pub fn own_map(&self) -> Option<(String, Terrain)> {
        let in_use = self.online.plan().zip(self.online.kit());
        let in_use =
            in_use.and_then(|(plan, kit)| Some((plan.own_map_name.clone(), kit.map()?.clone())));
        in_use.or(self.spare_map.clone())
    }

    /// As the host, changes the plan, and any new `rules` or own `map`. An error is for the player.
    pub fn propose(
        &mut self,
        mut plan: Plan,
        rules: Option<&Rules>,
        map: Option<(String, Terrain)>,
    ) -> Result<(), String> {
        let is_own = plan.map == MapKind::Own;
        let was_own = self.online.plan().is_some_and(|plan| plan.map == MapKind::Own);
        if rules.is_none() && map.is_none() && is_own == was_own {
            self.online.propose(&plan, None);
            return Ok(());
        }
        let map = map.or(self.own_map());
        let in_use = map.as_ref().filter(|_| is_own);
        if is_own && in_use.is_none() {
            return Err("the room's map has not arrived. Wait, or choose another".to_owned());
        }
        let kit = Kit::new(rules.unwrap_or(&self.online.rules()), in_use.map(|map| &map.1))?;
        plan.own_map_name = in_use.map(|map| map.0.clone()).unwrap_or_default();
        self.online.propose(&plan, Some(kit));
        self.spare_map = map;
        Ok(())
    }
}
