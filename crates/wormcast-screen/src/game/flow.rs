//! Starting, playing and ending matches.

use wormcast_duel::TICKS_PER_SECOND;
use wormcast_session::{Driver, Local, Map, MatchSpec, Wire};

use super::choices::OwnMap;
use super::state::{Game, Page, Session};
use crate::host::{Request, Wish};
use crate::kept::Snapshot;
use crate::show::Presenter;

/// A result takes no press until there has been none for so many ticks.
pub const QUIET_TICKS: u32 = TICKS_PER_SECOND / 2;

const BACKDROP_WORMS: usize = 4;

impl Game {
    /// The menus' own time. A match has its session's.
    pub fn tick(&mut self) {
        self.deaf_to_taps = self.deaf_to_taps.saturating_sub(1);
        self.deaf_to_presses = self.deaf_to_presses.saturating_sub(1);
        if self.scene().is_none() {
            let (local, presenter) = self.backdrop();
            let played = local.tick(&[]);
            presenter.take(local.scene(), &[played]);
        }
    }

    /// The bots' match, on a new map once they have dug much of the old one away.
    pub(super) fn backdrop(&mut self) -> &mut (Local, Presenter) {
        self.backdrop.take_if(|(old, _)| {
            old.duel.state.removed * 4 > old.duel.terrain.bounds().pixel_count()
        });
        self.backdrop.get_or_insert_with(|| {
            let spec = MatchSpec::of_bots(
                Map::Generated(wormcast::Style::Caves),
                self.choices.rules.clone(),
                BACKDROP_WORMS,
                self.choices.seed(),
            );
            (Local::new(&spec).expect("caves have room"), Presenter::default())
        })
    }

    /// Plays any match up to the time `now`. Only an online one goes on unseen, or under a menu.
    pub fn advance(&mut self, now: f64, is_seen: bool) {
        self.now = now;
        let touchpad = self.touchpad();
        let people = self.people();
        let is_paused = !is_seen || !(self.pages.is_empty() || self.has_shown_result);
        let Self { session, controls, settings, presenter, .. } = self;
        let mut buttons = || controls.take_inputs(settings, people.max(1), &touchpad);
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
            self.show_only(Some(Page::Result));
            self.deaf_to_presses = QUIET_TICKS;
        }
    }

    /// Closes every menu, and opens this one.
    pub(super) fn show_only(&mut self, page: Option<Page>) {
        self.pages = page.map(|page| (page, 0)).into_iter().collect();
        self.rebinding = None;
        self.turn_page();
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
        let has_only_touch = self.thumb.is_some() && !self.controls.has_seen_keys;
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
    pub fn fight_on(&mut self, name: &str, map: Snapshot) {
        if self.online().is_some() {
            self.offer_map(name, map);
            return self.propose_own_map();
        }
        self.challenge = Some(OwnMap::new(name, map));
        if self.is_in_match() {
            self.show_only(Some(Page::Pause));
            self.pages.push((Page::Challenge, 0));
        } else {
            self.accept_challenge();
        }
    }

    pub(super) fn accept_challenge(&mut self) {
        let Some(map) = self.challenge.take() else { return };
        self.leave_match();
        self.choices.offer_map(map);
        self.pages.push((Page::Setup, 0));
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
