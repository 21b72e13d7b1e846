//! Pictures and other games' levels.

mod hedgewars;
mod liero;
mod liero_palette;
mod loaded;
mod loader;
mod lxl;
mod picture;

pub use loaded::{Format, Loaded, Warning};
pub use loader::Loader;
