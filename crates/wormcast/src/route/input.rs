//! Inputs for single ticks, and the routes that they make up.

use crate::geometry::Rect;

/// A follower checks its way at the start of each segment, so they are joined only up to this length.
const MAX_JOINED_TICKS: u32 = 12;

/// The controls for a body in one tick. [`Router::apply`](crate::Router::apply) applies them in the
/// order of these fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Input {
    /// The rectangle to carve, if any.
    pub dig: Option<Rect>,
    /// Whether to jump.
    pub jump: bool,
    /// The walking speed to pass to [`Walker::step`](crate::Walker::step).
    pub walk: f32,
    /// The velocity of a flying body, in pixels per tick. For a walking body, `fly[1]` is the vertical
    /// speed to pass to [`Walker::step_toward`](crate::Walker::step_toward), to dive or to drop.
    pub fly: [f32; 2],
}

impl Input {
    /// Returns the input for a segment's later ticks, which neither dig nor jump.
    pub(super) fn continued(self) -> Self {
        Self { dig: None, jump: false, ..self }
    }
}

/// A part of a route: one input, repeated for a number of ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Leg"))]
pub struct Segment {
    pub(super) input: Input,
    pub(super) ticks: u32,
    /// The body's position at the end of the segment.
    pub(super) end: [i32; 2],
}

impl Segment {
    /// Appends `next` if it goes on with the same plain input. Returns whether it did.
    pub(super) fn absorb(&mut self, next: Self) -> bool {
        let ticks = self.ticks.saturating_add(next.ticks);
        let joins = next.input == self.input.continued()
            && next.input == self.input
            && ticks <= MAX_JOINED_TICKS;
        if joins {
            *self = Self { ticks, ..next };
        }
        joins
    }

    pub(super) fn input_at(&self, tick: u32) -> Input {
        if tick == 0 { self.input } else { self.input.continued() }
    }
}

/// A planned path toward a goal, stored as the inputs that move a body along it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Route {
    #[cfg_attr(feature = "serde", serde(rename = "legs"))]
    pub(super) segments: Vec<Segment>,
    pub(super) arrives: bool,
}

impl Route {
    /// Returns whether the route reaches the goal. If not, the search ran out of budget, and the
    /// route leads to the nearest place found.
    pub fn arrives(&self) -> bool {
        self.arrives
    }

    /// Iterates over the route's waypoints, for example to draw them. Each is a position of the
    /// body's top left pixel.
    pub fn points(&self) -> impl Iterator<Item = [i32; 2]> {
        self.segments.iter().map(|segment| segment.end)
    }

    /// Iterates over the inputs, one per tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.segments
            .iter()
            .flat_map(|segment| (0..segment.ticks).map(|tick| segment.input_at(tick)))
    }
}
