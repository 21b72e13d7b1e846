#![doc = include_str!("../README.md")]
//!
//! | To | Use |
//! |---|---|
//! | Put a terrain in the world | [`MapRoot`] for a file, or [`Terrain2d`] |
//! | Edit and ask, in world coordinates | [`Terrains`], which sends [`TerrainEdited`] |
//! | Walk, throw and pour | [`Walker2d`], [`Shell2d`] and [`Flowing`] |

#[cfg(feature = "avian")]
mod avian;
mod brush;
mod map;
mod movers;
mod placement;
#[cfg(feature = "render")]
mod render;
mod systems;
mod terrain;
mod terrains;

use bevy::prelude::*;
/// The version of the library that this crate works with.
pub use wormcast;

/// What most games need, of this crate and of the library.
///
/// It leaves out [`wormcast::Material`] and [`wormcast::Rect`], since Bevy has those names too.
pub mod prelude {
    pub use wormcast::{Bounce, Flight, Layer, Stamp, Terrain, Walker};

    #[cfg(feature = "avian")]
    pub use crate::{Breakable, ChunkOf, GroundFell, GroundOf, TerrainCollider};
    pub use crate::{
        Brush, Flowing, MapRoot, Shell2d, ShellHit, Terrain2d, TerrainEdited, Terrains, Walker2d,
        WormcastPlugin, WormcastSystems,
    };
}

#[cfg(feature = "avian")]
pub use avian::{Breakable, ChunkOf, GroundFell, GroundOf, TerrainCollider};
pub use brush::Brush;
pub use map::{Map, MapRoot, MapSettings};
pub use movers::{Flowing, Shell2d, ShellHit, Walker2d};
pub use placement::Placement;
#[cfg(feature = "render")]
#[doc(hidden)]
pub use render::UploadedBytes;
pub use systems::WormcastSystems;
pub use terrain::Terrain2d;
pub use terrains::{TerrainEdited, TerrainHit, Terrains};

/// Loads, moves and draws terrains, as far as the app has assets, physics and a renderer.
pub struct WormcastPlugin;

impl Plugin for WormcastPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<TerrainEdited>();
        movers::set_up(app);
    }

    // By now the other plugins are there, in whatever order they were added.
    fn finish(&self, app: &mut App) {
        map::set_up(app);
        #[cfg(feature = "avian")]
        avian::set_up(app);
        #[cfg(feature = "render")]
        render::set_up(app);
    }
}
