//! What pixels are made of: materials and fluids, how each behaves and looks, and how they react.

mod built_in;
pub(crate) mod chemistry;
mod fluid;
mod heat;
mod id;
pub(crate) mod padded_look;
mod reaction;
#[cfg(feature = "flow")]
pub(crate) mod rules;
mod spec;
pub(crate) mod table;
mod tally;
pub(crate) mod textures;

pub(crate) use fluid::{FLUID_COUNT, FluidSet};
pub use fluid::{Fluid, FluidSpec};
pub(crate) use heat::{hot_fluids, hot_materials};
pub use id::{Layer, Material};
pub(crate) use id::{MATERIAL_COUNT, MATERIAL_SLOTS, MaterialSet};
pub use reaction::{Reaction, Substance};
pub(crate) use spec::MAX_NAME_BYTES;
pub use spec::{Look, MaterialSpec};
pub(crate) use tally::Tally;
