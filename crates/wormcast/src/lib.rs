#![doc = include_str!("../README.md")]
//! # Conventions
//!
//! Pixel coordinates are `[x, y]` from the top left, with `y` pointing down. Speeds are in pixels
//! per tick, where a tick is one fixed simulation step. Only loading, saving and construction can
//! fail: edits and queries accept any `i32` coordinates and clip to the map.
//!
//! # Finding your way
//!
//! [`Terrain`] is the central type, and most calls are its methods. The modules below group the
//! other types by topic. Every type can also be imported from the crate's root, as
//! `wormcast::Body`.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `formats` | yes | Loading images, themes and other games' levels; turns on `save` |
//! | `flow` | yes | Flowing sand, liquids and gases, and fire |
//! | `physics` | yes | Falling ground and debris, and shapes for rigid-body engines |
//! | `routes` | yes | Pathfinding and route following |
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
pub mod light;
pub mod limits;
#[cfg(feature = "physics")]
pub mod loose;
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
pub mod theme;

pub use error::{Error, ErrorKind};
#[cfg(feature = "flow")]
#[doc(no_inline)]
pub use flow::{Flow, Reacted};
#[cfg(feature = "formats")]
#[doc(no_inline)]
pub use formats::{Format, Loaded, Loader, Source, Warning};
#[doc(hidden)]
pub use pastey::paste as __paste;
#[cfg(feature = "routes")]
#[doc(no_inline)]
pub use route::{Costs, Follower, Input, Progress, Route, Router};
#[cfg(all(feature = "save", not(target_family = "wasm")))]
#[doc(hidden)]
pub use save::write_file;
pub use store::{Leaf, Storage};
pub use terrain::Terrain;
#[doc(no_inline)]
pub use {
    draw::{Edges, Minimap, Watcher},
    edit::{Cut, Debris, Edit, Piercing, Replace, Shape, Stamp},
    generate::{Rule, Style},
    geometry::{Rect, Side, Sides},
    islands::{Anchors, Island, IslandSearch, Piece},
    light::{Lamp, LightMap},
    material::{Fluid, FluidSpec, Layer, Look, Material, MaterialSpec, Reaction, Substance},
    motion::{
        Body, Bounce, Buttons, Controller, ControllerState, Flight, Hits, Impact, Pass, Rope,
        Shell, Step, Target, Walker,
    },
    picture::{Colour, Image, Mask, Pose},
    query::{Cast, Contact, RayHit, Sight, Sweep},
    theme::{Place, Scatter, Skin, Theme},
};
#[cfg(feature = "physics")]
#[doc(no_inline)]
pub use {
    loose::{Breaker, Chunk, FallEvent, Mass},
    physics::{Chain, Surface},
};

/// A version number that increases with each release in which the same calls can produce a
/// different terrain, path or checksum.
///
/// Lockstep or rollback peers should all have the same number, and so should a replay and the
/// program that plays it. A seed generates the same map, and stored data still loads, whatever this
/// number is.
pub const SIMULATION_VERSION: u32 = 3;
