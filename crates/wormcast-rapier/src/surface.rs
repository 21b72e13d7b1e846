//! The exposed surface of one region, as chains of points.

use rapier2d::math::Vector;
use wormcast::{Material, Rect, Terrain};

use crate::settings::Settings;

/// A stretch of surface of one material, in pixels. What is solid is on its right, on screen.
#[derive(Clone, PartialEq)]
pub struct Chain {
    pub material: Material,
    pub points: Vec<Vector>,
}

#[derive(Clone, Copy)]
struct Edge {
    from: Vector,
    to: Vector,
    is_on_seam: bool,
}

impl Edge {
    /// Its parts over which `kind` gives one answer, asked about once a pixel.
    fn split<K: PartialEq + Copy>(self, kind: impl Fn(Vector) -> K) -> Vec<(K, Self)> {
        let span = self.to - self.from;
        let steps = span.abs().max_element().ceil().max(1.0);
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

    /// The unit vector into the ground.
    fn inward(self) -> Vector {
        (self.to - self.from).normalize_or_zero().perp()
    }
}

fn pixel(point: Vector) -> [i32; 2] {
    point.to_array().map(|v| v.floor() as i32)
}

pub fn chains(terrain: &Terrain, region: Rect, settings: &Settings) -> Vec<Chain> {
    let mut chains: Vec<Chain> = Vec::new();
    for corners in terrain.outlines(region, settings.tolerance, settings.layer) {
        let edges = bevelled(exposed(terrain, region, &corners, settings), settings.tolerance);
        for (material, edge) in
            edges.into_iter().flat_map(|edge| by_material(terrain, edge, settings))
        {
            match chains.last_mut() {
                Some(chain)
                    if chain.material == material && chain.points.last() == Some(&edge.from) =>
                {
                    chain.points.push(edge.to)
                }
                _ => chains.push(Chain { material, points: vec![edge.from, edge.to] }),
            }
        }
    }
    chains
}

/// A loop's edges, less those that only close it along the region's border. Bodies would snag on them.
fn exposed(
    terrain: &Terrain,
    region: Rect,
    corners: &[[i32; 2]],
    settings: &Settings,
) -> Vec<Edge> {
    let borders = [[region.x, region.right()], [region.y, region.bottom()]];
    let mut edges = Vec::new();
    for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let is_on_seam = (0..2).any(|axis| a[axis] == b[axis] && borders[axis].contains(&a[axis]));
        let [from, to] = [a, b].map(|&[x, y]| Vector::new(x as f32, y as f32));
        let edge = Edge { from, to, is_on_seam };
        if is_on_seam {
            let parts = edge.split(|point| {
                terrain.is_solid(pixel(point - edge.inward() * 0.5), settings.layer)
            });
            edges.extend(
                parts.into_iter().filter(|(is_buried, _)| !is_buried).map(|(_, part)| part),
            );
        } else {
            edges.push(edge);
        }
    }
    edges
}

/// Outlines keep their points on a seam, so a slope keeps one stair there. This smooths it away.
fn bevelled(mut edges: Vec<Edge>, tolerance: f32) -> Vec<Edge> {
    let start =
        (0..edges.len()).find(|&i| edges[i].from != edges[(i + edges.len() - 1) % edges.len()].to);
    edges.rotate_left(start.unwrap_or(0));
    edges.dedup_by(|next, edge| {
        let joined = Edge { to: next.to, is_on_seam: false, ..*edge };
        let joins = (edge.is_on_seam || next.is_on_seam)
            && edge.to == next.from
            && (edge.to - edge.from).dot(next.to - next.from) >= 0.0
            && (edge.to - edge.from).dot(joined.inward()).abs() <= tolerance;
        if joins {
            *edge = joined;
        }
        joins
    });
    edges
}

fn by_material(terrain: &Terrain, edge: Edge, settings: &Settings) -> Vec<(Material, Edge)> {
    // A simplified edge may pass through air, so look a little way in, and then out.
    let (reach, inward) = ((settings.tolerance * 2.0) as u8, edge.inward());
    let under = |point: Vector| {
        let depths = (0..=reach).map(|depth| f32::from(depth) + 0.5);
        let mut pixels = depths
            .clone()
            .chain(depths.map(|depth| -depth))
            .map(|depth| pixel(point + inward * depth));
        pixels
            .find(|&pixel| terrain.is_solid(pixel, settings.layer))
            .map(|pixel| terrain.material_at(pixel))
    };
    let parts = edge.split(under);
    let usual = parts.iter().find_map(|part| part.0).unwrap_or(Material::DIRT);
    parts.into_iter().map(|(material, part)| (material.unwrap_or(usual), part)).collect()
}
