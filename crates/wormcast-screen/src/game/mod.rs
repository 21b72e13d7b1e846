//! The duel, and the menus round it.

mod bout;
mod controls;
mod hud;
mod menu;
mod pages;
mod state;
mod touch;
mod viewport;

use keyboard_types::Code;
use wormcast::Style;

use crate::graphics::Canvas;
use crate::host::{Event, Phase, Pointer, Request, Wish};
pub use bout::Match;
use controls::Nav;
use state::Page;
pub use state::{Game, arena};

/// The last death plays out for this many ticks before the result shows.
const LINGER_TICKS: u32 = 100;

impl Game {
    pub fn title(&self) -> String {
        self.pages.last().map_or("Duel".to_owned(), |&(page, _)| self.heading(page))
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
