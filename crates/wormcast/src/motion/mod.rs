//! Bodies that walk, shells that fly, and ropes.

mod body;
mod clamps;
mod flight;
mod ground;
mod immersion;
#[doc(hidden)]
pub mod raw;
mod rope;
mod shaft;
mod shell;
mod space;
mod travel;
mod walker;
mod walking;

pub use body::Body;
pub use flight::{Bounce, Flight, Impact};
pub use rope::Rope;
pub use shell::Shell;
pub use walker::{Step, Walker};
