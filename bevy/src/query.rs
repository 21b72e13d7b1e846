//! Queries in world coordinates.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use wormcast::{Cast, Fluid, Layer, Material, Sides, Terrain};

use crate::movers::{Shell2d, TargetQuery};
use crate::placement::Placement;
use crate::terrain::Terrain2d;
use crate::units::{Setting, TickRate};

/// How far round a ray's hit the slope is judged, in pixels.
const NORMAL_RADIUS: u32 = 3;

type All<'w, 's> = Query<'w, 's, (Entity, &'static Terrain2d, &'static GlobalTransform)>;

/// All the terrains in the world, to ask in world coordinates. It only reads, so systems that have it
/// run side by side.
///
/// Its queries see only pixels, and not a terrain's walls, beyond which another terrain may lie.
#[derive(SystemParam)]
pub struct TerrainQuery<'w, 's> {
    all: All<'w, 's>,
    settings: Query<'w, 's, Setting>,
    rate: Res<'w, TickRate>,
}

/// Where a ray met a terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TerrainHit {
    /// Its entity.
    pub terrain: Entity,
    /// The middle of the first solid pixel.
    pub point: Vec2,
    /// The unit vector out of the ground there, or zero if the ray began inside it.
    pub normal: Vec2,
    /// That pixel's material.
    pub material: Material,
}

impl TerrainQuery<'_, '_> {
    /// One terrain and where it is, for any of the library's queries.
    pub fn get(&self, terrain: Entity) -> Option<(&Terrain, Placement)> {
        let (_, terrain, transform) = self.all.get(terrain).ok()?;
        Some((terrain, terrain.placement(transform)))
    }

    /// What any terrain has at a point, or else air.
    pub fn material_at(&self, point: Vec2) -> Material {
        material_at(&self.all, point)
    }

    /// The liquid or gas that any terrain has at a point.
    pub fn fluid_at(&self, point: Vec2) -> Option<Fluid> {
        fluid_at(&self.all, point)
    }

    /// Whether any terrain is solid at a point.
    pub fn is_solid(&self, point: Vec2, layer: Layer) -> bool {
        is_solid(&self.all, point, layer)
    }

    /// The first solid pixel of any terrain between two points.
    pub fn cast_ray(&self, from: Vec2, to: Vec2, layer: Layer) -> Option<TerrainHit> {
        cast_ray(&self.all, from, to, layer)
    }

    /// Where a shell will be after each tick, for a preview or a bot. It meets only the ground. The path
    /// ends after `seconds`, or when the shell rests or leaves the map.
    ///
    /// Give a shell that is not yet spawned its start with [`Shell2d::at`].
    pub fn path(&self, shell: &Shell2d, seconds: f32) -> Vec<Vec2> {
        self.follow(shell, seconds, None)
    }

    /// Like [`path`](Self::path), and the shell also bounces off targets, where they are now.
    pub fn path_among(&self, shell: &Shell2d, seconds: f32, targets: &TargetQuery) -> Vec<Vec2> {
        self.follow(shell, seconds, Some(targets))
    }

    fn follow(&self, shell: &Shell2d, seconds: f32, targets: Option<&TargetQuery>) -> Vec<Vec2> {
        let found = self.all.get(shell.terrain).ok().zip(self.settings.get(shell.terrain).ok());
        let Some(((_, terrain, _), setting)) = found else { return Vec::new() };
        let units = setting.units(terrain, *self.rate);
        let mut shell = shell.clone();
        let flight = shell.prepare(&units);
        let targets =
            targets.map(|all| all.within(shell.terrain, &units.placement).1).unwrap_or_default();
        let path = flight
            .path_among_targets(terrain, shell.shell, &targets)
            .take(units.ticks(seconds) as usize);
        path.map(|(shell, _)| units.placement.to_world(shell.position())).collect()
    }
}

pub fn material_at(all: &All, point: Vec2) -> Material {
    let mut materials = under(all, point).map(|(terrain, pixel)| terrain.material_at(pixel));
    materials.find(|&material| material != Material::AIR).unwrap_or(Material::AIR)
}

pub fn fluid_at(all: &All, point: Vec2) -> Option<Fluid> {
    under(all, point).find_map(|(terrain, pixel)| terrain.fluid_at(pixel))
}

pub fn is_solid(all: &All, point: Vec2, layer: Layer) -> bool {
    under(all, point).any(|(terrain, pixel)| terrain.is_solid(pixel, layer))
}

pub fn cast_ray(all: &All, from: Vec2, to: Vec2, layer: Layer) -> Option<TerrainHit> {
    let hits = all.iter().filter_map(|(entity, terrain, transform)| {
        let placement = terrain.placement(transform);
        let mut terrain = terrain.0.clone();
        terrain.set_walls(Sides::NONE);
        let start = placement.pixel_at(from);
        let (pixel, normal) = match terrain.cast_ray(start, placement.pixel_at(to), layer) {
            Cast::Clear => return None,
            Cast::Hit(hit) => {
                let face = hit.face.outward().map(|v| v as f32);
                (hit.pixel, terrain.normal(hit.pixel, NORMAL_RADIUS, layer).unwrap_or(face))
            }
            _ => (start, [0.0; 2]),
        };
        Some(TerrainHit {
            terrain: entity,
            point: placement.middle_of(pixel),
            normal: placement.normal_to_world(normal),
            material: terrain.material_at(pixel),
        })
    });
    hits.min_by(|a, b| a.point.distance(from).total_cmp(&b.point.distance(from)))
}

fn under<'a>(all: &'a All, point: Vec2) -> impl Iterator<Item = (&'a Terrain2d, [i32; 2])> {
    let pixels = all.iter().map(move |(_, terrain, transform)| {
        (terrain, terrain.placement(transform).pixel_at(point))
    });
    pixels.filter(|(terrain, pixel)| terrain.bounds().contains(*pixel))
}
