//! Entering a room, and keeping up with it.

use wormcast_session::{Connection, Heard, Link, Online};

use super::question::Topic;
use super::state::{Game, Page, Session};
use crate::host::{Request, Wish};

impl Game {
    /// Makes a room. A window must first be told where.
    pub(super) fn go_online(&mut self) {
        match self.network.as_ref().and_then(|network| network.page.clone()) {
            Some(page) => self.go_to(&page),
            None => self.ask(Topic::Address, self.settings.server.clone()),
        }
    }

    /// Joins the room of a link, or makes one at a site's address.
    pub(super) fn go_to(&mut self, address: &str) {
        let Some(network) = &self.network else { return };
        let link = match address.contains("#room=") {
            true => Link::parse(address),
            false => Link::to_new_room(address, network.server.as_deref(), (network.secret)()),
        };
        match link {
            Ok(link) => self.join(link),
            Err(error) => self.say(format!("Sorry, {error}")),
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
            (false, _) => self.leave_match(),
        }
        self.ask(Topic::OwnName(link), self.settings.name.clone());
    }

    pub(super) fn connect(&mut self, link: Link) {
        let Some(network) = &self.network else { return };
        self.session =
            Session::Online(Box::new(Online::new(link, network.token, &self.settings.name)), None);
        self.show_only(Some(Page::Room));
    }

    pub fn link(&self) -> Option<&Link> {
        match self.question.as_ref().map(|question| &question.topic) {
            Some(Topic::OwnName(link)) => Some(link),
            _ => self.online().map(Online::link),
        }
    }

    pub fn hear(&mut self, heard: Heard, now: f64) {
        if let Session::Online(online, _) = &mut self.session {
            online.hear(heard, now);
        }
        self.follow_room();
    }

    /// Passes on what has been chosen in the menus.
    pub(super) fn tell_room(&mut self) {
        let Session::Online(online, _) = &mut self.session else { return };
        online.choose(self.choices.own_choice(online.rules()));
        if online.is_host() {
            online.propose(self.choices.plan());
        } else if let Some(plan) = online.plan() {
            self.choices.adopt(plan);
        }
    }

    /// Shows the match that has begun, or the room once there is none.
    pub(super) fn follow_room(&mut self) {
        let Session::Online(online, shown) = &mut self.session else { return };
        self.wishes
            .extend(online.take_wires().into_iter().map(|wire| Wish::Host(Request::Wire(wire))));
        let is_closed = matches!(online.connection(), Connection::Closed(_));
        let playing = online.scene().and(online.match_id());
        let has_changed = std::mem::replace(shown, playing) != playing;
        if is_closed {
            self.question = None;
            self.has_shown_result = true;
            if !matches!(self.pages[..], [(Page::Room, _)]) {
                self.show_only(Some(Page::Room));
                self.deaf_to_presses = super::flow::QUIET_TICKS;
            }
        } else if has_changed {
            self.begin_showing();
            self.pages.extend(playing.is_none().then_some((Page::Room, 0)));
        }
    }
}
