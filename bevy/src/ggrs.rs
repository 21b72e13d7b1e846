//! Rollback under `bevy_ggrs`.

use std::hash::Hasher;

use bevy::prelude::*;
use bevy_ggrs::{GgrsSchedule, RollbackApp, checksum_hasher};

use crate::breaking::Breakable;
use crate::flow::{Flowing, Sea2d};
use crate::movers::{Controller2d, Follower2d, Rope2d, Shell2d, Target2d, Walker2d};
use crate::plugin::WormcastPlugin;
use crate::terrain::{Terrain2d, TerrainClock};
use crate::units::Forces2d;

/// Add this in place of [`WormcastPlugin`], after `GgrsPlugin`. Things then move in `GgrsSchedule`, and
/// terrains, walkers and shells are rolled back and are part of the checksum.
pub struct WormcastGgrsPlugin;

impl Plugin for WormcastGgrsPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(WormcastPlugin::in_schedule(GgrsSchedule))
            .require_rollback::<Terrain2d>()
            .require_rollback::<Walker2d>()
            .require_rollback::<Shell2d>()
            .rollback_component_with_clone::<Terrain2d>()
            .rollback_component_with_copy::<TerrainClock>()
            .rollback_component_with_copy::<Forces2d>()
            .rollback_component_with_copy::<Flowing>()
            .rollback_component_with_copy::<Sea2d>()
            .rollback_component_with_clone::<Breakable>()
            .rollback_component_with_clone::<Walker2d>()
            .rollback_component_with_copy::<Controller2d>()
            .rollback_component_with_clone::<Rope2d>()
            .rollback_component_with_clone::<Follower2d>()
            .rollback_component_with_clone::<Shell2d>()
            .rollback_component_with_copy::<Target2d>()
            .update_component_with_map_entities::<Walker2d>()
            .update_component_with_map_entities::<Shell2d>()
            .checksum_component::<Terrain2d>(|terrain| terrain.checksum())
            .checksum_component::<Breakable>(|breakable| breakable.breaker.checksum())
            .checksum_component::<Walker2d>(|Walker2d { body, .. }| {
                hash([body.position(), body.velocity])
            })
            .checksum_component::<Shell2d>(|Shell2d { shell, .. }| {
                hash([shell.position(), shell.velocity])
            });
    }
}

fn hash(vectors: [[f32; 2]; 2]) -> u64 {
    let mut hasher = checksum_hasher();
    vectors.as_flattened().iter().for_each(|number| hasher.write(&number.to_le_bytes()));
    hasher.finish()
}
