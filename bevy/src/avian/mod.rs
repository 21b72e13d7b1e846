//! Colliders for Avian, and chunks that tumble.

mod breakable;
mod chunks;
mod collider;
mod feel;
mod ground;
mod smooth;

use avian2d::prelude::*;
use bevy::prelude::*;
pub use breakable::Breakable;
pub use chunks::{ChunkOf, GroundFell};
pub use collider::TerrainCollider;
pub use ground::GroundOf;

use crate::WormcastSystems;

pub fn set_up(app: &mut App) {
    app.add_message::<GroundFell>();
    if app.world().contains_resource::<ContactGraph>() {
        let systems = (chunks::step, ground::rebuild).chain();
        app.add_systems(
            FixedPostUpdate,
            systems.in_set(WormcastSystems::Physics).before(PhysicsSystems::First),
        );
        app.add_observer(ground::clear);
    }
}
