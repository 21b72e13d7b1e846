//! The state of something that walks.

use super::vector::{Vector, add_scaled, capped};
use crate::geometry::{Rect, Side};
use crate::terrain::Terrain;

const MAX_SIDE: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub pixel: [i32; 2],
    pub velocity: [f32; 2],
    size: [u32; 2],
    pub(super) offset: Vector,
    pub(super) stride: f32,
    pub(super) climb_debt: f32,
    pub(super) on_ground: bool,
}

impl Body {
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

    #[inline]
    pub fn area(&self) -> Rect {
        let [width, height] = self.size.map(|side| side.clamp(1, MAX_SIDE));
        Rect::new(self.pixel[0], self.pixel[1], width, height)
    }

    pub fn offset(&self) -> [f32; 2] {
        self.offset
    }

    pub fn stride(&self) -> f32 {
        self.stride
    }

    pub fn on_ground(&self) -> bool {
        self.on_ground
    }

    pub fn push(&mut self, impulse: impl Into<[f32; 2]>) {
        self.velocity = capped(add_scaled(capped(self.velocity), capped(impulse.into()), 1.0));
    }

    pub fn jump(&mut self, speed: f32) -> bool {
        let jumps = std::mem::take(&mut self.on_ground);
        if jumps {
            self.push([0.0, -speed]);
        }
        jumps
    }

    pub fn left_map(&self, terrain: &Terrain) -> Option<Side> {
        self.area().beyond(terrain.bounds())
    }
}
