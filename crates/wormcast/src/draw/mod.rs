//! Rendering a terrain to RGBA, and tracking dirty rectangles.

pub(crate) mod art;
mod compose;
mod minimap;
mod rgba;
mod set_art;
pub(crate) mod watcher;

pub use minimap::Minimap;
pub use watcher::Watcher;
