//! Converting chains to a Rapier polyline shape.

use rapier2d::prelude::*;
use wormcast::Chain;

use crate::transform::MapTransform;

/// The length of the segments that stand in for ghost vertices, in pixels.
const SHORT: f32 = 0.5;

pub fn polyline<'a>(
    transform: &MapTransform,
    chains: impl Iterator<Item = &'a Chain>,
) -> SharedShape {
    let mut vertices = Vec::new();
    let mut segments = Vec::new();
    for chain in chains {
        let is_closed = chain.points.first() == chain.points.last();
        let mut points =
            if is_closed { vectors(&chain.points[1..]) } else { with_smooth_ends(chain) };
        transform.wind(&mut points);
        let first = vertices.len() as u32;
        let last = first + points.len() as u32 - 1;
        segments.extend((first..last).map(|index| [index, index + 1]));
        segments.extend(is_closed.then_some([last, first]));
        vertices.extend(points.iter().map(|point| transform.point(point.to_array())));
    }
    ColliderBuilder::oriented_polyline(vertices, Some(segments)).shape
}

fn vectors(points: &[[f32; 2]]) -> Vec<Vector> {
    points.iter().copied().map(Vector::from).collect()
}

fn with_smooth_ends(chain: &Chain) -> Vec<Vector> {
    let mut points = vectors(&chain.points);
    smooth_end(&mut points, chain.after.into(), 1.0);
    points.reverse();
    smooth_end(&mut points, chain.before.into(), -1.0);
    points.reverse();
    points
}

/// Emulates a ghost vertex at the last point, because Parry has none. `peak` is the sign of a
/// convex turn.
fn smooth_end(points: &mut Vec<Vector>, ghost: Vector, peak: f32) {
    let bend = |a: Vector, b: Vector, c: Vector| (b - a).perp_dot(c - b) * peak;
    let toward = |from: Vector, to: Vector| from + (to - from).normalize() * SHORT;
    let [.., inner, end] = points[..] else { return };
    // A concave corner at one end of a segment lets Parry push sideways from the other end, where
    // bodies would snag.
    if let [.., earlier, _, _] = points[..]
        && bend(earlier, inner, end) < 0.0
        && inner.distance(end) > 2.0 * SHORT
    {
        points.insert(points.len() - 1, toward(inner, end));
    }
    // Parry gives a ball no contact beyond an open end, so the ball would sink into a convex
    // corner.
    if bend(inner, end, ghost) > 0.0 {
        points.push(toward(end, ghost));
    }
}
