//! The library for JavaScript. `cargo xtask npm` makes the package, with the files in `package/`.
//!
//! Its TypeScript types, and their docs, are made from what is here.

mod basics;
mod bodies;
#[cfg(feature = "physics")]
mod breaker;
#[cfg(feature = "physics")]
mod chunks;
mod controller;
mod convert;
mod crowds;
mod drawing;
mod edits;
mod error;
mod files;
mod flow;
mod fluids;
mod islands;
#[cfg(feature = "looks")]
mod light;
mod materials;
mod movers;
mod options;
mod pictures;
mod queries;
mod rope;
#[cfg(feature = "routes")]
mod routes;
#[cfg(any(feature = "physics", feature = "routes"))]
mod saving;
#[rustfmt::skip]
mod settings;
mod shapes;
mod shells;
#[cfg(feature = "physics")]
mod surface;
mod targets;
mod terrain;
#[cfg(feature = "looks")]
mod themes;
