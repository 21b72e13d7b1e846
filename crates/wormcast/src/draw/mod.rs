//! Drawing a terrain, and finding out what needs to be drawn again.

pub(crate) mod art;
mod compose;
mod minimap;
mod rgba;
mod set_art;
pub(crate) mod watcher;

pub use minimap::Minimap;
pub use watcher::Watcher;
