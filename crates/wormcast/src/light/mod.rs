//! What can be seen from a point, and a light map for a renderer to multiply in.

mod cells;
mod lamp;
mod map;
mod sight;
mod spread;

pub use lamp::Lamp;
pub use map::LightMap;
pub use sight::Sight;
