//! Colliders for Avian, and chunks that tumble.

mod chunks;
mod collider;
mod feel;
mod ground;
mod smooth;
mod spin;

use avian2d::prelude::*;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
pub use chunks::{BodySteps, ChunkOf};
pub use collider::TerrainCollider;
pub use ground::GroundOf;

use crate::breaking::HasEngine;
use crate::systems::WormcastSystems;

pub fn set_up(app: &mut App, schedule: InternedScheduleLabel) {
    app.register_type::<(TerrainCollider, ChunkOf)>();
    if app.world().contains_resource::<ContactGraph>() {
        let schedule =
            if schedule == FixedUpdate.intern() { FixedPostUpdate.intern() } else { schedule };
        let systems =
            (chunks::step, ground::rebuild, spin::limit).chain().in_set(WormcastSystems::Physics);
        app.add_systems(
            schedule,
            systems.after(WormcastSystems::Step).before(PhysicsSystems::First),
        );
        app.insert_resource(HasEngine).add_observer(ground::clear);
    }
}
