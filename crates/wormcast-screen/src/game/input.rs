//! Where each event goes: to a prompt, a key that is being chosen, the match or a menu.

use keyboard_types::Code;

use super::actions::Action;
use super::controls::{Meaning, Nav};
use super::flow::QUIET_TICKS;
use super::question::Topic;
use super::state::{Game, Page};
use crate::host::{Event, Phase, Pointer, Request};
use crate::settings::objection_to;
use crate::sound::Sound;

/// The second tap of a double one comes within so many ticks.
const DOUBLE_TAP_TICKS: u32 = 18;

impl Game {
    pub fn takes_any_key(&self) -> bool {
        self.question.is_some() || self.rebinding.is_some()
    }

    pub fn handle(&mut self, event: Event) {
        let meaning = self.controls.track(event);
        if self.question.is_some() {
            self.work_prompt(event, meaning);
        } else if self.rebinding.is_some() {
            self.rebind(event, meaning);
        } else if self.pages.is_empty() {
            return self.work_match(event, meaning);
        } else {
            self.work_menu(event, meaning);
        }
        self.controls.ignore_what_is_down();
    }

    /// A new page ignores what was under way.
    pub(super) fn turn_page(&mut self) {
        self.deaf_to_taps = DOUBLE_TAP_TICKS;
        self.pressed_row = None;
        self.controls.ignore_what_is_down();
    }

    fn work_match(&mut self, event: Event, meaning: Meaning) {
        let is_online = self.online().is_some();
        let is_decided = self.scene().is_some_and(|scene| scene.confirmed.state.outcome.is_some());
        let taps_menu = matches!(event, Event::Pointer(Pointer::Touch(_), Phase::Down, at) if self.touchpad().menu.contains(at));
        let pauses = meaning.pauses || taps_menu;
        if is_decided && pauses {
            self.presenter.skip_ending();
        } else if pauses || (event == Event::FocusLost && !is_online && !is_decided) {
            self.show_only(Some(if is_online { Page::Room } else { Page::Pause }));
        } else if is_online
            && meaning.is_fresh
            && event == Event::KeyDown(Code::Enter)
            && self.settings.use_of(Code::Enter).is_none()
        {
            self.ask(Topic::Chat, String::new());
        }
    }

    fn rebind(&mut self, event: Event, meaning: Meaning) {
        let Some((person, button)) = self.rebinding else { return };
        match event {
            Event::KeyDown(key) if meaning.is_fresh && key != Code::Escape => {
                if let Some(objection) = objection_to(key) {
                    return self.say(format!("{objection}: choose another key"));
                }
                self.rebinding = None;
                if let Some((other, its)) =
                    self.change_settings(|settings| settings.bind(person, button, key))
                {
                    let name = self.settings.key_name(other, its);
                    self.say(format!(
                        "That was player {}'s {its:?}, which is now {name}",
                        other + 1
                    ));
                }
            }
            Event::Pointer(_, Phase::Down, _) => self.rebinding = None,
            _ if meaning.nav == Some(Nav::Back) => self.rebinding = None,
            _ => {}
        }
    }

    fn work_menu(&mut self, event: Event, Meaning { mut nav, .. }: Meaning) {
        let Some(&(page, cursor)) = self.pages.last() else { return };
        let sheet = self.sheet(page);
        let mut cursor = cursor.min(sheet.rows.len() - 1);
        let is_press = matches!(nav, Some(Nav::Accept | Nav::Back))
            || matches!(event, Event::Pointer(_, Phase::Down, _));
        if self.deaf_to_presses > 0 && is_press {
            self.deaf_to_presses = QUIET_TICKS;
            return;
        }
        if let Event::Pointer(_, phase, at) = event {
            let hit = sheet.hit(self.size, self.thumb, at);
            cursor = hit.map_or(cursor, |(row, _)| row);
            match phase {
                Phase::Down => {
                    self.pressed_row = hit.map(|(row, _)| row).filter(|_| self.deaf_to_taps == 0)
                }
                Phase::Up => {
                    nav = self
                        .pressed_row
                        .take()
                        .and_then(|pressed| hit.filter(|hit| hit.0 == pressed))
                        .map(|hit| hit.1)
                }
                Phase::Cancel => self.pressed_row = None,
                Phase::Move => {}
            }
        }
        let depth = self.pages.len() - 1;
        self.pages[depth].1 = match nav {
            Some(Nav::Up) => sheet.row_beside(cursor, -1),
            Some(Nav::Down) => sheet.row_beside(cursor, 1),
            _ => cursor,
        };
        match (nav, sheet.rows[cursor].action) {
            (None, _) => return,
            (Some(Nav::Left), action) if action.cycles() => self.perform(action, -1),
            (Some(Nav::Right), action) if action.cycles() => self.perform(action, 1),
            (Some(Nav::Accept), action) => self.perform(action, 1),
            (Some(Nav::Back), _) => self.perform(Action::Back, 1),
            _ => {}
        }
        self.ask_host(Request::Play(Sound::Click));
    }
}
