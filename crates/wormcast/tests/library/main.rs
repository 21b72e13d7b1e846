//! The library, tested through its public API.

mod edits;
#[cfg(feature = "formats")]
mod formats;
mod generator;
mod islands;
mod outlines;
mod queries;
#[cfg(feature = "formats")]
mod real_maps;
#[cfg(feature = "save")]
mod saving;
mod shells;
mod structure;
mod support;
mod walking;
