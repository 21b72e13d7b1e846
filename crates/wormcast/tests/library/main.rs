//! The library, tested through its public API.

mod changes;
#[cfg(feature = "formats")]
mod doubts;
mod edits;
#[cfg(feature = "formats")]
mod formats;
mod generator;
mod islands;
mod limits;
mod outlines;
#[cfg(feature = "formats")]
mod pairs;
mod queries;
#[cfg(feature = "formats")]
mod real_maps;
#[cfg(feature = "serde")]
mod released;
#[cfg(feature = "save")]
mod saving;
mod shells;
mod structure;
mod support;
mod walking;
