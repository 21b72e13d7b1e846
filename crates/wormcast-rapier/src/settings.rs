//! The settings for mapping a terrain into a physics world.

use rapier2d::prelude::{ActiveEvents, InteractionGroups};
use wormcast::Layer;

wormcast::__settings! {
    /// How a terrain is laid into Rapier's world.
    #[derive(Copy, PartialEq)]
    pub struct Settings {
        /// The scale. The default also stands in for a number that is not positive and finite.
        pub pixels_per_metre: f32 = 32.0,
        /// Whether y points up from the map's bottom edge, rather than down from its top.
        pub y_up: bool = true,
        /// How far colliders may stray from the pixels' edges, in pixels, and twice that beside a seam
        /// between regions. At 0 every slope is a staircase, and 1.5 is the least at which an even
        /// slope is smooth.
        pub tolerance: f32 = 1.5,
        /// Which materials are solid.
        pub layer: Layer = Layer::Bodies,
        /// The colliders' collision groups.
        pub groups: InteractionGroups = InteractionGroups::all(),
        /// The events that the colliders ask for.
        pub events: ActiveEvents = ActiveEvents::empty(),
        /// Where the map's bottom left corner is, in metres; its top left if y points down.
        pub origin: [f32; 2] = [0.0, 0.0],
    }
}
