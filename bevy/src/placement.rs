//! Between a terrain's pixels and the world.

use bevy::math::Affine2;
use bevy::prelude::*;
use wormcast::Terrain;

/// Where a terrain's pixels are in the world. The middle of pixel `[3, 4]` is the point `[3.5, 4.5]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub(crate) to_world: Affine2,
}

fn flattened(transform: &GlobalTransform) -> Affine2 {
    let affine = transform.affine();
    Affine2::from_cols(affine.x_axis.xy(), affine.y_axis.xy(), affine.translation.xy())
}

impl Placement {
    pub(crate) fn new(terrain: &Terrain, transform: &GlobalTransform) -> Self {
        Self { to_world: flattened(transform) * Self::local(terrain).to_world }
    }

    /// In the space of the terrain's own entity.
    pub(crate) fn local(terrain: &Terrain) -> Self {
        // The origin is on a corner of pixels, so that those of an odd-sized map meet the screen's.
        let half = (UVec2::new(terrain.width(), terrain.height()) / 2).as_vec2();
        Self { to_world: Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::new(-half.x, half.y)) }
    }

    /// The point of the world at a point of the terrain.
    pub fn to_world(&self, point: impl Into<Vec2>) -> Vec2 {
        self.to_world.transform_point2(point.into())
    }

    /// The point of the terrain at a point of the world.
    pub fn to_pixels(&self, point: Vec2) -> Vec2 {
        self.to_world.inverse().transform_point2(point)
    }

    /// The pixel at a point of the world.
    pub fn pixel_at(&self, point: Vec2) -> [i32; 2] {
        self.to_pixels(point).floor().as_ivec2().to_array()
    }

    /// The width of a pixel in the world.
    pub fn pixel_size(&self) -> f32 {
        self.to_world.matrix2.x_axis.length()
    }

    pub(crate) fn middle_of(&self, pixel: [i32; 2]) -> Vec2 {
        self.to_world(IVec2::from(pixel).as_vec2() + 0.5)
    }

    pub(crate) fn normal_to_world(&self, normal: [f32; 2]) -> Vec2 {
        (self.to_world.matrix2.inverse().transpose() * Vec2::from(normal)).normalize_or_zero()
    }
}
