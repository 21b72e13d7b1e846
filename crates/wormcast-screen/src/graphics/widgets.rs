//! The panels and buttons that the game and the sandbox share, and how a pointer works them.

use wormcast::{Colour, Rect};

use super::canvas::Canvas;
use super::palette::{DIM, GOLD, INK, PANEL, RAISED, RED, TEXT, faded};
use super::text::Font;
use crate::host::{Phase, Pointer};

/// The side of a sample of colour, in pixels, and the width that it takes beside a label.
const SWATCH: u32 = 6;
pub const SWATCH_WIDTH: u32 = SWATCH + 4;

/// How a button shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Plain,
    /// It has no face until it is chosen, as in a menu.
    Flat,
    Hovered,
    /// It is chosen, or switched on.
    Lit,
    /// It would do nothing.
    Idle,
    /// It cannot be undone.
    Grave,
}

impl Canvas {
    pub(crate) fn panel(&mut self, area: Rect, edge: Colour) {
        self.fill(area.shifted([3, 3]), faded(INK, 90));
        self.fill(area, faded(PANEL, 240));
        self.border(area, edge);
    }

    /// Draws a button with nothing on it. Returns the colour for what goes there.
    pub(crate) fn button_face(&mut self, area: Rect, tone: Tone) -> Colour {
        let (face, ink) = match tone {
            Tone::Plain => (RAISED, TEXT),
            Tone::Flat => ([0; 4], TEXT),
            Tone::Hovered => (RAISED, GOLD),
            Tone::Lit => (GOLD, INK),
            Tone::Idle => (faded(RAISED, 90), DIM),
            Tone::Grave => (RED, TEXT),
        };
        self.fill(area, face);
        ink
    }

    pub(crate) fn button(&mut self, area: Rect, label: &str, font: Font, tone: Tone) {
        let ink = self.button_face(area, tone);
        self.label(label, area, font, ink);
    }

    /// Draws a sample of colour at the left of `area`. Returns the rest of that.
    pub(crate) fn swatch(&mut self, area: Rect, colour: Colour) -> Rect {
        let sample = Rect::new(area.x + 3, area.centre()[1] - SWATCH as i32 / 2, SWATCH, SWATCH);
        self.fill(sample.grown(1), INK);
        self.fill(sample, colour);
        let width = area.width.saturating_sub(SWATCH_WIDTH);
        Rect { x: area.x + SWATCH_WIDTH as i32, width, ..area }
    }
}

/// A control works when one pointer is pressed and let go on it.
pub struct Press<T>(Option<(Pointer, T)>);

impl<T> Default for Press<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy + PartialEq> Press<T> {
    /// Takes what a pointer did, and the control that is `under` it. Returns that if it is worked.
    pub fn track(&mut self, pointer: Pointer, phase: Phase, under: Option<T>) -> Option<T> {
        match phase {
            _ if pointer == Pointer::OtherButton => {}
            Phase::Down => self.0 = under.map(|control| (pointer, control)),
            Phase::Move => {}
            Phase::Up => return under.filter(|&control| self.0.take() == Some((pointer, control))),
            Phase::Cancel => self.0 = None,
        }
        None
    }
}

/// Turns a wheel's fractions of a notch into steps.
#[derive(Default)]
pub struct Wheel(f32);

impl Wheel {
    /// Returns whether it has gone a step away from the player, or toward them, if it has.
    pub fn turn(&mut self, notches: f32) -> Option<bool> {
        self.0 += notches;
        (self.0.abs() >= 1.0).then(|| std::mem::take(&mut self.0) > 0.0)
    }
}
