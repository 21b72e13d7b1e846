#![doc = include_str!("../README.md")]

mod chunks;
mod colliders;
mod polyline;
mod rollback;
mod settings;
mod transform;

pub use chunks::Chunks;
pub use colliders::TerrainColliders;
/// The version of Rapier that this crate works with.
pub use rapier2d;
pub use rollback::clone_world;
pub use settings::Settings;
