//! The plugin's system sets.

use bevy::prelude::*;

/// To order your systems against the plugin's.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WormcastSystems {
    /// In `FixedUpdate`: sand, water, walkers and shells move by a tick.
    Step,
    /// In `FixedPostUpdate`, before Avian: chunks and colliders catch up with edits.
    Physics,
    /// In `PostUpdate`: what has changed is drawn.
    Draw,
}
