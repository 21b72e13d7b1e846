//! The exposed surface of one region, as chains of points.

use crate::geometry::Rect;
use crate::material::{Layer, Material, MaterialSet};
use crate::maths::Vector;
use crate::outline::outlines_of;
use crate::store::{Plane, windows};
use crate::terrain::Terrain;

/// Running powder is full of gaps that no body could enter, and each would be a collider. Those of up to
/// this many pixels across count as ground. Powder that rests has none.
pub const POWDER_GAP: u32 = 3;

/// A polyline along part of a [`Surface`](crate::Surface), over a single material. It corresponds
/// to a Box2D chain shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chain {
    /// The material under the chain.
    pub material: Material,
    /// Two or more vertices. Solid ground is on the right of each edge as seen on screen. In a
    /// closed loop, the last vertex equals the first, and there are at least four others.
    pub points: Vec<[f32; 2]>,
    /// The ghost vertex before the first point, as in Box2D: one pixel back along the preceding
    /// surface. Nothing collides with it. It tells the engine how the ground continues, so that
    /// bodies do not snag at the joint.
    pub before: [f32; 2],
    /// The ghost vertex after the last point. See [`before`](Self::before).
    pub after: [f32; 2],
}

impl Chain {
    /// Returns the material and the points, which unlike the ghost vertices depend only on the
    /// chain's own region.
    pub(super) fn without_ghosts(&self) -> (Material, &[[f32; 2]]) {
        (self.material, &self.points)
    }

    /// Gives a triangle a fourth vertex, in its longest edge, since Box2D refuses a loop of three.
    fn split_triangle(&mut self) {
        if self.points.len() == 4 && self.points[0] == self.points[3] {
            let ends = |index: usize| [index, index + 1].map(|end| Vector::from(self.points[end]));
            let length = |&index: &usize| (ends(index)[1] - ends(index)[0]).length();
            let longest = (0..3).max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(0);
            let [from, to] = ends(longest);
            self.points.insert(longest + 1, ((from + to) * 0.5).into());
        }
    }

    pub(super) fn first_edge(&self) -> [[f32; 2]; 2] {
        [self.points[0], self.points[1]]
    }

    pub(super) fn last_edge(&self) -> [[f32; 2]; 2] {
        [self.points[self.points.len() - 2], self.points[self.points.len() - 1]]
    }
}

#[derive(Clone, Copy)]
struct Edge {
    from: Vector,
    to: Vector,
    is_on_seam: bool,
}

impl Edge {
    fn span(self) -> Vector {
        self.to - self.from
    }

    /// Returns the unit vector into the ground.
    fn inward(self) -> Vector {
        let span = self.span();
        Vector::new(-span.y, span.x) / span.length()
    }

    /// Splits the edge into parts over which `kind` is constant, sampling it once per pixel.
    fn split<K: PartialEq + Copy>(self, kind: impl Fn(Vector) -> K) -> Vec<(K, Self)> {
        let span = self.span();
        let steps = span.x.abs().max(span.y.abs()).ceil().max(1.0);
        // Dividing last keeps the points on a seam, and the two ends, exact.
        let at = |step: f32| self.from + span * step / steps;
        let mut parts: Vec<(K, Self)> = Vec::new();
        for step in (0..steps as u32).map(|step| step as f32) {
            match (kind(at(step + 0.5)), parts.last_mut()) {
                (kind, Some((last, part))) if kind == *last => part.to = at(step + 1.0),
                (kind, _) => {
                    parts.push((kind, Self { from: at(step), to: at(step + 1.0), ..self }))
                }
            }
        }
        parts
    }
}

pub struct Tracer<'a> {
    terrain: &'a Terrain,
    region: Rect,
    tolerance: f32,
    layer: Layer,
    /// The solid powders that are in the region or near it.
    powders: MaterialSet,
}

impl<'a> Tracer<'a> {
    pub fn new(terrain: &'a Terrain, region: Rect, tolerance: f32, layer: Layer) -> Self {
        let near = region.grown(POWDER_GAP + 1).intersection(terrain.bounds());
        let powders = terrain.table.powders().and(terrain.table.solid(layer));
        Self {
            terrain,
            region,
            tolerance,
            layer,
            powders: terrain.store.materials_in(near, powders),
        }
    }

    /// Traces the region's chains. Their ghost vertices are placeholders until `Surface::link` sets
    /// them.
    pub fn chains(&self) -> Vec<Chain> {
        let solid = self.terrain.table.solid(self.layer);
        let only_material =
            self.terrain.store.materials_in(self.region, solid).only().map(Material::firm);
        let mut chains = Vec::new();
        for corners in self.outlines() {
            for edge in self.bevelled(self.exposed(&corners)) {
                if let Some(material) = only_material {
                    extend(&mut chains, material, edge);
                    continue;
                }
                for (material, part) in self.by_material(edge) {
                    extend(&mut chains, material, part);
                }
            }
        }
        chains.iter_mut().for_each(Chain::split_triangle);
        chains
    }

