//! The state of something that walks.

use super::clamps::{capped, crossings, split};
use crate::geometry::{Rect, Side};
use crate::material::Layer;
use crate::maths::add_scaled;
use crate::terrain::Terrain;

/// Bounds the work of a step.
const MAX_SIDE: u32 = 4096;

/// A box that a [`Walker`](crate::Walker) moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Body {
    /// Its top left pixel.
    pub pixel: [i32; 2],
    /// In pixels per tick, from gravity, jumps and pushes. Its walking, the [`stride`](Self::stride),
    /// comes on top of this.
    pub velocity: [f32; 2],
    pub(super) size: [u32; 2],
    pub(super) offset: [f32; 2],
    pub(super) stride: f32,
    /// Distance still owed for a climb, signed by the direction that it was made in.
    pub(super) climb_debt: f32,
    pub(super) on_ground: bool,
}

impl Body {
    /// A still box with its top left pixel on `pixel`. Each side is held from 1 to 4,096.
    pub fn new(pixel: [i32; 2], size: [u32; 2]) -> Self {
        let zero = [0.0; 2];
        Self {
            pixel,
            velocity: zero,
            size,
            offset: zero,
            stride: 0.0,
            climb_debt: 0.0,
            on_ground: false,
        }
    }

    /// The pixels that it takes up.
    #[inline]
    pub fn area(&self) -> Rect {
        let [width, height] = self.size.map(|side| side.clamp(1, MAX_SIDE));
        Rect::new(self.pixel[0], self.pixel[1], width, height)
    }

    /// How far it is past its whole pixel, from -0.5 to 0.5 on each axis. For smooth drawing.
    pub fn offset(&self) -> [f32; 2] {
        self.offset
    }

    /// Where its top left corner is, to a fraction of a pixel.
    pub fn position(&self) -> [f32; 2] {
        add_scaled(self.pixel.map(|v| v as f32), self.offset, 1.0)
    }

    /// Puts its top left corner there, whatever is in the way. It then stands on nothing until it is stepped.
    pub fn set_position(&mut self, position: impl Into<[f32; 2]>) {
        (self.pixel, self.offset) = split(position.into());
        self.climb_debt = 0.0;
        self.on_ground = false;
    }

    /// Gives it another size, as to crouch, with its feet and its middle where they were. If there
    /// is no room for that, it stays as it is. Says whether there was.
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

    /// Moves by `velocity` with no gravity and no grip, along x and then along y.
    #[cfg(feature = "routes")]
    pub(crate) fn glide(
        &mut self,
        terrain: &Terrain,
        velocity: [f32; 2],
        layer: Layer,
    ) -> super::Step {
        self.velocity = capped(velocity);
        let end = add_scaled(self.offset.map(super::clamps::held_offset), self.velocity, 1.0);
        let by = end.map(crossings);
        let sweep = terrain.sweep(self.area(), by, layer);
        self.pixel = [sweep.area.x, sweep.area.y];
        self.offset = add_scaled(end, by.map(|v| v as f32), -1.0);
        self.on_ground = false;
        super::Step {
            wall: sweep.x.map(|contact| contact.side),
            inside: sweep.inside,
            ..Default::default()
        }
    }

    /// The speed that its own walking gives it, in pixels per tick. On ice it lags what is asked.
    pub fn stride(&self) -> f32 {
        self.stride
    }

    /// Whether it stood on something at the end of its last step. Before its first, it did not.
    pub fn on_ground(&self) -> bool {
        self.on_ground
    }

    /// Adds to its velocity, as a blast does.
    pub fn push(&mut self, impulse: impl Into<[f32; 2]>) {
        self.velocity = capped(add_scaled(capped(self.velocity), capped(impulse.into()), 1.0));
    }

    /// Leaves the ground at `speed` pixels per tick, if it is on the ground. Says whether it was.
    pub fn jump(&mut self, speed: f32) -> bool {
        let jumps = std::mem::take(&mut self.on_ground);
        if jumps {
            self.push([0.0, -speed]);
        }
        jumps
    }

    /// The side of the map that it is wholly beyond, if any. From above the top, it may yet fall back.
    pub fn left_map(&self, terrain: &Terrain) -> Option<Side> {
        self.area().beyond(terrain.bounds())
    }
}
