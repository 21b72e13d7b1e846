//! The `pixel_map` and `parry2d` crates, each used as well as its API allows.

use bevy_math::{URect, UVec2};
use parry2d::math::{IVector, Vector};
use parry2d::query::{Ray, RayCast as _};
use parry2d::shape::Voxels;
use pixel_map::{ILine, PNode, PixelMap, RayCast, RayCastQuery};
use wormcast::{Material, Rect, Terrain};

#[derive(Clone)]
pub struct Tree(pub PixelMap<u8, u16>);

const AIR: u8 = Material::AIR.id();

fn urect(area: Rect) -> URect {
    URect::new(area.x as u32, area.y as u32, area.right() as u32, area.bottom() as u32)
}

impl Tree {
    pub fn of(terrain: &Terrain) -> Self {
        let mut map = PixelMap::new(&UVec2::new(terrain.width(), terrain.height()), AIR, 1);
        for leaf in terrain.leaves(terrain.bounds(), 1) {
            map.draw_rect(&urect(leaf.area), leaf.material.map_or(AIR, Material::id));
        }
        Self(map)
    }

    pub fn finds_a_way(&self, ends: [[i32; 2]; 2], cell: u32) -> bool {
        let [from, to] = ends.map(|[x, y]| UVec2::new(x as u32, y as u32));
        let is_air = |node: &PNode<u8, u16>, _: &URect| *node.value() == AIR;
        let heuristic = pixel_map::pathfinding::euclidean_heuristic;
        self.0.pathfind_a_star_grid(&self.0.map_rect(), cell, from, to, heuristic, is_air).is_some()
    }

    pub fn bytes(&self) -> usize {
        self.0.stats().node_count * size_of::<PNode<u8, u16>>()
    }

    /// Its own circle erases rock, and sets pixels one by one. This clears whole nodes of dirt.
    pub fn carve(&mut self, [x, y]: [i32; 2], radius: u32) -> u64 {
        let mut pending = Vec::new();
        self.0.visit_in_rect(&urect(Rect::new(x, y, 1, 1).grown(radius)), |node, _| {
            if *node.value() == Material::DIRT.id() {
                let region = node.region();
                pending.push([region.x(), region.y(), region.size()].map(i32::from));
            }
        });
        let mut removed = 0;
        let reach = (radius * radius) as i32;
        while let Some([left, top, side]) = pending.pop() {
            let offsets = [[left - x, left + side - 1 - x], [top - y, top + side - 1 - y]];
            let nearest: i32 = offsets.iter().map(|&[a, b]| 0.clamp(a, b).pow(2)).sum();
            let farthest: i32 = offsets.iter().map(|&[a, b]| (a * a).max(b * b)).sum();
            if farthest <= reach {
                match side {
                    1 => self.0.set_pixel([left as u32, top as u32], AIR),
                    _ => self
                        .0
                        .draw_rect(&urect(Rect::new(left, top, side as u32, side as u32)), AIR),
                };
                removed += (side * side) as u64;
            } else if nearest <= reach {
                let half = side / 2;
                pending.extend(
                    [[0, 0], [half, 0], [0, half], [half, half]]
                        .map(|[dx, dy]| [left + dx, top + dy, half]),
                );
            }
        }
        removed
    }

    pub fn overlaps(&self, area: Rect) -> bool {
        self.0.any_in_rect(&urect(area), |node, _| *node.value() != AIR) == Some(true)
    }

    pub fn hits(&self, from: [i32; 2], to: [i32; 2]) -> bool {
        let check = |node: &PNode<u8, u16>| {
            if *node.value() == AIR { RayCast::Continue } else { RayCast::Hit }
        };
        self.0.ray_cast(RayCastQuery::new(ILine::new(from, to)), check).is_hit()
    }

    pub fn outline_count(&self, area: Rect) -> usize {
        self.0.contour(&urect(area), |node, _| *node.value() != AIR).len()
    }

    pub fn checksum(&self) -> u64 {
        let mut hash = 0_u64;
        self.0.visit(|node, _| {
            hash = (hash ^ u64::from(*node.value()) ^ u64::from(node.region().size()) << 8)
                .wrapping_mul(0x100_0000_01b3)
        });
        hash
    }
}

#[derive(Clone)]
pub struct Parry(pub Voxels);

impl Parry {
    pub fn of(terrain: &Terrain) -> Self {
        let solid =
            terrain.leaves(terrain.bounds(), 1).filter(|leaf| leaf.material != Some(Material::AIR));
        let pixels: Vec<_> = solid.flat_map(|leaf| leaf.area.pixels()).map(IVector::from).collect();
        Self(Voxels::new(Vector::ONE, &pixels))
    }

    /// Voxels have no material, so `is_dirt` says which were dirt at the start.
    pub fn carve(
        &mut self,
        [x, y]: [i32; 2],
        radius: u32,
        is_dirt: impl Fn([i32; 2]) -> bool,
    ) -> u64 {
        let r = radius as i32;
        let row = |dy: i32| {
            let half = (r * r - dy * dy).isqrt();
            (-half..=half).map(move |dx| [x + dx, y + dy])
        };
        let dirt = (-r..=r).flat_map(row).filter(|&pixel| is_dirt(pixel));
        dirt.filter(|&pixel| !self.0.set_voxel(pixel.into(), false).is_empty()).count() as u64
    }

    pub fn hits(&self, from: [i32; 2], to: [i32; 2]) -> bool {
        let [from, to] = [from, to].map(|pixel| Vector::from(pixel.map(|v| v as f32 + 0.5)));
        self.0.cast_local_ray(&Ray::new(from, to - from), 1.0, true).is_some()
    }
}
