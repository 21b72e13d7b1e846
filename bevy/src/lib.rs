#![doc = include_str!("../README.md")]
//!
//! | To | Use |
//! |---|---|
//! | Put a terrain in the world | [`MapRoot`] for a file, or [`Terrain2d`]; and [`ThemeRoot`] |
//! | Edit and ask, in world coordinates | [`Terrains`], or [`TerrainQuery`] only to ask |
//! | Walk | [`Walker2d`], with [`Controller2d`], [`Rope2d`] or [`Follower2d`] |
//! | Throw | [`Shell2d`] and [`Target2d`] |
//! | Let things flow and fall | [`Flowing`], [`Sea2d`], [`Breakable`] and [`Forces2d`] |

#[cfg(feature = "avian")]
mod avian;
mod breaking;
mod brush;
mod flow;
#[cfg(feature = "ggrs")]
mod ggrs;
mod map;
mod movers;
mod placement;
mod plugin;
mod query;
mod reflection;
#[cfg(feature = "render")]
mod render;
mod systems;
mod terrain;
mod terrains;
mod theme;
mod units;

/// The version of the library that this crate works with.
pub use wormcast;

/// What most games need, of this crate and of the library.
///
/// It leaves out [`wormcast::Material`] and [`wormcast::Rect`], since Bevy has those names too.
pub mod prelude {
    pub use wormcast::{Bounce, Flight, Layer, Stamp, Terrain, Walker};

    #[cfg(feature = "ggrs")]
    pub use crate::WormcastGgrsPlugin;
    pub use crate::{
        Breakable, Brush, Controller2d, Flowing, Follower2d, Forces2d, GroundFell, MapRoot, Rope2d,
        Sea2d, Shell2d, ShellHit, Target2d, TargetQuery, Terrain2d, TerrainClock, TerrainEdited,
        TerrainQuery, Terrains, ThemeRoot, Walker2d, WormcastPlugin, WormcastSystems,
    };
    #[cfg(feature = "avian")]
    pub use crate::{ChunkOf, GroundOf, TerrainCollider};
    #[cfg(feature = "render")]
    pub use crate::{
        Lamp2d, Lighting2d, Minimap2d, TerrainMaterial, TerrainMaterial2d, TerrainMaterialPlugin,
        TerrainSheet, TerrainStyle,
    };
}

#[cfg(feature = "avian")]
pub use avian::{ChunkOf, GroundOf, TerrainCollider};
pub use breaking::{Breakable, GroundFell};
pub use brush::Brush;
pub use flow::{Flowing, Sea2d};
#[cfg(feature = "ggrs")]
pub use ggrs::WormcastGgrsPlugin;
pub use map::{Map, MapRoot, MapSettings};
pub use movers::{
    Controller2d, Follower2d, Rope2d, Shell2d, ShellHit, Target2d, TargetQuery, Walker2d,
};
pub use placement::Placement;
pub use plugin::{ScheduledWormcastPlugin, WormcastPlugin};
pub use query::{TerrainHit, TerrainQuery};
#[cfg(feature = "render")]
#[doc(hidden)]
pub use render::UploadedBytes;
#[cfg(feature = "render")]
pub use render::{
    Lamp2d, Lighting2d, Minimap2d, TerrainMaterial, TerrainMaterial2d, TerrainMaterialPlugin,
    TerrainSheet, TerrainStyle,
};
pub use systems::WormcastSystems;
pub use terrain::{Terrain2d, TerrainClock};
pub use terrains::{TerrainEdited, Terrains};
pub use theme::{ThemeAsset, ThemeRoot};
pub use units::Forces2d;
