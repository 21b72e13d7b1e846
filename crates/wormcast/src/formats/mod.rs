//! Pictures and other games' levels.

mod chunks;
mod doubts;
mod file;
mod gusanos;
mod hedgewars;
mod indexed;
mod jpeg;
mod liero;
mod liero_palette;
mod loaded;
mod loader;
mod lxl;
mod opening;
mod pairing;
mod picture;
mod reading;
mod recognise;
mod worms;

pub use loaded::{Format, Loaded, Warning};
pub use loader::Loader;
