//! How pixels become a physical world.

use rapier2d::prelude::{ActiveEvents, InteractionGroups};
use wormcast::Layer;

/// How a terrain is laid into Rapier's world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Default 32, which also stands in for a number that is not positive and finite.
    pub pixels_per_metre: f32,
    /// If true, the default, y points up from the map's bottom edge. Else it points down from the top.
    pub y_up: bool,
    /// How far colliders may stray from the pixels' edges, in pixels, and twice that beside a seam
    /// between regions. At 0 every slope is a staircase. Default 1.5, the least at which an even slope is smooth.
    pub tolerance: f32,
    /// What is solid. Default [`Layer::Bodies`].
    pub layer: Layer,
    /// The colliders' collision groups. By default they meet everything.
    pub groups: InteractionGroups,
    /// The events that the colliders ask for. Default none.
    pub events: ActiveEvents,
    /// Where the map's bottom left corner is, in metres; its top left if y points down. Default `[0, 0]`.
    pub origin: [f32; 2],
}

macro_rules! builders {
    ($($method:ident => $field:ident: $kind:ty,)*) => {
        impl Settings {$(
            #[doc = concat!("This, with that [`", stringify!($field), "`](Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $method(self, $field: $kind) -> Self {
                Self { $field, ..self }
            }
        )*}
    };
}

builders! {
    with_pixels_per_metre => pixels_per_metre: f32,
    with_y_up => y_up: bool,
    with_tolerance => tolerance: f32,
    with_layer => layer: Layer,
    with_groups => groups: InteractionGroups,
    with_events => events: ActiveEvents,
    with_origin => origin: [f32; 2],
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            pixels_per_metre: 32.0,
            y_up: true,
            tolerance: 1.5,
            layer: Layer::Bodies,
            groups: InteractionGroups::all(),
            events: ActiveEvents::empty(),
            origin: [0.0; 2],
        }
    }
}
