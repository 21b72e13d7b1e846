//! Edits and queries in world coordinates.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use wormcast::{Cast, Edit, Layer, Material, Replace, Sides, Stamp, Terrain};

use crate::brush::Brush;
use crate::placement::Placement;
use crate::terrain::Terrain2d;

/// How far round a ray's hit the slope is judged, in pixels.
const NORMAL_RADIUS: u32 = 3;

/// All the terrains in the world, to edit and to ask in world coordinates.
///
/// Its queries see only pixels, and not a terrain's walls, beyond which another terrain may lie.
#[derive(SystemParam)]
pub struct Terrains<'w, 's> {
    all: Query<'w, 's, (Entity, &'static mut Terrain2d, &'static GlobalTransform)>,
    edited: MessageWriter<'w, TerrainEdited>,
}

/// [`Terrains`] has changed a terrain.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct TerrainEdited {
    /// Its entity.
    pub terrain: Entity,
    /// What was removed, added or painted, in its pixels.
    pub edit: Edit,
    /// Where those pixels were.
    pub placement: Placement,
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

impl Terrains<'_, '_> {
    /// Sets off an explosion image in every terrain. Its pixels are the terrain's size.
    pub fn stamp(&mut self, stamp: &Stamp, centre: Vec2) {
        self.edit_all(|terrain, placement| terrain.stamp(stamp, placement.pixel_at(centre)));
    }

    /// Turns what is destructible to air, in every terrain.
    pub fn carve(&mut self, brush: impl Into<Brush>) {
        let brush = brush.into();
        self.edit_all(|terrain, placement| brush.on(placement, |shape| terrain.carve(shape)));
    }

    /// Colours the ground of every terrain.
    pub fn paint(&mut self, brush: impl Into<Brush>, colour: [u8; 4]) {
        let brush = brush.into();
        self.edit_all(|terrain, placement| {
            brush.on(placement, |shape| terrain.paint(shape, colour))
        });
    }

    /// Turns air to `material`, in one terrain.
    pub fn fill(&mut self, terrain: Entity, brush: impl Into<Brush>, material: Material) {
        self.edit(terrain, |terrain, placement| {
            brush.into().on(placement, |shape| terrain.fill(shape, material, Replace::Air))
        });
    }

    /// Pours water into one terrain. It moves if that is [`Flowing`](crate::Flowing), and is not reported.
    pub fn pour(&mut self, terrain: Entity, brush: impl Into<Brush>) {
        self.add(terrain, brush, wormcast::Fluid::WATER);
    }

    /// Like [`pour`](Self::pour), for any liquid or gas.
    pub fn add(&mut self, terrain: Entity, brush: impl Into<Brush>, fluid: wormcast::Fluid) {
        if let Ok((_, mut terrain, transform)) = self.all.get_mut(terrain) {
            brush.into().on(&terrain.placement(transform), |shape| terrain.add(shape, fluid));
        }
    }

    /// Lights what burns in one terrain. The fire spreads if that is [`Flowing`](crate::Flowing).
    pub fn ignite(&mut self, terrain: Entity, brush: impl Into<Brush>) {
        if let Ok((_, mut terrain, transform)) = self.all.get_mut(terrain) {
            brush.into().on(&terrain.placement(transform), |shape| terrain.ignite(shape));
        }
    }

    /// Makes any of the library's edits in one terrain. It does nothing while that is still loading.
    pub fn edit(&mut self, terrain: Entity, edit: impl FnOnce(&mut Terrain, &Placement) -> Edit) {
        if let Ok(found) = self.all.get_mut(terrain) {
            self.edited.write_batch(apply(found, edit));
        }
    }

    /// Like [`edit`](Self::edit), in every terrain.
    pub fn edit_all(&mut self, mut edit: impl FnMut(&mut Terrain, &Placement) -> Edit) {
        self.edited.write_batch(self.all.iter_mut().filter_map(|found| apply(found, &mut edit)));
    }

    /// One terrain and where it is, for any of the library's queries.
    pub fn get(&self, terrain: Entity) -> Option<(&Terrain, Placement)> {
        let (_, terrain, transform) = self.all.get(terrain).ok()?;
        Some((terrain, terrain.placement(transform)))
    }

    /// What any terrain has at a point, or else air.
    pub fn material_at(&self, point: Vec2) -> Material {
        let mut materials = self.under(point).map(|(terrain, pixel)| terrain.material_at(pixel));
        materials.find(|&material| material != Material::AIR).unwrap_or(Material::AIR)
    }

    /// Whether any terrain is solid at a point.
    pub fn is_solid(&self, point: Vec2, layer: Layer) -> bool {
        self.under(point).any(|(terrain, pixel)| terrain.is_solid(pixel, layer))
    }

    /// The first solid pixel of any terrain between two points.
    pub fn cast_ray(&self, from: Vec2, to: Vec2, layer: Layer) -> Option<TerrainHit> {
        let hits = self.all.iter().filter_map(|(entity, terrain, transform)| {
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

    fn under(&self, point: Vec2) -> impl Iterator<Item = (&Terrain2d, [i32; 2])> {
        let pixels = self.all.iter().map(move |(_, terrain, transform)| {
            (terrain, terrain.placement(transform).pixel_at(point))
        });
        pixels.filter(|(terrain, pixel)| terrain.bounds().contains(*pixel))
    }
}

/// An edit that misses does not count as a change.
fn apply(
    (entity, mut terrain, transform): (Entity, Mut<Terrain2d>, &GlobalTransform),
    edit: impl FnOnce(&mut Terrain, &Placement) -> Edit,
) -> Option<TerrainEdited> {
    let placement = terrain.placement(transform);
    let edit = edit(terrain.bypass_change_detection(), &placement);
    (!edit.bounds().is_empty()).then(|| {
        terrain.set_changed();
        TerrainEdited { terrain: entity, edit, placement }
    })
}
