//! Converting between map pixels and Rapier's world coordinates.

use rapier2d::prelude::*;
use wormcast::{Chunk, MaterialSpec, Terrain};

use crate::settings::Settings;

#[derive(Clone, Copy, PartialEq)]
pub struct MapTransform {
    pub settings: Settings,
    /// The world position of the map's top left corner.
    corner: Vector,
}

impl MapTransform {
    pub fn new(settings: Settings, terrain: &Terrain) -> Self {
        let height = if settings.y_up { terrain.height() as f32 } else { 0.0 };
        let corner = Vector::from(settings.origin) + Vector::Y * height / settings.pixels_per_metre;
        Self { settings, corner }
    }

    /// Returns the sign of the map's y axis in world coordinates.
    fn down(&self) -> f32 {
        if self.settings.y_up { -1.0 } else { 1.0 }
    }

    /// Converts a displacement in pixels to metres.
    pub fn span(&self, [x, y]: [f32; 2]) -> Vector {
        Vector::new(x, y * self.down()) / self.settings.pixels_per_metre
    }

    pub fn point(&self, pixels: [f32; 2]) -> Vector {
        self.corner + self.span(pixels)
    }

    pub fn pixels(&self, point: Vector) -> [f32; 2] {
        let span = (point - self.corner) * self.settings.pixels_per_metre;
        [span.x, span.y * self.down()]
    }

    /// Returns the pose of a chunk's body, whose origin is the chunk's corner.
    pub fn pose_of(&self, chunk: &Chunk) -> Pose {
        Pose::new(self.point(chunk.corner), chunk.angle * self.down())
    }

    pub fn move_to(&self, chunk: &mut Chunk, pose: &Pose) {
        chunk.corner = self.pixels(pose.translation);
        chunk.angle = pose.rotation.angle() * self.down();
    }

    /// Fixes the winding order. Rapier expects solid ground on the left of each edge, and flipping
    /// y swaps the sides.
    pub fn wind<T>(&self, points: &mut [T]) {
        if self.settings.y_up {
            points.reverse();
        }
    }

    pub fn collider(&self, shape: SharedShape, spec: &MaterialSpec) -> ColliderBuilder {
        ColliderBuilder::new(shape)
            .friction(spec.friction)
            .friction_combine_rule(CoefficientCombineRule::Multiply)
            .restitution(spec.restitution)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(self.settings.groups)
            .active_events(self.settings.events)
    }
}
