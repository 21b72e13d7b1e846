//! Convex decomposition of outlines: a constrained Delaunay triangulation, whose triangles are then
//! merged wherever the result stays convex (the Hertel–Mehlhorn algorithm).

use rustc_hash::FxHashMap;
use spade::handles::FixedVertexHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::geometry::Rect;
use crate::material::Layer;
use crate::outline::cross;
use crate::terrain::Terrain;

/// Box2D's limit on the number of vertices in a polygon.
const MAX_CORNERS: usize = 8;

/// In metres, with a tenth to spare for rounding: Box2D 3 welds vertices that are within 2 cm of each
/// other, and drops a vertex that is within 1 cm of the line between its neighbours.
const MIN_EDGE: f64 = 0.022;
const MIN_BULGE: f64 = 0.011;

type Corner = [i32; 2];

impl Terrain {
    /// Returns a convex decomposition of the area that [`outlines`](Self::outlines) encloses,
    /// excluding holes.
    ///
    /// Each polygon has three to eight vertices, wound clockwise on screen. The polygons do not
    /// overlap.
    pub fn convex_parts(&self, area: Rect, tolerance: f32, layer: Layer) -> Vec<Vec<[i32; 2]>> {
        joined(triangles(&self.outlines(area, tolerance, layer)))
    }

    /// Like [`convex_parts`](Self::convex_parts), for a world of `pixels_per_metre` in which every
    /// polygon must be a valid Box2D hull. It leaves out the vertices that Box2D would weld, and the
    /// slivers, about a centimetre thick, that it would refuse.
    pub fn convex_parts_at_scale(
        &self,
        area: Rect,
        tolerance: f32,
        layer: Layer,
        pixels_per_metre: f32,
    ) -> Vec<Vec<[i32; 2]>> {
        let mut parts = self.convex_parts(area, tolerance, layer);
        parts.retain_mut(|part| coarsen(part, pixels_per_metre.into()));
        parts
    }
}

/// Removes the corners that are too fine for the scale, and returns whether a polygon is left.
fn coarsen(part: &mut Vec<Corner>, pixels_per_metre: f64) -> bool {
    let distance = |a: Corner, b: Corner| {
        let [x, y] = [0, 1].map(|axis| f64::from(a[axis] - b[axis]));
        (x * x + y * y).sqrt()
    };
    while part.len() >= 3 {
        let at = |index: usize| part[index % part.len()];
        let twice_area = |index: usize| cross(at(index + part.len() - 1), at(index), at(index + 1));
        let is_too_fine = |&index: &usize| {
            let base = distance(at(index + part.len() - 1), at(index + 1));
            let is_near =
                |step| distance(at(index), at(index + step)) < MIN_EDGE * pixels_per_metre;
            (twice_area(index) as f64) < base * MIN_BULGE * pixels_per_metre
                || (1..part.len()).any(is_near)
        };
        match (0..part.len()).filter(is_too_fine).min_by_key(|&index| twice_area(index)) {
            Some(index) => part.remove(index),
            None => return true,
        };
    }
    false
}

fn triangles(loops: &[Vec<Corner>]) -> Vec<Vec<Corner>> {
    let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    let mut insert = |&[x, y]: &Corner| mesh.insert(Point2::new(x.into(), y.into())).ok();
    let loops: Vec<Vec<FixedVertexHandle>> =
        loops.iter().map(|corners| corners.iter().filter_map(&mut insert).collect()).collect();
    let mut borders = Vec::new();
    for corners in &loops {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            borders.extend(mesh.try_add_constraint(from, to));
        }
    }

    // Flood-fill the triangles from the solid side of each outline edge, without crossing any
    // outline.
    let mut is_solid = vec![false; mesh.num_all_faces()];
    let mut pending: Vec<_> = borders.iter().map(|&edge| mesh.directed_edge(edge).face()).collect();
    let mut triangles = Vec::new();
    while let Some(face) = pending.pop() {
        let Some(face) = face.as_inner() else { continue };
        if !std::mem::replace(&mut is_solid[face.index()], true) {
            triangles.push(face.positions().map(|at| [at.x as i32, at.y as i32]).to_vec());
            let open = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
            pending.extend(open.map(|edge| edge.rev().face()));
        }
    }
    triangles
}

fn edges(part: &[Corner]) -> impl Iterator<Item = [Corner; 2]> {
    part.iter().zip(part.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

fn joined(mut parts: Vec<Vec<Corner>>) -> Vec<Vec<Corner>> {
    let mut owners = FxHashMap::default();
    let mut diagonals = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        for [from, to] in edges(part) {
            owners.insert([from, to], index);
            if owners.contains_key(&[to, from]) {
                diagonals.push([from, to]);
            }
        }
    }
    for [from, to] in diagonals {
        let [kept, other] = [owners[&[from, to]], owners[&[to, from]]];
        // Each part contributes its corners from one end of the diagonal to just before the other
        // end.
        let union: Vec<Corner> =
            round(&parts[kept], to).chain(round(&parts[other], from)).collect();
        if union.len() <= MAX_CORNERS && turns(&union).all(|(_, turn)| turn >= 0) {
            owners.extend(edges(&parts[other]).map(|edge| (edge, kept)));
            parts[other].clear();
            parts[kept] = union;
        }
    }
    let sharp =
        |part: &Vec<Corner>| turns(part).filter(|turn| turn.1 > 0).map(|turn| turn.0).collect();
    parts.iter().filter(|part| !part.is_empty()).map(sharp).collect()
}

/// Iterates once around `part` from `start`, omitting the last corner.
fn round(part: &[Corner], start: Corner) -> impl Iterator<Item = Corner> {
    part.iter().copied().cycle().skip_while(move |&corner| corner != start).take(part.len() - 1)
}

/// Iterates over the corners, each with a cross product that is positive for a clockwise turn.
fn turns(part: &[Corner]) -> impl Iterator<Item = (Corner, i64)> {
    let at = |index: usize| part[index % part.len()];
    (0..part.len()).map(move |i| (at(i + 1), cross(at(i), at(i + 1), at(i + 2))))
}
