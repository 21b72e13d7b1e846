//! The library, tested through its public API.

mod changes;
#[cfg(all(feature = "flow", feature = "routes"))]
mod chasing;
mod checksum;
mod edits;
#[cfg(feature = "formats")]
mod encodings;
mod explosion_images;
#[cfg(feature = "flow")]
mod flow;
#[cfg(feature = "formats")]
mod formats;
mod generator;
mod islands;
mod light;
mod limits;
#[cfg(feature = "physics")]
mod loose;
#[cfg(feature = "formats")]
mod masks;
mod outlines;
#[cfg(feature = "formats")]
mod pairs;
#[cfg(feature = "physics")]
mod physics;
#[cfg(feature = "flow")]
mod players;
mod queries;
mod questions;
#[cfg(feature = "formats")]
mod real_maps;
#[cfg(all(feature = "flow", feature = "formats", feature = "routes"))]
mod real_play;
#[cfg(feature = "serde")]
mod released;
mod ropes;
#[cfg(feature = "routes")]
mod routes;
#[cfg(feature = "save")]
mod saving;
#[cfg(feature = "serde")]
mod serialising;
mod shells;
#[cfg(feature = "formats")]
mod skies;
mod structure;
mod support;
mod targets;
#[cfg(feature = "formats")]
mod theme_files;
#[cfg(all(feature = "flow", feature = "formats", feature = "physics"))]
mod themes;
mod throws;
mod twins;
mod walking;
#[cfg(feature = "formats")]
mod warnings;
