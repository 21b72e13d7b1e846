//! One set of scenes for the tests, the determinism check, the benchmark and the sandbox.
//!
//! A [`Scene`] sets up a [`World`] of any size, and then scripts its edits tick by tick. Each uses
//! several parts of the library at once, because faults hide where parts meet. This crate is
//! internal: its API may change in any release.

mod actor;
mod scene;
mod scenes;
mod world;

pub use actor::Actor;
pub use scene::Scene;
pub use scenes::*;
pub use world::{Counts, World};

/// Every scene.
pub const SCENES: [Scene; 14] = [
    DAM,
    RAIN,
    LAKES,
    FOREST_FIRE,
    VOLCANO,
    HOPPER,
    CAVE_IN,
    QUARRY,
    SHOWER,
    SLOPES,
    ROPES,
    CHASE,
    BARRAGE,
    TORCH,
];
