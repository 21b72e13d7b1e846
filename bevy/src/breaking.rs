//! Ground that falls when it is cut loose.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use wormcast::{Breaker, Edit, FallEvent, Terrain};

use crate::movers::Walker2d;
use crate::reflection;
use crate::terrain::{Terrain2d, TerrainClock};
use crate::terrains::{EditReports, TerrainEdited};
use crate::units::{LIBRARY_RATE, Setting, TickRate, Units};

/// Makes each piece that is cut from its entity's terrain fall, and lets blasts throw debris.
///
/// A chunk's pixels stay in the terrain, where they are drawn and edited, and where they carry walkers
/// and stop shells. In an app with Avian, a dynamic body with `ChunkOf` moves each.
///
/// If the terrain is replaced by another or by an earlier clone, and this is not, it starts afresh.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
#[cfg_attr(feature = "avian", require(crate::avian::TerrainCollider, crate::avian::BodySteps))]
#[non_exhaustive]
pub struct Breakable {
    /// What comes loose, and all that is in the air.
    #[reflect(remote = reflection::Breaker)]
    pub breaker: Breaker,
    /// Whether a chunk that sleeps on the ground becomes ground again. Default true.
    pub settles: bool,
    /// For Avian, the mass of a square unit of the world. Default 1, as for its own shapes.
    pub density: f32,
    /// The terrain as the last step left it.
    #[reflect(ignore, clone)]
    #[cfg_attr(feature = "serde", serde(skip))]
    last: Option<Terrain>,
    /// The number of steps that Avian has made with it. Another number tells of a load or a rollback.
    #[reflect(ignore, clone)]
    #[cfg_attr(feature = "serde", serde(skip))]
    #[cfg(feature = "avian")]
    pub(crate) engine_steps: u64,
}

impl Default for Breakable {
    fn default() -> Self {
        Self {
            breaker: default(),
            settles: true,
            density: 1.0,
            last: None,
            #[cfg(feature = "avian")]
            engine_steps: 0,
        }
    }
}

impl Breakable {
    /// This, with that [`breaker`](Self::breaker).
    #[must_use]
    pub fn with_breaker(self, breaker: Breaker) -> Self {
        Self { breaker, ..self }
    }

    /// This, with that [`density`](Self::density).
    #[must_use]
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// This, with chunks that become ground again when they sleep, as by default, or that stay bodies.
    #[must_use]
    pub fn with_settling(self, settles: bool) -> Self {
        Self { settles, ..self }
    }

    /// Starts afresh if `terrain` is not the one that the breaker has been following.
    pub(crate) fn follow(&mut self, terrain: &Terrain) {
        if self.last.take().is_some_and(|last| !terrain.descends_from(&last)) {
            self.breaker.restart(terrain);
        }
    }
}

/// Something has happened to a [`Breakable`] terrain's loose ground. Read it as a message, or observe it.
#[derive(Message, EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GroundFell {
    /// The terrain's entity.
    #[event_target]
    pub terrain: Entity,
    /// The walker that was struck or crushed, if any.
    pub walker: Option<Entity>,
    /// The library's report, in pixels and ticks.
    pub event: FallEvent,
}

/// Present if a physics engine moves the chunks.
#[derive(Resource)]
pub struct HasEngine;

#[derive(SystemParam)]
pub struct Stepper<'w, 's> {
    walkers: Query<'w, 's, (Entity, &'static mut Walker2d)>,
    fallen: MessageWriter<'w, GroundFell>,
    edits: EditReports<'w, 's>,
}

impl Stepper<'_, '_> {
    /// Steps one terrain's breaker, and reports what happened.
    pub fn step(
        &mut self,
        entity: Entity,
        terrain: &mut Mut<Terrain2d>,
        breakable: &mut Mut<Breakable>,
        units: Units,
    ) -> Vec<FallEvent> {
        let mut riders: Vec<_> =
            self.walkers.iter_mut().filter(|own| own.1.is_in(entity)).collect();
        riders.sort_by_key(|own| own.1.order());
        let mut bodies: Vec<_> = riders.iter().map(|own| own.1.body).collect();

        let own = breakable.bypass_change_detection();
        own.follow(terrain);
        let was_at_rest = own.breaker.at_rest();
        own.breaker.settles = own.settles;
        own.breaker.gravity = units.acceleration(0.0).map_or(own.breaker.gravity, |pull| pull[1]);
        let events = own.breaker.step(terrain.bypass_change_detection(), &mut bodies);
        own.last = Some(terrain.0.clone());
        if !(was_at_rest && own.breaker.at_rest() && events.is_empty()) {
            terrain.set_changed();
            breakable.set_changed();
        }
        for ((_, walker), body) in riders.iter_mut().zip(bodies) {
            walker.reborrow().map_unchanged(|walker| &mut walker.body).set_if_neq(body);
        }
        for &event in &events {
            let mut walker = None;
            match event {
                FallEvent::Struck { body, .. } | FallEvent::Crushed { body } => {
                    walker = Some(riders[body].0)
                }
                FallEvent::Spawn { area, .. } => {
                    let (edit, placement) = (Edit::default(), units.placement);
                    self.edits.send(TerrainEdited { terrain: entity, area, edit, placement });
                }
                _ => {}
            }
            let report = GroundFell { terrain: entity, walker, event };
            self.fallen.write(report);
            self.edits.commands.trigger(report);
        }
        events
    }
}

pub fn step(
    mut terrains: Query<(Entity, &mut Terrain2d, &mut Breakable, &TerrainClock, Setting)>,
    mut stepper: Stepper,
    rate: Res<TickRate>,
    engine: Option<Res<HasEngine>>,
) {
    for (entity, mut terrain, mut breakable, clock, setting) in
        terrains.iter_mut().filter(|_| engine.is_none())
    {
        let units = setting.units(&terrain, TickRate(LIBRARY_RATE));
        breakable.bypass_change_detection().breaker.has_engine = false;
        for _ in 0..clock.steps_due(LIBRARY_RATE, rate.0) {
            stepper.step(entity, &mut terrain, &mut breakable, units);
        }
    }
}
