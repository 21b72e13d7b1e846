//! How pixels become a physical world.

use rapier2d::prelude::InteractionGroups;
use wormcast::Layer;

/// How a terrain is laid into Rapier's world. The map's left edge is at x = 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Default 32, which also stands in for a number that is not positive and finite.
    pub pixels_per_metre: f32,
    /// If true, the default, y points up from the map's bottom edge. Else it points down from the top.
    pub y_up: bool,
    /// How far colliders may stray from the pixels' edges, in pixels, and twice that beside a seam
    /// between regions. At 0 every slope is a staircase. Default 1.
    pub tolerance: f32,
    /// What is solid. Default [`Layer::Bodies`].
    pub layer: Layer,
    /// The colliders' collision groups. By default they meet everything.
    pub groups: InteractionGroups,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            pixels_per_metre: 32.0,
            y_up: true,
            tolerance: 1.0,
            layer: Layer::Bodies,
            groups: InteractionGroups::all(),
        }
    }
}
