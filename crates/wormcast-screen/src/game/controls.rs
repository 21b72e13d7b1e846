//! Keys, gamepads and fingers, as worms' buttons and as moves in a menu.

use std::collections::BTreeMap;

use keyboard_types::Code;
use wormcast_duel::{Button, Input};

use super::touch::Touchpad;
use crate::graphics::widgets::Wheel;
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
#[derive(Clone, Copy, Default)]
pub struct Meaning {
    pub nav: Option<Nav>,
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
    /// A button of the mouse, or its wheel, by what it does.
    Mouse(Button),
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
    /// Those on which something has been pressed, in that order. Other devices pose as gamepads.
    used_pads: Vec<usize>,
    /// Keys that were down when a page interrupted the match, and so do not repeat in it.
    stopped: Vec<Source>,
    mouse: Option<[i32; 2]>,
    wheel: Wheel,
    pub has_seen_keys: bool,
}

impl Controls {
    pub fn track(&mut self, event: Event) -> Meaning {
        match event {
            Event::KeyDown(key) => {
                let is_fresh = self.press(Source::Key(key));
                self.has_seen_keys = true;
                let nav = nav_of_key(key)
                    .filter(|_| !self.stopped.contains(&Source::Key(key)))
                    .filter(|nav| is_fresh || !matches!(nav, Nav::Accept | Nav::Back));
                return Meaning { nav, pauses: is_fresh && key == Code::Escape, is_fresh };
            }
            Event::Pad(number, pad) => {
                let pressed = pad.held() & !self.pads.insert(number, pad.held()).unwrap_or(0);
                self.release(|source| matches!(source, Source::Pad(own, bit) if own == number && pad.held() & bit == 0));
                if pressed != 0 && !self.used_pads.contains(&number) {
                    self.used_pads.push(number);
                }
                for bit in (0..16).map(|n| 1 << n).filter(|bit| pressed & bit != 0) {
                    self.press(Source::Pad(number, bit));
                }
                return Meaning {
                    nav: nav_of_pad(pressed),
                    pauses: pressed & Pad::START != 0,
                    is_fresh: false,
                };
            }
            Event::KeyUp(key) => self.release(|source| source == Source::Key(key)),
            Event::Pointer(Pointer::Touch(number), phase, at) => {
                let is_own = |source| matches!(source, Source::Finger(own, _) if own == number);
                let is_ignored =
                    phase == Phase::Move && self.ignored.iter().any(|&source| is_own(source));
                if !is_ignored {
                    self.release(is_own);
                }
                if matches!(phase, Phase::Down | Phase::Move) && !is_ignored {
                    self.press(Source::Finger(number, at));
                }
            }
            Event::FocusLost => {
                self.release(|_| true);
                self.tapped.clear();
            }
            Event::Pointer(pointer, phase, at) => {
                let own = Source::Mouse(if pointer == Pointer::Mouse {
                    Button::Fire
                } else {
                    Button::Rope
                });
                self.mouse = Some(at).filter(|_| phase != Phase::Cancel);
                match phase {
                    Phase::Down => _ = self.press(own),
                    Phase::Up | Phase::Cancel => self.release(|source| source == own),
                    Phase::Move => {}
                }
            }
            Event::Wheel(notches, _) => {
                self.tapped.extend(self.wheel.turn(notches).map(|_| Source::Mouse(Button::Weapon)));
            }
            Event::Shortcut(_) | Event::Typed(_) => {}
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
        self.stopped.retain(|&source| !is_up(source));
    }

    /// Where the mouse is, if it has been seen.
    pub fn mouse(&self) -> Option<[i32; 2]> {
        self.mouse
    }

    pub fn stop_repeats(&mut self) {
        self.stopped = [&self.held[..], &self.ignored].concat();
    }

    pub fn ignore_what_is_down(&mut self) {
        self.ignored.append(&mut self.held);
        self.tapped.clear();
    }

    pub fn let_go_of_keys(&mut self) {
        self.release(|source| matches!(source, Source::Key(_)));
        self.ignore_what_is_down();
    }

    /// Gamepads go to the last people first, whose keys are the most awkward.
    fn owner_of_pad(&self, number: usize, people: usize) -> Option<usize> {
        let place = self.used_pads.iter().position(|&used| used == number)?;
        people.checked_sub(1 + place % people.max(1))
    }

    pub fn has_pad(&self, person: usize, people: usize) -> bool {
        self.used_pads.iter().any(|&number| self.owner_of_pad(number, people) == Some(person))
    }

    /// Each of so many people's buttons for one tick. One who is alone has every key and gamepad.
    pub fn take_inputs(
        &mut self,
        settings: &Settings,
        people: usize,
        touchpad: &Touchpad,
        has_mouse: bool,
    ) -> Vec<Input> {
        let mut inputs = vec![Input::default(); people];
        for source in std::mem::take(&mut self.tapped).iter().chain(&self.held) {
            let (owner, buttons): (_, Input) = match *source {
                Source::Key(key) => {
                    let Some((owner, button)) = settings.use_of(key) else { continue };
                    (Some(if people == 1 { 0 } else { owner }), [button].into_iter().collect())
                }
                Source::Pad(number, bit) => {
                    let works = |button: &Button| PAD_BUTTONS[*button as usize] & bit != 0;
                    (
                        self.owner_of_pad(number, people),
                        Button::ALL.into_iter().filter(works).collect(),
                    )
                }
                Source::Mouse(button) => (has_mouse.then_some(0), [button].into_iter().collect()),
                Source::Finger(_, at) => (Some(0), touchpad.buttons_at(at)),
            };
            if let Some(input) = owner.and_then(|owner| inputs.get_mut(owner)) {
                *input |= buttons;
            }
        }
        inputs
    }

    /// The buttons that have a finger on them.
    pub fn touched(&self, touchpad: &Touchpad) -> Input {
        let mut touched = Input::default();
        for source in &self.held {
            if let Source::Finger(_, at) = *source {
                touched |= touchpad.buttons_at(at);
            }
        }
        touched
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
