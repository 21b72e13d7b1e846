//! Questions that are answered by typing.

use keyboard_types::Code;
use wormcast::Rect;
use wormcast_relay::{limits, plain_text};
use wormcast_session::MAX_CHAT;

use super::controls::{Meaning, Nav};
use super::question::{Question, Topic};
use super::state::{Game, Session};
use crate::graphics::palette::{DIM, GOLD, INK, PANEL, TEXT};
use crate::graphics::{Canvas, Font};
use crate::host::{Event, Prompt};

/// In letters.
const MAX_ADDRESS: usize = 300;

impl Game {
    pub(super) fn ask(&mut self, topic: Topic, text: String) {
        let (label, most) = match topic {
            Topic::SeatName(_) => ("This worm's name", limits::NAME),
            Topic::OwnName(_) if self.is_in_match() => {
                ("Your name (joining ends your match)", limits::NAME)
            }
            Topic::OwnName(_) => ("Your name", limits::NAME),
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
            (Topic::OwnName(link), _) => {
                self.change_settings(|settings| settings.name = text);
                self.leave_match();
                self.connect(link);
            }
            (Topic::Address, _) => {
                let site = text.split('#').next().unwrap_or_default();
                self.change_settings(|settings| settings.server = site.to_owned());
                self.go_to(&text);
            }
            (Topic::Chat, Session::Online(online, _)) if !text.is_empty() => online.chat(&text),
            (Topic::Chat, _) => {}
        }
    }

    pub(super) fn work_prompt(&mut self, event: Event, meaning: Meaning) {
        let Some(Question { prompt, .. }) = &mut self.question else { return };
        match (event, meaning.nav) {
            (Event::Typed(letter), _) => {
                let fits = prompt.text.chars().count() < prompt.most && !letter.is_control();
                prompt.text.extend(
                    Some(letter).filter(|_| fits && (letter != ' ' || !prompt.text.is_empty())),
                );
            }
            (Event::KeyDown(Code::Backspace), _) => _ = prompt.text.pop(),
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
    canvas.fill(panel, PANEL);
    canvas.border(panel, GOLD);
    canvas.text(prompt.label, [panel.x + 6, panel.y + 5], Font::Normal, GOLD);
    let field = Rect::new(panel.x + 6, panel.y + 19, width.saturating_sub(12), 15);
    canvas.fill(field, INK);
    let typed = format!("{}_", prompt.text);
    let fitting = Font::Normal.cut(&typed, field.width.saturating_sub(6)).chars().count();
    let end: String = typed.chars().skip(typed.chars().count() - fitting).collect();
    canvas.text(&end, [field.x + 3, field.y + 3], Font::Normal, TEXT);
    canvas.text(
        "Enter: done  Escape: cancel  Delete: clear",
        [panel.x + 6, panel.y + 39],
        Font::Small,
        DIM,
    );
}
