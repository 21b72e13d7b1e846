//! Readers for the settings that versions 1 and 2 stored. They must never change.
//!
//! Binary formats stored those by position. The named form starts with a marker, a value that the
//! positional one cannot sensibly start with. Text formats left out fields that were at their
//! defaults, so those defaults are kept here.

use serde::Deserialize;
use serde::de::{MapAccess, SeqAccess};
use serde::ser::SerializeStruct;

use super::bool_or_two::BoolOrTwo;
use super::named::{History, Named, next};
use crate::draw::Edges;
use crate::edit::Cut;
use crate::geometry::Sides;
use crate::islands::{Anchors, IslandSearch};
use crate::material::{FluidSpec, Layer, MaterialSpec};
use crate::motion::{Bounce, Controller, Flight, Walker};
use crate::picture::Pose;
use crate::theme::{Scatter, Skin, Theme};

impl History for Anchors {}
impl History for Controller {}
impl History for Edges {}
impl History for FluidSpec {}
impl History for MaterialSpec {}
impl History for Pose {}
impl History for Scatter {}
impl History for Skin {}
impl History for Theme {}
#[cfg(feature = "formats")]
impl History for crate::formats::Loader {}
#[cfg(feature = "physics")]
impl History for crate::loose::Breaker {}
#[cfg(feature = "routes")]
impl History for crate::route::Router {}

/// No real setting has this value: it is over two billion as a pixel count, and about 10³⁸ as an
/// `f32`.
const MARKER: u32 = u32::from_le_bytes(*b"wcs~");
const MARKER_ACCELERATION: [f32; 2] = [f32::from_bits(MARKER); 2];
const MARKER_KEY: &str = "marker";

/// In version 2's binary forms, the fields that version 1 lacked are in a third variant of the layer.
#[derive(Deserialize)]
#[serde(rename = "Layer")]
enum LayerAnd<More> {
    Bodies,
    Shots,
    Extended(Layer, More),
}

/// Implements `History` for `Walker` or `Flight`, from its fields in the order in which they were
/// stored.
macro_rules! mover_history {
    ($name:ident, $more:ident {
        first { $($first:ident = $first_default:expr,)+ }
        layer = $layer:expr,
        later { $($later:ident: $kind:ty = $later_default:expr,)+ }
    }) => {
        #[derive(Deserialize)]
        #[serde(rename = "More")]
        struct $more {
            $($later: $kind,)+
        }

        impl $more {
            fn apply(stored: LayerAnd<Self>, settings: &mut $name) {
                settings.layer = match stored {
                    LayerAnd::Bodies => Layer::Bodies,
                    LayerAnd::Shots => Layer::Shots,
                    LayerAnd::Extended(layer, more) => {
                        $(settings.$later = more.$later;)+
                        layer
                    }
                };
            }
        }

        impl History for $name {
            const MARKER_LENGTH: usize = 1;

            fn absent() -> Self {
                let mut settings = Self::default().with_acceleration([0.0, 0.1]).with_layer($layer);
                $(settings.$first = $first_default;)+
                $(settings.$later = $later_default;)+
                settings
            }

            fn write_marker<S: SerializeStruct>(output: &mut S) -> Result<(), S::Error> {
                output.serialize_field(MARKER_KEY, &MARKER_ACCELERATION)
            }

            fn read_positional<'de, A: SeqAccess<'de>>(input: &mut A) -> Result<Option<Self>, A::Error> {
                let mut settings = Self::absent().with_acceleration(next(input)?);
                if settings.acceleration == MARKER_ACCELERATION {
                    return Ok(None);
                }
                $(settings.$first = next(input)?;)+
                $more::apply(next(input)?, &mut settings);
                Ok(Some(settings))
            }

            fn read_released_field<'de, A: MapAccess<'de>>(&mut self, name: &str, map: &mut A) -> Result<bool, A::Error> {
                if name != "layer" {
                    return self.read_field(name, map);
                }
                $more::apply(map.next_value()?, self);
                Ok(true)
            }
        }
    };
}

mover_history!(Walker, LaterWalker {
    first {
        climb = 3,
        climb_cost = 1.0,
        descend = 3,
        air_control = 0.1,
        braking = 0.15,
        restitution = 0.0,
        min_bounce_speed = 1.0,
    }
    layer = Layer::Bodies,
    later {
        max_slope: Option<f32> = None,
        bounce: Bounce = Bounce::Axis,
        drag: f32 = 0.0,
        max_fall_speed: Option<f32> = None,
        one_way: Option<crate::material::Material> = None,
        buoyancy: f32 = 0.0,
        water_drag: f32 = 0.0,
    }
});

mover_history!(Flight, LaterFlight {
    first {
        bounce = Bounce::Normal,
        restitution = 0.5,
        friction = 0.2,
    }
    layer = Layer::Shots,
    later {
        drag: f32 = 0.0,
        max_fall_speed: Option<f32> = None,
        buoyancy: f32 = 0.0,
        water_drag: f32 = 0.0,
    }
});

impl History for IslandSearch {
    const MARKER_LENGTH: usize = 1;

    fn absent() -> Self {
        Self::default().with_max_pixels(4096).with_anchors(Sides::ALL)
    }

    fn write_marker<S: SerializeStruct>(output: &mut S) -> Result<(), S::Error> {
        output.serialize_field(MARKER_KEY, &MARKER)
    }

    fn read_positional<'de, A: SeqAccess<'de>>(input: &mut A) -> Result<Option<Self>, A::Error> {
        match next(input)? {
            MARKER => Ok(None),
            max_pixels => {
                Ok(Some(Self::absent().with_max_pixels(max_pixels).with_anchors(next(input)?)))
            }
        }
    }
}

/// A `Cut` was stored as a byte and a boolean. Every byte is a valid strength, so the marker is a 2
/// in place of the boolean.
impl History for Cut {
    const MARKER_LENGTH: usize = 2;

    fn absent() -> Self {
        Self::default().with_strength(255).with_debris(false)
    }

    fn write_marker<S: SerializeStruct>(output: &mut S) -> Result<(), S::Error> {
        output.serialize_field("padding", &0_u8)?;
        output.serialize_field(MARKER_KEY, &2_u8)
    }

    fn read_positional<'de, A: SeqAccess<'de>>(input: &mut A) -> Result<Option<Self>, A::Error> {
        let (strength, BoolOrTwo(debris)) = (next(input)?, next(input)?);
        Ok(debris.map(|debris| Self::absent().with_strength(strength).with_debris(debris)))
    }
}
