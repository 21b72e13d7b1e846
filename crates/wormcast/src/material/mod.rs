//! What pixels are made of, and how each material behaves and looks.

pub(crate) mod catalogue;
mod id;
mod spec;
pub(crate) mod swatch;
mod tally;
pub(crate) mod textures;

pub use id::{Layer, Material};
pub(crate) use id::{MATERIAL_COUNT, MaterialSet};
pub use spec::{Look, MaterialSpec};
pub(crate) use tally::Tally;
