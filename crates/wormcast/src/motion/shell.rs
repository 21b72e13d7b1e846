//! The state of something that flies, and its way through the pixels.

use super::space::Space;
use super::vector::{Vector, add_scaled, capped, crossings, held_offset, held_pixel, split};
use crate::geometry::{Rect, Side};
use crate::mask::{MAX_KEPT_RADIUS, Mask};
use crate::material::Layer;
use crate::terrain::Terrain;

/// Bounds the work of `Shell::free`, in pixels.
const MAX_FREEING: u32 = 256;

/// A bullet, a grenade or a spark, which a [`Flight`](crate::Flight) moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shell {
    /// The pixel that its centre is in.
    pub pixel: [i32; 2],
    /// In pixels per tick.
    pub velocity: [f32; 2],
    pub(super) radius: u32,
    pub(super) offset: Vector,
    pub(super) rest: Rest,
}

/// How near a shell is to lying still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Rest {
    #[default]
    Moving,
    /// It has crept for `ticks` in a row, by `drift` in all.
    Settling { ticks: u8, drift: Vector },
    /// It lies on its `support` side, under this `acceleration`.
    Asleep { support: Side, acceleration: Vector },
}

/// A shell's move that something solid cut short.
pub(super) struct Blocked {
    /// 0 for x, 1 for y.
    pub axis: usize,
    /// The part of the move that was made, from 0 to 1.
    pub done: f32,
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

    /// Moves it to the nearest pixel at which it overlaps nothing, as when it is thrown from beside a
    /// wall. Looks up to `max_distance` away, and never more than 256 pixels. Says whether it is free.
    pub fn free(&mut self, terrain: &Terrain, max_distance: u32, layer: Layer) -> bool {
        let space = Space { terrain, layer, targets: &[] };
        let limit = max_distance.min(MAX_FREEING) as i32;
        self.pixel = held_pixel(self.pixel);
        // Ties go upward, and then the way that it is thrown.
        let ahead = if self.velocity[0] < 0.0 { -1 } else { 1 };
        let mut best = (limit * limit + 1, 0, 0);
        for ring in 0..=limit {
            for along in -ring..=ring {
                for [dx, dy] in [[along, -ring], [-ring, along], [ring, along], [along, ring]] {
                    let rank = (dx * dx + dy * dy, dy, -dx * ahead);
                    if rank.0 <= limit * limit && rank < best && !space.blocks(self, [dx, dy]) {
                        best = rank;
                    }
                }
            }
            if (ring + 1).pow(2) > best.0 {
                break;
            }
        }
        self.pixel = [self.pixel[0] - best.2 * ahead, self.pixel[1] + best.1];
        best.0 <= limit * limit
    }

    /// Moves along the straight line `by`, one pixel edge at a time, as far as it can.
    #[inline]
    pub(super) fn advance(&mut self, space: &Space, by: Vector) -> Option<Blocked> {
        let (start, from) = (self.offset, self.pixel);
        let end = add_scaled(start, by, 1.0);
        let steps = end.map(crossings);
        let mut taken = [0, 0];
        let to = [from[0] + steps[0], from[1] + steps[1]];
        if self.radius == 0 && space.is_open_air(from, to) {
            (taken, self.pixel) = (steps, to);
        }
        let mut blocked = None;
        while taken != steps {
            // When it reaches its next edge on an axis, as a fraction of the move.
            let edge = |axis: usize| taken[axis] as f32 + 0.5f32.copysign(by[axis]) - start[axis];
            let y_is_first = (edge(1) * by[0]).abs() < (edge(0) * by[1]).abs();
            let axis = usize::from(taken[0] == steps[0] || (taken[1] != steps[1] && y_is_first));
            let step = Side::leading(axis, steps[axis] > 0).outward();
            if space.blocks(self, step) {
                blocked = Some(Blocked { axis, done: (edge(axis) / by[axis]).clamp(0.0, 1.0) });
                break;
            }
            taken = [taken[0] + step[0], taken[1] + step[1]];
            self.pixel = [from[0] + taken[0], from[1] + taken[1]];
        }
        let reached = blocked.as_ref().map_or(end, |blocked| add_scaled(start, by, blocked.done));
        self.offset = [0, 1].map(|axis| held_offset(reached[axis] - taken[axis] as f32));
        blocked
    }
}
