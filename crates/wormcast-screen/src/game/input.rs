//! Where each event goes: to a prompt, a key that is being chosen, the match or a menu.

use keyboard_types::Code;

use super::controls::{Meaning, Nav};
use super::page::Page;
use super::question::Topic;
use super::state::Game;
use crate::host::{Event, Phase, Pointer, Request};
use crate::settings::objection_to;
use crate::sound::Sound;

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
        } else if self.menus.are_closed() {
            return self.work_match(event, meaning);
        } else {
            self.work_menu(event, meaning);
        }
        self.controls.ignore_what_is_down();
    }

    fn work_match(&mut self, event: Event, meaning: Meaning) {
        let is_online = self.online().is_some();
        let is_decided = self.scene().is_some_and(|scene| scene.confirmed.state.outcome.is_some());
        let taps_menu = matches!(event, Event::Pointer(Pointer::Touch(_), Phase::Down, at) if self.touchpad().menu.contains(at));
        let pauses = meaning.pauses || taps_menu;
        let is_tap = matches!(event, Event::Pointer(_, Phase::Down, _));
        if is_decided && (pauses || (is_tap && self.presenter.is_replaying())) {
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

    fn work_menu(&mut self, event: Event, meaning: Meaning) {
        let Some((page, _)) = self.menus.top() else { return };
        let sheet = self.sheet(page);
        if let Some((action, by)) = self.menus.work(event, meaning.nav, &sheet, self.screen) {
            self.perform(action, by);
            self.ask_host(Request::Play(Sound::Click));
        }
    }
}
