//! Shells, and what they report.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use wormcast::{Flight, Impact, Shell};

use super::motion::{Motion, Mover};
use super::target::TargetQuery;
use crate::reflection;
use crate::terrain::Terrain2d;
use crate::units::{Setting, TickRate, Units};

/// Flies its entity over a terrain, as [`Walker2d`](crate::Walker2d) walks one, and sends [`ShellHit`].
#[derive(Component, Reflect, MapEntities, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
#[require(Transform)]
#[non_exhaustive]
pub struct Shell2d {
    /// The terrain that it hits. It waits while that loads.
    #[entities]
    #[cfg_attr(feature = "serde", serde(with = "crate::reflection::entity_bits"))]
    pub terrain: Entity,
    /// The library's settings, in pixels and 60ths of a second.
    #[reflect(remote = reflection::Flight)]
    pub flight: Flight,
    /// The library's state, in pixels and ticks.
    #[reflect(remote = reflection::Shell)]
    pub shell: Shell,
    /// The share of its terrain's [wind](crate::Forces2d::wind) that pushes it. Default 1.
    pub windage: f32,
    is_buried: bool,
    motion: Motion,
}

impl Shell2d {
    /// A point with the default settings, thrown at this many world units a second.
    pub fn new(terrain: Entity, velocity: Vec2) -> Self {
        let (flight, shell) = (default(), Shell::new([0, 0], [0.0; 2]));
        let mut shell =
            Self { terrain, flight, shell, windage: 1.0, is_buried: false, motion: default() };
        shell.push(velocity);
        shell
    }

    /// This, with other settings.
    #[must_use]
    pub fn with_flight(self, flight: Flight) -> Self {
        Self { flight, ..self }
    }

    /// This, as a disc with a radius of this many pixels.
    #[must_use]
    pub fn with_radius(self, radius: u32) -> Self {
        Self { shell: self.shell.with_radius(radius), ..self }
    }

    /// This, starting at a point of the world and not at its `Transform`.
    #[must_use]
    pub fn at(mut self, point: Vec2) -> Self {
        self.teleport(point);
        self
    }

    /// Puts its middle at a point of the world. It keeps its velocity.
    pub fn teleport(&mut self, point: Vec2) {
        self.motion.teleport(point);
    }

    /// Where its middle is in the world. A game's rules should read this, because its `Transform` depends on the frame.
    pub fn position(&self) -> Vec2 {
        self.motion.position
    }

    /// Its velocity after the last tick, in world units a second.
    pub fn velocity(&self) -> Vec2 {
        self.motion.velocity
    }

    /// Adds to its velocity, in world units a second.
    pub fn push(&mut self, velocity: Vec2) {
        self.motion.push += velocity;
    }

    /// Takes in its teleport and its pushes, and returns its settings for one tick.
    pub(crate) fn prepare(&mut self, units: &Units) -> Flight {
        self.arrive(units);
        if let Some(push) = self.motion.take_push(units) {
            self.shell.push(push);
        }
        units.flight(self.flight, self.windage)
    }
}

impl Mover for Shell2d {
    fn terrain(&self) -> Entity {
        self.terrain
    }

    fn motion(&self) -> &Motion {
        &self.motion
    }

    fn motion_mut(&mut self) -> &mut Motion {
        &mut self.motion
    }

    fn arrive(&mut self, units: &Units) {
        if let Some(middle) = self.motion.take_teleport(units) {
            self.shell.set_position(middle);
        }
    }
}

/// A shell has met its terrain or a [`Target2d`](crate::Target2d). Read it as a message, or observe it.
///
/// One that rolls meets the ground in most ticks. One that is buried says so once.
#[derive(Message, EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ShellHit {
    /// The shell's entity.
    #[event_target]
    pub shell: Entity,
    /// The first target that it hit in this tick, if any.
    pub target: Option<Entity>,
    /// The middle of the pixel that it met, in the world.
    pub point: Vec2,
    /// The unit vector out of the ground there, in the world.
    pub normal: Vec2,
    /// The library's report, in pixels and ticks.
    pub impact: Impact,
}

pub fn fly(
    mut shells: Query<(Entity, &mut Shell2d)>,
    terrains: Query<(&Terrain2d, Setting)>,
    targets: TargetQuery,
    rate: Res<TickRate>,
    mut hits: MessageWriter<ShellHit>,
    mut commands: Commands,
) {
    let mut shells: Vec<_> = shells.iter_mut().filter(|own| own.1.motion.order.is_some()).collect();
    shells.sort_by_key(|own| (own.1.terrain, own.1.motion.order));
    for shells in shells.chunk_by_mut(|a, b| a.1.terrain == b.1.terrain) {
        let Ok((terrain, setting)) = terrains.get(shells[0].1.terrain) else { continue };
        let units = setting.units(terrain, *rate);
        let (entities, targets) = targets.within(shells[0].1.terrain, &units.placement);
        for (entity, shell) in shells {
            let mut next = shell.clone();
            let flight = next.prepare(&units);
            let impact = flight.step_among_targets(terrain, &mut next.shell, &targets).impact;
            next.is_buried = impact.is_some_and(|impact| impact.inside);
            next.motion.finish_tick(
                next.shell.position().into(),
                next.shell.velocity.into(),
                &units,
            );
            if let Some(impact) = impact.filter(|_| !(next.is_buried && shell.is_buried)) {
                let point = units.placement.middle_of(impact.pixel);
                let normal = units.placement.normal_to_world(impact.normal);
                let target = impact.target.map(|index| entities[index]);
                let hit = ShellHit { shell: *entity, target, point, normal, impact };
                hits.write(hit);
                commands.trigger(hit);
            }
            shell.set_if_neq(next);
        }
    }
}
