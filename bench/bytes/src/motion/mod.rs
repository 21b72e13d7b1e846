//! Bodies that walk and shells that fly.

mod body;
mod flight;
mod shell;
mod vector;
mod walker;

pub use body::Body;
pub use flight::{Bounce, Flight, Impact};
pub use shell::Shell;
pub use walker::{Step, Walker};
