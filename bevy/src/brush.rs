//! Shapes in world coordinates.

use bevy::prelude::*;
use wormcast::Shape;

use crate::placement::Placement;

/// A part of the world to edit. A `Rect` converts into one.
///
/// Circles stay round in a terrain's pixels, so scale a terrain alike both ways.
#[derive(Clone, Debug, PartialEq)]
pub struct Brush(Kind);

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Capsule([Vec2; 2], f32),
    Polygon(Vec<Vec2>),
}

impl Brush {
    /// A disc.
    pub fn circle(centre: Vec2, radius: f32) -> Self {
        Self::capsule(centre, centre, radius)
    }

    /// A disc that is dragged from one point to another.
    pub fn capsule(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self(Kind::Capsule([from, to], radius))
    }

    /// What these corners enclose.
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Self {
        Self(Kind::Polygon(corners.into_iter().collect()))
    }

    /// Calls `apply` with the pixels that this covers in a terrain.
    pub fn on<T>(&self, placement: &Placement, apply: impl FnOnce(Shape) -> T) -> T {
        match &self.0 {
            Kind::Capsule(ends, radius) => {
                let [from, to] = ends.map(|end| placement.pixel_at(end));
                let radius = (radius / placement.pixel_size()).round() as u32;
                apply(if from == to {
                    Shape::circle(from, radius)
                } else {
                    Shape::capsule(from, to, radius)
                })
            }
            Kind::Polygon(corners) => {
                let corner = |&point| placement.to_pixels(point).round().as_ivec2().to_array();
                apply(Shape::polygon(&corners.iter().map(corner).collect::<Vec<_>>()))
            }
        }
    }
}

impl From<Rect> for Brush {
    fn from(Rect { min, max }: Rect) -> Self {
        Self::polygon([min, min.with_x(max.x), max, min.with_y(max.y)])
    }
}
