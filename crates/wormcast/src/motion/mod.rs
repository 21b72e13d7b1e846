//! Bodies that walk, shells that fly, and ropes.

mod body;
mod flight;
mod ground;
mod immersion;
pub mod raw;
mod rope;
mod shaft;
mod shell;
mod space;
mod travel;
mod vector;
mod walker;
mod walking;
#[cfg(feature = "serde")]
mod wire;

pub use body::Body;
pub use flight::{Bounce, Flight, Impact};
pub use rope::Rope;
pub use shell::Shell;
pub use walker::{Step, Walker};
