//! The plugin in apps of its own.

mod drawing;
mod editing;
mod loading;
mod moving;
mod physics;
mod support;
#[path = "../../../crates/wormcast-rapier/tests/physics/trial.rs"]
mod trial;
