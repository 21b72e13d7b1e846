//! Character movement, projectile physics and ropes.

mod among;
mod body;
mod clamps;
mod clearance;
mod controller;
mod flight;
mod footing;
mod ground;
mod immersion;
mod obstacles;
#[doc(hidden)]
pub mod raw;
mod rope;
mod shell;
mod snags;
mod solids;
mod step;
mod target;
mod travel;
mod walker;
mod walking;

pub use body::Body;
pub use controller::{Buttons, Controller, ControllerState};
pub use flight::{Bounce, Flight, Impact};
pub use rope::Rope;
pub use shell::Shell;
pub use target::{Hits, Pass, Target};
pub use walker::{Step, Walker};
