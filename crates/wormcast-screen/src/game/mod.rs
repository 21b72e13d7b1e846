//! The duel, and the menus round it.

mod bout;
mod controls;
mod hud;
mod menu;
mod pages;
mod touch;
mod viewport;

use std::sync::Arc;

use keyboard_types::Code;
use oorandom::Rand32;
use wormcast::{Style, Terrain};
use wormcast_duel::{Bot, Button, Duel, Loadout, Rules, Setup, Strength};

use crate::graphics::Canvas;
use crate::host::{Event, Phase, Pointer, Request, Wish};
use crate::options::Options;
use crate::settings::Settings;
pub use bout::Match;
use controls::{Controls, Nav};
use pages::Page;

const NAMES: [&str; 2] = ["Green", "Blue"];

/// The last death plays out for this many ticks before the result shows.
const LINGER_TICKS: u32 = 100;

/// A generated map for a duel.
pub fn arena(style: Style, seed: u64) -> Terrain {
    Terrain::generate(640, 380, style, seed).expect("the size is within the limits")
}

/// What the players have chosen for the next match.
struct Choices {
    against_bot: bool,
    strength: Strength,
    /// A place in [`Game::map_names`].
    map: usize,
    lives: u32,
    loadouts: [Loadout; 2],
}

pub struct Game {
    pub settings: Settings,
    pub is_touched: bool,
    pub wishes: Vec<Wish>,
    rules: Arc<Rules>,
    own_map: Option<(String, Terrain)>,
    can_quit: bool,
    random: Rand32,
    size: [u32; 2],
    choices: Choices,
    controls: Controls,
    /// The menus that are open, each with the row of its cursor. The last one shows.
    pages: Vec<(Page, usize)>,
    /// The player and the button that wait for a key.
    rebinding: Option<(usize, Button)>,
    /// The players' match, and the bots' behind the menus.
    played: Option<Match>,
    backdrop: Option<Match>,
    ticks_since_end: u32,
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

    pub fn title(&self) -> String {
        self.pages.last().map_or("Duel".to_owned(), |&(page, _)| self.heading(page))
    }

    /// Makes this the map of the next match.
    pub fn offer_map(&mut self, name: &str, map: Terrain) {
        (self.own_map, self.choices.map) = (Some((name.to_owned(), map)), 2);
    }

    fn map_names(&self) -> Vec<&str> {
        ["Caves", "Islands"]
            .into_iter()
            .chain(self.own_map.iter().map(|map| map.0.as_str()))
            .collect()
    }

    pub fn toggle_sound(&mut self) {
        self.settings.muted ^= true;
        self.store_settings();
    }

    fn store_settings(&mut self) {
        self.wishes.push(Wish::Host(Request::StoreSettings(self.settings.to_text())));
    }

    fn start(&mut self) {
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

    pub fn handle(&mut self, event: Event) {
        let nav = self.controls.track(event);
        if let Some((player, button)) = self.rebinding {
            match event {
                Event::KeyDown(key) if nav.is_fresh && key != Code::Escape => {
                    let is_bound = self.settings.bind(player, button, key);
                    self.rebinding.take_if(|_| is_bound);
                    self.store_settings();
                }
                Event::Pointer(_, Phase::Down, _) => self.rebinding = None,
                _ if nav.action == Some(Nav::Back) => self.rebinding = None,
                _ => {}
            }
        } else if self.pages.is_empty() {
            let taps_pause = matches!(event, Event::Pointer(Pointer::Touch(_), Phase::Down, at) if touch::PAUSE.contains(at));
            if (nav.pauses || taps_pause || event == Event::FocusLost) && self.ticks_since_end == 0
            {
                self.pages.push((Page::Pause, 0));
            }
        } else {
            self.work_menu(event, nav.action);
            self.controls.ignore_what_is_down();
        }
    }

    pub fn tick(&mut self) {
        let inputs = self.controls.take_inputs(&self.settings, self.choices.against_bot, self.size);
        match &mut self.played {
            Some(played) if self.pages.is_empty() || self.ticks_since_end > 0 => {
                let sounds =
                    played.tick(if self.pages.is_empty() { inputs } else { Default::default() });
                self.wishes
                    .extend(sounds.into_iter().map(|sound| Wish::Host(Request::Play(sound))));
                self.ticks_since_end += u32::from(played.duel.outcome().is_some());
                if self.ticks_since_end == LINGER_TICKS {
                    self.pages.push((Page::Result, 0));
                }
            }
            Some(_) => {}
            None => drop(self.backdrop().tick(Default::default())),
        }
    }

    /// The bots' match, on a new map once they have dug much of the old one away.
    fn backdrop(&mut self) -> &mut Match {
        self.backdrop.take_if(|old| old.duel.removed * 4 > old.duel.terrain.bounds().pixel_count());
        self.backdrop.get_or_insert_with(|| {
            let seed = self.random.rand_u32().into();
            Match::of_bots(arena(Style::Caves, seed), self.rules.clone(), seed)
                .expect("caves have room")
        })
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        match &mut self.played {
            Some(played) => played.draw(canvas),
            None => self.backdrop().draw_bare(canvas),
        }
        if !self.pages.is_empty() {
            self.draw_menu(canvas);
        } else if self.is_touched {
            touch::draw(canvas, self.controls.touched(self.size));
        } else if let Some(played) = &self.played {
            played.draw_key_hints(canvas, &self.settings);
        }
    }
}
