//! Edits in world coordinates.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use wormcast::{Cut, Edit, Fluid, Layer, Material, Replace, Shape, Stamp, Terrain};

use crate::breaking::Breakable;
use crate::brush::Brush;
use crate::placement::Placement;
use crate::query::{self, TerrainHit};
use crate::terrain::Terrain2d;

/// All the terrains in the world, to edit and to ask in world coordinates.
///
/// Its queries see only pixels, and not a terrain's walls, beyond which another terrain may lie.
#[derive(SystemParam)]
pub struct Terrains<'w, 's> {
    all: Query<'w, 's, (Entity, &'static mut Terrain2d, &'static GlobalTransform)>,
    reports: EditReports<'w, 's>,
}

#[derive(SystemParam)]
pub struct EditReports<'w, 's> {
    pub commands: Commands<'w, 's>,
    messages: MessageWriter<'w, TerrainEdited>,
}

impl EditReports<'_, '_> {
    pub fn send(&mut self, edited: TerrainEdited) {
        self.commands.trigger(edited.clone());
        self.messages.write(edited);
    }

    /// Makes an edit, and reports it. One that misses does not count as a change.
    pub fn apply(
        &mut self,
        entity: Entity,
        terrain: &mut Mut<Terrain2d>,
        placement: Placement,
        edit: impl FnOnce(&mut Terrain, &Placement) -> Edit,
    ) {
        let edit = edit(terrain.bypass_change_detection(), &placement);
        if !edit.bounds().is_empty() {
            terrain.set_changed();
            self.send(TerrainEdited { terrain: entity, area: edit.bounds(), edit, placement });
        }
    }
}

/// [`Terrains`] or a digger has changed a terrain, or a piece has broken off it. Read it as a message, or
/// observe it.
#[derive(Message, EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct TerrainEdited {
    /// Its entity.
    #[event_target]
    pub terrain: Entity,
    /// The pixels that changed lie in this.
    pub area: wormcast::Rect,
    /// What was removed, added or painted. It is empty for a piece that broke off.
    pub edit: Edit,
    /// Where those pixels were.
    pub placement: Placement,
}

impl Terrains<'_, '_> {
    /// Sets off an explosion image in every terrain. Its pixels are the terrain's size.
    pub fn stamp(&mut self, stamp: &Stamp, centre: Vec2) {
        self.edit_all(|terrain, placement| terrain.stamp(stamp, placement.pixel_at(centre)));
    }

    /// Like [`stamp`](Self::stamp), and a [`Breakable`] terrain throws debris. It happens when the system's
    /// commands are applied.
    pub fn blast(&mut self, stamp: &Stamp, centre: Vec2) {
        self.reports.commands.run_system_cached_with(blast, (stamp.clone(), centre));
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
        self.add(terrain, brush, Fluid::WATER);
    }

    /// Like [`pour`](Self::pour), for any liquid or gas.
    pub fn add(&mut self, terrain: Entity, brush: impl Into<Brush>, fluid: Fluid) {
        self.change(terrain, brush.into(), |terrain, shape| terrain.add(shape, fluid));
    }

    /// Lights what burns in one terrain. The fire spreads if that is [`Flowing`](crate::Flowing).
    pub fn ignite(&mut self, terrain: Entity, brush: impl Into<Brush>) {
        self.change(terrain, brush.into(), |terrain, shape| terrain.ignite(shape));
    }

    /// Makes an edit that is not reported. One that misses does not count as a change.
    fn change(
        &mut self,
        terrain: Entity,
        brush: Brush,
        edit: impl FnOnce(&mut Terrain, Shape) -> u64,
    ) {
        if let Ok((_, mut terrain, transform)) = self.all.get_mut(terrain) {
            let (before, placement) = (terrain.0.clone(), terrain.placement(transform));
            brush.on(&placement, |shape| edit(terrain.bypass_change_detection(), shape));
            if !terrain.changed_since(&before).is_empty() {
                terrain.set_changed();
            }
        }
    }

    /// Makes any of the library's edits in one terrain. It does nothing while that is still loading.
    pub fn edit(&mut self, terrain: Entity, edit: impl FnOnce(&mut Terrain, &Placement) -> Edit) {
        if let Ok((entity, mut terrain, transform)) = self.all.get_mut(terrain) {
            let placement = terrain.placement(transform);
            self.reports.apply(entity, &mut terrain, placement, edit);
        }
    }

    /// Like [`edit`](Self::edit), in every terrain.
    pub fn edit_all(&mut self, mut edit: impl FnMut(&mut Terrain, &Placement) -> Edit) {
        for (entity, mut terrain, transform) in &mut self.all {
            let placement = terrain.placement(transform);
            self.reports.apply(entity, &mut terrain, placement, &mut edit);
        }
    }

    /// One terrain and where it is, for any of the library's queries.
    pub fn get(&self, terrain: Entity) -> Option<(&Terrain, Placement)> {
        let (_, terrain, transform) = self.all.get(terrain).ok()?;
        Some((terrain, terrain.placement(transform)))
    }

    /// What any terrain has at a point, or else air.
    pub fn material_at(&self, point: Vec2) -> Material {
        query::material_at(&self.all.as_readonly(), point)
    }

    /// The liquid or gas that any terrain has at a point.
    pub fn fluid_at(&self, point: Vec2) -> Option<Fluid> {
        query::fluid_at(&self.all.as_readonly(), point)
    }

    /// Whether any terrain is solid at a point.
    pub fn is_solid(&self, point: Vec2, layer: Layer) -> bool {
        query::is_solid(&self.all.as_readonly(), point, layer)
    }

    /// The first solid pixel of any terrain between two points.
    pub fn cast_ray(&self, from: Vec2, to: Vec2, layer: Layer) -> Option<TerrainHit> {
        query::cast_ray(&self.all.as_readonly(), from, to, layer)
    }
}

fn blast(
    In((stamp, centre)): In<(Stamp, Vec2)>,
    mut terrains: Query<(Entity, &mut Terrain2d, &GlobalTransform, Option<&mut Breakable>)>,
    mut reports: EditReports,
) {
    for (entity, mut terrain, transform, breakable) in &mut terrains {
        let placement = terrain.placement(transform);
        let centre = placement.pixel_at(centre);
        reports.apply(entity, &mut terrain, placement, |terrain, _| match breakable {
            Some(mut breakable) => {
                breakable.follow(terrain);
                breakable.breaker.blast(terrain, &stamp, centre, Cut::default())
            }
            None => terrain.stamp(&stamp, centre),
        });
    }
}
