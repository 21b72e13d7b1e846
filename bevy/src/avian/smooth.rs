//! A polyline that knows its ghost vertices.
//!
//! Avian's own pushes from both sides and from each segment's ends, so that boxes snag on flat ground.
//! This one pushes only outward, and from a vertex only as far round as the ground there bends.

use avian2d::parry::bounding_volume::{Aabb, BoundingSphere};
use avian2d::parry::mass_properties::MassProperties;
use avian2d::parry::math::{Pose, Vector};
use avian2d::parry::partitioning::Bvh;
use avian2d::parry::query::details::NormalConstraints;
use avian2d::parry::query::{PointProjection, PointQuery, Ray, RayCast, RayIntersection};
use avian2d::parry::shape::{CompositeShape, FeatureId, Polyline, Shape, ShapeType, TypedShape};

/// The sine of the least bend that is a peak. Rounding makes a lesser one of a straight line, such as that to a ghost
/// vertex in a wall, and what lay past it would be left to a segment that is not there.
const MIN_PEAK: f32 = 0.01;

#[derive(Clone)]
pub struct SmoothPolyline {
    line: Polyline,
    /// One for each segment.
    cones: Vec<Cone>,
}

/// The directions in which a segment may push.
#[derive(Clone, Copy)]
struct Cone {
    face: Vector,
    /// The furthest round from `face`, anticlockwise and clockwise.
    limits: [Vector; 2],
}

impl SmoothPolyline {
    /// Each chain has what is solid on its right, with y up, and a ghost vertex at either end.
    pub fn new(chains: impl Iterator<Item = Vec<Vector>>) -> Self {
        let mut vertices = Vec::new();
        let mut segments = Vec::new();
        let mut cones = Vec::new();
        for chain in chains {
            for (index, &[before, from, to, after]) in
                (vertices.len() as u32..).zip(chain.array_windows())
            {
                segments.push([index, index + 1]);
                let [earlier, face, later] =
                    [from - before, to - from, after - to].map(|span| span.perp().normalize());
                let limits = [
                    if face.perp_dot(earlier) > MIN_PEAK { earlier } else { face },
                    if face.perp_dot(later) < -MIN_PEAK { later } else { face },
                ];
                cones.push(Cone { face, limits });
            }
            vertices.extend(&chain[1..chain.len() - 1]);
        }
        Self { line: Polyline::new(vertices, Some(segments)), cones }
    }
}

impl NormalConstraints for Cone {
    fn project_local_normal_mut(&self, normal: &mut Vector) -> bool {
        let outward = normal.dot(self.face);
        let limit = self.limits[usize::from(self.face.perp_dot(*normal) < 0.0)];
        if outward < limit.dot(self.face) {
            // Past a peak the next segment pushes. In a hollow or on the flat, this one does, along its face.
            if outward <= 0.0 || limit != self.face {
                return false;
            }
            *normal = limit;
        }
        true
    }
}

impl CompositeShape for SmoothPolyline {
    fn map_part_at(
        &self,
        index: u32,
        visit: &mut dyn FnMut(Option<&Pose>, &dyn Shape, Option<&dyn NormalConstraints>),
    ) {
        visit(None, &self.line.segment(index), Some(&self.cones[index as usize]));
    }

    fn bvh(&self) -> &Bvh {
        self.line.bvh()
    }
}

// In all else it is the plain polyline.
impl Shape for SmoothPolyline {
    fn as_composite_shape(&self) -> Option<&dyn CompositeShape> {
        Some(self)
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, scale: Vector, subdivisions: u32) -> Option<Box<dyn Shape>> {
        self.line.scale_dyn(scale, subdivisions)
    }

    fn compute_local_aabb(&self) -> Aabb {
        self.line.compute_local_aabb()
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.line.compute_local_bounding_sphere()
    }

    fn mass_properties(&self, density: f32) -> MassProperties {
        self.line.mass_properties(density)
    }

    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        self.line.as_typed_shape()
    }

    fn ccd_thickness(&self) -> f32 {
        self.line.ccd_thickness()
    }

    fn ccd_angular_thickness(&self) -> f32 {
        self.line.ccd_angular_thickness()
    }
}

impl RayCast for SmoothPolyline {
    fn cast_local_ray_and_get_normal(
        &self,
        ray: &Ray,
        reach: f32,
        solid: bool,
    ) -> Option<RayIntersection> {
        self.line.cast_local_ray_and_get_normal(ray, reach, solid)
    }
}

impl PointQuery for SmoothPolyline {
    fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
        self.line.project_local_point(point, solid)
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        self.line.project_local_point_and_get_feature(point)
    }
}
