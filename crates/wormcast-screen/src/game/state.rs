//! All that the game remembers.

use std::sync::Arc;

use wormcast_duel::{Button, Rules};
use wormcast_session::{Local, Online, Scene};

use super::backdrop::Backdrop;
use super::choices::{Choices, OwnMap};
use super::controls::Controls;
use super::lobby::Lobby;
use super::menus::Menus;
use super::page::Page;
use super::question::Question;
use super::remembering::Remembering;
use super::sheet::Screen;
use super::touch::Touchpad;
use super::visit::Visit;
use crate::host::{Request, Wish};
use crate::kept::{Errand, Snapshot, Stored};
use crate::options::{Network, Options};
use crate::settings::{Change, Settings};
use crate::show::Presenter;

pub enum Session {
    Local(Box<Local>),
    /// Bots fight behind the menus.
    None,
    /// The same, while the public rooms are listed.
    Lobby(Box<Lobby>),
    Online(Box<Visit>),
}

pub struct Game {
    pub settings: Settings,
    pub wishes: Vec<Wish>,
    pub(super) is_window: bool,
    pub(super) network: Option<Network>,
    pub(super) screen: Screen,
    pub(super) choices: Choices,
    pub(super) remembering: Remembering,
    /// The map that [`Page::Challenge`] asks about.
    pub(super) challenge: Option<OwnMap>,
    pub(super) controls: Controls,
    pub(super) menus: Menus,
    /// The person and the button that wait for a key.
    pub(super) rebinding: Option<(usize, Button)>,
    pub(super) question: Option<Question>,
    pub(super) session: Session,
    pub(super) presenter: Presenter,
    pub(super) has_shown_result: bool,
    pub(super) backdrop: Backdrop,
    pub(super) now: f64,
}

impl Game {
    pub fn new(Options { rules, settings, seed, is_window, network, .. }: Options) -> Self {
        let choices = Choices::new(settings.set_up.clone().unwrap_or_default(), rules, seed);
        Self {
            settings,
            wishes: Vec::new(),
            is_window,
            network,
            screen: Screen { size: [1, 1], thumb: None },
            remembering: Remembering::new(&choices),
            choices,
            challenge: None,
            controls: Controls::default(),
            menus: Menus::new(Page::Title),
            rebinding: None,
            question: None,
            session: Session::None,
            presenter: Presenter::default(),
            has_shown_result: false,
            backdrop: Backdrop::default(),
            now: 0.0,
        }
    }

    pub fn resize(&mut self, size: [u32; 2], thumb: Option<u32>) {
        self.screen = Screen { size, thumb };
    }

    /// The pixels that it needs on the frame's shorter side. Four views need more than one.
    pub fn least_side(&self) -> u32 {
        if self.people() > 2 { 330 } else { 220 }
    }

    /// How many play at this machine.
    pub(super) fn people(&self) -> usize {
        self.scene().map_or(0, |scene| scene.own_worms().len())
    }

    pub(super) fn touchpad(&self) -> Touchpad {
        Touchpad::new(
            Presenter::views(
                wormcast::Rect::new(0, 0, self.screen.size[0], self.screen.size[1]),
                self.people(),
            )[0],
            self.screen.thumb,
        )
    }

    pub fn scene(&self) -> Option<Scene<'_>> {
        self.session.scene()
    }

    /// Whether somebody here plays in a match that is not yet decided.
    pub fn is_in_match(&self) -> bool {
        let is_open = self.scene().is_some_and(|scene| scene.confirmed.state.outcome.is_none());
        is_open && self.people() > 0 && !self.has_shown_result
    }

    pub fn online(&self) -> Option<&Online> {
        if let Session::Online(visit) = &self.session { Some(&visit.online) } else { None }
    }

    /// Those of the next match.
    pub(super) fn rules(&self) -> Arc<Rules> {
        self.online().map_or_else(|| self.choices.rules.clone(), Online::rules)
    }

    /// Makes this the map of the next match.
    pub fn offer_map(&mut self, name: &str, map: Snapshot) {
        self.choices.offer_map(OwnMap::new(name, map));
    }

    pub fn remember_set_up(&mut self) {
        if let Some(set_up) = self.remembering.changed_set_up(&self.choices) {
            self.change_settings(|settings| settings.set_up = Some(set_up));
        }
        let errand = Remembering::unstored_map(&mut self.choices);
        self.run_errand(errand);
    }

    pub fn start_keeping(&mut self) {
        let errand = self.remembering.start_keeping(&self.choices);
        self.run_errand(errand);
    }

    pub fn awaits_own_map(&self) -> bool {
        self.remembering.awaits_own_map
    }

    pub fn take_own_map(&mut self, stored: Stored) {
        if !self.remembering.take_own_map(stored, &mut self.choices) {
            self.remember_set_up();
            self.say("The map of your last match was not kept. Open it again to fight on it");
        }
    }

    pub(super) fn run_errand(&mut self, errand: Option<Errand>) {
        self.wishes.extend(errand.map(|errand| Wish::Host(Request::Maps(errand))));
    }

    /// Whether the first person here aims by pointing.
    pub(super) fn aims_by_mouse(&self) -> bool {
        let is_allowed = self.scene().is_some_and(|scene| scene.duel.state.terms.allows_mouse);
        self.settings.aims_by_mouse && is_allowed
    }

    pub fn toggle_sound(&mut self) {
        self.change_settings(|settings| settings.muted ^= true);
    }

    pub(super) fn change_settings<T>(&mut self, change: impl FnOnce(&mut Settings) -> T) -> T {
        let before = self.settings.clone();
        let outcome = change(&mut self.settings);
        if before != self.settings {
            self.ask_host(Request::StoreSettings(Box::new(Change {
                before,
                after: self.settings.clone(),
            })));
        }
        outcome
    }

    pub(super) fn ask_host(&mut self, request: Request) {
        self.wishes.push(Wish::Host(request));
    }

    pub(super) fn say(&mut self, text: impl ToString) {
        self.wishes.push(Wish::Say(text.to_string()));
    }
}

impl Session {
    pub fn scene(&self) -> Option<Scene<'_>> {
        match self {
            Self::None | Self::Lobby(_) => None,
            Self::Local(local) => Some(local.scene()),
            Self::Online(visit) => visit.online.scene(),
        }
    }
}
