//! Dropping what has been drawn, when its source or its GPU goes.

use bevy::prelude::*;

use super::debris::DrawnDebris;
use super::light::{DrawnLight, Lighting2d};
use super::minimap::DrawnMinimap;
use super::sheets::Sheets;
use super::uploads::DeviceLost;
use crate::breaking::Breakable;
use crate::terrain::Terrain2d;

type Drawn = (Sheets, DrawnDebris, DrawnLight, DrawnMinimap);
type HasDrawn = Or<(With<Sheets>, With<DrawnMinimap>)>;

/// Textures have their pixels only on the GPU, so after its loss all is drawn again.
pub fn forget_lost(
    mut is_lost: ResMut<DeviceLost>,
    owners: Query<Entity, HasDrawn>,
    mut commands: Commands,
) {
    if std::mem::take(&mut is_lost.0) {
        owners.iter().for_each(|owner| _ = commands.entity(owner).try_remove::<Drawn>());
    }
}

pub fn clear_terrain(removed: On<Remove, Terrain2d>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<(Sheets, DrawnDebris, DrawnLight)>();
}

pub fn clear_light(removed: On<Remove, Lighting2d>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<DrawnLight>();
}

pub fn clear_debris(removed: On<Remove, Breakable>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<DrawnDebris>();
}
