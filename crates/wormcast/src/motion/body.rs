//! The state of a walking character.

use super::clamps::{clamped_velocity, crossings, split};
use super::footing::Footing;
use crate::geometry::{Rect, Side};
use crate::material::Layer;
use crate::maths::add_scaled;
use crate::terrain::Terrain;

/// The maximum width or height of a body, in pixels. It bounds the cost of a step.
const MAX_SIDE: u32 = 4096;

/// The axis-aligned collision box and motion state of a character. A [`Walker`](crate::Walker)
/// moves it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Body {
    /// The position of the box's top left pixel.
    pub pixel: [i32; 2],
    /// The velocity from gravity, jumps and pushes, in pixels per tick. The walking speed,
    /// [`stride`](Self::stride), is added to this.
    pub velocity: [f32; 2],
    pub(super) size: [u32; 2],
    pub(super) offset: [f32; 2],
    pub(super) stride: f32,
    /// The walking distance still to be paid for a climb. Its sign is the direction of that climb.
    pub(super) climb_debt: f32,
    #[cfg_attr(feature = "serde", serde(rename = "on_ground"))]
    pub(super) footing: Footing,
}

impl Body {
    /// Creates a stationary body with its top left pixel at `pixel`. The width and the height are
    /// clamped between 1 and 4,096.
    pub fn new(pixel: [i32; 2], size: [u32; 2]) -> Self {
        let zero = [0.0; 2];
        Self {
            pixel,
            velocity: zero,
            size,
            offset: zero,
            stride: 0.0,
            climb_debt: 0.0,
            footing: Footing::Air,
        }
    }

    /// Returns the body's collision box.
    #[inline]
    pub fn area(&self) -> Rect {
        let [width, height] = self.size.map(|side| side.clamp(1, MAX_SIDE));
        Rect::new(self.pixel[0], self.pixel[1], width, height)
    }

    /// Returns the sub-pixel offset from [`pixel`](Self::pixel), from -0.5 to 0.5 on each axis. Use
    /// it for smooth drawing.
    pub fn offset(&self) -> [f32; 2] {
        self.offset
    }

    /// Returns the position of the top left corner, with sub-pixel precision.
    pub fn position(&self) -> [f32; 2] {
        add_scaled(self.pixel.map(|v| v as f32), self.offset, 1.0)
    }

    /// Teleports the body's top left corner to `position`, without checking for collisions. The
    /// body counts as airborne until its next step.
    pub fn set_position(&mut self, position: impl Into<[f32; 2]>) {
        (self.pixel, self.offset) = split(position.into());
        self.climb_debt = 0.0;
        self.footing = Footing::Air;
    }

    /// Resizes the body, for example to crouch, keeping its feet and its horizontal centre in
    /// place. Returns false, and changes nothing, if the new size does not fit.
    pub fn resize(&mut self, terrain: &Terrain, size: [u32; 2], layer: Layer) -> bool {
        let old = self.area();
        let new = Self { size, ..*self }.area();
        let inset = self.offset[0] + (old.width as f32 - new.width as f32) / 2.0;
        let area = new.shifted([crossings(inset), old.height as i32 - new.height as i32]);
        let fits = !terrain.overlaps(area, layer);
        if fits {
            self.pixel = [area.x, area.y];
            self.size = size;
            self.offset[0] = inset - crossings(inset) as f32;
        }
        fits
    }

    /// Moves the body by `velocity`, along x and then along y, with no gravity or friction.
    #[cfg(feature = "routes")]
    pub(crate) fn glide(
        &mut self,
        terrain: &Terrain,
        velocity: [f32; 2],
        layer: Layer,
    ) -> super::Step {
        self.velocity = clamped_velocity(velocity);
        let end = add_scaled(self.offset.map(super::clamps::clamped_offset), self.velocity, 1.0);
        let by = end.map(crossings);
        let sweep = terrain.sweep(self.area(), by, layer);
        self.pixel = [sweep.area.x, sweep.area.y];
        self.offset = add_scaled(end, by.map(|v| v as f32), -1.0);
        self.footing = Footing::Air;
        super::Step {
            wall: sweep.x.map(|contact| contact.side),
            inside: sweep.inside,
            ..Default::default()
        }
    }

    /// Returns the current walking speed, in pixels per tick. On slippery ground such as ice, it
    /// lags behind the requested speed.
    pub fn stride(&self) -> f32 {
        self.stride
    }

    /// Returns whether the body was standing on the ground at the end of its last step. Returns
    /// false before the first step.
    pub fn on_ground(&self) -> bool {
        self.footing == Footing::Ground
    }

    /// Returns whether the body was swimming or floating at the end of its last step: at least a
    /// third of it was in a liquid, and it was not on the ground.
    pub fn is_swimming(&self) -> bool {
        self.footing == Footing::Liquid
    }

    /// Returns whether the body has ground or a liquid to jump from.
    pub(crate) fn has_footing(&self) -> bool {
        self.footing != Footing::Air
    }

    /// Adds `impulse` to the velocity, for example as knockback from an explosion.
    pub fn push(&mut self, impulse: impl Into<[f32; 2]>) {
        self.velocity = clamped_velocity(add_scaled(
            clamped_velocity(self.velocity),
            clamped_velocity(impulse.into()),
            1.0,
        ));
    }

    /// Jumps upward at `speed` pixels per tick if the body is on the ground or swimming. Returns
    /// whether it jumped.
    pub fn jump(&mut self, speed: f32) -> bool {
        let jumps = self.has_footing();
        if jumps {
            self.take_off(speed);
        }
        jumps
    }

    /// Only the ground adds to a body's speed, so that strokes in a liquid do not pile up.
    pub(super) fn take_off(&mut self, speed: f32) {
        if self.on_ground() {
            self.push([0.0, -speed]);
        } else {
            self.velocity[1] = self.velocity[1].min(clamped_velocity([0.0, -speed])[1]);
        }
        self.footing = Footing::Air;
    }

    /// Returns the side through which the body has completely left the map, if any. A body above
    /// the top may still fall back in.
    pub fn left_map(&self, terrain: &Terrain) -> Option<Side> {
        self.area().beyond(terrain.bounds())
    }
}
