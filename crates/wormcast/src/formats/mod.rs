//! Pictures and other games' levels.
//!
//! [`Loader::load`] reads a [`Source`] in four steps. It decodes the files that make the map, plans
//! how their pixels become materials, builds the terrain, and looks for signs that the plan was
//! wrong. [`Loaded`] has the plan's reasons and those warnings.

// The steps.
mod build;
mod gather;
mod load;
mod plan;
mod review;

// What goes in and what comes out.
mod contents;
mod loaded;
mod loader;
mod source;
mod warning;

// Files and their formats.
mod bmp;
mod chunks;
mod decode;
mod file;
mod image_error;
mod indexed;
mod jpeg;
mod pairing;
mod recognise;
mod webp;

// Telling air from ground.
mod classifier;
mod mask;
mod shading;
mod sky;
mod survey;

// Other games.
mod gusanos;
mod hedgewars;
mod liero;
mod liero_palette;
mod lxl;
mod worms;

pub use loaded::{Format, Loaded};
pub use loader::Loader;
pub use source::Source;
pub use warning::Warning;
