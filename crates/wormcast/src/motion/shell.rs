//! The state of a projectile.

use super::clamps::{clamped_velocity, split};
use crate::geometry::{Rect, Side};
use crate::maths::add_scaled;
use crate::picture::mask::{MAX_CACHED_RADIUS, Mask};
use crate::terrain::Terrain;

/// A projectile, such as a bullet, a grenade or a spark. A [`Flight`](crate::Flight) moves it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shell {
    /// The pixel that contains the shell's centre.
    pub pixel: [i32; 2],
    /// The velocity, in pixels per tick.
    pub velocity: [f32; 2],
    pub(super) radius: u32,
    pub(super) offset: [f32; 2],
    pub(super) rest: Rest,
}

/// A shell's sleep state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Rest {
    #[default]
    Moving,
    /// The shell has been slow for `ticks` consecutive ticks, and has moved by `drift` in that
    /// time.
    #[cfg_attr(feature = "serde", serde(rename = "Settling"))]
    Slowing { ticks: u8, drift: [f32; 2] },
    /// The shell rests on its `support` side. It fell asleep under this `acceleration`.
    Asleep { support: Side, acceleration: [f32; 2] },
}

impl Shell {
    /// Creates a one-pixel shell at the centre of `pixel`.
    pub fn new(pixel: [i32; 2], velocity: impl Into<[f32; 2]>) -> Self {
        Self {
            pixel,
            velocity: clamped_velocity(velocity.into()),
            radius: 0,
            offset: [0.0; 2],
            rest: Rest::Moving,
        }
    }

    /// Returns this shell as a ball that collides as a [circle](crate::Shape::circle) of `radius`.
    /// The radius is clamped to 128.
    #[must_use]
    pub fn with_radius(self, radius: u32) -> Self {
        let shell = Self { radius, ..self };
        // Rasterise the disc now, so that stepping never allocates.
        Mask::disc(shell.radius());
        shell
    }

    /// Returns the radius in pixels, which is 0 for a one-pixel shell.
    #[inline]
    pub fn radius(&self) -> u32 {
        self.radius.min(MAX_CACHED_RADIUS)
    }

    /// Returns the sub-pixel offset from the centre of [`pixel`](Self::pixel), from -0.5 to 0.5 on
    /// each axis. Use it for smooth drawing.
    pub fn offset(&self) -> [f32; 2] {
        self.offset
    }

    /// Returns the position of the shell's centre, with sub-pixel precision. The centre of pixel
    /// `[3, 4]` is `[3.5, 4.5]`.
    pub fn position(&self) -> [f32; 2] {
        add_scaled(self.pixel.map(|v| v as f32 + 0.5), self.offset, 1.0)
    }

    /// Teleports the shell's centre to `position`, without checking for collisions, and wakes the
    /// shell.
    pub fn set_position(&mut self, position: impl Into<[f32; 2]>) {
        (self.pixel, self.offset) = split(position.into().map(|v| v - 0.5));
        self.rest = Rest::Moving;
    }

    /// Returns whether the shell is asleep. It wakes when it is pushed, when the ground under it is
    /// removed, or when the acceleration changes.
    pub fn at_rest(&self) -> bool {
        matches!(self.rest, Rest::Asleep { .. }) && self.velocity == [0.0; 2]
    }

    /// Adds `impulse` to the velocity, for example as knockback from an explosion.
    pub fn push(&mut self, impulse: impl Into<[f32; 2]>) {
        self.velocity = clamped_velocity(add_scaled(
            clamped_velocity(self.velocity),
            clamped_velocity(impulse.into()),
            1.0,
        ));
    }

    /// Returns the side through which the shell has completely left the map, if any. A shell above
    /// the top may still fall back in.
    pub fn left_map(&self, terrain: &Terrain) -> Option<Side> {
        Rect::of_pixel(self.pixel).grown(self.radius()).beyond(terrain.bounds())
    }
}
