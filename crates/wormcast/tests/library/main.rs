//! The library, tested through its public API.

mod changes;
mod checksum;
#[cfg(feature = "formats")]
mod doubts;
mod edits;
#[cfg(feature = "flow")]
mod flow;
#[cfg(feature = "formats")]
mod formats;
mod generator;
mod islands;
mod limits;
mod outlines;
#[cfg(feature = "formats")]
mod pairs;
#[cfg(feature = "physics")]
mod physics;
mod queries;
mod questions;
#[cfg(feature = "formats")]
mod real_maps;
#[cfg(all(feature = "formats", feature = "routes"))]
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
mod structure;
mod support;
mod throws;
mod walking;
