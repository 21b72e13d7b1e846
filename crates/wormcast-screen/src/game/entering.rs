//! Finding, making and entering a room.

use wormcast_duel::{Mode, Terms};
use wormcast_session::{Entry, Kit, Link, LinkError, Memory, Online, Plan, Role, Site, Visitor};

use super::actions::LobbyAction;
use super::lobby::Lobby;
use super::page::Page;
use super::question::{Intent, Topic};
use super::state::{Game, Session};
use super::visit::Visit;
use crate::host::Request;
use crate::kept::{Errand, ROOM_KITS};

/// Play now starts a match of so many worms, whose bots give way to people.
const WORMS_AT_ONCE: usize = 4;

impl Game {
    /// Shows the public rooms. A window must first be told where they are.
    pub(super) fn go_online(&mut self) {
        match self.network.as_ref().and_then(|network| network.page.clone()) {
            Some(page) => self.go_to(&page),
            None => self.ask(Topic::Address, self.settings.server.clone()),
        }
    }

    /// Joins the room of a link, or shows the rooms at a site's address.
    pub(super) fn go_to(&mut self, address: &str) {
        let Some(network) = &self.network else { return };
        match (Link::parse(address), Site::new(address, network.server.as_deref())) {
            (Ok(link), _) => self.join(link),
            (Err(LinkError::NoRoom), Ok(site)) => {
                self.leave_match();
                self.session = Session::Lobby(Box::new(Lobby::new(site)));
                self.show_only(Some(Page::Lobby));
            }
            (Err(error), _) => self.refuse_link(error),
        }
    }

    pub fn refuse_link(&mut self, error: LinkError) {
        if error == LinkError::Code && self.scene().is_none() && self.online().is_none() {
            self.leave_match();
            self.show_only(Some(Page::BrokenLink));
        } else {
            self.say(format!("Sorry, {error}"));
        }
    }

    pub(super) fn work_lobby(&mut self, action: LobbyAction) {
        let (Session::Lobby(lobby), Some(network)) = (&mut self.session, &self.network) else {
            return;
        };
        let fresh = lobby.list.site().new_room((network.secret)());
        lobby.is_eager = action == LobbyAction::PlayNow && lobby.list.rooms().is_none();
        let (link, intent) = match action {
            LobbyAction::More => return lobby.show_more(),
            LobbyAction::PlayNow if lobby.is_eager => return,
            LobbyAction::PlayNow => match lobby.list.best() {
                None => (Some(fresh), Intent::PlayNow),
                best => (best, Intent::Join),
            },
            LobbyAction::MakeRoom => (Some(fresh), Intent::Make),
            LobbyAction::Join(slot) => (lobby.link_in(slot), Intent::Join),
        };
        if let Some(link) = link {
            self.ask(Topic::OwnName(link, intent), self.settings.name.clone());
        }
    }

    pub fn join(&mut self, link: Link) {
        if self.link() == Some(&link) {
            return;
        }
        // A match goes on waiting until the question is answered, since that can be cancelled.
        match (self.is_in_match(), self.online()) {
            (true, Some(_)) => {}
            (true, None) => self.show_only(Some(Page::Pause)),
            (false, _) if self.memory_of(&link).is_some() => return self.enter(link, Intent::Join),
            (false, _) => self.leave_match(),
        }
        self.ask(Topic::OwnName(link, Intent::Join), self.settings.name.clone());
    }

    fn memory_of(&self, link: &Link) -> Option<Memory> {
        Memory::from_bytes(&self.network.as_ref()?.store.recall(link.code())?)
    }

    pub(super) fn enter(&mut self, link: Link, intent: Intent) {
        let Some(store) = self.network.as_ref().map(|network| network.store.clone()) else {
            return;
        };
        if self.online().is_some_and(|online| online.link().is_same_room(&link)) {
            self.store_room();
        } else {
            self.leave_match();
        }
        let entry = match intent {
            Intent::Join => self.memory_of(&link).map_or(Entry::Join, Entry::Return),
            Intent::Make => self.founding(),
            Intent::PlayNow => Entry::Make(self.open_plan(), Kit::plain()),
        };
        let name = self.settings.name.clone();
        let visitor = Visitor { secret: store.device_secret(), name, role: Role::Player };
        let own_map = self.choices.own_map.as_ref();
        let own_map = own_map.map(|own| (own.name.clone(), own.snapshot.terrain.clone()));
        let mut visit = Visit::new(Online::new(link, visitor, entry), store, own_map);
        visit.is_eager = intent == Intent::PlayNow;
        visit.awaits_kits = self.remembering.keeps_maps && visit.online.lacks_a_kit();
        if visit.awaits_kits {
            self.ask_host(Request::Maps(Errand::Read(ROOM_KITS.to_owned())));
        }
        self.session = Session::Online(Box::new(visit));
        self.show_only(Some(Page::Room));
    }

    /// Returns a new room's settings, which are those of this person's own matches.
    fn founding(&mut self) -> Entry {
        let map = self.choices.own_map_in_use().map(|own| &own.snapshot.terrain);
        match Kit::new(&self.choices.rules, map) {
            Ok(kit) => Entry::Make(self.choices.plan(), kit),
            Err(why) => {
                self.say(format!("Sorry, {why}"));
                self.choices.give_up_own_map();
                let kit = Kit::new(&self.choices.rules, None).unwrap_or_else(|_| Kit::plain());
                Entry::Make(self.choices.plan(), kit)
            }
        }
    }

    /// Returns a plan for strangers: a deathmatch, which anybody can join at any moment.
    fn open_plan(&self) -> Plan {
        let goal = Some(Mode::Deathmatch.usual_goal(&self.choices.rules));
        Plan {
            terms: Terms { goal, ground_falls: true, ..Terms::ENDLESS },
            bots: WORMS_AT_ONCE,
            bots_give_way: true,
            strength: self.choices.plan().strength,
            ..Plan::default()
        }
    }

    /// The room that this person is in, or has been invited to.
    pub fn link(&self) -> Option<&Link> {
        match self.question.as_ref().map(|question| &question.topic) {
            Some(Topic::OwnName(link, Intent::Join)) => Some(link),
            _ => self.online().map(Online::link),
        }
    }
}
