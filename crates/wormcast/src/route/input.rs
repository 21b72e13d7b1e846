//! Inputs for single ticks, and the routes that they make up.

use crate::geometry::Rect;

/// What a body does in one tick. [`Router::apply`](crate::Router::apply) does it, in the order of these fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Input {
    /// What to carve.
    pub dig: Option<Rect>,
    /// Whether to jump.
    pub jump: bool,
    /// What to pass to [`Walker::step`](crate::Walker::step).
    pub walk: f32,
    /// A flyer's velocity.
    pub fly: [f32; 2],
}

impl Input {
    /// What is left of it after the first tick of a leg.
    pub(super) fn held(self) -> Self {
        Self { dig: None, jump: false, ..self }
    }
}

/// One input, held for some ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Leg {
    pub(super) input: Input,
    pub(super) ticks: u32,
    /// The body's pixel after them.
    pub(super) end: [i32; 2],
}

impl Leg {
    pub(super) fn input_at(&self, tick: u32) -> Input {
        if tick == 0 { self.input } else { self.input.held() }
    }
}

/// A way toward a goal.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Route {
    pub(super) legs: Vec<Leg>,
    pub(super) arrives: bool,
}

impl Route {
    /// Whether it gets there. If not, the budget ran out, and it leads to the nearest place found.
    pub fn arrives(&self) -> bool {
        self.arrives
    }

    /// Pixels that the body's top left passes, in order, to draw.
    pub fn points(&self) -> impl Iterator<Item = [i32; 2]> {
        self.legs.iter().map(|leg| leg.end)
    }

    /// The input for each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.legs.iter().flat_map(|leg| (0..leg.ticks).map(|tick| leg.input_at(tick)))
    }
}
