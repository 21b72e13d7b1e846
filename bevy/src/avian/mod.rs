//! Colliders for Avian, and chunks that tumble.

mod chunks;
mod feel;
mod ground;
mod smooth;

use avian2d::prelude::*;
use bevy::prelude::*;
pub use chunks::{Breakable, ChunkOf};
pub use ground::{GroundOf, TerrainCollider};

use crate::WormcastSystems;

pub fn set_up(app: &mut App) {
    if app.world().contains_resource::<ContactGraph>() {
        let systems = (chunks::settle, chunks::break_off, chunks::reshape, ground::rebuild).chain();
        app.add_systems(
            FixedPostUpdate,
            systems.in_set(WormcastSystems::Physics).before(PhysicsSystems::First),
        );
        app.add_observer(ground::clear);
    }
}
