//! The state of something that flies.

use super::clamps::{capped, split};
use crate::geometry::{Rect, Side};
use crate::maths::add_scaled;
use crate::picture::mask::{MAX_KEPT_RADIUS, Mask};
use crate::terrain::Terrain;

/// A bullet, a grenade or a spark, which a [`Flight`](crate::Flight) moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shell {
    /// The pixel that its centre is in.
    pub pixel: [i32; 2],
    /// In pixels per tick.
    pub velocity: [f32; 2],
    pub(super) radius: u32,
    pub(super) offset: [f32; 2],
    pub(super) rest: Rest,
}

/// How near a shell is to lying still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Rest {
    #[default]
    Moving,
    /// It has crept for `ticks` in a row, by `drift` in all.
    Settling { ticks: u8, drift: [f32; 2] },
    /// It lies on its `support` side, under this `acceleration`.
    Asleep { support: Side, acceleration: [f32; 2] },
}

impl Shell {
    /// A shell of one pixel, in the middle of `pixel`.
    pub fn new(pixel: [i32; 2], velocity: impl Into<[f32; 2]>) -> Self {
        Self {
            pixel,
            velocity: capped(velocity.into()),
            radius: 0,
            offset: [0.0; 2],
            rest: Rest::Moving,
        }
    }

    /// This as a ball: the pixels of a [circle](crate::Shape::circle) of `radius`, at most 128.
    #[must_use]
    pub fn with_radius(self, radius: u32) -> Self {
        let shell = Self { radius, ..self };
        // Rasterised here, so that no step allocates.
        Mask::disc(shell.radius());
        shell
    }

    /// Its radius: 0 for one pixel.
    #[inline]
    pub fn radius(&self) -> u32 {
        self.radius.min(MAX_KEPT_RADIUS)
    }

    /// How far it is from its pixel's centre, from -0.5 to 0.5 on each axis. For smooth drawing.
    pub fn offset(&self) -> [f32; 2] {
        self.offset
    }

    /// Where its centre is, to a fraction of a pixel. The middle of pixel `[3, 4]` is `[3.5, 4.5]`.
    pub fn position(&self) -> [f32; 2] {
        add_scaled(self.pixel.map(|v| v as f32 + 0.5), self.offset, 1.0)
    }

    /// Puts its centre there, whatever is in the way, and wakes it.
    pub fn set_position(&mut self, position: impl Into<[f32; 2]>) {
        (self.pixel, self.offset) = split(position.into().map(|v| v - 0.5));
        self.rest = Rest::Moving;
    }

    /// Whether it lies still. It wakes when it is pushed, its ground goes or gravity changes.
    pub fn at_rest(&self) -> bool {
        matches!(self.rest, Rest::Asleep { .. }) && self.velocity == [0.0; 2]
    }

    /// Adds to its velocity, as a blast does.
    pub fn push(&mut self, impulse: impl Into<[f32; 2]>) {
        self.velocity = capped(add_scaled(capped(self.velocity), capped(impulse.into()), 1.0));
    }

    /// The side of the map that it is wholly beyond, if any. From above the top, it may yet fall back.
    pub fn left_map(&self, terrain: &Terrain) -> Option<Side> {
        Rect::of_pixel(self.pixel).grown(self.radius()).beyond(terrain.bounds())
    }
}
