//! Rendering a terrain to RGBA, and tracking dirty rectangles.

pub(crate) mod art;
mod compose;
mod edges;
mod minimap;
mod rgba;
mod set_art;
mod shading;
pub(crate) mod watcher;

pub use edges::Edges;
pub use minimap::Minimap;
pub use watcher::Watcher;