    fn outlines(&self) -> Vec<Vec<[i32; 2]>> {
        if self.powders.is_empty() {
            return self.terrain.outlines(self.region, self.tolerance, self.layer);
        }
        let closed = |origin @ [x, top]: [i32; 2]| {
            let mut plane = *self.terrain.store.solid_plane(origin, self.layer);
            (top..).zip(&mut plane).for_each(|(y, row)| *row |= self.gaps([x, y]));
            (origin, plane)
        };
        let tiles: Vec<(_, Plane)> = windows(self.region).map(|tile| closed(tile.origin)).collect();
        let solid = |origin| &tiles[tiles.iter().position(|tile| tile.0 == origin).unwrap_or(0)].1;
        outlines_of(self.region, self.tolerance, &solid)
    }

    /// Returns which of the 64 pixels from `[x, y]` rightward are powder, or lie in a narrow gap in it.
    fn gaps(&self, [x, y]: [i32; 2]) -> u64 {
        const SIDE: i32 = 32;
        let row = |x| u128::from(self.terrain.store.materials_row([x, y], self.powders));
        let powder = row(x - SIDE) | row(x + SIDE) << 64;
        let grown = (0..=POWDER_GAP).fold(0, |grown, by| grown | powder << by);
        ((0..=POWDER_GAP).fold(!0, |closed, by| closed & grown >> by) >> SIDE) as u64
    }

    fn is_solid(&self, point: Vector) -> bool {
        self.terrain.is_solid(point.pixel(), self.layer)
            || !self.powders.is_empty() && self.gaps(point.pixel()) & 1 != 0
    }

    /// Returns a loop's edges, without the buried ones that only close it along the region's
    /// border. Bodies would snag on those.
    fn exposed(&self, corners: &[[i32; 2]]) -> Vec<Edge> {
        let region = self.region;
        let borders = [[region.x, region.right()], [region.y, region.bottom()]];
        let mut edges = Vec::with_capacity(corners.len());
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let is_on_seam =
                (0..2).any(|axis| a[axis] == b[axis] && borders[axis].contains(&a[axis]));
            let edge = Edge { from: Vector::corner_of(a), to: Vector::corner_of(b), is_on_seam };
            if is_on_seam {
                let across = edge.inward() * -0.5;
                let parts = edge.split(|point| self.is_solid(point + across));
                edges.extend(parts.iter().filter(|(is_buried, _)| !is_buried).map(|part| part.1));
            } else {
                edges.push(edge);
            }
        }
        edges
    }

    /// Smooths away the one stair step that a slope keeps at a seam, where outlines are not
    /// simplified.
    fn bevelled(&self, mut edges: Vec<Edge>) -> Vec<Edge> {
        let count = edges.len();
        let start = (0..count).find(|&i| edges[i].from != edges[(i + count - 1) % count].to);
        edges.rotate_left(start.unwrap_or(0));
        let sharp = start.is_none().then(|| edges.clone());
        edges.dedup_by(|next, edge| {
            let joined = Edge { to: next.to, is_on_seam: false, ..*edge };
            let joins = (edge.is_on_seam || next.is_on_seam)
                && edge.to == next.from
                && edge.span().dot(next.span()) >= 0.0
                && edge.span().dot(joined.inward()).abs() <= self.tolerance;
            if joins {
                *edge = joined;
            }
            joins
        });
        // A speck is all corners, and would be smoothed into a line.
        sharp.filter(|_| edges.len() < 4).unwrap_or(edges)
    }

    fn by_material(&self, edge: Edge) -> impl Iterator<Item = (Material, Edge)> {
        // A simplified edge may pass through air, so sample a short way into the ground, and then
        // outward.
        let depths = (0..=(self.tolerance * 2.0) as u8).map(|depth| f32::from(depth) + 0.5);
        let depths = depths.clone().chain(depths.map(|depth| -depth));
        let inward = edge.inward();
        let parts = edge.split(|point| {
            let under = depths.clone().map(|depth| point + inward * depth);
            let solid = under.map(Vector::pixel).find(|&pixel| {
                self.region.contains(pixel) && self.terrain.is_solid(pixel, self.layer)
            });
            solid.map(|pixel| self.terrain.material_at(pixel))
        });
        let usual = parts.iter().find_map(|part| part.0).unwrap_or(Material::DIRT);
        parts.into_iter().map(move |(material, part)| (material.unwrap_or(usual), part))
    }
}

fn extend(chains: &mut Vec<Chain>, material: Material, edge: Edge) {
    let [from, to] = [edge.from, edge.to].map(<[f32; 2]>::from);
    match chains.last_mut() {
        Some(chain) if chain.material == material && chain.points.last() == Some(&from) => {
            chain.points.push(to);
        }
        _ => chains.push(Chain { material, points: vec![from, to], before: from, after: to }),
    }
}
