//! Drawing the game: the match, and the hints, chat and menus over it.

use wormcast::Rect;
use wormcast_duel::{Button, TICKS_PER_SECOND};
use wormcast_session::Online;

use super::prompt::draw_prompt;
use super::question::Topic;
use super::room_board::{remark_lines, trouble};
use super::state::Game;
use crate::graphics::palette::{GOLD, INK, TEXT, faded};
use crate::graphics::{Canvas, Font};
use crate::show::Presenter;

const HINT_TICKS: u32 = 9 * TICKS_PER_SECOND;

/// A line of chat shows over a match for so many milliseconds.
const REMARK_TIME: f64 = 9000.0;

/// The pixels that a hint and a few lines of chat take.
const NEWS_HEIGHT: u32 = 60;

const TOUCH_HINT: &str =
    "The stick walks and aims. Hold Dig as you walk, to tunnel. Rope pulls you; Jump lets go.";
const PAD_HINT: &str =
    "Gamepad: stick walks and aims, X fires, A jumps, B digs, Y next weapon, left trigger rope";

impl Game {
    pub fn draw(&mut self, canvas: &mut Canvas) {
        let touchpad = self.touchpad();
        if let Some(scene) = self.session.scene() {
            // On a tall screen the hint and the chat are above the thumbs, and the worm above those.
            let is_tall = self.screen.size[1] > self.screen.size[0];
            let height =
                touchpad.uncovered.height.saturating_sub(if is_tall { NEWS_HEIGHT } else { 0 });
            let clear = self.screen.thumb.map(|_| Rect { height, ..touchpad.uncovered });
            self.presenter.draw_clear_of(canvas, scene, clear);
        } else {
            self.backdrop.draw(canvas, &mut self.choices);
        }
        if let Some((page, cursor)) = self.menus.top() {
            // Only chat needs what is under its prompt.
            if self.question.as_ref().is_none_or(|question| matches!(question.topic, Topic::Chat)) {
                self.sheet(page).draw(canvas, self.screen, cursor);
            }
        } else if self.presenter.is_replaying() {
            let how = if self.screen.thumb.is_some() { "Tap to skip" } else { "Escape skips" };
            let left = canvas.bounds().right() - Font::Small.size(how)[0] as i32 - 6;
            canvas.text(how, [left, 6], Font::Small, TEXT);
        } else {
            let mut views = Presenter::views(canvas.bounds(), self.people());
            if self.screen.thumb.is_some() {
                touchpad.draw(canvas, self.controls.touched(&touchpad), self.people() > 0);
                views[0] = touchpad.uncovered;
            }
            for person in (0..self.people()).filter(|_| self.presenter.age() < HINT_TICKS) {
                draw_hint(canvas, &self.hint(person), &mut views[person]);
            }
            if let Some(online) = self.online() {
                self.draw_room_news(canvas, online, views[0]);
            }
        }
        if let Some(prompt) = self.prompt().filter(|_| self.is_window) {
            draw_prompt(canvas, prompt);
        }
    }

    fn hint(&self, person: usize) -> String {
        if person == 0 && self.screen.thumb.is_some() {
            return TOUCH_HINT.to_owned();
        }
        if self.controls.has_pad(person, self.people()) {
            return PAD_HINT.to_owned();
        }
        let key = |button| self.settings.key_name(person, button);
        let [left, right, up, down] =
            [Button::Left, Button::Right, Button::Up, Button::Down].map(key);
        let others: String =
            Button::ALL[4..].iter().map(|&button| format!(" {button:?}:{}", key(button))).collect();
        let chat = if self.online().is_some() { " Chat:Enter" } else { "" };
        if person == 0 && self.aims_by_mouse() {
            let [jump, dig] = [Button::Jump, Button::Dig].map(key);
            return format!(
                "Walk:{left}/{right} Jump:{jump} Dig:{dig} Mouse: left fires, right ropes, wheel for weapons{chat}"
            );
        }
        let is_refused = person == 0 && self.settings.aims_by_mouse;
        let ban = if is_refused { " The host forbids the mouse." } else { "" };
        format!("Walk:{left}/{right} Aim:{up}/{down}{others}{chat}{ban}")
    }

    fn draw_room_news(&self, canvas: &mut Canvas, online: &Online, mut view: Rect) {
        if let Some(trouble) = trouble(online) {
            canvas.caption(trouble, view.shifted([0, view.height as i32 / 3]), GOLD);
        } else if online.choice().watches {
            draw_hint(canvas, "You are watching", &mut view);
        } else if !online.is_playing(online.me()) || self.people() == 0 {
            draw_hint(
                canvas,
                if self.people() == 0 {
                    "No worm is free, so you are watching"
                } else {
                    "Catching up: a bot has your worm"
                },
                &mut view,
            );
        }
        let recent = online
            .remarks()
            .filter(|remark| remark.is_pending || self.now - remark.at < REMARK_TIME);
        let lines: Vec<_> =
            recent.flat_map(|remark| remark_lines(remark, view.width.saturating_sub(8))).collect();
        for (row, line) in (1..=4).zip(lines.iter().rev()) {
            canvas.tag(&[(&line.left, line.colour)], [view.x + 2, view.bottom() - 1 - row * 9]);
        }
    }
}

/// Small lines along the bottom of a view, which is left as the part above them.
fn draw_hint(canvas: &mut Canvas, text: &str, view: &mut Rect) {
    const HEIGHT: u32 = 10;
    for line in Font::Small.wrap(text, view.width).iter().rev() {
        view.height = view.height.saturating_sub(HEIGHT);
        let strip = Rect { y: view.bottom(), height: HEIGHT, ..*view };
        canvas.fill(strip, faded(INK, 190));
        canvas.label(line, strip, Font::Small, TEXT);
    }
}
