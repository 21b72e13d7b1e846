//! Drawing terrains.

mod clearing;
mod debris;
mod light;
mod material;
mod minimap;
mod parts;
mod sheets;
mod texels;
mod uploads;

use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy::render::RenderApp;
pub use light::{Lamp2d, Lighting2d};
pub use material::{TerrainMaterial, TerrainMaterial2d, TerrainMaterialPlugin};
pub use minimap::Minimap2d;
pub use sheets::{TerrainSheet, TerrainStyle};
pub use uploads::UploadedBytes;

use crate::map::MapRoot;
use crate::systems::WormcastSystems;
use crate::terrain::Terrain2d;

pub fn set_up(app: &mut App) {
    app.register_type::<(TerrainStyle, Lighting2d, Lamp2d, Minimap2d)>();
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    uploads::set_up(app);
    light::set_up(app);
    let set = WormcastSystems::Draw
        .before(TransformSystems::Propagate)
        .before(VisibilitySystems::CalculateBounds)
        .before(VisibilitySystems::VisibilityPropagate)
        .before(AssetEventSystems);
    let draw = (
        clearing::forget_lost,
        (sheets::draw, debris::draw, light::draw, minimap::draw).chain().in_set(material::Drawn),
        (material::tint, parts::share_layers),
    );
    app.configure_sets(PostUpdate, set)
        .add_systems(PostUpdate, draw.chain().in_set(WormcastSystems::Draw));
    app.add_observer(clearing::clear_terrain)
        .add_observer(clearing::clear_light)
        .add_observer(clearing::clear_debris);
    app.register_required_components::<MapRoot, Visibility>();
    app.register_required_components::<Terrain2d, Visibility>();
}
