//! Starting, playing and ending matches.

use wormcast_session::{Driver, Local, MatchSpec, Wire};

use super::choices::{OwnMap, SANDBOX_MAP};
use super::page::Page;
use super::state::{Game, Session};
use crate::host::{Request, Wish};
use crate::kept::Snapshot;
use crate::show::Presenter;

impl Game {
    /// The menus' own time. A match has its session's.
    pub fn tick(&mut self) {
        self.menus.tick();
        if self.scene().is_none() {
            self.backdrop.tick(&mut self.choices);
        }
    }

    /// Plays any match up to the time `now`. Only an online one goes on unseen, or under a menu.
    pub fn advance(&mut self, now: f64, is_seen: bool) {
        self.now = now;
        let touchpad = self.touchpad();
        let people = self.people();
        let is_paused = !is_seen || !(self.menus.are_closed() || self.has_shown_result);
        let aims_by_mouse = self.aims_by_mouse();
        let mouse = self.controls.mouse().filter(|_| aims_by_mouse && self.menus.are_closed());
        let pointing =
            mouse.zip(self.scene()).and_then(|(at, scene)| self.presenter.way_to(scene, at));
        let Self { session, controls, settings, presenter, .. } = self;
        let mut buttons = || {
            let mut inputs =
                controls.take_inputs(settings, people.max(1), &touchpad, aims_by_mouse);
            inputs[0] = pointing.map_or(inputs[0], |way| inputs[0].pointed(way));
            inputs
        };
        let played = match session {
            Session::None => return,
            Session::Local(local) if is_paused => return local.pause(now),
            Session::Local(local) => local.advance(now, buttons, |duel| presenter.keep(duel)),
            Session::Lobby(lobby) => {
                lobby.list.advance(now);
                Vec::new()
            }
            Session::Online(visit) if visit.awaits_kits => return,
            Session::Online(visit) => {
                visit.online.advance(now, |_, _| buttons()[0], |duel| presenter.keep(duel))
            }
        };
        self.follow_room();
        let Some(scene) = self.session.scene() else { return };
        let sounds = self.presenter.take(scene, &played).into_iter().filter(|_| is_seen);
        self.wishes.extend(sounds.map(|sound| Wish::Host(Request::Play(sound))));
        if self.presenter.is_over() && !std::mem::replace(&mut self.has_shown_result, true) {
            self.interrupt_with(Page::Result);
        }
    }

    /// Closes every menu, and opens this one.
    pub(super) fn show_only(&mut self, page: Option<Page>) {
        self.menus.show_only(page);
        self.rebinding = None;
        self.controls.ignore_what_is_down();
    }

    /// Shows a page that the player has not asked for.
    pub(super) fn interrupt_with(&mut self, page: Page) {
        self.show_only(Some(page));
        self.menus.keep_quiet();
        self.controls.stop_repeats();
    }

    pub(super) fn begin_showing(&mut self) {
        self.presenter = Presenter::default();
        self.has_shown_result = false;
        self.show_only(None);
    }

    pub(super) fn start(&mut self) {
        if let Session::Online(visit) = &mut self.session {
            if let Err(why) = visit.online.start(self.choices.seed()) {
                self.say(format!("Sorry, {why}"));
            }
            return;
        }
        let spec = self.choices.spec();
        match self
            .objection_to(&spec)
            .map_or_else(|| Local::new(&spec).map_err(|no_room| format!("Sorry, {no_room}")), Err)
        {
            Ok(local) => {
                self.session = Session::Local(Box::new(local));
                self.begin_showing();
            }
            Err(why) => self.say(why),
        }
    }

    fn objection_to(&self, spec: &MatchSpec) -> Option<String> {
        let people = self.choices.roster.people();
        let has_only_touch = self.has_only_touch();
        let lacks_controls =
            |person| has_only_touch && person > 0 && !self.controls.has_pad(person, people);
        let stranded = spec
            .seats
            .iter()
            .find(|seat| matches!(seat.driver, Driver::Local(person) if lacks_controls(person)));
        if let Some(seat) = stranded {
            Some(format!(
                "{} has no controls: only one can play by touch. Press a button on a gamepad or a keyboard, or play online",
                seat.name
            ))
        } else if spec.is_one_sided() {
            Some("Everybody is in one team".to_owned())
        } else {
            None
        }
    }

    /// Starts a match on this map, as the last was set up, but asks first if one is under way. In a
    /// room it is only offered.
    pub fn fight_on(&mut self, map: Snapshot) {
        let name = SANDBOX_MAP;
        if self.online().is_some() {
            self.offer_map(name, map);
            return self.propose_own_map();
        }
        self.challenge = Some(OwnMap::new(name, map));
        if self.is_in_match() {
            self.show_only(Some(Page::Pause));
            self.menus.open(Page::Challenge);
        } else {
            self.accept_challenge();
        }
    }

    pub(super) fn accept_challenge(&mut self) {
        let Some(map) = self.challenge.take() else { return };
        self.leave_match();
        self.choices.offer_map(map);
        self.menus.open(Page::Setup);
        self.start();
    }

    pub(super) fn leave_match(&mut self) {
        match std::mem::replace(&mut self.session, Session::None) {
            Session::Online(visit) => self.send_wires(visit.leave()),
            Session::Lobby(_) => self.send_wires(vec![Wire::Close]),
            Session::None | Session::Local(_) => {}
        }
        self.show_only(Some(Page::Title));
    }
}
