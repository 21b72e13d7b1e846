//! Questions that are answered by typing.

use keyboard_types::Code;
use unicode_segmentation::UnicodeSegmentation;
use wormcast::Rect;
use wormcast_relay::{limits, plain_text};
use wormcast_session::MAX_CHAT;

use super::controls::{Meaning, Nav};
use super::question::{Intent, Question, Topic};
use super::state::{Game, Session};
use crate::graphics::palette::{DIM, GOLD, INK, TEXT};
use crate::graphics::{Canvas, Font};
use crate::host::{Event, Prompt};

/// In letters.
const MAX_ADDRESS: usize = 300;

impl Game {
    pub(super) fn ask(&mut self, topic: Topic, text: String) {
        let (label, most) = match topic {
            Topic::SeatName(_) => ("This worm's name", limits::NAME),
            Topic::OwnName(..) if self.is_in_match() => {
                ("Your name (joining ends your match)", limits::NAME)
            }
            Topic::OwnName(_, Intent::Join) => ("Your name, to join the room", limits::NAME),
            Topic::OwnName(_, Intent::Make) => ("Your name, to make a room", limits::NAME),
            Topic::OwnName(_, Intent::PlayNow) => {
                ("Your name, to start a public room", limits::NAME)
            }
            Topic::NewName => ("Your name", limits::NAME),
            Topic::Address => ("A room's link, or a server's address", MAX_ADDRESS),
            Topic::Chat => ("Say", MAX_CHAT),
        };
        self.question = Some(Question { topic, prompt: Prompt { label, text, most } });
        // A page's form takes the keys, so those that are down would never be seen to come up.
        if self.is_window {
            self.controls.ignore_what_is_down();
        } else {
            self.controls.let_go_of_keys();
        }
    }

    pub fn prompt(&self) -> Option<&Prompt> {
        self.question.as_ref().map(|question| &question.prompt)
    }

    pub fn draft_answer(&mut self, text: &str) {
        self.question.iter_mut().for_each(|question| text.clone_into(&mut question.prompt.text));
    }

    pub fn answer(&mut self, text: Option<&str>) {
        let (Some(Question { topic, prompt }), Some(text)) = (self.question.take(), text) else {
            return;
        };
        let text = plain_text(text, prompt.most);
        match (topic, &mut self.session) {
            (Topic::SeatName(seat), _) => {
                self.choices.roster.rename(seat, &text);
                self.remember_set_up();
            }
            (Topic::OwnName(link, intent), _) => {
                self.change_settings(|settings| settings.name.clone_from(&text));
                self.enter(link, intent);
                self.rename_in_room(&text);
            }
            (Topic::NewName, _) => {
                self.change_settings(|settings| settings.name.clone_from(&text));
                self.rename_in_room(&text);
            }
            (Topic::Address, _) => {
                let site = text.split('#').next().unwrap_or_default();
                self.change_settings(|settings| settings.server = site.to_owned());
                self.go_to(&text);
            }
            (Topic::Chat, Session::Online(visit)) if !text.is_empty() => visit.online.chat(&text),
            (Topic::Chat, _) => {}
        }
    }

    fn rename_in_room(&mut self, name: &str) {
        if let Session::Online(visit) = &mut self.session {
            visit.online.rename(name);
        }
    }

    pub(super) fn work_prompt(&mut self, event: Event, meaning: Meaning) {
        let Some(Question { prompt, .. }) = &mut self.question else { return };
        match (event, meaning.nav) {
            (Event::Typed(letter), _) => {
                let longer = format!("{}{letter}", prompt.text);
                let is_plain = plain_text(&longer, prompt.most) == longer.trim_end();
                if is_plain && !letter.is_control() && longer.graphemes(true).count() <= prompt.most
                {
                    prompt.text = longer;
                }
            }
            (Event::KeyDown(Code::Backspace), _) => {
                let last = prompt.text.grapheme_indices(true).next_back();
                prompt.text.truncate(last.map_or(0, |last| last.0));
            }
            (Event::KeyDown(Code::Delete), _) => prompt.text.clear(),
            (Event::KeyDown(Code::Space), _) => {}
            (_, Some(Nav::Accept)) => {
                let text = prompt.text.clone();
                self.answer(Some(&text));
            }
            (_, Some(Nav::Back)) => self.answer(None),
            _ => {}
        }
    }
}

/// A window has no form of its own to show one in.
pub fn draw_prompt(canvas: &mut Canvas, prompt: &Prompt) {
    let screen = canvas.bounds();
    let width =
        screen.width.saturating_sub(8).min(if prompt.most > limits::NAME { 380 } else { 220 });
    let panel = Rect::new((screen.width - width) as i32 / 2, screen.bottom() / 2 - 26, width, 52);
    canvas.panel(panel, GOLD);
    canvas.text(prompt.label, [panel.x + 6, panel.y + 5], Font::Normal, GOLD);
    let field = Rect::new(panel.x + 6, panel.y + 19, width.saturating_sub(12), 15);
    canvas.fill(field, INK);
    let typed = format!("{}_", prompt.text);
    canvas.text(
        Font::Normal.tail(&typed, field.width.saturating_sub(6)),
        [field.x + 3, field.y + 3],
        Font::Normal,
        TEXT,
    );
    canvas.text(
        "Enter: done  Escape: cancel  Delete: clear",
        [panel.x + 6, panel.y + 39],
        Font::Small,
        DIM,
    );
}
