//! The serde forms of settings that have grown since they were first stored.
//!
//! A text format names its fields, so there a new one is simply left out at its default. A binary
//! format may not, so there the new fields ride in a further variant of the last old one, the layer.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::flight::{Bounce, Flight};
use super::walker::Walker;
use crate::material::{Layer, Material};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Layer")]
enum LayerAnd<More> {
    Bodies,
    Shots,
    Extended(Layer, More),
}

macro_rules! grown {
    ($settings:ident as $name:literal in $module:ident {
        first { $($old:ident: $old_kind:ty,)* }
        later { $($new:ident: $new_kind:ty,)* }
    }) => {
        mod $module {
            use super::*;

            #[derive(Serialize, Deserialize)]
            #[serde(rename = $name, default)]
            struct Text {
                $($old: $old_kind,)*
                layer: Layer,
                $(#[serde(skip_serializing_if = "Option::is_none")] $new: Option<$new_kind>,)*
            }

            #[derive(Serialize, Deserialize)]
            #[serde(rename = $name, default)]
            struct Binary {
                $($old: $old_kind,)*
                layer: LayerAnd<More>,
            }

            #[derive(PartialEq, Serialize, Deserialize)]
            struct More {
                $($new: $new_kind,)*
            }

            impl From<$settings> for Text {
                fn from(own: $settings) -> Self {
                    let usual = $settings::default();
                    Self { $($old: own.$old,)* layer: own.layer, $($new: Some(own.$new).filter(|new| *new != usual.$new),)* }
                }
            }

            impl From<$settings> for Binary {
                fn from(own: $settings) -> Self {
                    let more = |own: $settings| More { $($new: own.$new,)* };
                    let layer = match own.layer {
                        layer if more(own) != more($settings::default()) => LayerAnd::Extended(layer, more(own)),
                        Layer::Bodies => LayerAnd::Bodies,
                        Layer::Shots => LayerAnd::Shots,
                    };
                    Self { $($old: own.$old,)* layer }
                }
            }

            impl Default for Text {
                fn default() -> Self {
                    $settings::default().into()
                }
            }

            impl Default for Binary {
                fn default() -> Self {
                    $settings::default().into()
                }
            }

            impl Serialize for $settings {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    match serializer.is_human_readable() {
                        true => Text::from(*self).serialize(serializer),
                        false => Binary::from(*self).serialize(serializer),
                    }
                }
            }

            impl<'de> Deserialize<'de> for $settings {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let usual = Self::default();
                    if deserializer.is_human_readable() {
                        let Text { $($old,)* layer, $($new,)* } = Text::deserialize(deserializer)?;
                        return Ok(Self { $($old,)* layer, $($new: $new.unwrap_or(usual.$new),)* });
                    }
                    let Binary { $($old,)* layer } = Binary::deserialize(deserializer)?;
                    Ok(match layer {
                        LayerAnd::Bodies => Self { $($old,)* layer: Layer::Bodies, ..usual },
                        LayerAnd::Shots => Self { $($old,)* layer: Layer::Shots, ..usual },
                        LayerAnd::Extended(layer, More { $($new,)* }) => Self { $($old,)* layer, $($new,)* },
                    })
                }
            }
        }
    };
}

grown!(Walker as "Walker" in walker {
    first {
        acceleration: [f32; 2], climb: u32, climb_cost: f32, descend: u32, air_control: f32, braking: f32,
        restitution: f32, min_bounce_speed: f32,
    }
    later {
        max_slope: Option<f32>, bounce: Bounce, drag: f32, max_fall_speed: Option<f32>, one_way: Option<Material>,
        buoyancy: f32, water_drag: f32,
    }
});

grown!(Flight as "Flight" in flight {
    first { acceleration: [f32; 2], bounce: Bounce, restitution: f32, friction: f32, }
    later { drag: f32, max_fall_speed: Option<f32>, buoyancy: f32, water_drag: f32, }
});
