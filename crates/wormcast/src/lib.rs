#![doc = include_str!("../README.md")]
//!
//! # Conventions
//!
//! Pixels are `[x, y]` from the top left, with `y` pointing down. Speeds are pixels per tick. Only
//! loading, saving and setting up can fail: edits and queries take any `i32` and clip to the map.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `formats` | yes | Pictures and other games' levels; turns on `save` |
//! | `flow` | yes | Moving sand and water |
//! | `physics` | yes | Surfaces and chunks for rigid-body engines |
//! | `routes` | yes | Finding and following routes |
//! | `save` | yes | `.wcmap` files and patches |
//! | `serde` | no | `Serialize` and `Deserialize` for terrains, movers, `Walker` and `Flight`; turns on `save` |

mod art;
mod bits;
mod builders;
mod bulk;
mod catalogue;
mod changes;
mod draw;
mod dress;
mod edit;
mod error;
#[cfg(feature = "flow")]
mod flow;
#[cfg(feature = "formats")]
mod formats;
mod generate;
mod geometry;
mod image;
mod islands;
mod lanes;
pub mod limits;
mod mask;
mod material;
pub mod maths;
mod minimap;
mod motion;
mod outline;
#[cfg(feature = "physics")]
mod physics;
mod pose;
mod quadtree;
mod query;
#[cfg(feature = "routes")]
mod route;
mod rule;
#[cfg(feature = "save")]
mod save;
mod store;
mod swatch;
mod terrain;
mod textures;

pub use changes::Watcher;
pub use edit::{Cut, Debris, Edit, Replace, Shape, Stamp};
pub use error::{Error, ErrorKind};
#[cfg(feature = "formats")]
pub use formats::{Format, Loaded, Loader, Warning};
pub use generate::Style;
pub use geometry::{Rect, Side, Sides};
pub use image::{Colour, Image};
pub use islands::{Anchors, Island, IslandSearch, Piece};
pub use mask::Mask;
pub use material::{Layer, Look, Material, MaterialSpec};
pub use minimap::Minimap;
#[doc(hidden)]
pub use motion::raw;
pub use motion::{Body, Bounce, Flight, Impact, Rope, Shell, Step, Walker};
#[cfg(feature = "physics")]
pub use physics::{Breaker, Chain, Chunk, Mass, Surface};
pub use pose::Pose;
pub use quadtree::Leaf;
pub use query::{Cast, Contact, RayHit, Sweep};
#[cfg(feature = "routes")]
pub use route::{Follower, Input, Progress, Route, Router};
pub use rule::Rule;
#[cfg(all(feature = "save", not(target_family = "wasm")))]
#[doc(hidden)]
pub use save::write_file;
pub use store::Storage;
#[cfg(feature = "flow")]
pub use store::flow::Flow;
pub use terrain::Terrain;

/// Goes up with each release in which the same calls can give another terrain or another path.
///
/// Peers that must stay in step, or a replay and its player, should have the same number. Results
/// change only where they were wrong, since new behaviour is off by default. Seeds keep their maps,
/// and stored data opens, whatever this is.
pub const SIMULATION_VERSION: u32 = 2;
