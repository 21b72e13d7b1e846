#![doc = include_str!("../README.md")]
//!
//! # Conventions
//!
//! Pixels are `[x, y]` from the top left, with `y` pointing down. Speeds are pixels per tick. Only
//! loading, saving and setting up can fail: edits and queries take any `i32` and clip to the map.
//!
//! # Finding your way
//!
//! [`Terrain`] is the central type, and most calls are its methods. The modules below group the
//! other types by topic. Every type can also be imported from the crate's root, as `wormcast::Body`.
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
//! | `serde` | no | `Serialize` and `Deserialize` for all state and settings; turns on `save` |

pub mod draw;
pub mod edit;
mod error;
#[cfg(feature = "flow")]
pub mod flow;
#[cfg(feature = "formats")]
pub mod formats;
pub mod generate;
pub mod geometry;
pub mod islands;
pub mod limits;
pub mod material;
pub mod maths;
pub mod motion;
mod outline;
#[cfg(feature = "physics")]
pub mod physics;
pub mod picture;
pub mod query;
#[cfg(feature = "routes")]
pub mod route;
#[cfg(feature = "save")]
mod save;
mod settings;
mod store;
mod terrain;

pub use error::{Error, ErrorKind};
#[cfg(feature = "flow")]
#[doc(no_inline)]
pub use flow::Flow;
#[cfg(feature = "formats")]
#[doc(no_inline)]
pub use formats::{Format, Loaded, Loader, Source, Warning};
#[doc(hidden)]
pub use pastey::paste as __paste;
#[cfg(feature = "physics")]
#[doc(no_inline)]
pub use physics::{Breaker, Chain, Chunk, Mass, Surface};
#[cfg(feature = "routes")]
#[doc(no_inline)]
pub use route::{Follower, Input, Progress, Route, Router};
#[cfg(all(feature = "save", not(target_family = "wasm")))]
#[doc(hidden)]
pub use save::write_file;
pub use store::{Leaf, Storage};
pub use terrain::Terrain;
#[doc(no_inline)]
pub use {
    draw::{Minimap, Watcher},
    edit::{Cut, Debris, Edit, Replace, Shape, Stamp},
    generate::{Rule, Style},
    geometry::{Rect, Side, Sides},
    islands::{Anchors, Island, IslandSearch, Piece},
    material::{Layer, Look, Material, MaterialSpec},
    motion::{Body, Bounce, Flight, Impact, Rope, Shell, Step, Walker},
    picture::{Colour, Image, Mask, Pose},
    query::{Cast, Contact, RayHit, Sweep},
};

/// Increases with each release in which the same calls can give a different terrain, path or checksum.
///
/// Peers that must stay in step, or a replay and its player, should have the same number. Seeds keep
/// their maps, and stored data opens, whatever this number is.
pub const SIMULATION_VERSION: u32 = 3;
