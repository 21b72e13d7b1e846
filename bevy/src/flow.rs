//! Sand, fluids, fire and the sea.

use bevy::prelude::*;

use crate::movers::Walker2d;
use crate::terrain::{Terrain2d, TerrainClock};
use crate::units::{LIBRARY_RATE, TickRate};

/// Lets the sand, fluids and fire of its entity's terrain move, at one pace whatever the tick's length.
/// Sand rests on that terrain's walkers.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
pub struct Flowing;

/// Gives its entity's terrain a sea, which goes on past the map's open sides.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
#[require(Flowing)]
pub struct Sea2d {
    /// The height of its surface in the world.
    pub level: f32,
    /// How fast that rises, in world units a second.
    pub rise: f32,
}

pub fn raise_seas(
    mut terrains: Query<(&mut Terrain2d, &GlobalTransform, &mut Sea2d)>,
    rate: Res<TickRate>,
) {
    for (mut terrain, transform, mut sea) in &mut terrains {
        sea.set_if_neq(Sea2d { level: sea.level + sea.rise / rate.0 as f32, ..*sea });
        let [_, row] =
            terrain.placement(transform).pixel_at(Vec2::new(transform.translation().x, sea.level));
        let row = Some(row.clamp(0, terrain.height() as i32));
        if terrain.sea_level() != row {
            terrain.set_sea_level(row);
        }
    }
}

pub fn flow(
    mut terrains: Query<(Entity, &mut Terrain2d, &TerrainClock), With<Flowing>>,
    walkers: Query<&Walker2d>,
    rate: Res<TickRate>,
) {
    for (entity, mut terrain, clock) in &mut terrains {
        let own = walkers.iter().filter(|walker| walker.is_in(entity));
        let mut boxes: Vec<_> = own.map(|walker| (walker.order(), walker.body.area())).collect();
        boxes.sort_by_key(|own| own.0);
        let boxes: Vec<_> = boxes.into_iter().map(|own| own.1).collect();
        for _ in 0..clock.steps_due(LIBRARY_RATE, rate.0) {
            if !terrain.bypass_change_detection().flow_among(&boxes).bounds.is_empty() {
                terrain.set_changed();
            }
        }
    }
}
