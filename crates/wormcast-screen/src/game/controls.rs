//! Keys, gamepads and fingers, as worms' buttons and as moves in a menu.

use std::collections::BTreeMap;

use keyboard_types::Code;
use wormcast_duel::{Button, Input};

use super::touch;
use crate::host::{Event, Pad, Phase, Pointer};
use crate::settings::Settings;

/// In the order of [`Button::ALL`].
const PAD_BUTTONS: [u16; 9] = [
    Pad::LEFT,
    Pad::RIGHT,
    Pad::UP,
    Pad::DOWN,
    Pad::WEST | Pad::RIGHT_SHOULDERS,
    Pad::SOUTH,
    Pad::LEFT_SHOULDERS,
    Pad::EAST,
    Pad::NORTH,
];

/// A move in a menu.
#[derive(Clone, Copy, PartialEq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
}

/// What an event means outside of play.
#[derive(Default)]
pub struct Meaning {
    pub action: Option<Nav>,
    pub pauses: bool,
    /// Whether it is a new press of a key, and no repeat.
    pub is_fresh: bool,
}

/// Something that can be held down.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Key(Code),
    /// A gamepad's number, and one of its buttons.
    Pad(usize, u16),
    /// A finger's number, and where it is.
    Finger(u64, [i32; 2]),
}

#[derive(Default)]
pub struct Controls {
    held: Vec<Source>,
    /// What went down since the last tick. It counts even if it has come up again.
    tapped: Vec<Source>,
    /// What was pressed in a menu, and so does nothing in play until it is pressed again.
    ignored: Vec<Source>,
    /// The gamepads that have been seen, with their buttons.
    pads: BTreeMap<usize, u16>,
}

impl Controls {
    pub fn track(&mut self, event: Event) -> Meaning {
        match event {
            Event::KeyDown(key) => {
                let is_fresh = self.press(Source::Key(key));
                let action = nav_of_key(key)
                    .filter(|nav| is_fresh || !matches!(nav, Nav::Accept | Nav::Back));
                return Meaning { action, pauses: is_fresh && key == Code::Escape, is_fresh };
            }
            Event::Pad(number, pad) => {
                let pressed = pad.held() & !self.pads.insert(number, pad.held()).unwrap_or(0);
                self.release(|source| matches!(source, Source::Pad(own, bit) if own == number && pad.held() & bit == 0));
                for bit in (0..16).map(|n| 1 << n).filter(|bit| pressed & bit != 0) {
                    self.press(Source::Pad(number, bit));
                }
                return Meaning {
                    action: nav_of_pad(pressed),
                    pauses: pressed & Pad::START != 0,
                    is_fresh: false,
                };
            }
            Event::KeyUp(key) => self.release(|source| source == Source::Key(key)),
            Event::Pointer(Pointer::Touch(number), phase, at) => {
                self.release(|source| matches!(source, Source::Finger(own, _) if own == number));
                if phase != Phase::Up {
                    self.press(Source::Finger(number, at));
                }
            }
            Event::FocusLost => {
                self.release(|_| true);
                self.tapped.clear();
            }
            Event::Pointer(..) | Event::Wheel(..) => {}
        }
        Meaning::default()
    }

    /// Whether it was not down already.
    fn press(&mut self, source: Source) -> bool {
        let is_fresh = !self.held.contains(&source) && !self.ignored.contains(&source);
        if is_fresh {
            self.held.push(source);
            self.tapped.push(source);
        }
        is_fresh
    }

    fn release(&mut self, is_up: impl Fn(Source) -> bool) {
        self.held.retain(|&source| !is_up(source));
        self.ignored.retain(|&source| !is_up(source));
    }

    pub fn ignore_what_is_down(&mut self) {
        self.ignored.append(&mut self.held);
        self.tapped.clear();
    }

    /// Each player's buttons for one tick. A player who is `alone` has every key and gamepad.
    pub fn take_inputs(
        &mut self,
        settings: &Settings,
        alone: bool,
        screen: [u32; 2],
    ) -> [Input; 2] {
        let tapped = std::mem::take(&mut self.tapped);
        [0, 1].map(|player| {
            let owns = |owner: usize| if alone { player == 0 } else { player == owner };
            let works = |source: &Source, button: Button| match *source {
                Source::Key(key) => {
                    (0..2).any(|owner| owns(owner) && settings.keys[owner][button as usize] == key)
                }
                Source::Pad(number, bit) => {
                    owns(self.pads.range(..number).count() % 2)
                        && PAD_BUTTONS[button as usize] & bit != 0
                }
                Source::Finger(_, at) => owns(0) && touch::buttons_at(screen, at).has(button),
            };
            Button::ALL
                .into_iter()
                .filter(|&button| {
                    self.held.iter().chain(&tapped).any(|source| works(source, button))
                })
                .collect()
        })
    }

    /// The buttons that have a finger on them.
    pub fn touched(&self, screen: [u32; 2]) -> Input {
        let is_on = |source: &Source, button| matches!(*source, Source::Finger(_, at) if touch::buttons_at(screen, at).has(button));
        Button::ALL
            .into_iter()
            .filter(|&button| self.held.iter().any(|source| is_on(source, button)))
            .collect()
    }
}

fn nav_of_key(key: Code) -> Option<Nav> {
    Some(match key {
        Code::ArrowUp | Code::KeyW => Nav::Up,
        Code::ArrowDown | Code::KeyS => Nav::Down,
        Code::ArrowLeft | Code::KeyA => Nav::Left,
        Code::ArrowRight | Code::KeyD => Nav::Right,
        Code::Enter | Code::NumpadEnter | Code::Space => Nav::Accept,
        Code::Escape | Code::Backspace => Nav::Back,
        _ => return None,
    })
}

fn nav_of_pad(pressed: u16) -> Option<Nav> {
    let meanings = [
        (Pad::SOUTH | Pad::START, Nav::Accept),
        (Pad::EAST, Nav::Back),
        (Pad::UP, Nav::Up),
        (Pad::DOWN, Nav::Down),
        (Pad::LEFT, Nav::Left),
        (Pad::RIGHT, Nav::Right),
    ];
    meanings.into_iter().find(|meaning| pressed & meaning.0 != 0).map(|meaning| meaning.1)
}
