//! What pixels are made of, and how each material behaves and looks.

mod id;
pub(crate) mod padded_look;
mod spec;
pub(crate) mod table;
mod tally;
pub(crate) mod textures;

pub use id::{Layer, Material};
pub(crate) use id::{MATERIAL_COUNT, MATERIAL_SLOTS, MaterialSet};
pub use spec::{Look, MaterialSpec};
pub(crate) use tally::Tally;
