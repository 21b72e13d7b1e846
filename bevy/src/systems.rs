//! The plugin's system sets.

use bevy::prelude::*;

/// To order your systems against the plugin's.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WormcastSystems {
    /// In `FixedUpdate`, or the schedule that you named: all moves by a tick. Set controls before it, and
    /// read its messages after it, in the same tick.
    Step,
    /// In `FixedPostUpdate` or that schedule, before Avian: chunks and colliders catch up with edits.
    Physics,
    /// In `PostUpdate`: what has changed is drawn.
    Draw,
}
