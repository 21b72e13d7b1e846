//! A light map for a renderer to multiply in.

mod cells;
mod lamp;
mod map;
mod sampler;
mod spread;

pub use lamp::Lamp;
pub use map::LightMap;
