//! The component that is a terrain.

use bevy::prelude::*;
use wormcast::Terrain;

use crate::placement::Placement;
use crate::reflection;

/// A terrain in the world. Like a sprite it is centred on its `Transform`, at one unit to a pixel.
///
/// It derefs to the library's [`Terrain`], whose pixels count from the top left. However that is
/// changed or replaced, by a rollback too, its picture and colliders follow.
#[derive(Component, Reflect, Clone, Debug, Deref, DerefMut)]
#[reflect(Component, Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
#[require(Transform, TerrainClock)]
pub struct Terrain2d(#[reflect(remote = reflection::Terrain)] pub Terrain);

impl Terrain2d {
    /// Where its pixels are, given its entity's transform.
    pub fn placement(&self, transform: &GlobalTransform) -> Placement {
        Placement::new(self, transform)
    }
}

/// What a terrain counts, so that a match goes on alike. Save it and roll it back with its [`Terrain2d`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
#[non_exhaustive]
pub struct TerrainClock {
    /// The ticks that the terrain has had.
    pub ticks: u64,
    /// The walkers and shells that have entered it. They move in that order, which a query's is not.
    pub movers: u64,
}

impl TerrainClock {
    /// Returns how often something that steps `wanted` times a second does so in this tick.
    pub(crate) fn steps_due(&self, wanted: u32, rate: u32) -> u64 {
        let by = |tick: u64| tick * u64::from(wanted) / u64::from(rate);
        let tick = self.ticks % u64::from(rate);
        by(tick + 1) - by(tick)
    }
}

pub fn count_tick(mut clocks: Query<&mut TerrainClock, With<Terrain2d>>) {
    clocks.iter_mut().for_each(|mut clock| clock.ticks = clock.ticks.wrapping_add(1));
}

/// Bevy propagates transforms once a frame, which would make a tick depend on the frame rate.
pub fn place(
    mut terrains: Query<(Entity, &mut GlobalTransform), With<Terrain2d>>,
    helper: TransformHelper,
) {
    for (entity, mut transform) in &mut terrains {
        if let Ok(fresh) = helper.compute_global_transform(entity) {
            transform.set_if_neq(fresh);
        }
    }
}
