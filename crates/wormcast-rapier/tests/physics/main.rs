//! Rapier's bodies on a terrain.

mod chunks;
mod ground;
mod real_maps;
mod scene;
mod trial;
