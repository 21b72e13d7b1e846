//! Character movement, projectile physics and ropes.

mod body;
mod clamps;
mod clearance;
mod flight;
mod ground;
mod immersion;
mod obstacles;
#[doc(hidden)]
pub mod raw;
mod rope;
mod shell;
mod travel;
mod walker;
mod walking;

pub use body::Body;
pub use flight::{Bounce, Flight, Impact};
pub use rope::Rope;
pub use shell::Shell;
pub use walker::{Step, Walker};
