//! What walkers and shells share: entering a terrain, and showing where they are.
//!
//! A mover is the truth. Its `Transform` is read once, for where it starts, and after that only written.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use crate::terrain::{Terrain2d, TerrainClock};
use crate::units::{Setting, TickRate, Units};

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Motion {
    /// Its turn among its terrain's movers, once it has entered that.
    pub order: Option<u64>,
    /// In the world, as the last tick left them.
    pub position: Vec2,
    pub velocity: Vec2,
    /// Where its middle was after each of the last two ticks, as points of its terrain.
    ends: [Vec2; 2],
    is_teleported: bool,
    pub push: Vec2,
}

impl Motion {
    pub fn teleport(&mut self, point: Vec2) {
        (self.position, self.is_teleported) = (point, true);
    }

    /// Returns the point of the terrain that it has been asked to go to, if any.
    pub fn take_teleport(&mut self, units: &Units) -> Option<Vec2> {
        let middle = units.placement.to_pixels(self.position);
        std::mem::take(&mut self.is_teleported).then(|| {
            self.ends = [middle; 2];
            middle
        })
    }

    /// Returns the pushes since the last tick, in pixels a tick, if there were any.
    pub fn take_push(&mut self, units: &Units) -> Option<Vec2> {
        (self.push != Vec2::ZERO).then(|| units.velocity(std::mem::take(&mut self.push)))
    }

    /// Both are in the terrain's pixels and ticks.
    pub fn finish_tick(&mut self, middle: Vec2, velocity: Vec2, units: &Units) {
        self.ends = [self.ends[1], middle];
        self.position = units.placement.to_world(middle);
        self.velocity = units.placement.to_world.transform_vector2(velocity) * units.rate;
    }
}

pub trait Mover: Component<Mutability = Mutable> {
    fn terrain(&self) -> Entity;
    fn motion(&self) -> &Motion;
    fn motion_mut(&mut self) -> &mut Motion;
    /// Moves to where it has been teleported, if it has.
    fn arrive(&mut self, units: &Units);
}

/// Lets new movers enter their terrains, and moves those that were teleported.
pub fn place<M: Mover>(
    mut movers: Query<(Entity, &mut M)>,
    mut terrains: Query<(&Terrain2d, &mut TerrainClock, Setting)>,
    helper: TransformHelper,
    rate: Res<TickRate>,
) {
    let mut due = Vec::new();
    for (entity, mut mover) in &mut movers {
        let Motion { order, is_teleported, .. } = *mover.motion();
        if (order.is_none() || is_teleported) && terrains.contains(mover.terrain()) {
            if !is_teleported {
                let transform = helper.compute_global_transform(entity).unwrap_or_default();
                mover.motion_mut().teleport(transform.translation().xy());
            }
            due.push(mover);
        }
    }
    // A query's order differs after a rollback, so those that enter together are ordered by their state.
    due.sort_by_key(|mover| {
        [mover.motion().position, mover.motion().push].map(|v| v.to_array().map(f32::to_bits))
    });
    for mut mover in due {
        let Ok((terrain, mut clock, setting)) = terrains.get_mut(mover.terrain()) else { continue };
        mover.motion_mut().order.get_or_insert_with(|| {
            clock.movers += 1;
            clock.movers
        });
        mover.arrive(&setting.units(terrain, *rate));
    }
}

/// Whether the ticks are Bevy's fixed ones, so that it is known how far a frame is between two.
#[derive(Resource)]
pub struct Glides(pub bool);

pub fn show<M: Mover>(
    mut movers: Query<(&M, &mut Transform, Option<&ChildOf>)>,
    terrains: Query<(&Terrain2d, &GlobalTransform)>,
    spaces: Query<&GlobalTransform>,
    (time, glides): (Res<Time<Fixed>>, Res<Glides>),
) {
    let share = if glides.0 { time.overstep_fraction() } else { 1.0 };
    for (mover, mut transform, parent) in &mut movers {
        let Motion { order, position, ends: [from, to], is_teleported, .. } = *mover.motion();
        let point = match terrains.get(mover.terrain()) {
            _ if is_teleported => position,
            Ok((terrain, place)) if order.is_some() => {
                terrain.placement(place).to_world(from + (to - from) * share)
            }
            _ => continue,
        };
        let space =
            parent.and_then(|parent| spaces.get(parent.parent()).ok()).copied().unwrap_or_default();
        let shown = space.affine().inverse().transform_point3(point.extend(0.0)).xy();
        transform.set_if_neq(transform.with_translation(shown.extend(transform.translation.z)));
    }
}
