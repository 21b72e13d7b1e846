//! Drawing that the sandbox and the game share.

mod canvas;
mod effects;
mod export;
pub mod palette;
mod sky;
pub mod sprites;
mod terrain_view;
mod text;
pub mod widgets;

pub use canvas::{Canvas, Lettering, blend};
pub use effects::Effects;
pub use export::IndexedChanges;
pub use terrain_view::{Lens, TerrainView, collision_colour};
pub use text::Font;
