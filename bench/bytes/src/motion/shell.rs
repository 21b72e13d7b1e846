//! The state of something that flies, and its way through the pixels.

use super::vector::{Vector, add_scaled, capped, crossings, held_offset};
use crate::geometry::{Rect, Side};
use crate::mask::{MAX_KEPT_RADIUS, Mask};
use crate::material::Layer;
use crate::terrain::Terrain;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shell {
    pub pixel: [i32; 2],
    pub velocity: [f32; 2],
    radius: u32,
    pub(super) offset: Vector,
    pub(super) rest: Rest,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Rest {
    #[default]
    Moving,
    Settling {
        ticks: u8,
        drift: Vector,
    },
    Asleep {
        support: Side,
        acceleration: Vector,
    },
}

pub(super) struct Blocked {
    pub axis: usize,
    pub done: f32,
}

impl Shell {
    pub fn new(pixel: [i32; 2], velocity: impl Into<[f32; 2]>) -> Self {
        Self {
            pixel,
            velocity: capped(velocity.into()),
            radius: 0,
            offset: [0.0; 2],
            rest: Rest::Moving,
        }
    }

    #[must_use]
    pub fn with_radius(self, radius: u32) -> Self {
        let shell = Self { radius, ..self };
        // Rasterised here, so that no step allocates.
        Mask::disc(shell.radius());
        shell
    }

    #[inline]
    pub fn radius(&self) -> u32 {
        self.radius.min(MAX_KEPT_RADIUS)
    }

    pub fn offset(&self) -> [f32; 2] {
        self.offset
    }

    pub fn at_rest(&self) -> bool {
        matches!(self.rest, Rest::Asleep { .. }) && self.velocity == [0.0; 2]
    }

    pub fn push(&mut self, impulse: impl Into<[f32; 2]>) {
        self.velocity = capped(add_scaled(capped(self.velocity), capped(impulse.into()), 1.0));
    }

    pub fn left_map(&self, terrain: &Terrain) -> Option<Side> {
        Rect::of_pixel(self.pixel).grown(self.radius()).beyond(terrain.bounds())
    }

    #[inline]
    pub(super) fn is_blocked(&self, terrain: &Terrain, by: [i32; 2], layer: Layer) -> bool {
        let centre = [self.pixel[0] + by[0], self.pixel[1] + by[1]];
        match self.radius() {
            0 => terrain.is_solid(centre, layer),
            radius => {
                terrain.overlaps_mask(Mask::disc(radius), centre.map(|v| v - radius as i32), layer)
            }
        }
    }

    pub(super) fn touched_pixel(&self, terrain: &Terrain, by: [i32; 2], layer: Layer) -> [i32; 2] {
        let (centre, radius) = ([self.pixel[0] + by[0], self.pixel[1] + by[1]], self.radius());
        if radius == 0 {
            return centre;
        }
        let distance =
            |[x, y]: [i32; 2]| x.abs_diff(centre[0]).pow(2) + y.abs_diff(centre[1]).pow(2);
        (Rect::of_pixel(centre).grown(radius).pixels())
            .filter(|&pixel| distance(pixel) <= radius * radius && terrain.is_solid(pixel, layer))
            .min_by_key(|&pixel| (distance(pixel), terrain.material_at(pixel)))
            .unwrap_or(centre)
    }

    #[inline]
    pub(super) fn advance(
        &mut self,
        terrain: &Terrain,
        by: Vector,
        layer: Layer,
    ) -> Option<Blocked> {
        let (start, from) = (self.offset, self.pixel);
        let end = add_scaled(start, by, 1.0);
        let steps = end.map(crossings);
        let mut taken = [0, 0];
        let to = [from[0] + steps[0], from[1] + steps[1]];
        if self.radius == 0 && terrain.is_open_air(from, to, layer) {
            (taken, self.pixel) = (steps, to);
        }
        let mut blocked = None;
        while taken != steps {
            // When it reaches its next edge on an axis, as a fraction of the move.
            let edge = |axis: usize| taken[axis] as f32 + 0.5f32.copysign(by[axis]) - start[axis];
            let y_is_first = (edge(1) * by[0]).abs() < (edge(0) * by[1]).abs();
            let axis = usize::from(taken[0] == steps[0] || (taken[1] != steps[1] && y_is_first));
            let step = Side::leading(axis, steps[axis] > 0).outward();
            if self.is_blocked(terrain, step, layer) {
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
