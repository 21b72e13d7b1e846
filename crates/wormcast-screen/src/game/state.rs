//! All that the game remembers.

use std::sync::Arc;

use wormcast_duel::{Button, Rules};
use wormcast_session::{Local, Online, Scene};

use super::choices::{Choices, OwnMap};
use super::controls::Controls;
use super::lobby::Lobby;
use super::question::Question;
use super::touch::Touchpad;
use super::visit::Visit;
use crate::host::{Request, Wish};
use crate::kept::Snapshot;
use crate::options::{Network, Options};
use crate::set_up::SetUp;
use crate::settings::{Change, Settings};
use crate::show::Presenter;

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Title,
    Setup,
    Seats,
    Seat(usize),
    Keys(usize),
    Pause,
    /// Whether a match that is under way is to end for one on the sandbox's map.
    Challenge,
    Result,
    Lobby,
    BrokenLink,
    Room,
    OwnWorm,
    People,
    /// Who may join.
    Door,
}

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
    pub(super) size: [u32; 2],
    /// The side of what a thumb can hit, once the screen has been touched.
    pub(super) thumb: Option<u32>,
    pub(super) choices: Choices,
    /// The set-up as this run found it, or last stored it.
    pub(super) remembered: SetUp,
    pub(super) keeps_maps: bool,
    pub awaits_own_map: bool,
    /// The map that [`Page::Challenge`] asks about.
    pub(super) challenge: Option<OwnMap>,
    pub(super) controls: Controls,
    /// The menus that are open, each with the row of its cursor. The last one shows.
    pub(super) pages: Vec<(Page, usize)>,
    /// The ticks for which a new page still ignores taps, and a result any press.
    pub(super) deaf_to_taps: u32,
    pub(super) deaf_to_presses: u32,
    /// The row on which a pointer went down.
    pub(super) pressed_row: Option<usize>,
    /// The person and the button that wait for a key.
    pub(super) rebinding: Option<(usize, Button)>,
    pub(super) question: Option<Question>,
    pub(super) session: Session,
    pub(super) presenter: Presenter,
    pub(super) has_shown_result: bool,
    pub(super) backdrop: Option<(Local, Presenter)>,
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
            size: [1, 1],
            thumb: None,
            remembered: choices.set_up(),
            choices,
            keeps_maps: false,
            awaits_own_map: false,
            challenge: None,
            controls: Controls::default(),
            pages: vec![(Page::Title, 0)],
            deaf_to_taps: 0,
            deaf_to_presses: 0,
            pressed_row: None,
            rebinding: None,
            question: None,
            session: Session::None,
            presenter: Presenter::default(),
            has_shown_result: false,
            backdrop: None,
            now: 0.0,
        }
    }

    pub fn resize(&mut self, size: [u32; 2], thumb: Option<u32>) {
        self.size = size;
        self.thumb = thumb;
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
            Presenter::views(wormcast::Rect::new(0, 0, self.size[0], self.size[1]), self.people())
                [0],
            self.thumb,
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
