//! What the players have chosen, and the match that is on.

use std::sync::Arc;

use oorandom::Rand32;
use wormcast::{Style, Terrain};
use wormcast_duel::{Bot, Button, Duel, Loadout, Rules, Setup, Strength};

use super::bout::Match;
use super::controls::Controls;
use crate::host::{Request, Wish};
use crate::options::Options;
use crate::settings::Settings;

/// A generated map for a duel.
pub fn arena(style: Style, seed: u64) -> Terrain {
    Terrain::generate(640, 380, style, seed).expect("the size is within the limits")
}

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Title,
    Setup,
    /// These two are for one player.
    Weapons(usize),
    Keys(usize),
    Pause,
    Result,
}

/// What the players have chosen for the next match.
pub struct Choices {
    pub(super) against_bot: bool,
    pub(super) strength: Strength,
    /// A place in [`Game::map_names`].
    pub(super) map: usize,
    pub(super) lives: u32,
    pub(super) loadouts: [Loadout; 2],
}

pub struct Game {
    pub settings: Settings,
    pub is_touched: bool,
    pub wishes: Vec<Wish>,
    pub(super) rules: Arc<Rules>,
    pub(super) own_map: Option<(String, Terrain)>,
    pub(super) can_quit: bool,
    pub(super) random: Rand32,
    pub(super) size: [u32; 2],
    pub(super) choices: Choices,
    pub(super) controls: Controls,
    /// The menus that are open, each with the row of its cursor. The last one shows.
    pub(super) pages: Vec<(Page, usize)>,
    /// The player and the button that wait for a key.
    pub(super) rebinding: Option<(usize, Button)>,
    /// The players' match, and the bots' behind the menus.
    pub(super) played: Option<Match>,
    pub(super) backdrop: Option<Match>,
    pub(super) ticks_since_end: u32,
}

impl Game {
    pub fn new(Options { map, rules, settings, seed, can_quit, .. }: Options) -> Self {
        let choices = Choices {
            against_bot: true,
            strength: Strength::Normal,
            map: if map.is_some() { 2 } else { 0 },
            lives: rules.worm.lives.get(),
            loadouts: [[0, 1, 2, 3, 4]; 2],
        };
        Self {
            settings,
            is_touched: false,
            wishes: Vec::new(),
            rules,
            own_map: map,
            can_quit,
            random: Rand32::new(seed),
            size: [1, 1],
            choices,
            controls: Controls::default(),
            pages: vec![(Page::Title, 0)],
            rebinding: None,
            played: None,
            backdrop: None,
            ticks_since_end: 0,
        }
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        self.size = size;
    }

    pub fn duel(&self) -> Option<&Duel> {
        self.played.as_ref().map(|played| &played.duel)
    }

    /// Makes this the map of the next match.
    pub fn offer_map(&mut self, name: &str, map: Terrain) {
        (self.own_map, self.choices.map) = (Some((name.to_owned(), map)), 2);
    }

    pub(super) fn map_names(&self) -> Vec<&str> {
        ["Caves", "Islands"]
            .into_iter()
            .chain(self.own_map.iter().map(|map| map.0.as_str()))
            .collect()
    }

    pub fn toggle_sound(&mut self) {
        self.settings.muted ^= true;
        self.store_settings();
    }

    pub(super) fn store_settings(&mut self) {
        self.wishes.push(Wish::Host(Request::StoreSettings(self.settings.to_text())));
    }

    pub(super) fn start(&mut self) {
        let (seed, Choices { against_bot, strength, map, lives, loadouts }) =
            (self.random.rand_u32().into(), &self.choices);
        let terrain = match (map, &self.own_map) {
            (2, Some((_, own))) => own.clone(),
            (1, _) => arena(Style::Islands, seed),
            _ => arena(Style::Caves, seed),
        };
        let setup =
            Setup { rules: self.rules.clone(), loadouts: *loadouts, lives: Some(*lives), seed };
        match Duel::new(terrain, &setup) {
            Ok(duel) => {
                self.played = Some(Match::new(
                    duel,
                    [None, against_bot.then(|| Bot::new(1, *strength, seed))],
                ));
                (self.pages, self.ticks_since_end) = (Vec::new(), 0);
            }
            Err(no_room) => self.wishes.push(Wish::Say(format!("Sorry, {no_room}"))),
        }
    }
}
