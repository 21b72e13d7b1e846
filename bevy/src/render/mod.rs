//! Drawing terrains.

mod sheets;
mod uploads;

use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy::render::RenderApp;
pub use uploads::UploadedBytes;

use crate::{MapRoot, Terrain2d, WormcastSystems};

pub fn set_up(app: &mut App) {
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    uploads::set_up(app);
    let draw = (sheets::draw, sheets::share_layers)
        .chain()
        .in_set(WormcastSystems::Draw)
        .before(TransformSystems::Propagate)
        .before(VisibilitySystems::CalculateBounds)
        .before(VisibilitySystems::VisibilityPropagate)
        .before(AssetEventSystems);
    app.add_systems(PostUpdate, draw).add_observer(sheets::clear);
    app.register_required_components::<MapRoot, Visibility>();
    app.register_required_components::<Terrain2d, Visibility>();
    app.register_required_components::<Terrain2d, sheets::Sheets>();
}
