//! The scenes.

mod barrage;
mod cave_in;
mod chase;
mod fire;
mod maps;
mod movers;
mod torch;
mod water;

pub use barrage::BARRAGE;
pub use cave_in::{CAVE_IN, HOPPER, QUARRY, SHOWER, hopper_map};
pub use chase::CHASE;
pub use fire::{FOREST_FIRE, VOLCANO};
pub use movers::{ROPES, SLOPES};
pub use torch::TORCH;
pub use water::{DAM, LAKES, RAIN};
